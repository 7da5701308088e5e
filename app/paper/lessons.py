"""The outcomes of a study of lessons, and who took each lesson."""

from collections.abc import Sequence
from itertools import groupby

from app.analysis.results import ByLesson, Comparison, Described, Results, label
from app.paper.names import pair
from app.render.report import Section, Table, remarks, table
from app.render.wording import ABSENT, estimate, number, p_value, sentences


def why_no_tests(by_lesson: ByLesson) -> str:
    """Empty if there are tests."""
    if not by_lesson.why_no_tests:
        return ""
    why = "; ".join(by_lesson.why_no_tests)
    return (
        f"These results are descriptive, with no test or interval: {why}. "
        "StratL's tests need one value from each student, and students who were drawn singly. To "
        "compare the conditions, fit a model that suits the design to outcomes.csv."
    )


def described_section(results: Results, by_lesson: ByLesson) -> Section:
    names = _names(results)
    lessons = groupby(by_lesson.groups, lambda group: group.lesson)
    tables = [_lesson(place, [*groups], names) for place, (_, groups) in enumerate(lessons, 1)]
    words = () if tables else ("Nothing has been measured yet.",)
    return Section(id="outcomes", title="Outcomes", paragraphs=words, tables=tuple(tables))


def compared_section(results: Results) -> Section:
    if not (tests := results.comparisons):
        words = "No outcome has values in two conditions that can be compared."
        return Section(id="comparisons", title="Comparisons", paragraphs=(words,))
    return Section(id="comparisons", title="Comparisons", tables=(_compared(tests, results),))


def taken_table(by_lesson: ByLesson) -> Table:
    rows = by_lesson.flow
    return table(
        "lessons",
        "The students who are analysed, by lesson and by what they were assigned.",
        {"Lesson": [row.lesson for row in rows], "Assigned to": [row.arm for row in rows]},
        {
            "Began": [f"{row.began:,}" for row in rows],
            "Finished": [f"{row.finished:,}" for row in rows if row.finished is not None],
            "Not begun": [f"{row.absent:,}" for row in rows],
        },
        ["Not begun includes students whose class has not had the lesson yet."],
    )


def _names(results: Results) -> dict[str, str]:
    """A step's or an item's id stays as the study's file and the export spell it."""
    return {
        outcome.id: outcome.id if outcome.label == outcome.id else label(outcome)
        for outcome in results.outcomes
    }


def _lesson(place: int, groups: Sequence[Described], names: dict[str, str]) -> Table:
    waiting, counted = any(each.undecided for each in groups), any(each.out_of for each in groups)
    lesson = groups[0].lesson
    return table(
        f"lesson{place}",
        f"Outcomes in the lesson {lesson}, by condition." if lesson else "Outcomes, by condition.",
        {
            "Outcome": [names[group.outcome] for group in groups],
            "Condition": [group.condition for group in groups],
        },
        {
            "n": [f"{group.n:,}" for group in groups],
            "Mean": [number(group.mean) for group in groups],
            "SD": [number(group.sd) for group in groups],
            "Out of": [str(group.out_of or ABSENT) for group in groups if counted],
            "Undecided": [
                f"{each.undecided:,}" if each.out_of else ABSENT for each in groups if waiting
            ],
        },
        [
            sentences(
                "n counts the students who have a value. A missing one is never taken for 0.",
                "Undecided answers wait for a person, and count as not right." if waiting else "",
            )
        ],
    )


def _compared(tests: Sequence[Comparison], results: Results) -> Table:
    names = _names(results)
    tests = sorted(tests, key=lambda test: test.exploratory)
    outcomes = [names[test.outcome] + ("" if test.exploratory else " (primary)") for test in tests]
    holm = any(test.p_holm is not None for test in tests)
    method = sentences(
        "The interval and p are Welch's, and g is Hedges'.",
        "Holm's correction is over an outcome's pairs." if holm else "",
        "Only an outcome that is marked primary was planned, and the rest are exploratory.",
    )
    notes = [(f"{names[test.outcome]}, {pair(test)}", test.note) for test in tests]
    return table(
        "comparisons",
        "Differences between conditions, with 95% intervals.",
        {"Outcome": outcomes, "Conditions": [*map(pair, tests)]},
        {
            "n": [", ".join(f"{n:,}" for n in test.n) for test in tests],
            "Difference": [estimate(test.difference, test.ci95) for test in tests],
            "p": [p_value(test.p) for test in tests],
            "Holm's p": [p_value(test.p_holm) for test in tests if holm],
            "g": [number(test.hedges_g) for test in tests],
        },
        [method, *remarks(notes)],
    )
