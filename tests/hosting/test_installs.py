"""On each platform, the lock installs or `scripts/start` says what to do. Only Linux is real."""

import os
import shlex
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.specifiers import SpecifierSet

from app.cli.main import main
from tests.test_wheel import uv

ROOT = Path(__file__).parents[2]
PYTHONS = ["3.11", "3.12", "3.13", "3.14", "3.15"]
# By uv's name for each: what `uname` says, and the oldest glibc or macOS that the manual allows.
PLATFORMS = {
    "x86_64-manylinux_2_28": ("Linux", "x86_64", "2.28"),
    "aarch64-manylinux_2_28": ("Linux", "aarch64", "2.28"),
    "aarch64-apple-darwin": ("Darwin", "arm64", "14.0"),
    "x86_64-apple-darwin": ("Darwin", "x86_64", "13.0"),
}


@pytest.fixture
def start(tmp_path):
    """Runs the script with stand-ins for the programs that it asks. Its `uv` only takes notes."""
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    for name in ("pyproject.toml", "uv.lock"):
        shutil.copy(ROOT / name, tmp_path)
    (folder := tmp_path / "bin").mkdir()
    (notes := tmp_path / "notes").touch()

    def run(system, machine, version, compiler=True, python=True):
        programs = {
            "uname": f'[ "$1" = -s ] && echo {system} || echo {machine}',
            "sw_vers": f"echo {version}",
            "getconf": f"echo glibc {version}" if version else "exit 1",
            "xcode-select": f"exit {int(not compiler)}",
            "uv": f'case "$1" in python) exit {int(not python)};; '
            f'sync) echo "$@" >{shlex.quote(str(notes))}; exit 9;; esac',
        }
        for name, body in programs.items():
            (folder / name).write_text(f"#!/bin/sh\n{body}\n")
            (folder / name).chmod(0o755)
        place = {"PATH": f"{folder}:{os.environ['PATH']}"}
        result = subprocess.run([tmp_path / "scripts/start"], env=place, capture_output=True)
        assert result.returncode != 0
        return result.stderr.decode().splitlines(), notes.read_text().split()

    return run


@pytest.fixture(scope="module")
def install(tmp_path_factory):
    """A dry run of the whole lock, which may compile nothing but what is named."""
    folder = tmp_path_factory.mktemp("installs")
    uv("venv", "--python", sys.executable, folder / "empty")

    def dry_run(platform, python, *, compiled=(), groups=()):
        lock = folder / "pylock.toml"
        uv(
            "export",
            "--frozen",
            "--no-emit-project",
            *groups,
            "--format",
            "pylock.toml",
            "-o",
            lock,
        )
        target = ["--python-platform", platform, "--python-version", python]
        wheels = ["--only-binary", ":all:", *(f"--no-binary={name}" for name in compiled)]
        options = ["--dry-run", "--offline", "--python", folder / "empty", *target, *wheels]
        uv("pip", "install", *options, "-r", lock)

    return dry_run


@pytest.mark.parametrize("platform", PLATFORMS)
def test_the_lock_installs_on_each_python_that_the_script_may_choose(
    start, install, platform, monkeypatch
):
    said, asked = start(*PLATFORMS[platform])
    assert said == []
    chosen = SpecifierSet(asked[asked.index("--python") + 1].removeprefix("cpython"))
    allowed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["requires-python"]
    is_intel_mac = platform == "x86_64-apple-darwin"
    pythons = list(chosen.filter(PYTHONS))
    assert pythons == (PYTHONS[:3] if is_intel_mac else list(SpecifierSet(allowed).filter(PYTHONS)))
    monkeypatch.setenv("MACOSX_DEPLOYMENT_TARGET", PLATFORMS[platform][2])
    # SlipCover is only for the tests.
    compiled = ["slipcover", "quickjs-ng"] if is_intel_mac else ["slipcover"]
    for python in pythons:
        install(platform, python, compiled=compiled)


@pytest.mark.parametrize(
    ("platform", "python"), [("x86_64-apple-darwin", "3.14"), ("x86_64-unknown-linux-musl", "3.11")]
)
def test_a_missing_wheel_is_found(install, platform, python, capfd):
    with pytest.raises(subprocess.CalledProcessError):
        install(platform, python, compiled=["quickjs-ng"])
    assert "onnxruntime" in capfd.readouterr().err


@pytest.mark.parametrize(
    ("machine", "lacks", "advice"),
    [
        (("MINGW64_NT-10.0", "x86_64", ""), {}, "Use WSL (wsl --install) or Docker"),
        (("Darwin", "arm64", "13.7.1"), {}, "macOS 14"),
        (("Darwin", "x86_64", "12.7"), {}, "macOS 13"),
        (("Darwin", "x86_64", "15.1"), {"compiler": False}, "xcode-select --install"),
        (("Linux", "x86_64", "2.17"), {}, "glibc 2.28"),
        (("Linux", "x86_64", ""), {}, "glibc 2.28"),
        (("Linux", "armv7l", "2.36"), {}, "64-bit Linux"),
        (("Linux", "x86_64", "2.41"), {"python": False}, "Install Python 3.13"),
    ],
)
def test_elsewhere_one_line_says_what_to_do(start, machine, lacks, advice):
    (line,), asked = start(*machine, **lacks)
    assert (advice in line, asked) == (True, [])


@pytest.mark.parametrize("platform", ["x86_64-pc-windows-msvc", "aarch64-pc-windows-msvc"])
def test_on_windows_the_command_installs_and_names_wsl_and_docker(install, platform, monkeypatch):
    # PyYAML has no wheel for 3.11 on ARM.
    for python in PYTHONS[1:4] if platform.startswith("aarch64") else PYTHONS[:4]:
        install(platform, python, groups=["--no-dev"])
    monkeypatch.setattr("platform.system", lambda: "Windows")
    with pytest.raises(SystemExit, match=r"Use WSL .* or Docker"):
        main()
