"""The outcomes that a design measures in each lesson, by the names that `outcomes.csv` has."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from typing import Literal, NamedTuple

from app.content.problem import Problem
from app.study.design import Design
from app.study.questions import form_of, gain_questions
from app.study.steps import LessonPlan, Step
from app.study.subscales import subscale_outcomes

Kind = Literal["test", "problems", "rating", "time", "turns", "score"]


class PlannedOutcome(NamedTuple):
    lesson: str
    outcome: str
    kind: Kind
    condition: str  # One that is given it.
    form: Hashable  # Equal where a value means the same.


def measures_in(design: Design) -> Iterator[PlannedOutcome]:
    subscales = subscale_outcomes(design.schedule)
    for plan in design.schedule:
        for condition in design.condition_weights:
            for name, kind, form in _of_lesson(design, plan, condition, subscales):
                yield PlannedOutcome(plan.id, name, kind, condition, form)


def item_outcome(design: Design, item: str) -> str:
    """Only in the short form can an item have the name of another outcome."""
    if design.lessons or item not in ("problems", "time_on_task"):
        return item
    taken, name = {each.id for each in design.questionnaire.items}, f"{item}_item"
    while name in taken:
        name += "_"
    return name


def _of_lesson(
    design: Design, plan: LessonPlan, condition: str, subscales: Mapping[tuple[str, str], str]
) -> Iterator[tuple[str, Kind, Hashable]]:
    worked: list[Step] = []
    for step in plan.steps_for(condition):
        if step.test:
            # Before the problems, the same questions measure something else than after them.
            yield step.id, "test", (form_of(step.test), step.minutes, bool(worked))
        for item in step.questionnaire:
            if item.scale:
                yield item_outcome(design, item.id), "rating", item.form
        for name in dict.fromkeys(each.subscale for each in step.asked if each.subscale):
            if own := [question for question in step.test if question.subscale == name]:
                yield subscales[step.id, name], "test", (form_of(own), step.minutes, bool(worked))
            else:
                items = (item for item in step.questionnaire if item.subscale == name)
                counted = Counter((item.form, item.reversed) for item in items)
                yield subscales[step.id, name], "rating", frozenset(counted.items())
        if step.problems:
            worked.append(step)
            if keyed := [problem for problem in _posed(design, step) if problem.answer]:
                yield step.id, "problems", (step.give, frozenset(map(_statement, keyed)))
        if step.id == "posttest" and any(gain_questions(design.pretest, design.posttest)):
            yield "gain", "test", (form_of(step.test), form_of(design.schedule[0].steps[0].test))
    if problems := [problem for step in worked for problem in _posed(design, step)]:
        posed = frozenset(map(_statement, problems))
        rubrics = frozenset((_statement(problem), problem.rubric) for problem in problems)
        yield "pf_score", "score", rubrics
        if any(problem.kind == "invention" for problem in problems):
            yield "n_rsms", "score", posed
        yield "time_on_task", "time", posed
        if design.tutor_kind(condition) == "chat":
            yield "n_turns", "turns", posed


def _posed(design: Design, step: Step) -> list[Problem]:
    return [*map(design.problem, step.problem_ids)]


def _statement(problem: Problem) -> tuple[str, ...]:
    return (*problem.statement.split(),)
