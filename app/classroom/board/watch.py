"""Keep every board on this worker current, with the same few queries for all of them.

It polls, so it sees other workers' changes on any database, and a board that hears nothing is
stale for certain.
"""

import contextlib
import time
from collections.abc import Iterator
from dataclasses import dataclass, field

from app.classroom.board.view import Board, BoardHeading, boards_of, headings_of
from app.classroom.worker.signals import Listener
from app.clock import Clock
from app.db.database import Database
from app.db.studies import DesignCache

LOOK_SECONDS = 0.25
# Some flags come with time alone. This is also the heartbeat of a board's stream.
READ_SECONDS = 2.0


@dataclass(eq=False)
class Watch:
    board: Board | None = None
    read_at: float = 0.0
    listeners: set[Listener] = field(default_factory=set)

    def is_behind(self, heading: BoardHeading) -> bool:
        is_old = time.monotonic() > self.read_at + READ_SECONDS
        return is_old or self.board is None or self.board.heading != heading


class Watches:
    def __init__(self) -> None:
        self._by_class: dict[str, Watch] = {}

    @contextlib.contextmanager
    def follow(self, class_id: str) -> Iterator[tuple[Watch, Listener]]:
        watch, listener = self._by_class.setdefault(class_id, Watch()), Listener(0)
        watch.listeners.add(listener)
        try:
            yield watch, listener
        finally:
            watch.listeners.remove(listener)
            if not watch.listeners:
                del self._by_class[class_id]

    async def refresh(self, database: Database, designs: DesignCache, clock: Clock) -> None:
        if not (watches := dict(self._by_class)):
            return
        async with database.glance() as db:
            headings = await headings_of(db, designs, watches)
            behind = [it for it in headings if watches[it.class_id].is_behind(it)]
            boards = await boards_of(db, behind, clock()) if behind else []
        for board in boards:
            watch = watches[board.heading.class_id]
            watch.board, watch.read_at = board, time.monotonic()
            for listener in watch.listeners:
                listener.woken.set()
