"""Which of a class's students a teacher's End or more time is meant for."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime

from sqlalchemy.ext.asyncio import AsyncSession

from app.classroom.board.timekeeping import StepClock, has_time, ran_out_lately
from app.classroom.steps.position import Position
from app.db.tables import Session, SessionStatus, StepVisit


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
    is_timed = isinstance(clock, Session) or clock.timed
    return is_timed and (has_time(clock, now) or ran_out_lately(clock, now))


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
    await db.delete(at.visit)
    at.visit = problems
