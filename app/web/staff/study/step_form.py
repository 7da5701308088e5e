"""The form of a study's lessons. One step at a time has fields, and one field carries the rest.

So a form has few fields however large its study, and a step that nobody opens cannot change.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter, ValidationError

from app.errors import UserError
from app.study.step_check import MAX_LESSONS, MAX_STEPS, MOST_IN_A_STEP
from app.study.steps import STEP_KINDS
from app.web.forms import Fields
from app.web.staff.study.drafts import (
    ITEM_FIELDS,
    QUESTION_FIELDS,
    ItemDraft,
    LessonDraft,
    QuestionDraft,
    StepDraft,
    free_name,
    steps_in,
)
from app.web.staff.workbench.strategy_form import Written

GARBLED = "This form did not arrive properly. Reload the page."
_LESSONS = TypeAdapter(list[LessonDraft])

# The numbers of a lesson, of a step in it, and of a problem, question or item in that.
At = tuple[int, ...]


@dataclass
class LessonsForm:
    lessons: list[LessonDraft]  # Empty in the short form.
    opened: StepDraft | None = None

    @property
    def opened_at(self) -> At:
        for number, lesson in enumerate(self.lessons):
            for place, step in enumerate(lesson.steps):
                if step is self.opened:
                    return number, place
        return ()

    @property
    def carried(self) -> str:
        """Without what the open step holds, which would be sent twice."""
        lessons = [lesson.model_copy(update={"steps": [*lesson.steps]}) for lesson in self.lessons]
        if self.opened and (at := self.opened_at):
            lessons[at[0]].steps[at[1]] = _empty(self.opened.kind, "")
        return _LESSONS.dump_json(lessons, exclude_defaults=True).decode()

    def open(self, at: At) -> None:
        """A place that has no step opens none."""
        is_there = len(at) == 2 and at[0] < len(self.lessons)
        steps = self.lessons[at[0]].steps[at[1] :] if is_there else []
        self.opened = steps[0] if steps else None

    def rename_conditions(self, new_names: Mapping[str, str]) -> None:
        for step in steps_in(self.lessons):
            step.only = [new_names.get(name.lower(), name) for name in step.only]

    def written(self, whole: Mapping[str, Any]) -> list[Written]:
        """Each of the `whole` problems is written out in the first step that names it."""
        lessons, left = _LESSONS.dump_python(self.lessons, exclude_none=True), dict(whole)
        for step in (step for lesson in lessons for step in lesson["steps"]):
            step["problems"] = [left.pop(name.lower(), name) for name in step.get("problems", ())]
        return [*lessons]


def place_in(text: str) -> At:
    is_place = re.fullmatch(r"[0-9]{1,3}(\.[0-9]{1,3}){0,2}", text)
    return tuple(map(int, text.split("."))) if is_place else ()


def part_at(at: At) -> str:
    """The id of its part of the page, without `part-`."""
    return "-".join(
        f"{key}-{number}" for key, number in zip(("lessons", "steps", "rows"), at, strict=False)
    )


def lessons_from_file(written: list[Written]) -> tuple[LessonsForm, dict[str, Written]]:
    """With the problems that were written out in its steps, by their ids."""
    whole = {}
    for step in (step for lesson in written for step in lesson["steps"]):
        for number, given in enumerate(step.get("problems", ())):
            if not isinstance(given, str):
                whole[given["id"]], step["problems"][number] = given, given["id"]
    return LessonsForm(_LESSONS.validate_python(written)), whole


def lessons_from_form(form: Fields) -> LessonsForm:
    try:
        held = LessonsForm(_LESSONS.validate_json(form.text("lessons") or "[]"))
    except ValidationError:
        raise UserError(GARBLED) from None
    if len(held.lessons) > MAX_LESSONS or any(len(each.steps) > MAX_STEPS for each in held.lessons):
        raise UserError(GARBLED)
    for number, lesson in enumerate(held.lessons):
        lesson.id = form.text(f"lessons.{number}.id")
        lesson.catch_up = bool(form.text(f"lessons.{number}.catch_up"))
    held.open(at := place_in(form.text("editing")))
    if held.opened:
        held.opened = _typed(form, f"lessons.{at[0]}.steps.{at[1]}.", held.opened.kind)
        held.lessons[at[0]].steps[at[1]] = held.opened
    return held


def rearrange(held: LessonsForm, action: str, at: At, language: str) -> At:
    """Do what a button asks, and give the place to show. `add` takes the place to add to."""
    try:
        if action in ("open", "close"):
            held.open(at if action == "open" else ())
            return at
        if action == "add" or action in STEP_KINDS:
            return _insert(held, at, _new_part(held, action, at, language))
        parts, number = _parts_in(held, at[:-1]), at[-1]
        part = parts[number]
    except IndexError:
        raise UserError(GARBLED) from None
    if action == "duplicate":
        return _insert(held, at[:-1], _copy_of(held, part), number + 1)
    if action == "remove" and parts is held.lessons and len(parts) == 1:
        raise UserError("A study needs one lesson at least.")
    if action == "remove":
        del parts[number]
        # A step's neighbour is closed, so its lesson is shown.
        return (*at[:-1], min(number, len(parts) - 1)) if parts and len(at) != 2 else at[:-1]
    if action not in ("earlier", "later"):
        raise UserError(GARBLED)
    other = min(number + 1, len(parts) - 1) if action == "later" else max(number - 1, 0)
    parts.insert(other, parts.pop(number))
    return (*at[:-1], other)


def _typed(form: Fields, prefix: str, kind: str) -> StepDraft:
    def rows(keys: tuple[str, ...]) -> list[Written]:
        labels = form.all(prefix + kind)[: MOST_IN_A_STEP[kind] + 1]
        return [{key: form.text(f"{prefix}{kind}.{at}.{key}") for key in keys} for at in labels]

    step = StepDraft(
        id=form.text(prefix + "id"),
        title=form.text(prefix + "title"),
        minutes=form.text(prefix + "minutes") or None,
        only=form.all(prefix + "only"),
    )
    if kind == "problems":
        step.problems = [row["problem"] for row in rows(("problem",))]
        step.give, step.feedback = form.text(prefix + "give"), bool(form.text(prefix + "feedback"))
        step.sketch = bool(form.text(prefix + "sketch"))
        step.min_messages = form.text(prefix + "min_messages") or None
        step.min_minutes = form.text(prefix + "min_minutes") or None
    elif kind == "test":
        step.test = [*map(QuestionDraft.from_row, rows(QUESTION_FIELDS))]
    elif kind == "questionnaire":
        step.questionnaire = [*map(ItemDraft.from_row, rows(ITEM_FIELDS))]
    else:
        setattr(step, kind, form.text(prefix + kind))
    return step


def _parts_in(held: LessonsForm, at: At) -> list[Any]:
    if not at:
        return held.lessons
    steps = held.lessons[at[0]].steps
    if len(at) == 1:
        return steps
    rows = getattr(steps[at[1]], steps[at[1]].kind)
    if len(at) > 2 or not isinstance(rows, list):
        raise UserError(GARBLED)
    return rows


def _insert(held: LessonsForm, within: At, part: Any, number: int | None = None) -> At:
    parts = _parts_in(held, within)
    most, whose = (MAX_STEPS, "lesson") if within else (MAX_LESSONS, "study")
    if len(within) == 2:
        most, whose = MOST_IN_A_STEP[held.lessons[within[0]].steps[within[1]].kind], "step"
    if len(parts) >= most:
        raise UserError(f"A {whose} may have {most} of these at most.")
    number = len(parts) if number is None else number
    parts.insert(number, part)
    if isinstance(part, StepDraft):
        held.opened = part
    return (*within, number)


def _new_part(held: LessonsForm, kind: str, within: At, language: str) -> Any:
    if not within:
        return LessonDraft(id=free_name("lesson", (lesson.id for lesson in held.lessons)), steps=[])
    if len(within) > 1:
        return _new_row(held, held.lessons[within[0]].steps[within[1]], language)
    if kind not in STEP_KINDS:
        raise UserError(GARBLED)
    step = _empty(kind, free_name(kind, _names(held)))
    if kind in MOST_IN_A_STEP:
        getattr(step, kind).append(_new_row(held, step, language))
    return step


def _new_row(held: LessonsForm, step: StepDraft, language: str) -> str | QuestionDraft | ItemDraft:
    if step.test is not None:
        return QuestionDraft(id=free_name("q", (question.id for question in step.test)))
    if step.questionnaire is not None:
        return ItemDraft.new(free_name("item", _names(held)), language)
    return ""


def _empty(kind: str, name: str) -> StepDraft:
    return StepDraft.model_validate({"id": name, kind: [] if kind in MOST_IN_A_STEP else ""})


def _copy_of(held: LessonsForm, part: object) -> LessonDraft | StepDraft:
    """A lesson's steps keep their ids, so that they measure the same outcomes again."""
    if isinstance(part, LessonDraft):
        name = free_name("lesson", (lesson.id for lesson in held.lessons))
    elif isinstance(part, StepDraft):
        name = free_name(part.kind, _names(held))
    else:
        raise UserError(GARBLED)
    return part.model_copy(update={"id": name}, deep=True)


def _names(held: LessonsForm) -> list[str]:
    steps = steps_in(held.lessons)
    items = (item for step in steps for item in step.questionnaire or ())
    return [*(step.id for step in steps), *(item.id for item in items)]
