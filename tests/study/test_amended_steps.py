"""What an amendment to lessons is said to change, and what stays pooled."""

import pytest

from app.study.amendments.changes import changes, differences
from app.study.amendments.courses import Taken
from app.study.amendments.pooling import Pools
from app.study.amendments.words import change_in_words, foreseen
from tests.analysis.test_lessons import EXAM, PRACTICE, of_lessons
from tests.support.lessons import ALONE, HALF, PAGE, SUM, a_test

FROZEN = of_lessons([PAGE, PRACTICE, EXAM])
IN_EXAM = "in the step exam of the lesson day1"


@pytest.mark.parametrize(
    ("amended", "said", "arms"),
    [
        (
            of_lessons([PAGE, PRACTICE, a_test("exam", "7")]),
            [f"changed the answer of the question mean {IN_EXAM}"],
            2,
        ),
        (
            of_lessons([PAGE, PRACTICE, EXAM | {"minutes": 5}]),
            [f"changed the time limit in minutes from none to 5 {IN_EXAM}"],
            2,
        ),
        (of_lessons([PAGE, PRACTICE, EXAM], [EXAM]), ["added the lesson day2"], 2),
        (
            of_lessons([PRACTICE, PAGE, EXAM]),
            ["changed the order of the steps in the lesson day1"],
            4,
        ),
        (of_lessons([PRACTICE, EXAM]), ["removed the page step intro in the lesson day1"], 4),
        (
            of_lessons([PAGE | {"only": ["Hints"]}, PRACTICE, EXAM]),
            ["changed who takes it from everyone to Hints in the step intro of the lesson day1"],
            3,
        ),
        (
            of_lessons([PAGE, PRACTICE, EXAM], stratify_by=["grade"]),
            ["changed the covariates to block on from none to grade"],
            2,
        ),
        (
            of_lessons([PAGE, PRACTICE, EXAM], conditions=[ALONE, ALONE | {"name": "Hints"}]),
            ["changed Hints from the problem's fixed hints to no tutor"],
            3,
        ),
    ],
)
def test_each_change_is_said_and_only_what_is_alike_is_pooled(amended, said, arms):
    assert [*map(change_in_words, changes(FROZEN, amended))] == said
    assert len(Pools({1: FROZEN, 2: amended}).arms) == arms


def test_a_mended_key_pools_and_other_hints_or_questions_do_not():
    def effects(amended):
        return " ".join(foreseen({1: FROZEN}, {}, FROZEN, 2, amended))

    def with_problem(**changed):
        problems = FROZEN.model_validate(FROZEN.model_dump() | {"problems": [SUM | changed, HALF]})
        return effects(problems)

    assert "analysed together" in with_problem(answer="1")
    assert "marked again" in with_problem(answer="1")
    assert "Hints (version 1) and Hints (version 2) are analysed apart" in with_problem(
        hints=["Add."]
    )
    other = of_lessons([PAGE, PRACTICE, EXAM | {"test": a_test("other")["test"]}])
    assert "measure exam differently" in effects(other)
    assert "The primary outcome has several forms" in effects(other)
    assert differences(FROZEN, other) == ["lessons (day1)"]


def test_the_preview_says_which_comparisons_an_amendment_may_cost():
    frozen = of_lessons([PRACTICE, EXAM], [PAGE])
    mended = of_lessons([PRACTICE, EXAM], [PAGE | {"page": "Mended."}])

    def effects(amended, *lessons):
        taken = [Taken(1, lesson, 1) for lesson in lessons]
        return " ".join(foreseen({1: frozen}, {}, frozen, 2, amended, taken))

    assert "analysed together" in effects(mended, "day1")
    said = effects(mended, "day1", "day2")
    assert "Alone or Hints takes it as amended, that condition is in no comparison" in said
    assert "one condition up to the end of the lesson day1" in said
    again = of_lessons([PRACTICE, EXAM], [PAGE], [EXAM])
    assert "Of exam, only the values of the lessons that" in effects(again, "day1", "day2")
