"""A seeded sample of other people's tutoring dialogues. The project holds only tags for it."""

import hashlib
import json
import random
import re
from collections.abc import Iterator
from pathlib import Path

Messages = list[tuple[str, str]]

_MOVE = re.compile(r"^\s*\((?:focus|probing|telling|generic)\)")


def sampled(data: Path) -> Iterator[tuple[str, Messages]]:
    """Each dialogue, after the name of its set."""
    bridge = json.loads((data / "bridge.json").read_text("utf-8"))
    for it in random.Random(0).sample(bridge, 40):
        yield "Bridge", [(said["user"], said["text"]) for said in (*it["c_h"], *it["c_r"])]
    lines = (data / "mathdial.jsonl").read_text("utf-8").splitlines()
    for line in random.Random(0).sample(lines, 20):
        said = (it.partition(":") for it in json.loads(line)["conversation"].split("|EOM|")[:7])
        yield (
            "MathDial",
            [
                ("tutor" if who == "Teacher" else "student", _MOVE.sub("", text))
                for who, _, text in said
            ],
        )
    mrbench = json.loads((data / "mrbench.json").read_text("utf-8"))
    for number, it in enumerate(random.Random(0).sample(mrbench, 56)):
        replies = [*it["anno_llm_responses"].values()]
        last = it["conversation_history"].rpartition("Student:")[2]
        yield "MRBench", [("student", last), ("tutor", replies[number % len(replies)]["response"])]


def key_of(dialogue: int, message: int, chunk: str) -> str:
    return f"{dialogue}.{message}.{hashlib.sha256(chunk.encode()).hexdigest()[:6]}"
