"""Close a student's step, with what they had put into it. The caller has locked their session."""

from datetime import datetime

from sqlalchemy.ext.asyncio import AsyncSession

from app.classroom import time_owed
from app.classroom.board.timekeeping import cut_short, has_time, run_clock
from app.classroom.steps.answers import store_answers
from app.classroom.steps.position import Position
from app.db.tables import SessionStatus


async def leave_step(
    db: AsyncSession, at: Position, now: datetime, status: SessionStatus = SessionStatus.FINISHED
) -> None:
    session, visit = at.session, at.visit
    if visit.kind == "problems":
        if session.status == SessionStatus.ACTIVE:
            await time_owed.time_out(db, session, now)
        visit.status, visit.ended_at = session.status, session.ended_at
    elif visit.status == SessionStatus.ACTIVE:
        run_clock(visit, now)
        visit.status, visit.ended_at = status, now
    visit.done_at, visit.draft = now, None
    session.revision += 1


async def give_up_lesson(db: AsyncSession, at: Position, now: datetime) -> None:
    """For a student who left it unfinished, and whose class has gone on to another."""
    session = at.session
    if session.problem and has_time(session, now):  # They never came to it, or it was paused.
        abandon_at = session.abandon_at
        cut_short(session, now)
        session.abandon_at = abandon_at
    await close_test(db, at, now)
    await leave_step(db, at, now, SessionStatus.ABANDONED)
    session.hand_up_at = None


async def close_test(db: AsyncSession, at: Position, now: datetime) -> None:
    """What was saved counts, unless the student's page still hands in more."""
    if at.visit.kind == "test" and any((draft := at.visit.draft or {}).values()):
        await store_answers(db, at, draft, now)
