"""The answers that wait for a person's mark, in words."""

from collections.abc import Sequence

from app.analysis.results import Undecided
from app.render.wording import listed

HOW_TO_DECIDE = (
    "They have a 0 under readable in the export's tests.csv. There, set correct to 1 for a right "
    "one, or readable to 1 for a wrong one, and run stratl analyze on the export."
)
HOW_TO_DECIDE_BY_LESSON = (
    "They have a 0 under readable in the export's tests.csv or answers.csv. In outcomes.csv, add "
    "the right ones to value and lower undecided, and run stratl analyze on the export."
)
HOW_TO_DECIDE_A_GAIN = (
    "A student's gain in outcomes.csv does not follow from their tests' rows. When you decide an "
    "answer that it counts, change its value and undecided too: a right one adds 1 in the "
    "post-test, and takes away 1 in the pre-test."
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
    counts = f"{test.answers:,} of the {test.of_answers:,} answers in {where}"
    return f"{counts} ({each})" if each else counts
