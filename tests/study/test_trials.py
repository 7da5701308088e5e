"""A design is refused if its trials' success could not be read."""

import pytest

from app.files.mistakes import Mistakes
from tests.study.test_speed_settings import design_of

TRIAL = {"id": "ask_or_tell", "otherwise": "tell", "success": "not stuck"}
STUCK = {"a": {"name": "stuck", "description": "is stuck"}}


def design_with(features, problem):
    strategy = {
        "name": "own",
        "features": features,
        "intents": {"ask": "Ask a question.", "tell": "Give a hint."},
        "start": ["ask"],
        "arrows": [{"from": "any", "when": "stuck", "to": "ask", "trial": TRIAL}],
    }
    conditions = [{"name": "Own", "based_on": "V1", "strategy": "own"}]
    return design_of(strategies=[strategy], conditions=conditions, problems=[problem])


def test_a_trial_must_be_able_to_count_a_right_answer_in_the_box():
    with pytest.raises(Mistakes, match="right answer in the box of taxi-fare"):
        design_with(STUCK, "taxi-fare")
    right = {"b": {"name": "answered_correctly", "description": "is right"}}
    assert design_with(STUCK | right, "taxi-fare").problems[0].answer
    assert not design_with(STUCK, "country").problems[0].answer
