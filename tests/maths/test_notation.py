"""The marker, the fast tracer and the giveaway detector read one table of notation alike."""

from fractions import Fraction

import pytest

from app.content.problem import load_problem
from app.maths.marking import is_right
from app.maths.prose import in_signs
from app.tutor.conversation import Conversation
from app.tutor.fast.checks import check
from app.tutor.giveaway.detect import giveaways
from tests.support.notation import NOTATION

each_case = pytest.mark.parametrize("case", NOTATION, ids=lambda case: case["text"])


def value_of(case):
    return Fraction(str(case["value"]))


def plain(value):
    return f"{float(value):.10g}"


@each_case
def test_the_marker_reads_it(case):
    value, language = value_of(case), case.get("language", "en")
    assert is_right(case["text"], str(value), language=language) is True
    assert is_right(case["text"], str(value + 2), language=language) is False


@each_case
def test_the_fast_tracer_reads_it(case):
    def verdicts(working):
        return [found.verdict for found in check(in_signs(working), "").sums]

    text, value = case["text"], value_of(case)
    assert verdicts(f"{text} + 3 = {plain(value + 3)}") == ["right"]
    assert verdicts(f"{text} + 3 = {plain(value * 3 + 50)}") == ["wrong"]
    assert verdicts(f"{plain(value * 3 + 50)} - 3 = {text}") == ["wrong"]


@each_case
def test_the_giveaway_detector_reads_it(case):
    def found(value, student="Help"):
        keys = {"statement": "How much is it?", "solution": f"So it is {plain(value)}."}
        problem = load_problem("consistency").model_copy(update=keys | {"rubric": ("Solves it.",)})
        return giveaways(Conversation(problem, "", (), student), f"You get {case['text']} there.")

    value = value_of(case)
    assert {giveaway.what for giveaway in found(value)} == {plain(value)}
    assert found(value * 3 + 50) == ()
    assert found(value, student=f"I think {case['text']}") == ()
