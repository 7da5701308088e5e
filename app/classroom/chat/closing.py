"""Close a problem, by the student's choice or by the clock."""

from datetime import datetime

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from app.classroom import time_owed
from app.classroom.board.timekeeping import run_clock
from app.classroom.chat.presence import save_shown
from app.classroom.seat import Seat, is_working
from app.classroom.steps.minimum import still_owed
from app.classroom.steps.moving import moving
from app.classroom.worker.state import WorkerState
from app.db.status import is_overdue
from app.db.tables import Session, SessionStatus


async def finish(worker: WorkerState, seat: Seat, shown: int | None) -> None:
    """`shown` is the revision that the page had. One that does not say had the latest."""
    async with moving(worker, seat) as mover:
        db, session, now = mover.db, mover.at.session, mover.now
        await save_shown(db, [(seat, shown)])  # Now, since the page will not say it again.
        if session.id != seat.session_id or not is_working(session, now) or session.waiting:
            return
        if await still_owed(db, mover.at, now):  # Their page shows again, and says what.
            return
        if shown is None:
            await save_shown(db, [(seat, session.revision)])
        was_paused = session.stopped_at is not None
        await time_owed.before_closing(db, session, now)
        run_clock(session, now)
        session.status, session.ended_at = SessionStatus.FINISHED, now
        session.abandon_at = None
        time_owed.nothing_lost(session)
        session.revision += 1
        if (problem := mover.at.next_problem) and session.deadline > now:
            await mover.next_problem(problem, was_paused=was_paused)


async def time_out_sessions(db: AsyncSession, now: datetime) -> None:
    # Waiting for one session while holding others could deadlock with a teacher's act.
    overdue = select(Session).where(is_overdue(now)).with_for_update(skip_locked=True)
    for session in (await db.scalars(overdue)).all():
        await time_owed.time_out(db, session, now)
