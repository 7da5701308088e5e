"""Subscales: the parts of a test, and the questionnaire items that are scored together."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from app.files.mistakes import MistakeAt, Place
from app.study.questionnaire import Item
from app.study.step_check import BUILT_IN_OUTCOMES
from app.study.steps import LessonPlan, Step, placed_steps


def subscale_outcomes(lessons: Sequence[LessonPlan]) -> dict[tuple[str, str], str]:
    """Each one's name as an outcome, by its step's id and its own."""
    steps = (step for _, step in placed_steps(lessons))
    return named_as_outcomes((step.id, each.subscale) for step in steps for each in step.asked)


def named_as_outcomes(subscales: Iterable[tuple[str, str]]) -> dict[tuple[str, str], str]:
    """Steps with other ids are other measures, so they then lead the name: `delayed_transfer`."""
    steps: dict[str, dict[str, None]] = defaultdict(dict)
    for step, name in subscales:
        if name:
            steps[name][step] = None
    return {
        (step, name): f"{step}_{name}" if len(own) > 1 else name
        for name, own in steps.items()
        for step in own
    }


def measured_names(lessons: Sequence[LessonPlan]) -> set[str]:
    """The ids of the steps and of their questionnaires' items, and the subscales' outcomes."""
    steps = [step for _, step in placed_steps(lessons)]
    items = (item for step in steps for item in step.questionnaire)
    ids = {step.id for step in steps} | {item.id for item in items}
    return ids | {*subscale_outcomes(lessons).values()}


def placed_subscales(asking: Mapping[Place, Step]) -> Iterator[tuple[Place, Step, str]]:
    """Each step's subscales, with the place that first names each."""
    for place, step in asking.items():
        names = [each.subscale for each in step.asked]
        for name in filter(None, dict.fromkeys(names)):
            yield (*place, names.index(name), "subscale"), step, name


def subscale_mistakes(
    lessons: Sequence[LessonPlan], asking: Mapping[Place, Step]
) -> Iterator[MistakeAt]:
    """`asking` has the tests and questionnaires, by the places of their rows in the file."""
    outcomes, steps = subscale_outcomes(lessons), [step for _, step in placed_steps(lessons)]
    taken = {step.id: "a step" for step in steps}
    taken |= {item.id: "an item" for step in steps for item in step.questionnaire}
    taken |= dict.fromkeys(BUILT_IN_OUTCOMES, "an outcome of every study")
    kinds: dict[str, str] = {}
    owners: dict[str, tuple[str, str]] = {}
    for place, step, name in placed_subscales(asking):
        outcome = outcomes[step.id, name]
        if owners.setdefault(outcome, (step.id, name)) != (step.id, name):
            taken.setdefault(outcome, "another subscale's outcome")
        if kinds.setdefault(name, step.kind) != step.kind:
            cause = f"{name!r} is a subscale of both a test and a questionnaire. Rename one."
            yield MistakeAt(place, f"subscale: {cause}")
        elif outcome in taken:
            cause = f"its outcome, {outcome!r}, would have the name of {taken[outcome]}. Rename it."
            yield MistakeAt(place, f"subscale: {cause}")
    for place, step in asking.items():
        yield from _unlike_scales(place, step.questionnaire)


def _unlike_scales(place: Place, items: Sequence[Item]) -> Iterator[MistakeAt]:
    first: dict[str, Item] = {}
    for number, item in enumerate(items):
        other = first.setdefault(item.subscale, item)
        if item.subscale and len(item.scale) != len(other.scale):
            lengths = f"it has {len(item.scale)} labels, and {other.id!r} has {len(other.scale)}"
            cause = f"{lengths}. The items of the subscale {item.subscale!r} need as many each."
            yield MistakeAt((*place, number, "scale"), f"scale: {cause}")
