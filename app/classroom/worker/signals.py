"""Wake the pages that follow a session when something in it changes."""

import asyncio
import contextlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from sqlalchemy import select

from app.db.among import among
from app.db.database import Database
from app.db.tables import Session, Turn

_REVISIONS = select(Session.id, Session.revision).where(among(Session.id, "ids"))


@dataclass(frozen=True)
class SessionChange:
    """All that the session's latest revision changed. Whoever has the one before needs no query."""

    session: Session
    turn: Turn


@dataclass(eq=False)
class Listener:
    revision: int
    stale: bool = True  # The database holds something that this listener has not read.
    change: SessionChange | None = None  # What made it stale, if this worker did.
    woken: asyncio.Event = field(default_factory=asyncio.Event)

    async def wait(self, seconds: float) -> None:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self.woken.wait()
        self.woken.clear()


class Signals:
    def __init__(self) -> None:
        self.closed = False
        self.tell_others: Callable[[str, bool], None] = lambda session_id, stored: None
        self._listeners: dict[str, set[Listener]] = {}

    @property
    def open_chats(self) -> int:
        return len(self._listeners)

    @contextlib.contextmanager
    def listen(self, session_id: str, revision: int) -> Iterator[Listener]:
        listener = Listener(revision)
        self._listeners.setdefault(session_id, set()).add(listener)
        try:
            yield listener
        finally:
            self._listeners[session_id].remove(listener)
            if not self._listeners[session_id]:
                del self._listeners[session_id]

    def wake(
        self, session_id: str, *, stored: bool = True, change: SessionChange | None = None
    ) -> None:
        """Call after the commit. Words of a reply in progress are not `stored`."""
        self.wake_here(session_id, stored=stored, change=change)
        self.tell_others(session_id, stored)

    def wake_here(
        self, session_id: str, *, stored: bool = True, change: SessionChange | None = None
    ) -> None:
        for listener in self._listeners.get(session_id, ()):
            if stored:
                listener.change = None if listener.stale else change
                listener.stale = True
            listener.woken.set()

    async def notice_other_workers(self, database: Database) -> None:
        """One query, however many students are listening."""
        if not self._listeners:
            return
        followed = {"ids": list(self._listeners)}
        async with database.quick_read() as db:
            revisions = await (await db.connection()).execute(_REVISIONS, followed)
        for session_id, revision in revisions:
            for listener in self._listeners.get(session_id, ()):
                if listener.revision < revision and not listener.stale:
                    self.wake_here(session_id)

    def close(self) -> None:
        """End every stream, so that the server can stop."""
        self.closed = True
        for session_id in self._listeners:
            self.wake_here(session_id, stored=False)
