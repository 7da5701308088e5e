"""The fast tracer against the full one with the settings' model, on the demo's problems."""

import json
import subprocess
from pathlib import Path

from app.tutor.fast.scoring import score
from benchmarks.serving import PROGRAM

MESSAGES = Path(__file__).with_name("held_out") / "demo-problems.jsonl"


def _features(lines: str) -> list[str]:
    return [json.loads(line)["features"] for line in lines.splitlines()]


def main() -> None:
    labelled = _features(MESSAGES.read_text(encoding="utf-8"))
    for tracer in ("fast", "full"):
        command = [str(PROGRAM), "trace", "--tracer", tracer, str(MESSAGES)]
        found = _features(subprocess.check_output(command, text=True))
        micro = score(zip(found, labelled, strict=True))
        print(f"{tracer}: micro-F1 {micro.f1:.2f} on {len(found)} messages")


if __name__ == "__main__":
    main()
