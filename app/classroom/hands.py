"""A student asks for their teacher, or takes that back."""

from app.classroom.room import Classroom
from app.classroom.seat import Seat, require_chatting
from app.db.events import Kind, record_for


async def set_hand(room: Classroom, seat: Seat, *, up: bool) -> None:
    """Asking twice keeps the student's place in the queue."""
    async with room.database.write() as db:
        session, now = await seat.session(db, lock=True), room.clock()
        require_chatting(session, now)
        if up == bool(session.hand_up_at):
            return
        session.hand_up_at = now if up else None
        session.revision += 1
        record_for(db, session, Kind.HAND_RAISED if up else Kind.HAND_LOWERED, now)
    room.signals.wake(seat.session_id)
