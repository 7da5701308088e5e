"""Which lesson a student takes next, and under which version of the design."""

from dataclasses import dataclass

from app.db.tables import Run, SchoolClass
from app.study.design import Design
from app.study.steps import LessonPlan, Step


@dataclass(frozen=True)
class LessonAhead:
    """What a student is about to take."""

    design_id: int
    design: Design
    number: int
    condition: str
    steps: list[Step]

    @property
    def plan(self) -> LessonPlan:
        return self.design.schedule[self.number]

    @property
    def problems_step(self) -> Step | None:
        return next((step for step in self.steps if step.problems), None)


def lesson_ahead(design_id: int, design: Design, number: int, arm: str) -> LessonAhead:
    condition = design.condition_in(arm, number)
    steps = design.schedule[number].steps_for(condition)
    return LessonAhead(design_id, design, number, condition, steps)


def lesson_to_join(design: Design, school_class: SchoolClass, run: str, after: int = -1) -> int:
    """The class's open lesson, or an earlier one to catch up on. Not past `after` if none is."""
    lessons = design.schedule
    number = min(after + 1 if run == Run.PREVIEW else school_class.open_lesson, len(lessons) - 1)
    while number > after + 1 and lessons[number].catch_up:
        number -= 1
    return number
