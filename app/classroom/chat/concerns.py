"""Note words that suggest distress or harm, wherever a student typed them."""

import contextlib
from collections.abc import AsyncIterator, Callable, Iterable
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from app.classroom.chat.flags import MAX_CONCERNS, note_growing, raise_concern
from app.classroom.chat.unread import put_by
from app.classroom.refusals import Refusal
from app.classroom.seat import Seat
from app.classroom.worker.screening import is_worrying_at_once
from app.classroom.worker.state import WorkerState
from app.db.tables import Concern, Session, SessionStatus
from app.files.decoding import storable
from app.safety.distress import Distress, distress_in

# Of words that were refused, perhaps for their length.
MAX_SCREENED_LENGTH = 10_000
"""Characters of a refused text that are read for distress. The rest is not read."""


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
    """For words that are saved as they are typed."""
    known = {*before}
    for line in lines:
        kind = None if line in known else distress_in(line)
        if kind and (stored := as_stored(line)) not in known:
            await note_growing(db, session, kind, stored, now)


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
        elif worker.reader.is_on and any(texts):
            with contextlib.suppress(Refusal):  # The first refusal is the one to tell of.
                refusal.support = await _put_by_refused(worker, seat, texts)
        raise


async def _put_by_refused(worker: WorkerState, seat: Seat, texts: Iterable[str]) -> str:
    async with worker.database.write() as db:
        session = await _session_of(worker, db, seat)
        design = await worker.designs.get(db, session.design_id)
        stored = (design.as_stored(text, session.problem) for text in texts)
        await put_by(worker, db, session, stored)
    return design.support if await is_worrying_at_once(worker, session.id) else ""


async def _session_of(worker: WorkerState, db: AsyncSession, seat: Seat) -> Session:
    session = await db.get(Session, seat.session_id, with_for_update=True)
    # A page that has just lost its seat, as to another device, was still this student's.
    if session and session.status != SessionStatus.WITHDRAWN and worker.attendance.knows(seat):
        return session
    return seat.check(session)


async def _raise_refused(worker: WorkerState, seat: Seat, worrying: dict[str, Distress]) -> str:
    async with worker.database.write() as db:
        session = await _session_of(worker, db, seat)
        design = await worker.designs.get(db, session.design_id)
        earlier = (await db.scalars(select(Concern).filter_by(session_id=session.id))).all()
        if len(earlier) < MAX_CONCERNS or all(concern.cleared_at for concern in earlier):
            for text, kind in worrying.items():
                stored = design.as_stored(text, session.problem)
                await raise_concern(db, session, kind, stored, worker.clock())
            session.revision += 1
    worker.signals.wake(session.id)
    return design.support
