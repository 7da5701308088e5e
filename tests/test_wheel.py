"""The wheel, built here and installed in an empty environment outside the checkout."""

import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from tests.support.school import on_sqlite
from tests.support.staff import Staff
from tests.support.student import Student

ROOT = Path(__file__).parent.parent
DATA = ("templates", "static", "migrations", "problems", "docs")


def uv(*arguments):
    program = shutil.which("uv", path=f"{ROOT / '.tools/bin'}{os.pathsep}{os.environ['PATH']}")
    assert program, "uv is not installed. Run scripts/test, which fetches it."
    subprocess.run([program, "--quiet", *arguments], cwd=ROOT, check=True)


def test_the_docker_image_is_built_from_all_that_the_wheel_holds():
    let_in = (ROOT / ".dockerignore").read_text().split()
    assert [folder for folder in ("app", *DATA) if f"!{folder}" not in let_in] == []


@on_sqlite
def test_it_holds_every_file_and_runs_a_lesson(stratl, tmp_path):
    uv("build", "--wheel", "--out-dir", tmp_path)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        held = {it.removeprefix("app/_bundled/") for it in archive.namelist()}
    files = (it for folder in ("app", *DATA) for it in (ROOT / folder).rglob("*") if it.is_file())
    assert {it.relative_to(ROOT).as_posix() for it in files if it.suffix != ".pyc"} - held == set()
    assert {"LICENSE", "NOTICES.md"} <= {Path(it).name for it in held if "dist-info" in it}

    locked, place = tmp_path / "locked.txt", tmp_path / "environment"
    uv("export", "--frozen", "--no-dev", "--no-hashes", "--no-emit-project", "-o", locked)
    uv("venv", "--python", sys.executable, place)
    # Compiling every library would take far longer than the few that a lesson loads.
    uv("pip", "install", "--no-compile-bytecode", "--python", place, "--constraint", locked, wheel)
    stratl.program = place / "bin" / "stratl"
    stratl.settings["PYTHONPATH"] = ""

    with stratl.serving() as server, Student(stratl.url) as student:
        page = student.log_in(server.codes[0]).text
        assets = re.findall(r'(?:src|href)="(/static/[^"]*)', page)
        assert {student.get(it).status_code for it in assets} == {200}
        assert "tutor complete" in student.say("Is it $x^2$?")
        assert student.finish().url.path == "/thanks"
        assert student.get("/staff").is_success
        (link,) = re.findall(r"/staff/join/\S+", server.output)
        with Staff(stratl.url) as lead:
            lead.join(link, "lead")
            assert "<article><h1" in lead.get("/staff/manual/scoring").text
    assert stratl("export", "demo", "--out", "export", "--format", "csv").returncode == 0
    assert "Is it $x^2$?" in (tmp_path / "export" / "turns.csv").read_text()
    shutil.rmtree(place)
