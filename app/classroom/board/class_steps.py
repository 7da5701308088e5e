"""Which of a class's students a teacher's End or more time is meant for."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime

from sqlalchemy.ext.asyncio import AsyncSession

from app.classroom import time_owed
from app.classroom.board.timekeeping import StepClock, cut_short, has_time, ran_out_lately
from app.classroom.steps.leaving import close_test
from app.classroom.steps.position import Position
from app.db.tables import SchoolClass, Session, SessionStatus, StepVisit
from app.errors import UserError
from app.study.steps import Step


def clocks_of(at: Position) -> dict[str, StepClock]:
    """By their steps' keys: the student's own, and that of the problem just behind or ahead."""
    clocks: dict[str, StepClock] = {}
    session, visit = at.session, at.visit
    is_ahead = session.upcoming and session.lesson == visit.lesson and session.problem
    if is_ahead or may_go_back(session, visit):
        step = next(step for step in at.steps if step.id == session.step)
        clocks[at.plan.key_of(step)] = session
    if visit.kind != "problems":
        clocks[at.plan.key_of(at.step)] = visit
    return clocks


def clocks_at(students: Sequence[Position], key: str | None) -> list[tuple[Position, StepClock]]:
    return [(at, clock) for at in students if (clock := clocks_of(at).get(key or ""))]


def step_of(students: Sequence[Position], key: str | None) -> tuple[Position, Step] | None:
    """With a student whose lesson has it."""
    steps = ((at, step) for at in students for step in at.steps)
    return next(((at, step) for at, step in steps if at.plan.key_of(step) == key), None)


def may_go_back(session: Session, visit: StepVisit) -> bool:
    """They are at the problem, or have seen nothing since that could help them with it."""
    if session.visit_number is None or session.left_at or session.lesson != visit.lesson:
        return False
    is_harmless = (
        visit.kind in ("questionnaire", "teacher") and visit.status == SessionStatus.ACTIVE
    )
    return visit.number == session.visit_number or (
        is_harmless and visit.number == session.visit_number + 1
    )


def may_get_time(clock: StepClock, now: datetime) -> bool:
    return clock.timed and (has_time(clock, now) or ran_out_lately(clock, now))


def busiest_step(students: Sequence[Position], now: datetime, *, or_just_over: bool) -> str | None:
    """Of those with a clock. Problems that nobody has come to count only if there is no other."""
    running, over, ahead = Counter[str](), Counter[str](), Counter[str]()
    latest = max((at.visit.lesson_number for at in students), default=0)
    for at in sorted(students, key=lambda at: at.visit.place):
        for key, clock in clocks_of(at).items():
            if not may_get_time(clock, now):
                continue
            if not has_time(clock, now):
                over[key] += or_just_over
            elif not clock.upcoming:
                running[key] += 1
            elif at.visit.lesson_number == latest:
                ahead[key] += 1
    return next((key for key, _ in (running + over or ahead).most_common(1)), None)


async def take_back(db: AsyncSession, at: Position) -> None:
    """To the problem that has opened again, from the step after it."""
    if at.session.visit_number in (None, at.visit.number):
        return
    problems = await db.get_one(StepVisit, (at.visit.participant_id, at.session.visit_number))
    problems.status, problems.ended_at, problems.done_at = SessionStatus.ACTIVE, None, None
    # A questionnaire's answers wait there until the student comes to it again.
    problems.draft, problems.typed_at = at.visit.draft, at.visit.typed_at
    await db.delete(at.visit)
    at.visit = problems


class StepEnding:
    """What End will do. With no key, it is for the step that most students' clocks are on."""

    def __init__(
        self,
        students: Sequence[Position],
        key: str | None,
        school_class: SchoolClass,
        now: datetime,
    ) -> None:
        self._class, self._now = school_class, now
        self._key = key or busiest_step(students, now, or_just_over=False) or ""
        self._open = [pair for pair in clocks_at(students, self._key) if _is_open(pair[1], now)]
        self.step: Step | None = None
        # Those who come by a link each have a lesson of their own, so End is for those present.
        is_together = not school_class.by_link
        self.ends_the_lesson = not key and is_together
        self.has_a_clock_after = self._is_passed_now = False
        if (found := step_of(students, self._key)) is None:
            return
        at, self.step = found
        if self.step.kind == "questionnaire":
            raise UserError("A questionnaire ends when it is answered.")
        later = at.plan.steps[at.plan.steps.index(self.step) + 1 :]
        is_last = not later or (self.step.problems and not any(step.problems for step in later))
        is_current = not at.design.lessons or at.visit.lesson_number == school_class.open_lesson
        is_current = is_current and is_together
        # For newcomers: the class's work on problems is then behind it.
        self.ends_the_lesson = bool(is_last) and is_current
        self.has_a_clock_after = any(step.minutes for step in later)
        is_for_latecomers = self.step.teacher or (self.step.problems and at.design.lessons)
        self._is_passed_now = bool(is_for_latecomers and is_current)
        self._is_passed_now &= self._key not in school_class.passed

    @property
    def changes_anything(self) -> bool:
        return bool(self._open) or self._is_passed_now

    async def carry_out(self, db: AsyncSession) -> None:
        for at, clock in self._open:
            if isinstance(clock, Session):
                await time_owed.before_closing(db, clock, self._now)
            cut_short(clock, self._now)
            if clock is at.visit and at.visit.kind == "teacher":
                clock.status = SessionStatus.FINISHED
            elif clock is at.visit:
                await close_test(db, at, self._now)
        if self._is_passed_now:
            self._class.passed = [*self._class.passed, self._key]


def _is_open(clock: StepClock, now: datetime) -> bool:
    return has_time(clock, now) if clock.timed else clock.status == SessionStatus.ACTIVE
