"""A study as a picture: in each lesson, a row of steps for each arm. It may be half-written."""

from typing import NamedTuple

from app.render.wording import counted
from app.study.randomisation import balanced_orders
from app.study.steps import StepKind
from app.web.staff.study.drafts import LessonDraft, StepDraft, short_form_drafts
from app.web.staff.workbench.strategy_form import Written

_HELP = {"chat": "chat", "hints": "hints", "none": "no tutor"}


class StepTile(NamedTuple):
    number: int  # In its lesson, from 0.
    id: str
    kind: StepKind
    words: str


class ArmRow(NamedTuple):
    arm: str
    help: str
    tiles: list[StepTile]


class LessonPicture(NamedTuple):
    id: str
    rows: list[ArmRow]


def picture_of(shown: Written) -> list[LessonPicture]:
    tutors = {row["name"].strip(): _HELP.get(row["tutor"], "") for row in shown["conditions"]}
    orders: list[tuple[str, ...]] = [(name,) for name in tutors]
    if shown["crossover"]:
        orders = balanced_orders([*tutors])
    pictures, periods = [], 0
    for lesson in shown["lessons"].lessons or short_form_drafts(shown):
        periods += any(step.kind == "problems" for step in lesson.steps)
        tiles = _tiles(lesson, shown["minutes"])
        rows = []
        for order in orders:
            name = order[max(0, periods - 1) % len(order)]  # As in `Design.condition_in`.
            now = f"now {name}, {tutors[name]}" if len(order) > 1 else tutors[name]
            met = [tile for tile in tiles if lesson.steps[tile.number].is_for(name)]
            rows.append(ArmRow(" → ".join(order), now, met))
        # It could otherwise be neither mended nor removed.
        if unmet := [tile for tile in tiles if all(tile not in row.tiles for row in rows)]:
            rows.append(ArmRow("Nobody", "", unmet))
        pictures.append(LessonPicture(lesson.id, rows))
    return pictures


def _tiles(lesson: LessonDraft, usual_minutes: int | str) -> list[StepTile]:
    steps = enumerate(lesson.steps)
    return [
        StepTile(number, step.id, step.kind, _words(step, usual_minutes)) for number, step in steps
    ]


def _words(step: StepDraft, usual_minutes: int | str) -> str:
    if step.problems is not None:
        problems = counted(len(step.problems), "problem")
        drawn = "1 of " if step.give == "one" and len(step.problems) > 1 else ""
        return f"{drawn}{problems}, {step.minutes or usual_minutes} min"
    if step.test is not None:
        return f"test of {len(step.test)}" + (f", {step.minutes} min" if step.minutes else "")
    if step.questionnaire is not None:
        return counted(len(step.questionnaire), "item")
    return step.kind
