"""Simulated teachers, who each keep one class's board open."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator

import aiohttp
from sqlalchemy import event, func, select, update

from app.classroom.board.view import view_board
from app.clock import utc_now
from app.db.database import Database
from app.db.studies import DesignCache
from app.db.tables import Account, ClassTeacher, Participant, Role, Session, new_id
from app.errors import UserError
from app.lab.harness.board import BoardClient, follow_board, turns_on
from app.staff.accounts.sign_in import start_sign_in

_LARGEST_FIRST = (
    select(Participant.class_id).group_by(Participant.class_id).order_by(func.count().desc())
)


class Teachers:
    def __init__(self) -> None:
        self.watched: dict[str, str] = {}  # Sessions, by participant.
        # By session and turn: when its tile first counted it.
        self.shown: dict[tuple[str, int], float] = {}

    @contextlib.asynccontextmanager
    async def watching(
        self, database: Database, http: aiohttp.ClientSession, url: str, boards: int | None
    ) -> AsyncIterator[None]:
        following = []
        try:
            for class_id, token in await self._appoint(database, boards):
                stream = await BoardClient(http, url, class_id, token).open_stream()
                if stream.content_type != "text/event-stream":
                    raise UserError(f"A simulated teacher got no board ({stream.status}).")
                following.append(asyncio.create_task(follow_board(stream, self._see)))
            yield
        finally:
            for task in following:
                task.cancel()

    async def _appoint(self, database: Database, boards: int | None) -> list[tuple[str, str]]:
        appointed, now = [], utc_now()
        async with database.write() as db:
            classes = (await db.scalars(_LARGEST_FIRST)).all()
            for class_id in classes[:boards]:
                own = {"username": class_id, "form_token": "", "created_at": now}
                db.add(teacher := Account(id=new_id("a"), role=Role.TEACHER, **own))
                await db.flush()
                db.add(ClassTeacher(class_id=class_id, account_id=teacher.id))
                appointed.append((class_id, await start_sign_in(db, teacher, now)))
            seated = select(Participant.id, Session.id).join(Session)
            seated = seated.where(Participant.class_id.in_(classes[:boards]))
            self.watched = dict((await db.execute(seated)).all())
        return appointed

    def _see(self, parts: dict[str, str]) -> None:
        now = time.perf_counter()
        for participant_id, tile in parts.items():
            if session_id := self.watched.get(participant_id):
                for turn in range(1, turns_on(tile) + 1):
                    self.shown.setdefault((session_id, turn), now)


async def queries_by_class_size(database: Database) -> dict[int, int]:
    """For one board as it is, and then with every student moved into its class."""
    made, counted, designs = [], {}, DesignCache()
    event.listen(database.engine.sync_engine, "before_execute", lambda *_: made.append(1))
    async with database.write() as db:
        class_id = (await db.scalars(_LARGEST_FIRST.limit(1))).one()
        await view_board(db, designs, class_id, utc_now())  # A worker reads a design only once.
        for _ in range(2):
            made.clear()
            board = await view_board(db, designs, class_id, utc_now())
            counted[len(board.tiles)] = len(made)
            await db.execute(update(Participant).values(class_id=class_id))
    return counted
