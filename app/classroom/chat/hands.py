"""A student asks for their teacher, or takes that back."""

from sqlalchemy import func, select

from app.classroom.seat import Seat, require_chatting
from app.classroom.worker.state import WorkerState
from app.db.events import Kind, record_for
from app.db.tables import Event

# For each session. Past it the button still works, since nobody may be refused help.
MAX_RECORDED = 100


async def set_hand(worker: WorkerState, seat: Seat, *, up: bool) -> None:
    """Asking twice keeps the student's place in the queue."""
    async with worker.database.write() as db:
        session, now = await seat.session(db, lock=True), worker.clock()
        require_chatting(session, now)
        if up == bool(session.hand_up_at):
            return
        session.hand_up_at = now if up else None
        session.revision += 1
        kind = Kind.HAND_RAISED if up else Kind.HAND_LOWERED
        earlier = select(func.count()).where(Event.session_id == session.id, Event.kind == kind)
        if (await db.scalar(earlier) or 0) < MAX_RECORDED:
            record_for(db, session, kind, now)
    worker.signals.wake(seat.session_id)
