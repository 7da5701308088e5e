"""Note words that suggest distress or harm, wherever a student typed them."""

import contextlib
from collections.abc import AsyncIterator, Callable, Iterable
from datetime import datetime

from sqlalchemy import exists, select
from sqlalchemy.ext.asyncio import AsyncSession

from app.classroom.refusals import Refusal
from app.classroom.seat import Seat
from app.classroom.worker.state import WorkerState
from app.db.events import Kind, record_for
from app.db.tables import Concern, Session, SessionStatus
from app.files.decoding import storable
from app.safety.distress import Distress, distress_in

# For each session. Past it, refused words raise a flag only while none is up.
MAX_CONCERNS = 200
# Of words that were refused, perhaps for their length.
MAX_SCREENED_LENGTH = 10_000


async def raise_concern(
    db: AsyncSession, session: Session, kind: Distress, stored: str, now: datetime
) -> None:
    """Words that are already waiting for the teacher, as after a refusal, are not added again."""
    waiting = exists().where(Concern.session_id == session.id, Concern.cleared_at.is_(None))
    if not await db.scalar(select(waiting.where(Concern.text == stored))):
        db.add(Concern(session_id=session.id, kind=kind, text=stored, raised_at=now))
        record_for(db, session, Kind.CONCERN_RAISED, now, kind)


async def screen_answer(
    db: AsyncSession, session: Session, typed: str, stored: str, now: datetime
) -> bool:
    """Is it a concern? It reads what was typed, since masking may take out a telling word."""
    if kind := distress_in(typed):
        await raise_concern(db, session, kind, stored, now)
    return kind is not None


async def screen_growing(
    db: AsyncSession,
    session: Session,
    lines: Iterable[str],
    before: Iterable[str],
    as_stored: Callable[[str], str],
    now: datetime,
) -> None:
    """For words that are saved as they are typed: a line that grows stays one concern."""
    known = {*before}
    for line in lines:
        if line in known or (kind := distress_in(line)) is None:
            continue
        stored = as_stored(line)
        earlier = (await db.scalars(select(Concern).filter_by(session_id=session.id))).all()
        waiting = [concern for concern in earlier if not concern.cleared_at]
        if stored in known or any(concern.text.startswith(stored) for concern in waiting):
            continue
        if grown := next((each for each in waiting if stored.startswith(each.text)), None):
            grown.text = stored
        elif len(earlier) < MAX_CONCERNS or not waiting:
            await raise_concern(db, session, kind, stored, now)
        session.revision += 1


@contextlib.asynccontextmanager
async def screened_if_refused(
    worker: WorkerState, seat: Seat, typed: Iterable[str]
) -> AsyncIterator[None]:
    """Whatever stops a student's words from being stored must not stop them reaching a teacher."""
    try:
        yield
    except Refusal as refusal:
        texts = [storable(text[:MAX_SCREENED_LENGTH].replace("\r\n", "\n")) for text in typed]
        if worrying := {text: kind for text in texts if (kind := distress_in(text))}:
            refusal.support = await _raise_refused(worker, seat, worrying)
        raise


async def _raise_refused(worker: WorkerState, seat: Seat, worrying: dict[str, Distress]) -> str:
    async with worker.database.write() as db:
        session = await db.get(Session, seat.session_id, with_for_update=True)
        # A page that has just lost its seat, as to another device, was still this student's.
        if not (
            session and session.status != SessionStatus.WITHDRAWN and worker.attendance.knows(seat)
        ):
            session = seat.check(session)
        design = await worker.designs.get(db, session.design_id)
        earlier = (await db.scalars(select(Concern).filter_by(session_id=session.id))).all()
        if len(earlier) < MAX_CONCERNS or all(concern.cleared_at for concern in earlier):
            for text, kind in worrying.items():
                stored = design.as_stored(text, session.problem)
                await raise_concern(db, session, kind, stored, worker.clock())
            session.revision += 1
    worker.signals.wake(session.id)
    return design.support
