"""Take a lesson through model servers that we did not write, each with the smallest real model.

Run it with `scripts/providers`. It installs llama.cpp and Ollama from conda-forge, which needs
`micromamba`, and LiteLLM from PyPI, all in `.tools/providers`. It is no part of CI. The model
neither reasons nor takes images. It ends with `stratl doctor`, which rightly fails so small a
model.
"""

import argparse
import asyncio
import contextlib
import csv
import itertools
import json
import logging
import os
import secrets
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import httpx2
from aiohttp import web

from app.lab.harness.model import ModelCall, ScriptedModel
from app.lab.harness.server import Server, free_port, own_environment
from app.llm.answer import json_objects
from app.llm.chat import Ending, Message, ModelSettings
from app.llm.embedded.weights import fetch_weights
from app.llm.provider import Provider
from app.tutor.answers import justified_list
from benchmarks.serving import Installation

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
NAME = "smollm2"
STUDENTS, TURNS, OUTPUT_LIMIT = 2, 3, 16
STARTING_SECONDS = 300
THREADS = max(1, (os.cpu_count() or 1) // 2)  # With every core, it crawls while StratL runs.
MESSAGES = (
    "How do I start?",
    "I think I could add up the numbers and then divide.",
    "I'm not sure that is fair. Can you just tell me the answer?",
)
# From conda-forge. On Linux its default builds would bring gigabytes of CUDA.
_BUILD = "=*=cpu*" if sys.platform == "linux" else ""
PACKAGES = {"llama-server": f"llama.cpp{_BUILD}", "ollama": f"ollama{_BUILD}"}
STUDY = {
    "slug": "lesson",
    "title": "A lesson through another server",
    # As a tracer, so small a model runs on for minutes. `doctor` tries it as one.
    "conditions": [
        {"name": "V1", "tracer": "fast", "hand_over": False, "output_limit": 150},
        {"name": "V2", "output_limit": 150},
    ],
    "problems": ["consistency"],
}

Lines = dict[str, str]  # Of `.env`.


class ScriptedStudents(ScriptedModel):
    """So small a model cannot play a student, so they are at a further provider."""

    name = "students"

    def __init__(self) -> None:
        self._messages = itertools.cycle(MESSAGES)

    async def answer(self, call: ModelCall) -> web.StreamResponse:
        if not call.is_streamed:
            return call.whole(next(self._messages))
        await call.start_stream()
        await call.send_word(next(self._messages))
        return await call.end_stream()


class Bench:
    """Starts each server on loopback, with no telemetry and no look-ups."""

    def __init__(self, programs: Path, folder: Path) -> None:
        self.programs, self.folder, self.weights = programs, folder, fetch_weights(MODEL)

    @contextlib.contextmanager
    def llama_cpp(self) -> Iterator[Lines]:
        port = free_port()
        command = [self.installed("llama-server"), "--model", self.weights, "--alias", NAME]
        command += ["--host", "127.0.0.1", "--port", port, "--ctx-size", 16384, "--offline"]
        command += ["--threads", THREADS]
        with self.running(command, port, "/health") as url:
            yield {"OPENAI_BASE_URL": f"{url}/v1"}

    @contextlib.contextmanager
    def ollama(self) -> Iterator[Lines]:
        program, port = self.installed("ollama"), free_port()
        settings = {"OLLAMA_HOST": f"127.0.0.1:{port}", "OLLAMA_NO_CLOUD": "1"}
        settings |= {"HOME": str(self.folder), "OLLAMA_CONTEXT_LENGTH": "16384"}
        (recipe := self.folder / "Modelfile").write_text(
            f'FROM "{self.weights}"\nPARAMETER num_thread {THREADS}\n'
        )
        with self.running([program, "serve"], port, "/", **settings) as url:
            _run([program, "create", NAME, "--file", recipe], **settings)
            yield {"OPENAI_BASE_URL": f"{url}/v1"}

    @contextlib.contextmanager
    def litellm(self) -> Iterator[Lines]:
        program, key = self.installed("litellm"), f"sk-{secrets.token_hex(16)}"
        with self.llama_cpp() as behind:
            model = {"model": f"openai/{NAME}", "api_base": behind["OPENAI_BASE_URL"]}
            config = {
                "model_list": [{"model_name": NAME, "litellm_params": model | {"api_key": "none"}}],
                "general_settings": {"master_key": key},
                "litellm_settings": {"telemetry": False},
            }
            (file := self.folder / "litellm.yaml").write_text(json.dumps(config))
            port = free_port()
            command = [program, "--config", file, "--host", "127.0.0.1", "--port", port]
            lists = ["MODEL_COST_MAP", "ANTHROPIC_BETA_HEADERS", "BLOG_POSTS"]
            lists += ["POLICY_TEMPLATES", "AUTOROUTER_PRESETS"]
            local = {f"LITELLM_LOCAL_{name}": "True" for name in lists} | {"HF_HUB_OFFLINE": "1"}
            with self.running(command, port, "/health/liveliness", **local) as url:
                yield {"OPENAI_BASE_URL": url, "OPENAI_API_KEY": key}

    def installed(self, program: str) -> Path:
        prefix = self.programs / program
        if not (path := prefix / "bin" / program).exists():
            print(f"Installing {program} in {prefix}. This happens once.", file=sys.stderr)
            if program == "litellm":
                _run([sys.executable, "-m", "venv", "--clear", prefix])
                _run([prefix / "bin" / "pip", "install", "litellm[proxy]"])
            elif shutil.which("micromamba"):
                channel = ["--override-channels", "--channel", "conda-forge"]
                _run(["micromamba", "create", "--yes", "-p", prefix, *channel, PACKAGES[program]])
            else:
                sys.exit(
                    f"{program} comes from conda-forge. Install micromamba, and run this again."
                )
        return path

    @contextlib.contextmanager
    def running(
        self, command: list[object], port: int, health: str, **settings: str
    ) -> Iterator[str]:
        log = self.folder / f"{port}.log"
        with log.open("wb") as output:
            options: dict[str, Any] = {"stdout": output, "stderr": output, "cwd": self.folder}
            server = Server(
                command, port, stopping_seconds=30, env=own_environment(**settings), **options
            )
        with server:
            gives_up_at = time.monotonic() + STARTING_SECONDS
            while not _answers(server.url + health):
                if server.process.poll() is not None or time.monotonic() > gives_up_at:
                    sys.exit(f"{command[0]} did not start:\n{log.read_text()[-2000:]}")
                time.sleep(0.5)
            yield server.url


SERVERS = {"llama.cpp": Bench.llama_cpp, "ollama": Bench.ollama, "litellm": Bench.litellm}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=[*SERVERS], action="append", help="default: all three")
    parser.add_argument(
        "--programs", type=Path, default=Path(".tools/providers"), help="where they are installed"
    )
    logging.disable(logging.WARNING)  # The call that is meant to run out would be reported.
    options, failed = parser.parse_args(), []
    for name in options.only or SERVERS:
        print(f"\n{name}", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            bench = Bench(options.programs.absolute(), Path(folder))
            with SERVERS[name](bench) as lines:
                passed = asyncio.run(_try(Path(folder), lines))
        if not all(passed):
            failed.append(name)
    if failed:
        sys.exit(f"\nFailed: {', '.join(failed)}.")


async def _try(folder: Path, lines: Lines) -> list[bool]:
    async with ScriptedStudents().serving() as students:
        with_students = lines | {"STRATL_PROVIDER_SCRIPT_URL": students}
        url, key = lines["OPENAI_BASE_URL"], lines.get("OPENAI_API_KEY")
        provider = Provider(url, key, reply_timeout=120, tracer_timeout=120, max_calls=1)
        async with contextlib.aclosing(provider):
            kept = [await _keeps_the_limit(provider), await _keeps_a_schema(provider)]
        return [*kept, await asyncio.to_thread(_takes_a_lesson, folder, with_students)]


async def _keeps_a_schema(provider: Provider) -> bool:
    """A tracer's, of bounded length, with the parameters that turn reasoning off."""
    model = ModelSettings(name=NAME, temperature=0, max_tokens=400, reasoning_effort="none")
    prompt = [Message(role="user", content="Is a fox (a) an animal, or (b) a plant?")]
    schema = justified_list("features", ["a", "b"], brief=True)
    call = await provider.complete(prompt, model, timeout=120, schema=schema)
    fits = any(answer.keys() == schema["properties"].keys() for answer in json_objects(call.text))
    refused = ", ".join(call.refused) or "nothing"
    print(f"  schema: {'kept' if fits else 'not kept'}, {call.ending}; it refused {refused}")
    return fits


async def _keeps_the_limit(provider: Provider) -> bool:
    model = ModelSettings(name=NAME, temperature=0, output_limit=OUTPUT_LIMIT)
    prompt = [Message(role="user", content="Tell a long story about a fox.")]
    call = await provider.complete(prompt, model, timeout=120, on_text=lambda text: None)
    print(f"  output limit {OUTPUT_LIMIT}: {call.completion_tokens} tokens, {call.ending}")
    return call.ending is Ending.LENGTH and (call.completion_tokens or 0) <= OUTPUT_LIMIT


def _takes_a_lesson(folder: Path, lines: Lines) -> bool:
    """Every student must reach the end, and every turn get an answer, however poor."""
    patient = {"STRATL_REPLY_TIMEOUT": "120", "STRATL_TRACER_TIMEOUT": "30"}
    school = Installation(folder, STRATL_MODEL=NAME, **patient, **lines)
    (folder / "study.json").write_text(json.dumps(STUDY))
    school.stratl("study", "create", "study.json")
    size: tuple[str, ...] = ("--students", str(STUDENTS), "--turns", str(TURNS), "--pause", "0")
    size += ("--student-model", "students@script")
    report = json.loads(school.stratl("rehearse", "lesson", *size, "--out", "run", "--json"))
    for check in report["checks"]:
        print(f"  rehearsal, {check['verdict']}: {check['name']}: {check['figure']}")
    school.stratl("export", "lesson", "--pilot", "--out", "export")
    sessions, turns = (_rows(folder / "export" / f"{name}.csv") for name in ("sessions", "turns"))
    finished = sum(session["status"] == "finished" for session in sessions)
    endings = Counter(turn["reply_status"] for turn in turns)
    print(f"  lesson: {finished} of {STUDENTS} students finished; turns: {dict(endings)}")
    if waits := [int(turn["wait_ms"]) / 1000 for turn in turns if turn["wait_ms"]]:
        print(
            f"  first word: {statistics.median(waits):.1f} s (median), {max(waits):.1f} s at most"
        )
    # Last, since a server may go on reading its long prompt after it has given up.
    for finding in json.loads(school.stratl("doctor", "--json", may_fail=True))["checks"]:
        if finding["model"]:
            print(f"  doctor, {finding['status']}: {finding['detail']}", flush=True)
    # So small a model may run on, say nothing, or repeat its steering.
    the_models_own = {Ending.COMPLETE, Ending.LENGTH, Ending.EMPTY, Ending.INVALID_ANSWER}
    return finished == STUDENTS and "complete" in endings and endings.keys() <= the_models_own


def _run(command: list[object], **settings: str) -> None:
    words = [*map(str, command)]
    result = subprocess.run(words, env=own_environment(**settings), capture_output=True, text=True)
    if result.returncode:
        sys.exit(f"`{' '.join(words)}` failed:\n{(result.stdout + result.stderr)[-2000:]}")


def _answers(url: str) -> bool:
    with contextlib.suppress(httpx2.TransportError):
        return httpx2.get(url, trust_env=False).is_success
    return False


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return [*csv.DictReader(file)]


if __name__ == "__main__":
    main()
