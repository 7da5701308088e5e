"""What a worker does in the background, from its start to its stop."""

import asyncio
import contextlib
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from datetime import timedelta

from sqlalchemy import select
from sqlalchemy.exc import OperationalError, SQLAlchemyError

from app.classroom.board.watch import LOOK_SECONDS
from app.classroom.closing import time_out_sessions
from app.classroom.leases import renew_leases, take_up_dropped_replies
from app.classroom.outages import BEAT_SECONDS
from app.classroom.presence import mark_unseen_replies
from app.classroom.replies import LEASE
from app.classroom.room import Classroom
from app.classroom.seat import end_old_seats
from app.db.database import cause_of
from app.db.guessing import forget_guessers
from app.db.studies import running_design_ids
from app.db.tables import Session, SessionStatus
from app.logs import event
from app.tutor.local import local_tracer

log = logging.getLogger(__name__)

# Kubernetes allows thirty seconds between asking a process to stop and killing it.
STOPPING_GRACE_SECONDS = 25
_BEING_REHEARSED = select(Session.design_id).filter_by(status=SessionStatus.ACTIVE, simulated=True)


@contextlib.asynccontextmanager
async def keeping_up(room: Classroom, grace: float | None = None) -> AsyncIterator[None]:
    """At the end, replies under way get `grace` seconds to finish."""
    stopped = asyncio.Event()
    relay = relaying = None
    if not room.database.is_sqlite:
        from app.classroom.relay import Relay  # It loads Postgres's driver.

        relay = Relay(room)
        relaying = asyncio.create_task(relay.run())

    def watch() -> Awaitable[None]:
        return room.signals.notice_other_workers(room.database)

    def renew() -> Awaitable[None]:
        # Where words are relayed, most replies end before they need saving.
        due = time.monotonic() - (LEASE.total_seconds() / 3 if relay and relay.works else 0)
        return renew_leases(room, [it for it in room.drafts.values() if it.saved_at <= due])

    def attend() -> Awaitable[None]:
        return room.attendance.save(room.database)

    def look() -> Awaitable[None]:
        return room.watches.refresh(room.database, room.designs, room.clock)

    await room.heartbeat.catch_up()
    chores = asyncio.gather(
        _every(lambda: 1.0 if relay and relay.works else 0.3, stopped, "watch", watch),
        _every(lambda: 0.5, stopped, "renew leases in", renew),
        # Apart from slower chores, since a late beat makes an outage look longer.
        _every(lambda: BEAT_SECONDS, stopped, "beat in", lambda: _beat(room)),
        _every(lambda: 1.0, stopped, "tidy", lambda: _tidy(room)),
        _every(lambda: 1.0, stopped, "note who is here in", attend),
        _every(lambda: LOOK_SECONDS, stopped, "read boards from", look),
        _every(lambda: 2.0, stopped, "find studies in", lambda: _prepare_fast_tracer(room)),
    )
    try:
        yield
    finally:
        room.signals.close()
        if room.writing:
            await _let_replies_finish(room, STOPPING_GRACE_SECONDS if grace is None else grace)
        stopped.set()
        await chores
        with contextlib.suppress(SQLAlchemyError):
            await attend()
        await _hand_over(room)
        if relaying:
            relaying.cancel()
            await asyncio.wait([relaying])


async def _beat(room: Classroom) -> None:
    if not room.signals.closed:  # Or nobody is served any more, so this is already an outage.
        await room.heartbeat.beat()


async def _tidy(room: Classroom) -> None:
    if room.signals.closed:
        return
    await room.heartbeat.catch_up()
    async with room.database.write() as db:
        now = room.heartbeat.lesson_time()
        await time_out_sessions(db, now)
        await mark_unseen_replies(db, now)
        await end_old_seats(db, now)
        await forget_guessers(db, now)
    await take_up_dropped_replies(room)


async def _prepare_fast_tracer(room: Classroom) -> None:
    """As soon as a study may need it, so that no student's first turn waits for it to load."""
    async with room.database.glance() as db:
        wanted = {*await running_design_ids(db), *await db.scalars(_BEING_REHEARSED)}
        designs = [await room.designs.get(db, it) for it in wanted]
    if any(design.uses_fast_tracer for design in designs):
        local_tracer(room.provider.fast_tracer).prepare()


async def _let_replies_finish(room: Classroom, seconds: float) -> None:
    words = "Stopping once the replies under way are done, or in %g s. Ctrl-C stops now."
    log.warning(words, seconds, extra=event("stopping", replies=len(room.writing)))
    until = time.monotonic() + seconds
    while room.writing and not room.hurried.is_set() and time.monotonic() < until:
        await asyncio.wait(room.writing, timeout=0.1)


async def _hand_over(room: Classroom) -> None:
    """Stop the replies that are still being written, and leave them for the next worker."""
    unfinished, tasks = list(room.drafts.values()), list(room.writing)
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
    with contextlib.suppress(SQLAlchemyError):  # The leases run out by themselves anyway.
        await renew_leases(room, unfinished, timedelta(0))


async def _every(
    seconds: Callable[[], float],
    stopped: asyncio.Event,
    verb: str,
    chore: Callable[[], Awaitable[None]],
) -> None:
    failing = False
    while not stopped.is_set():
        try:
            await chore()
            failing = False
        except Exception as error:
            if not failing:
                cause = cause_of(error) if isinstance(error, OperationalError) else None
                facts = event("database_failed", cause=cause)
                log.exception("Cannot %s the database, and will keep trying.", verb, extra=facts)
            failing = True
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(stopped.wait(), seconds())
