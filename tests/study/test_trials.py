"""A design is refused if its trials' success could not be read."""

import pytest

from app.files.mistakes import Mistakes, checked
from app.study.assembly import make_design
from app.study.protocol import Protocol
from tests.study.test_speed_settings import HOSTED, LIBRARY, design_of
from tests.support.study import PLAIN

TRIAL = {"id": "ask_or_tell", "otherwise": "tell", "success": "not stuck"}
STUCK = {"a": {"name": "stuck", "description": "is stuck"}}


def keys_with(features, problem):
    strategy = {
        "name": "own",
        "features": features,
        "intents": {"ask": "Ask a question.", "tell": "Give a hint."},
        "start": ["ask"],
        "arrows": [{"from": "any", "when": "stuck", "to": "ask", "trial": TRIAL}],
    }
    conditions = [{"name": "Own", "based_on": "V1", "strategy": "own"}]
    return {"strategies": [strategy], "conditions": conditions, "problems": [problem]}


def design_with(features, problem):
    return design_of(**keys_with(features, problem))


def test_a_trial_must_be_able_to_count_a_right_answer_in_the_box():
    with pytest.raises(Mistakes, match="right answer in the box of taxi-fare"):
        design_with(STUCK, "taxi-fare")
    right = {"b": {"name": "answered_correctly", "description": "is right"}}
    assert design_with(STUCK | right, "taxi-fare").problems[0].answer
    assert not design_with(STUCK, "country").problems[0].answer


def test_one_that_was_frozen_so_can_still_be_amended_elsewhere(monkeypatch):
    keys = PLAIN | keys_with(STUCK, "taxi-fare")
    with monkeypatch.context() as earlier:
        earlier.setattr("app.study.assembly.unread_answer_boxes", lambda *_: [])
        frozen = checked(Protocol, keys), design_of(**keys)

    def amended(**changes):
        return make_design(checked(Protocol, keys | changes), HOSTED, LIBRARY, frozen)

    assert amended(contact="Ask the office.").conditions == frozen[1].conditions
    with pytest.raises(Mistakes, match="right answer in the box"):
        amended(problems=["taxi-fare", "country"])
