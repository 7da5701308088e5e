"""The answers that wait for a person's mark, in words."""

from collections.abc import Sequence

from app.analysis.results import Undecided
from app.render.wording import listed

TO_REVIEW = "Mark them under the study's Score → Review answers, and export it again."
HOW_TO_DECIDE = (
    f"{TO_REVIEW} Or, in the export's tests.csv, where they have a 0 under readable, set correct "
    "to 1 for a right one, or readable to 1 for a wrong one."
)
HOW_TO_DECIDE_BY_LESSON = (
    f"{TO_REVIEW} Or, in outcomes.csv, add their points to value and lower undecided."
)
HOW_TO_DECIDE_A_GAIN = (
    "A student's gain in outcomes.csv does not follow from their tests' rows. When you decide an "
    "answer that it counts, change its value and undecided too: a right one adds its points "
    "in the post-test, and takes them away in the pre-test."
)
_TESTS = {"pretest": "pre-test", "posttest": "post-test"}


def undecided_in_words(undecided: Sequence[Undecided]) -> str:
    """Empty if there are none."""
    if not undecided:
        return ""
    counts = listed([_counted(test) for test in undecided])
    return f"No mark has been decided for {counts}. They count as not right."


def _counted(test: Undecided) -> str:
    each = ", ".join(f"{count:,} in {name}" for name, count in test.by_condition.items())
    where = (
        f"{test.test} of the lesson {test.lesson}"
        if test.lesson
        else f"the {_TESTS.get(test.test, test.test)}"
    )
    every = f"{test.of_answers:,} " if test.of_answers else ""
    counts = f"{test.answers:,} of the {every}answers in {where}"
    return f"{counts} ({each})" if each else counts
