"""What an amendment changes, as data. `words.py` says it in words."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal

from pydantic import JsonValue

from app.content.problem import Problem
from app.frozen import Frozen, off_unless_given
from app.study.conditions.arms import ArmFacts, arm_facts
from app.study.design import AnyCondition, Design
from app.study.plan import AnalysisPlan
from app.study.protocol import SHORT_FORM
from app.study.questionnaire import Item
from app.study.questions import Question
from app.study.steps import LessonPlan, Step
from app.text.figures import figures_within, replaced

# Too long to repeat in a report.
_TEXTS = ("greeting", "assent", "support_message", "purpose", "contact")
FIGURES = "figures"  # In a change's keys.


class Change(Frozen):
    part: str
    """The key of the study's file; or, within `lessons`, `steps` or a key of the step."""
    kind: Literal["added", "removed", "renamed", "weighted", "set", "edited"]
    """What happened to it."""
    name: str = ""
    """The name of the condition, problem, item or question; or a key of the plan."""
    before: ArmFacts | JsonValue = None
    """What it was."""
    after: ArmFacts | JsonValue = None
    """What it became."""
    keys: tuple[str, ...] = ()
    """Of what is edited, the keys that differ."""
    lesson: str = off_unless_given("")
    """The lesson that it is in."""
    step: str = off_unless_given("")
    """The step that it is in."""


def changes(before: Design, after: Design) -> list[Change]:
    """At least one for each part that differs."""
    found: list[Change] = []
    # If the short form was written out as lessons, or the reverse, the steps tell what changed.
    as_steps = SHORT_FORM if before.lessons or after.lessons else ()
    for part in (part for part in Design.model_fields if part not in as_steps):
        if getattr(before, part) != getattr(after, part):
            found += [*_of_part(part, before, after)] or [Change(part=part, kind="edited")]
    return found


def differences(before: Design, after: Design) -> list[str]:
    """The parts that an amendment changes, in the words of the study's file."""
    names: dict[str, set[str]] = {}
    for change in changes(before, after):
        part, named = change.part, change.name if change.part in ("conditions", "problems") else ""
        if change.lesson:
            part, named = "lessons", change.lesson
        names.setdefault(part, set()).update([named] if named else [])
    return [f"{part} ({', '.join(sorted(own))})" if own else part for part, own in names.items()]


def _of_part(part: str, before: Design, after: Design) -> Iterator[Change]:
    old, new = getattr(before, part), getattr(after, part)
    if part == "conditions":
        yield from _of_conditions(old, new)
    elif part == "questionnaire":
        yield from _of_list(part, old.items, new.items)
    elif part in ("problems", "pretest", "posttest"):
        yield from _of_list(part, old, new)
    elif part == "lessons":
        yield from _of_lessons(before.schedule, after.schedule)
    elif part == "stratify_by":
        yield Change(part=part, kind="set", before=[*old], after=[*new])
    elif part == "analysis":
        was: dict[str, JsonValue] = old.model_dump(mode="json") if old else {}
        now: dict[str, JsonValue] = new.model_dump(mode="json") if new else {}
        for key in AnalysisPlan.model_fields:
            old, new = was.get(key), now.get(key)
            if old != new:
                yield Change(part=part, kind="set", name=key, before=old, after=new)
    elif part in _TEXTS:
        if _only_in_figures(old, new):
            yield Change(part=part, kind="edited", keys=(FIGURES,))
    else:
        if part == "keep_until":
            old, new = (str(day) if day else None for day in (old, new))
        yield Change(part=part, kind="set", before=old, after=new)


def _of_lessons(before: Sequence[LessonPlan], after: Sequence[LessonPlan]) -> Iterator[Change]:
    old, new = ({plan.id: plan for plan in plans} for plans in (before, after))
    for name, plan in new.items():
        if name not in old:
            yield Change(part="lessons", kind="added", name=name, lesson=name)
            continue
        if (had := old[name].catch_up) != plan.catch_up:
            yield Change(part="catch_up", kind="set", before=had, after=plan.catch_up, lesson=name)
        for change in _of_steps(old[name], plan):
            yield change.model_copy(update={"lesson": name})
    for name in (name for name in old if name not in new):
        yield Change(part="lessons", kind="removed", name=name, lesson=name)
    if _is_reordered([*old], [*new]):
        yield Change(part="lessons", kind="edited", keys=("order",))


