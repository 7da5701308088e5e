"""Keep the boards that are open on this worker current."""

import contextlib
import math
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from sqlalchemy import select

from app.classroom.board.view import STUDENTS_REVISION, Board, boards_of, headings_of
from app.classroom.worker.signals import Listener
from app.clock import Clock
from app.db.among import among
from app.db.database import Database
from app.db.studies import DesignCache
from app.db.tables import Participant, Session

LOOK_SECONDS = 0.25
# Some flags come with time alone. This is also the heartbeat of a board's stream.
READ_SECONDS = 2.0
# In one look, so that no student waits for all the boards at once.
MOST_READ_FOR_AGE = 8

_REVISIONS = (
    select(Participant.class_id, Participant.id, STUDENTS_REVISION)
    .join(Session)
    .where(among(Participant.class_id, "classes"))
    .group_by(Participant.id)
)


@dataclass(eq=False)
class Watch:
    board: Board | None = None
    read_at: float = -math.inf  # The whole of it.
    revisions: dict[str, int] = field(default_factory=dict)  # By participant.
    listeners: set[Listener] = field(default_factory=set)


class Watches:
    """It takes the same few queries for all of them.

    It polls, so it sees other workers' changes on any database, and a board that hears nothing is
    stale for certain.
    """

    def __init__(self) -> None:
        self._by_class: dict[str, Watch] = {}

    def __len__(self) -> int:
        return len(self._by_class)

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
        aged = _aged(watches)
        async with database.quick_read() as db:
            behind, partly = [], set()
            for heading in await headings_of(db, designs, watches):
                board = watches[heading.class_id].board
                if heading.class_id in aged or board is None or board.heading != heading:
                    behind.append(heading)
                elif board.heading.students_revision != heading.students_revision:
                    behind.append(heading)
                    partly.add(heading.class_id)
            if not behind:
                return
            # Before the tiles, so that a change between the two is seen by the next look.
            revisions: dict[str, dict[str, int]] = defaultdict(dict)
            asked = {"classes": [heading.class_id for heading in behind]}
            for row in await (await db.connection()).execute(_REVISIONS, asked):
                revisions[row[0]][row[1]] = row[2]
            changed = {
                class_id: dict(revisions[class_id].items() ^ watches[class_id].revisions.items())
                for class_id in partly
            }
            boards = await boards_of(db, designs, behind, clock(), changed)
        for board in boards:
            watch = watches[class_id := board.heading.class_id]
            if watch.board and class_id in partly:
                tiles = {tile.participant_id: tile for tile in (*watch.board.tiles, *board.tiles)}
                watch.board = replace(board, tiles=tuple(tiles.values()))
            else:
                watch.board, watch.read_at = board, time.monotonic()
            watch.revisions = revisions[class_id]
            for listener in watch.listeners:
                listener.woken.set()


def _aged(watches: dict[str, Watch]) -> set[str]:
    """The oldest of those that are due, and enough that none waits twice its time."""
    most = max(MOST_READ_FOR_AGE, math.ceil(len(watches) * LOOK_SECONDS / READ_SECONDS))
    oldest = sorted(watches, key=lambda class_id: watches[class_id].read_at)[:most]
    due = time.monotonic() - READ_SECONDS
    return {class_id for class_id in oldest if watches[class_id].read_at < due}
