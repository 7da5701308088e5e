"""Many students' writes in one transaction, which costs little more than one student's does."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from sqlalchemy.ext.asyncio import AsyncSession

from app.classroom.refusals import Refusal
from app.db.database import Database

MAX_BATCH = 50

Held = TypeVar("Held")
Outcome = TypeVar("Outcome")
# Locks what the writes need, by session. It leaves out a session that it would have to wait for.
LockMany = Callable[[AsyncSession, list[str]], Awaitable[Mapping[str, Held]]]


@dataclass(frozen=True, eq=False)
class _Write(Generic[Held]):
    session_id: str
    change: Callable[[AsyncSession, Held], Awaitable[Any]]
    outcome: asyncio.Future[Any]


class _LeftOut(Exception):
    """The write must have a transaction of its own."""


class Batches(Generic[Held]):
    def __init__(self, database: Database, lock_many: LockMany[Held]) -> None:
        self._database, self._lock_many = database, lock_many
        self._waiting: list[_Write[Held]] = []
        self._writing: asyncio.Task[None] | None = None
        self._began_at = self._apart = 0.0

    async def write(
        self,
        session_id: str,
        lock: Callable[[AsyncSession], Awaitable[Held]],
        change: Callable[[AsyncSession, Held], Awaitable[Outcome]],
        apart: float,
    ) -> Outcome:
        """Returns once it is committed. Batches begin at least `apart` seconds apart.

        `change` may raise a `Refusal`, but only before it has changed anything. If its session is
        locked, or its batch fails, it is made alone, after `lock`. So nobody holds up the others.
        """
        outcome: asyncio.Future[Outcome] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Write(session_id, change, outcome))
        self._apart = apart
        if self._writing is None or self._writing.done():
            self._writing = asyncio.create_task(self._write_all())
        try:
            return await outcome
        except _LeftOut:
            pass
        async with self._database.write() as db:
            return await change(db, await lock(db))

    async def until_written(self) -> None:
        if self._writing:
            await asyncio.wait([self._writing])

    async def _write_all(self) -> None:
        while self._waiting:
            if (pause := self._began_at + self._apart - time.monotonic()) > 0:
                await asyncio.sleep(pause)
            self._began_at = time.monotonic()
            if not (batch := self._next_batch()):
                continue
            try:
                outcomes = await self._write(batch)
            except Exception as error:
                outcomes = dict.fromkeys(batch, error) if len(batch) == 1 else {}
            for session_id, write in batch.items():
                outcome = outcomes.get(session_id, _LeftOut())
                if write.outcome.cancelled():
                    continue
                if isinstance(outcome, Exception):
                    write.outcome.set_exception(outcome)
                else:
                    write.outcome.set_result(outcome)

    def _next_batch(self) -> dict[str, _Write[Held]]:
        """One write for each session, since a second must see what the first did."""
        batch: dict[str, _Write[Held]] = {}
        waiting, self._waiting = self._waiting, []
        for write in waiting:
            if write.session_id in batch or len(batch) == MAX_BATCH:
                self._waiting.append(write)
            elif not write.outcome.cancelled():
                batch[write.session_id] = write
        return batch

    async def _write(self, batch: Mapping[str, _Write[Held]]) -> dict[str, object]:
        outcomes: dict[str, object] = {}
        async with self._database.write() as db:
            for session_id, held in (await self._lock_many(db, list(batch))).items():
                try:
                    outcomes[session_id] = await batch[session_id].change(db, held)
                except Refusal as refusal:
                    outcomes[session_id] = refusal
        return outcomes
