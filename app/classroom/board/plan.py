"""A class's open lesson as its board shows it: the steps, and how many students are on each."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from app.classroom.board.tiles import Tile
from app.db.tables import SchoolClass
from app.study.design import Design
from app.study.steps import StepKind


@dataclass(frozen=True)
class BoardStep:
    key: str
    name: str
    kind: StepKind
    minutes: int | None
    words: str  # What students read while they wait for their teacher.


@dataclass(frozen=True)
class BoardPlan:
    lesson: int = 1
    lessons: int = 1
    steps: tuple[BoardStep, ...] = ()  # Empty in the short form, whose steps have fixed names.


def plan_of(school_class: SchoolClass, design: Design | None) -> BoardPlan:
    if design is None:
        return BoardPlan()
    number = min(school_class.open_lesson, len(design.schedule) - 1)
    plan, steps = design.schedule[number], design.schedule[number].steps if design.lessons else ()
    if school_class.arm and design.lessons:
        steps = tuple(plan.steps_for(design.condition_in(school_class.arm, number)))
    shown = (
        BoardStep(plan.key_of(step), step.name, step.kind, step.minutes, step.teacher)
        for step in steps
    )
    return BoardPlan(number + 1, len(design.schedule), tuple(shown))


def students_by_step(tiles: Sequence[Tile]) -> Counter[str]:
    return Counter(tile.step_key for tile in tiles if tile.step_key)


def step_to_end(plan: BoardPlan, students: Counter[str]) -> BoardStep | None:
    """The one that most of the class is on. A questionnaire ends only when it is answered."""
    taken = [step for step in plan.steps if students[step.key]]
    busiest = max(taken, key=lambda step: students[step.key], default=None)
    return busiest if busiest and busiest.kind not in ("questionnaire", "teacher") else None
