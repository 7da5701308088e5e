"""Whose page is still there, and who is typing. Never what they type."""

from datetime import datetime

from sqlalchemy import bindparam, exists, func, update

from app.classroom.seat import Seat
from app.db.database import Database
from app.db.tables import Presence, Session, UtcTime

MAX_KNOWN_SEATS = 20_000

_IS_SEATED = exists().where(Session.id == Presence.session_id, Session.device == bindparam("by"))
_SAVE = (
    update(Presence)
    .where(Presence.session_id == bindparam("session"), _IS_SEATED)
    .values(
        seen_at=bindparam("seen"),
        typed_at=func.coalesce(bindparam("typed", type_=UtcTime()), Presence.typed_at),
    )
)


class Attendance:
    """Saved in batches, because a transaction for each page would cost as much as the turns do."""

    def __init__(self) -> None:
        self._heard: dict[Seat, tuple[datetime, datetime | None]] = {}
        self._known: set[Seat] = set()

    def knows(self, seat: Seat) -> bool:
        """It was once a real one. Saving checks that it still is."""
        return seat in self._known

    def note(self, seat: Seat, now: datetime, *, typing: bool = False) -> None:
        """For a seat that has been checked."""
        if len(self._known) >= MAX_KNOWN_SEATS:
            self._known.clear()
        self._known.add(seat)
        _, typed_at = self._heard.get(seat, (now, None))
        self._heard[seat] = now, now if typing else typed_at

    async def save(self, database: Database) -> None:
        heard, self._heard = self._heard, {}
        rows = [
            {"session": seat.session_id, "by": seat.device, "seen": seen_at, "typed": typed_at}
            for seat, (seen_at, typed_at) in sorted(heard.items(), key=lambda it: it[0].session_id)
        ]
        if rows:
            async with database.write() as db:
                await (await db.connection()).execute(_SAVE, rows)
