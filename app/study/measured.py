"""In which lessons a study's steps measure something, and if that is before conditions differ."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile

from app.study.steps import LessonPlan, Step
from app.study.subscales import subscale_outcomes

_OF_PROBLEMS = ("pf_score", "n_rsms", "n_turns", "time_on_task")


def lessons_measuring(
    lessons: Sequence[LessonPlan], crossover: bool, name: str
) -> list[LessonPlan]:
    """As an outcome: without any in which it is a baseline, unless it is nothing else."""
    subscales, before = subscale_outcomes(lessons), baselines(lessons, crossover).get(name, ())
    every = [
        lesson
        for lesson in lessons
        if any(name in measured_by(step, subscales) for step in lesson.steps)
    ]
    return [lesson for lesson in every if lesson.id not in before] or every


def only_baselines(lessons: Sequence[LessonPlan], crossover: bool) -> set[str]:
    """What is never measured again once the conditions differ."""
    return {
        name
        for name, before in baselines(lessons, crossover).items()
        if lessons_measuring(lessons, crossover, name)[0].id in before
    }


def baselines(lessons: Sequence[LessonPlan], crossover: bool) -> dict[str, list[str]]:
    """What no condition can have changed, with the lessons in which that holds of it.

    In a crossover, each lesson with problems begins afresh.
    """
    subscales, found = subscale_outcomes(lessons), defaultdict(list)
    have_differed = False
    for lesson in lessons:
        if have_differed and not (crossover and lesson.has_problems):
            continue
        alike = [*takewhile(lambda step: not (step.problems or step.only), lesson.steps)]
        for name in {name: 0 for step in alike for name in measured_by(step, subscales)}:
            found[name].append(lesson.id)
        have_differed = have_differed or len(alike) < len(lesson.steps)
    return dict(found)


def measured_by(step: Step, subscales: Mapping[tuple[str, str], str]) -> Iterator[str]:
    yield from [step.id] if step.test or step.problems else []
    yield from _OF_PROBLEMS if step.problems else ()
    yield from (item.id for item in step.questionnaire)
    parts = (each.subscale for each in step.asked)
    yield from (subscales[step.id, part] for part in parts if part)
