"""A provider that plays tutor, tracer, student and judge from conversations.yaml."""

import json
import random
import time
from pathlib import Path

import yaml

from tests.support.lab import role_of
from tests.support.model_server import Says, traced
from tests.support.scoring import NOT_REACHED, rated

CONVERSATIONS = yaml.safe_load(Path(__file__).with_name("conversations.yaml").read_text("utf-8"))
STUCK = {"student": "I don't know", "features": "g", "tutor": "What do you notice in the table?"}
TURNS = [STUCK, *(turn for conversation in CONVERSATIONS for turn in conversation)]
REASONS = {
    "a": "The student takes a path that cannot measure consistency.",
    "df": "The student answers the question with a sound idea, but has no full measure yet.",
    "fj": "The student reaches a complete measure, though not the reference one.",
}


def as_written(body):
    """A rule for the model server, with about the waits and the tokens of a quick provider."""
    answer = _answer(body)
    time.sleep(random.uniform(0.3, 0.8))
    read, written = len(json.dumps(body["messages"])) // 4, len(answer.text) // 4
    answer.usage = {"prompt_tokens": read, "completion_tokens": written}
    return answer


def steps_found(turns):
    """By the step's number, that of its turn."""
    return {turn["found"]: number for number, turn in enumerate(turns, 1) if "found" in turn}


def _turns_in(text):
    """Those whose student's words it quotes, in its order."""
    places = [(text.rfind(turn["student"]), turn) for turn in TURNS]
    return [turn for place, turn in sorted(places, key=lambda pair: pair[0]) if place >= 0]


def _answer(body):
    role, said = role_of(body), "\n".join(message["content"] for message in body["messages"][1:])
    turns = _turns_in(said)
    if role == "student":
        return Says(CONVERSATIONS[0][len(turns)]["student"])
    if role == "judge":
        return _judgment(turns)
    if role == "tracer":
        features = turns[-1]["features"]
        return traced(features, REASONS.get(features, "It follows from the latest message."))
    return Says(turns[-1]["tutor"])


def _judgment(turns):
    found = {
        step: ("found", number, turns[number - 1]["student"])
        for step, number in steps_found(turns).items()
    }
    rsms = [
        ("a measure", number, turn["student"])
        for number, turn in enumerate(turns, 1)
        if "j" in turn["features"]
    ]
    return rated(*(found.get(step, NOT_REACHED) for step in range(1, 5)), rsms=rsms)
