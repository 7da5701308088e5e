"""Each bundled strategy does what its description promises."""

import json
from itertools import combinations, product
from pathlib import Path

import jsonschema
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from app.tutor.select import select
from app.tutor.steer import instructions
from app.tutor.strategies.check import strategy_warnings
from app.tutor.strategies.strategy import STRATEGIES, load_strategy

PLUS, SOCRATIC = load_strategy("productive-failure-plus"), load_strategy("socratic")
EITHER = load_strategy("scaffold-or-rigor")
SCHEMA = json.loads((Path(__file__).parents[3] / "docs/strategy.schema.json").read_text())


def walk(strategy, *messages):
    """The intents of each reply to messages with these features."""
    intents, replies = strategy.start, []
    for features in messages:
        intents = select(strategy, set(intents), strategy.read_features(features)).intents
        replies.append(" ".join(intents))
    return replies


@pytest.mark.parametrize("strategy", [PLUS, SOCRATIC, EITHER], ids=lambda it: it.name)
def test_every_intent_is_reached_and_none_contradict(strategy):
    assert strategy_warnings(strategy) == []


def test_plus_confirms_what_is_right_and_never_what_is_wrong():
    assert walk(PLUS, "f", "fc", "jk") == [
        "confirm seek_strategy",
        "guide_self_correction",
        "confirm reflect",
    ]


def test_plus_accepts_a_sound_method_even_if_the_tracer_also_calls_it_wrong():
    assert walk(PLUS, "ao", "ao", "jo") == [
        *["accept_method seek_strategy"] * 2,
        "accept_method identify_limits",
    ]


@pytest.mark.parametrize("stuck", ["g", "stuck", "incomplete stuck"])
def test_plus_helps_more_the_longer_a_student_is_stuck(stuck):
    assert walk(PLUS, *[stuck] * 4, "f") == [
        *["prompt_intuition", "hint", "simplify", "simplify"],
        "confirm seek_strategy",
    ]
    assert "Do not give a direct hint." not in instructions(PLUS, ["simplify"])


@given(st.sets(st.sampled_from("abcdefghijklmno")))
def test_plus_goes_on_when_a_student_continues_after_a_farewell(features):
    goodbye, after = walk(PLUS, "leaving", features)
    assert goodbye == "farewell"
    assert after
    assert "farewell" not in after


def test_plus_reaches_the_affective_intents():
    replies = walk(PLUS, "m", "l", "l", "k", "k")
    assert replies == ["confidence", "curiosity", "control", "confirm reflect", "challenge confirm"]


def test_socratic_tests_a_claim_until_it_is_revised():
    messages = ["claims flawed", "flawed reasons", "doubts", "claims reasons", "solved"]
    replies = ["ask_why", "counter_example", "revise", "follow_through", "generalise"]
    assert walk(SOCRATIC, *messages) == replies


@given(st.lists(st.sets(st.sampled_from(list(SOCRATIC.features))), max_size=4))
def test_socratic_asks_one_question_a_turn(messages):
    assert all(len(reply.split()) == 1 for reply in walk(SOCRATIC, *messages))


@pytest.mark.parametrize("need", ["stuck", "mistaken", "bare_answer mistaken", "leans stuck"])
def test_help_is_stepped_up_only_while_it_is_needed_and_then_fades(need):
    assert walk(EITHER, *[need] * 4, "bare_answer", need) == [
        *["guiding_question", "hint", "simplify", "simplify"],
        *["fade", "guiding_question"],
    ]


def test_a_productive_struggle_is_left_alone_unless_a_slip_goes_unnoticed():
    assert walk(EITHER, "productive", "productive explains", "productive") == ["leave_room"] * 3
    slip = "productive mistaken"
    replies = ["leave_room", "guiding_question", "leave_room"]
    assert walk(EITHER, slip, slip, "productive") == replies


def test_a_right_answer_is_asked_for_its_reason_before_a_harder_case():
    assert walk(EITHER, "bare_answer ready", "explains") == ["ask_why", "raise_challenge"]
    assert walk(EITHER, "bare_answer", "bare_answer") == ["ask_why", "own_check"]


def test_a_student_who_asks_for_help_that_they_do_not_need_gets_none():
    assert walk(EITHER, "leans explains") == ["own_check"]
    assert "Give no hint" in instructions(EITHER, ["own_check"])[-1]
    assert "Give no hint" not in instructions(EITHER, ["hint"])[-1]


def test_scaffold_or_rigor_makes_one_move_a_turn_and_never_pushes_a_student_in_trouble():
    letters = list(EITHER.features)
    for size, current in product(range(len(letters) + 1), [*EITHER.intents, None]):
        for features in map(set, combinations(letters, size)):
            (intent,) = select(EITHER, {current} - {None}, features).intents
            group = EITHER.intents[intent].group
            assert group != ("pushing" if features & {"s", "m"} else "helping")


def test_v3_is_constant_and_as_released_says_goodbye_from_k_on():
    messages = ["ag", "", "k", "a"]
    assert walk(load_strategy("constant"), *messages) == ["seek_strategy"] * 4
    released = walk(load_strategy("constant-released"), *messages)
    assert released == ["seek_strategy", "seek_strategy", "farewell", "farewell"]


@pytest.mark.parametrize("path", sorted(STRATEGIES.glob("*.yaml")), ids=lambda it: it.stem)
def test_the_schema_takes_each_bundled_file_and_refuses_a_wrong_one(path):
    written = yaml.safe_load(path.read_text())
    jsonschema.validate(written, SCHEMA)
    del written["arrows"][0]["to"]
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(written, SCHEMA)
