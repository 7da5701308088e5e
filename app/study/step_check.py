"""Lessons and assignments that cannot work, each with its place in the study's file."""

from collections.abc import Iterator, Sequence

from app.files.mistakes import MistakeAt, Place, suggestion
from app.render.wording import listed
from app.study.steps import STEP_KINDS, LessonPlan, Step, placed_steps

MAX_LESSONS = 30
"""Lessons in a study."""
MAX_STEPS = 30
"""Steps in a lesson."""
MOST_IN_A_STEP = {"problems": 40, "test": 50, "questionnaire": 100}
"""Entries in a step's list."""
# Of every study, so no step or item may take these names.
BUILT_IN_OUTCOMES = ("pf_score", "n_rsms", "n_turns", "time_on_task", "gain")

_GOES_WITH = {
    **dict.fromkeys(("give", "feedback", "sketch", "min_messages", "min_minutes"), ("problems",)),
    "minutes": ("problems", "test"),
}


def lesson_mistakes(
    lessons: Sequence[LessonPlan], conditions: Sequence[str]
) -> Iterator[MistakeAt]:
    if too_many := [*_miscounts(lessons)]:
        yield from too_many
        return
    for place, step in placed_steps(lessons):
        yield from _of_step(place, step, conditions)
    for number, lesson in enumerate(lessons):
        if lesson.id in (earlier.id for earlier in lessons[:number]):
            yield MistakeAt(("lessons", number, "id"), f"id: {lesson.id!r} is given twice.")
        if lesson.catch_up and not number:
            yield MistakeAt(("lessons", 0, "catch_up"), "catch_up: no lesson comes before this.")
        yield from _repeats_in(lesson, number, conditions)
    yield from _arms_without_steps(lessons, conditions)
    yield from _outcomes_that_clash(lessons)


def minimum_mistakes(lessons: Sequence[LessonPlan], usual_minutes: int) -> Iterator[MistakeAt]:
    for place, step in placed_steps(lessons):
        if step.problems and (step.min_minutes or 0) > (minutes := step.minutes or usual_minutes):
            cause = f"min_minutes: it is more than the step's limit of {minutes}."
            yield MistakeAt((*place, "min_minutes"), cause)


def crossover_mistakes(
    lessons: Sequence[LessonPlan], weights: Sequence[int]
) -> Iterator[MistakeAt]:
    needed, periods = len(weights), sum(lesson.has_problems for lesson in lessons)
    if needed < 2:
        yield MistakeAt(("crossover",), "crossover: it needs two conditions or more.")
    elif periods < needed:
        cause = f"each of the {needed} conditions needs a lesson with a problems step"
        yield MistakeAt(("crossover",), f"crossover: {cause}, and this study has {periods}.")
    if len({*weights}) > 1:
        cause = "every student meets every condition, so their weights must be equal"
        yield MistakeAt(("crossover",), f"crossover: {cause}.")


def _miscounts(lessons: Sequence[LessonPlan]) -> Iterator[MistakeAt]:
    if len(lessons) > MAX_LESSONS:
        yield MistakeAt(("lessons",), f"lessons: a study may have {MAX_LESSONS} at most.")
    for number, lesson in enumerate(lessons):
        if not 1 <= len(lesson.steps) <= MAX_STEPS:
            cause = f"steps: a lesson needs 1 to {MAX_STEPS}."
            yield MistakeAt(("lessons", number, "steps"), cause)
    for place, step in placed_steps(lessons):
        for key, most in MOST_IN_A_STEP.items():
            if len(getattr(step, key)) > most:
                yield MistakeAt((*place, key), f"{key}: a step may have {most} at most.")


def _of_step(place: Place, step: Step, conditions: Sequence[str]) -> Iterator[MistakeAt]:
    kinds = [kind for kind in STEP_KINDS if getattr(step, kind)]
    if not kinds:
        needs = f"{', '.join(STEP_KINDS[:-1])} or {STEP_KINDS[-1]}"
        yield MistakeAt(place, f"The step {step.id!r} is empty. Give it a {needs}.")
        return
    if len(kinds) > 1:
        yield MistakeAt(place, f"The step {step.id!r} has {listed(kinds)}. Make each a step.")
        return
    for key, suited in _GOES_WITH.items():
        if getattr(step, key) != Step.model_fields[key].default and step.kind not in suited:
            lacking = " with no open question" if (key, step.kind) == ("sketch", "test") else ""
            yield MistakeAt(
                (*place, key), f"{key}: it has no effect on a {step.kind} step{lacking}."
            )
    for name in step.only:
        if name.lower() not in map(str.lower, conditions):
            cause = f"only: there is no condition {name[:80]!r}; {suggestion(name, conditions)}"
            yield MistakeAt((*place, "only"), cause)
    names = step.problem_ids or [question.id for question in step.test]
    for number, name in enumerate(names):
        if name in names[:number]:
            cause = f"{step.kind}: {name[:80]!r} is given twice."
            yield MistakeAt((*place, step.kind, number), cause)


def _repeats_in(lesson: LessonPlan, at: int, conditions: Sequence[str]) -> Iterator[MistakeAt]:
    """Two steps may share an id if no student meets both, as in a contrast of orders."""
    found: dict[Place, str] = {}
    for condition in conditions:
        steps, items = set(), set()
        for number, step in enumerate(lesson.steps):
            if not step.is_for(condition):
                continue
            place = ("lessons", at, "steps", number)
            if step.id in steps:
                found.setdefault((*place, "id"), step.id)
            steps.add(step.id)
            for row, item in enumerate(step.questionnaire):
                if item.id in items:
                    found.setdefault((*place, "questionnaire", row, "id"), item.id)
                items.add(item.id)
    for where, name in found.items():
        yield MistakeAt(where, f"id: a student would meet {name!r} twice in this lesson.")


def _arms_without_steps(
    lessons: Sequence[LessonPlan], conditions: Sequence[str]
) -> Iterator[MistakeAt]:
    for number, condition in enumerate(conditions):
        if empty := [lesson.id for lesson in lessons if not lesson.steps_for(condition)]:
            advice = "Give it one in each lesson, or add it to an `only`"
            cause = f"{condition} has no steps in {listed(map(repr, empty))}. {advice}."
            yield MistakeAt(("conditions", number), cause)


def _outcomes_that_clash(lessons: Sequence[LessonPlan]) -> Iterator[MistakeAt]:
    """What shares an id is one outcome, measured again."""
    kinds = dict.fromkeys(BUILT_IN_OUTCOMES, "outcome of every study")
    for place, step in placed_steps(lessons):
        named = [((*place, "id"), step.id, f"{step.kind} step")]
        for number, item in enumerate(step.questionnaire):
            named.append(((*place, "questionnaire", number, "id"), item.id, "questionnaire item"))
        for where, name, kind in named:
            other = kinds.setdefault(name, kind)
            # A questionnaire is no outcome itself, so one of its items may have its name.
            if other != kind and {other, kind} != {"questionnaire step", "questionnaire item"}:
                article = "an" if other.startswith("outcome") else "a"
                yield MistakeAt(where, f"id: {name!r} is also the name of {article} {other}.")
