"""A class's open lesson as its board shows it: the steps, and how many students are on each."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from app.classroom.board.tiles import BoardStep, Tile, board_step
from app.db.tables import SchoolClass
from app.study.design import Design
from app.study.steps import LessonPlan


@dataclass(frozen=True)
class BoardPlan:
    lesson: int = 1
    lessons: int = 1
    steps: tuple[BoardStep, ...] = ()  # Empty in the short form, whose steps have fixed names.


def plan_of(school_class: SchoolClass, design: Design, lessons: Sequence[LessonPlan]) -> BoardPlan:
    number = min(school_class.open_lesson, len(lessons) - 1)
    plan, steps = lessons[number], lessons[number].steps if design.lessons else ()
    if school_class.arm and design.lessons:
        steps = tuple(plan.steps_for(design.condition_in(school_class.arm, number)))
    shown = tuple(board_step(plan, step) for step in steps)
    return BoardPlan(number + 1, len(lessons), shown)


def with_steps_in_use(plan: BoardPlan, tiles: Sequence[Tile]) -> BoardPlan:
    """A student may be in another lesson, or have a step that an amendment has since removed."""
    steps = {step.key: step for step in plan.steps}
    for step in filter(None, (tile.step for tile in tiles)):
        steps.setdefault(step.key, step)
    return replace(plan, steps=tuple(steps.values()))


def students_by_step(tiles: Sequence[Tile]) -> Counter[str]:
    return Counter(tile.step.key for tile in tiles if tile.step)


def step_to_end(plan: BoardPlan, students: Counter[str]) -> BoardStep | None:
    """The one that most of the class is on. A questionnaire ends only when it is answered."""
    taken = [step for step in plan.steps if students[step.key]]
    busiest = max(taken, key=lambda step: students[step.key], default=None)
    return busiest if busiest and busiest.kind not in ("questionnaire", "teacher") else None
