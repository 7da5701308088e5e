"""One student's outcomes, lesson by lesson. What was not measured has no row, and is never 0."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import NamedTuple

from app.export.marks import MarkedAnswer, total
from app.export.versions import AskedStep, Versions
from app.study.outcomes import item_outcome
from app.study.questions import Question, gain_questions


class Place(NamedTuple):
    lesson: str
    condition: str
    design_id: int


class OutcomeValue(NamedTuple):
    place: Place
    outcome: str
    value: float
    out_of: float | None = None
    undecided: int | None = None


@dataclass
class ProblemWork:
    """A session, at its problem."""

    place: Place
    step: str
    problem: str
    reached: bool
    time_ms: int | None  # None until it is over.
    n_turns: int | None
    pf_score: float | None
    n_rsms: int | None
    deserted: bool = False  # Abandoned with no work in it, so its clock ran with nobody there.
    last_answer: MarkedAnswer | None = None


@dataclass
class Measured:
    """All of one student's that an outcome is made from."""

    work: list[ProblemWork] = field(default_factory=list)
    tests: dict[tuple[Place, AskedStep], dict[str, MarkedAnswer]] = field(default_factory=dict)
    ratings: list[tuple[Place, str, int]] = field(default_factory=list)
    # By subscale, what each answered item counts for.
    scored: dict[tuple[Place, str], list[int]] = field(default_factory=dict)


def outcomes_of(student: Measured, versions: Versions) -> Iterator[OutcomeValue]:
    for (place, asked), marks in student.tests.items():
        yield _of_test(place, asked.step.id, asked.step.test, marks)
        for name in dict.fromkeys(asked.subscales.values()):
            part = [each for each in asked.step.test if asked.subscales.get(each.id) == name]
            yield _of_test(place, name, part, marks)
    yield from _gain(student)
    for place, item, value in student.ratings:
        yield OutcomeValue(place, item_outcome(versions.designs[place.design_id], item), value)
    for (place, name), values in student.scored.items():
        yield OutcomeValue(place, name, fmean(values))
    lessons = defaultdict(list)
    for work in student.work:
        lessons[work.place.lesson].append(work)
    for own in lessons.values():
        yield from _of_problems([work for work in own if work.reached], versions)
        scores = [(work.reached, work.pf_score, work.n_rsms) for work in own]
        yield from (OutcomeValue(own[0].place, *score) for score in lesson_scores(scores).items())


def lesson_scores(sessions: Iterable[tuple[bool, float | None, int | None]]) -> dict[str, float]:
    """Means over a student's sessions in a lesson, once all that they reached are scored.

    Each is given as whether it was reached, its score and its count of RSMs.
    """
    due = [(score, count) for reached, score, count in sessions if reached or score is not None]
    if any(scores == (None, None) for scores in due):
        return {}
    given: dict[str, list[float]] = {
        "pf_score": [score for score, _ in due if score is not None],
        "n_rsms": [count for _, count in due if count is not None],
    }
    return {name: fmean(values) for name, values in given.items() if values}


def _of_problems(reached: Sequence[ProblemWork], versions: Versions) -> Iterator[OutcomeValue]:
    steps, attended = defaultdict(list), [work for work in reached if not work.deserted]
    for work in attended:
        steps[work.place, work.step].append(work)
    for (place, name), own in steps.items():
        design = versions.designs[place.design_id]
        step = versions.step(place.design_id, place.lesson, name, place.condition)
        given = step.problem_ids if step.give == "all" else [own[0].problem]
        keyed = sum(bool(design.problem(problem).answer) for problem in given)
        if keyed and all(work.time_ms is not None for work in own):
            yield _total(place, name, filter(None, (work.last_answer for work in own)), keyed)
    if reached and all(work.time_ms is not None for work in reached):
        place = reached[0].place
        if attended:
            seconds = sum(work.time_ms or 0 for work in attended) / 1000
            yield OutcomeValue(place, "time_on_task", seconds)
        if turns := [work.n_turns for work in reached if work.n_turns is not None]:
            yield OutcomeValue(place, "n_turns", sum(turns))


def _gain(student: Measured) -> Iterator[OutcomeValue]:
    """Only the short form says which test comes before, and which after."""
    taken = {asked.step.id: (place, asked) for place, asked in student.tests if not asked.lesson}
    if taken.keys() != {"pretest", "posttest"}:
        return
    both = taken["pretest"], taken["posttest"]
    counted = gain_questions(*(asked.step.test for _, asked in both))
    before, after = (
        _of_test(test[0], "gain", questions, student.tests[test])
        for test, questions in zip(both, counted, strict=True)
    )
    if counted[0]:
        undecided = (before.undecided or 0) + (after.undecided or 0)
        yield after._replace(value=total([after.value, -before.value]), undecided=undecided)


def _of_test(
    place: Place, name: str, questions: Sequence[Question], marks: Mapping[str, MarkedAnswer]
) -> OutcomeValue:
    own = [marks[question.id] for question in questions if question.id in marks]
    return _total(place, name, own, total(question.points for question in questions))


def _total(place: Place, name: str, marks: Iterable[MarkedAnswer], out_of: float) -> OutcomeValue:
    marks = [*marks]
    points, undecided = total(mark.points for mark in marks), sum(mark.undecided for mark in marks)
    return OutcomeValue(place, name, points, out_of, undecided)
