"""To end a lesson, or to find a slip, takes evidence. The cases are model-written and -labelled."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from app.content.problem import load_problem
from app.text.encoder import load_encoder
from app.tutor.conversation import Conversation, Exchange
from app.tutor.fast.network import LETTERS
from app.tutor.fast.reading import FastReading
from app.tutor.fast.tracer import FastTracer, load_tracer
from app.tutor.fast.version import BUNDLED, RULES
from app.tutor.fast.weights import read_weights

CASES = [*map(json.loads, Path(__file__).with_name("claims.jsonl").read_bytes().splitlines())]
OF_FORMAT_1 = Path(__file__).parents[2] / "released" / "0.1" / "tracer.npz"


def cases(kind):
    chosen = [case for case in CASES if case["is"] == kind]
    return pytest.mark.parametrize("case", chosen, ids=[case["student"][:40] for case in chosen])


def read(tracer, case):
    return tracer.read(
        Conversation(load_problem(case["problem"]), case["tutor"], (), case["student"])
    )


def always_guessing(letters):
    """So that only the checks stand between a guess and a claim."""
    _, network = read_weights(BUNDLED)
    bias = np.array([99 if letter in letters else -99 for letter in LETTERS], np.float32)
    return FastTracer("biased", replace(network, output_bias=bias), load_encoder())


@pytest.fixture(scope="module")
def accusing(tracer):
    return always_guessing("bc")


@pytest.fixture(scope="module")
def praising(tracer):
    return always_guessing("jk")


def problem_with(
    solution, statement="A coach goes 150 km at 60 km/h. How long does it take?", **keys
):
    changes = {"statement": statement, "solution": solution, "answer": "", **keys}
    return load_problem("aquarium").model_copy(update=changes)


@cases("right")
def test_right_working_is_never_called_a_slip(accusing, case):
    assert not {*read(accusing, case).features} & {*"bc"}


@cases("miscalculated")
def test_a_wrong_result_is_found_with_its_reason(tracer, case):
    reading = read(tracer, case)
    assert "c" in reading.features
    assert " not " in reading.justification or "another answer" in reading.justification


@cases("finished")
def test_the_solutions_answer_finishes_it(tracer, case):
    assert "k" in read(tracer, case).features


@cases("unfinished")
def test_nothing_else_finishes_it(praising, case):
    features = read(praising, case).features
    assert "k" not in features
    assert "j" not in features or load_problem(case["problem"]).kind != "well-structured"


def test_three_right_ranges_are_no_mistake(tracer):
    case = {"problem": "consistency", "tutor": "Try it.", "student": "mike 5 dave 4 ivan 8"}
    assert not {*read(tracer, case).features} & {*"abck"}


@pytest.mark.parametrize(
    ("problem", "student"),
    [
        ("consistency", "mike is more consistent than ivan"),
        ("consistency", "the least consistent is ivan"),
        ("paint", "B is the lightest"),
        ("paint", "A is darker than B"),
        ("tanks", "E is falling fastest"),
    ],
)
def test_a_true_comparison_is_no_wrong_answer(tracer, problem, student):
    case = {"problem": problem, "tutor": "What do you think?", "student": student}
    assert not {*read(tracer, case).features} & {*"abck"}


@pytest.mark.parametrize("letter", "abck")
def test_a_guess_with_no_evidence_is_unsure(tracer, letter):
    case = {"problem": "country", "tutor": "What do you think?", "student": "about 77 i reckon"}
    reading = read(always_guessing({letter, "j"} if letter == "k" else letter), case)
    assert reading.doubt == "no evidence"
    assert not {*reading.features} & {*"bck"}


@pytest.mark.parametrize("kind", ["well-structured", "ill-structured"])
def test_nothing_is_the_solution_where_none_is_given(praising, kind):
    problem = problem_with("Ask your teacher.", kind=kind)
    reading = praising.read(Conversation(problem, "", (), "150 / 60 = 2.5, so it takes 2.5 hours"))
    assert ("k" in reading.features, reading.doubt) == (False, "no evidence")


@pytest.mark.parametrize(
    ("solution", "keys", "right", "wrong"),
    [
        ("150 / 60 = 2.5 hours.", {}, "it takes 2.5 hours", "150/60 = 2.5, and 2.5 x 2 = 5"),
        ("7 x 12 = 84, and 84 - 9 = 75.", {}, "75", "84"),
        ("So it is 3/8.", {}, "0.375", "3/5"),
        ("So x = -6.", {}, "x = -6", "x = 6"),
        ("The roots are x = 5 and x = -3.", {}, "x = -3 or x = 5", "x = 5"),
        ("It is $x^2 - x - 2$.", {}, "i get x² - 2 - x", "i get x² - x - 22"),
        ("Simplify.", {"answer": "2:3"}, "2:3", "3:2"),
        ("Measure it.", {"answer": "7.4", "tolerance": 0.2}, "7.5", "7.7"),
        ("It is 25 + 380 = 405.", {}, "25 + 380 = 405 million", "25 + 370 = 395 million"),
    ],
)
def test_an_answer_of_any_form_is_told_from_another(praising, solution, keys, right, wrong):
    problem = problem_with(solution, **keys)
    found = [praising.read(Conversation(problem, "", (), text)).features for text in (right, wrong)]
    assert ["k" in features for features in found] == [True, False]


def test_an_answer_may_be_built_over_several_turns(praising):
    earlier = (Exchange("mike's variance is 3.2", "Go on."), Exchange("dave 2", "And the last?"))
    problem, last = load_problem("consistency"), "ivan 8.8 so dave"
    assert "k" in praising.read(Conversation(problem, "", earlier, last)).features
    assert "k" not in praising.read(Conversation(problem, "", earlier[1:], last)).features


def test_an_equation_is_checked_against_the_solutions_values(accusing):
    problem = problem_with("So $a = 9$ and $c = 6$.", "Find $a$ and $c$, if $a + c$ is their sum.")
    right, wrong = (
        accusing.read(Conversation(problem, "", (), f"a = 21 {sign} 2c")) for sign in "-+"
    )
    assert ("b" in right.features, "b" in wrong.features) == (False, True)


def test_weights_of_the_first_format_are_held_to_the_same_rules(tracer):
    old = load_tracer(OF_FORMAT_1)
    ranges = {"problem": "consistency", "tutor": "Try it.", "student": "mike 5 dave 4 ivan 8"}
    assert "c" not in read(old, ranges).features
    assert "h" in read(old, ranges | {"student": "what does variance mean?"}).features


def test_a_turn_records_its_rules_and_an_older_one_stays_as_it_was(tracer):
    assert read(tracer, CASES[0]).model_dump()["rules"] == RULES
    stored = {"features": "c", "justification": "", "doubt": None, "weights": "x", "total_ms": 1}
    assert FastReading.model_validate(stored).model_dump() == stored