def _of_steps(before: LessonPlan, after: LessonPlan) -> Iterator[Change]:
    old, new = (
        {(plan.key_of(step), step.kind): step for step in plan.steps} for plan in (before, after)
    )
    for key, step in new.items():
        if key not in old:
            yield Change(part="steps", kind="added", name=step.id, after=step.kind)
            continue
        for change in _of_step(old[key], step):
            yield change.model_copy(update={"step": step.id})
    for step in (step for key, step in old.items() if key not in new):
        yield Change(part="steps", kind="removed", name=step.id, before=step.kind)
    if _is_reordered([*old], [*new]):
        yield Change(part="steps", kind="edited")


def _of_step(before: Step, after: Step) -> Iterator[Change]:
    for key in Step.model_fields:
        old, new = getattr(before, key), getattr(after, key)
        if old == new:
            continue
        if key in ("test", "questionnaire"):
            yield from [*_of_list(key, old, new)] or [Change(part=key, kind="edited")]
        elif key in ("page", "teacher"):
            keys = (FIGURES,) if _only_in_figures(old, new) else ()
            yield Change(part=key, kind="edited", keys=keys)
        else:
            old, new = ([*value] if isinstance(value, tuple) else value for value in (old, new))
            yield Change(part=key, kind="set", before=old, after=new)


def _is_reordered(before: Sequence[object], after: Sequence[object]) -> bool:
    return [key for key in before if key in after] != [key for key in after if key in before]


def _of_conditions(
    before: Sequence[AnyCondition], after: Sequence[AnyCondition]
) -> Iterator[Change]:
    part = "conditions"
    continued = _continued(before, after)
    for new in after:
        facts = arm_facts(new.tutor)
        if (old := continued.get(new.name)) is None:
            yield Change(part=part, kind="added", name=new.name, after=facts)
            continue
        if old.name != new.name:
            yield Change(part=part, kind="renamed", name=new.name, before=old.name)
        if (had := arm_facts(old.tutor)).behaviour != facts.behaviour:
            yield Change(part=part, kind="set", name=new.name, before=had, after=facts)
        elif (old.tutor, old.description) != (new.tutor, new.description):
            yield Change(part=part, kind="edited", name=new.name, keys=("description",))
        if old.weight != new.weight:
            yield Change(
                part=part, kind="weighted", name=new.name, before=old.weight, after=new.weight
            )
    for old in before:
        if old not in continued.values():
            yield Change(part=part, kind="removed", name=old.name, before=arm_facts(old.tutor))


def _continued(
    before: Sequence[AnyCondition], after: Sequence[AnyCondition]
) -> dict[str, AnyCondition]:
    """What each new condition was. Its tutor tells that before its name does, as in pooling."""
    found: dict[str, AnyCondition] = {}
    marks: tuple[Callable[[AnyCondition], object], ...] = (
        lambda condition: (condition.name, arm_facts(condition.tutor).behaviour),
        lambda condition: arm_facts(condition.tutor).behaviour,
        lambda condition: condition.name,
    )
    for mark in marks:
        left = [(mark(old), old) for old in before]
        for new in (new for new in after if new.name not in found):
            own = mark(new)
            alike = (old for old_mark, old in left if old_mark == own and old not in found.values())
            if old := next(alike, None):
                found[new.name] = old
    return found


def _of_list(
    part: str,
    before: Sequence[Problem | Item | Question],
    after: Sequence[Problem | Item | Question],
) -> Iterator[Change]:
    gone = {old.id: old for old in before}
    for new in after:
        if (old := gone.pop(new.id, None)) is None:
            yield Change(part=part, kind="added", name=new.id)
        elif old != new:
            keys = (key for key in type(new).model_fields if getattr(old, key) != getattr(new, key))
            if isinstance(old, Question) and isinstance(new, Question):
                is_moved = sorted(old.options) == sorted(new.options)
                keys = ("option_order" if is_moved and key == "options" else key for key in keys)
            keys = (
                f"{FIGURES} in the {key}"
                if _only_in_figures(getattr(old, key, ""), getattr(new, key, ""))
                else key
                for key in keys
            )
            yield Change(part=part, kind="edited", name=new.id, keys=tuple(keys))
    for name in gone:
        yield Change(part=part, kind="removed", name=name)


def _only_in_figures(before: object, after: object) -> bool:
    """Do two texts, or two lists of them, have the same words around other figures?"""

    def words(given: object) -> list[list[str]]:
        texts = given if isinstance(given, tuple) else [given]
        return [replaced(str(text), lambda each: each.figure and " ").split() for text in texts]

    return figures_within(before) != figures_within(after) and words(before) == words(after)
