"""Whose page is still there, how far it has got, and who is typing. Never what they type.

A reply counts as seen once a page says that it has its revision. A stream can die in silence, so
sending proves nothing. A program that polls, and says nothing, is taken to have seen what it got.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import Integer, bindparam, exists, func, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from app.classroom import time_owed
from app.classroom.seat import Seat
from app.db.database import Database
from app.db.tables import UNSEEN, Presence, Session, Turn, UtcTime
from app.llm.chat import Ending

MAX_KNOWN_SEATS = 20_000
# After a chat has closed, for what its page had shown to be saved.
SETTLES_IN = timedelta(seconds=3)

_IS_SEATED = exists().where(Session.id == Presence.session_id, Session.device == bindparam("by"))
_SAVE = (
    update(Presence)
    .where(Presence.session_id == bindparam("session"), _IS_SEATED)
    .values(
        seen_at=func.coalesce(bindparam("seen", type_=UtcTime()), Presence.seen_at),
        typed_at=func.coalesce(bindparam("typed", type_=UtcTime()), Presence.typed_at),
    )
)
_REVISION = bindparam("up_to", type_=Integer)
_IS_OPEN = exists().where(Session.id == Presence.session_id, Session.ended_at.is_(None))
# Also from a seat that has ended since. But once a closed chat has been looked at, a page that
# is behind must not have it looked at again.
_SAVE_SHOWN = (
    update(Presence)
    .where(Presence.session_id == bindparam("session"))
    .where((Presence.shown < _REVISION) | (Presence.shown.is_(None) & _IS_OPEN))
    .values(shown=_REVISION)
)
_SEEN_AFTER_ALL = (
    update(Turn)
    .where(Turn.session_id == bindparam("session"), Turn.reply_status == UNSEEN)
    .where(Turn.revision <= _REVISION)
    .values(reply_status=Ending.COMPLETE)
)

_SHOWN = select(Presence.shown).where(Presence.session_id == Turn.session_id).scalar_subquery()


@dataclass
class _Heard:
    seen_at: datetime | None = None
    typed_at: datetime | None = None
    shown: int | None = None


class Attendance:
    """Saved in batches, because a transaction for each page would cost as much as the turns do."""

    def __init__(self) -> None:
        self._heard: dict[Seat, _Heard] = {}
        self._known: set[Seat] = set()

    def knows(self, seat: Seat) -> bool:
        """It was once a real one. Saving checks that it still is."""
        return seat in self._known

    def note(self, seat: Seat, now: datetime, *, typing: bool = False) -> None:
        """For a seat that has been checked."""
        heard = self._of(seat)
        heard.seen_at = now
        if typing:
            heard.typed_at = now

    def note_shown(self, seat: Seat, revision: int) -> None:
        heard = self._of(seat)
        heard.shown = max(revision, heard.shown or 0)

    async def save(self, database: Database) -> None:
        batch, self._heard = sorted(self._heard.items(), key=lambda pair: pair[0].session_id), {}
        rows = [
            {"session": seat.session_id, "by": seat.device}
            | {"seen": heard.seen_at, "typed": heard.typed_at}
            for seat, heard in batch
        ]
        if rows:
            async with database.write() as db:
                connection = await db.connection()
                await connection.execute(_SAVE, rows)
                await time_owed.nothing_lost_by(connection, [seat.session_id for seat, _ in batch])
        # Apart, since Postgres locks the session of a row that one transaction updates twice.
        # That could deadlock with Finish or a login, which lock the two in the other order.
        if shown := [(seat, heard.shown) for seat, heard in batch if heard.shown]:
            async with database.write() as db:
                await save_shown(db, shown)

    def _of(self, seat: Seat) -> _Heard:
        if len(self._known) >= MAX_KNOWN_SEATS:
            self._known.clear()
        self._known.add(seat)
        return self._heard.setdefault(seat, _Heard())


async def save_shown(db: AsyncSession, revisions: Iterable[tuple[Seat, int | None]]) -> None:
    """The questionnaire's page says 0, since it shows no chat."""
    latest = dict(sorted((seat.session_id, shown) for seat, shown in revisions if shown))
    if rows := [{"session": session_id, "up_to": shown} for session_id, shown in latest.items()]:
        for statement in (_SAVE_SHOWN, _SEEN_AFTER_ALL):
            await (await db.connection()).execute(statement, rows)


async def mark_unseen_replies(db: AsyncSession, now: datetime) -> None:
    """Those that never reached the page before its chat closed. Each chat is looked at once."""
    closed = select(Presence.session_id).join(Session).where(Presence.shown.is_not(None))
    closed = closed.where(Session.ended_at <= now - SETTLES_IN).limit(500)
    if ids := (await db.scalars(closed.with_for_update(skip_locked=True))).all():
        whole = Turn.session_id.in_(ids) & (Turn.reply_status == Ending.COMPLETE)
        connection = await db.connection()
        await connection.execute(
            update(Turn).where(whole, Turn.revision > _SHOWN).values(reply_status=UNSEEN)
        )
        await connection.execute(
            update(Presence).where(Presence.session_id.in_(ids)).values(shown=None)
        )
