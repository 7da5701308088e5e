"""What a worker does in the background, from its start to its stop."""

import asyncio
import contextlib
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from datetime import timedelta

from sqlalchemy import select
from sqlalchemy.exc import OperationalError, SQLAlchemyError

from app.classroom.board.watches import LOOK_SECONDS
from app.classroom.chat.closing import time_out_sessions
from app.classroom.chat.presence import mark_unseen_replies
from app.classroom.chat.replies import LEASE
from app.classroom.seat import end_old_seats
from app.classroom.steps.questions import time_out_tests
from app.classroom.worker.leases import renew_leases, take_up_dropped_replies
from app.classroom.worker.outages import BEAT_SECONDS
from app.classroom.worker.screening import SCREEN_SECONDS, screen_unread
from app.classroom.worker.state import WorkerState
from app.db.database import cause_of
from app.db.login_limit import forget_guessers
from app.db.loose_rows import finish_after_a_kill
from app.db.studies import running_design_ids
from app.db.tables import Session, SessionStatus
from app.logs import event
from app.tutor.fast.serving import local_tracer

log = logging.getLogger(__name__)

# Kubernetes allows thirty seconds between asking a process to stop and killing it.
STOPPING_GRACE_SECONDS = 25
_BEING_REHEARSED = select(Session.design_id).filter_by(status=SessionStatus.ACTIVE, simulated=True)


@contextlib.asynccontextmanager
async def keeping_up(worker: WorkerState, grace: float | None = None) -> AsyncIterator[None]:
    """At the end, replies under way get `grace` seconds to finish."""
    stopped = asyncio.Event()
    relay = relaying = None
    if not worker.database.is_sqlite:
        from app.classroom.worker.relay import Relay  # It loads Postgres's driver.

        relay = Relay(worker)
        relaying = asyncio.create_task(relay.run())

    def watch() -> Awaitable[None]:
        return worker.signals.notice_other_workers(worker.database)

    def renew() -> Awaitable[None]:
        # Where words are relayed, most replies end before they need saving.
        due = time.monotonic() - (LEASE.total_seconds() / 3 if relay and relay.works else 0)
        drafts = [draft for draft in worker.drafts.values() if draft.saved_at <= due]
        return renew_leases(worker, drafts)

    def attend() -> Awaitable[None]:
        return worker.attendance.save(worker.database)

    def look() -> Awaitable[None]:
        return worker.watches.refresh(worker.database, worker.designs, worker.clock)

    async def weigh() -> None:
        worker.capacity.read(worker.signals.open_chats)

    await worker.heartbeat.catch_up()
    worker.reader.fetch_ahead()
    chores = asyncio.gather(
        _every(lambda: 1.0 if relay and relay.works else 0.3, stopped, "watch", watch),
        _every(lambda: 0.5, stopped, "renew leases in", renew),
        # Apart from slower chores, since a late beat makes an outage look longer.
        _every(lambda: BEAT_SECONDS, stopped, "beat in", lambda: _beat(worker)),
        _every(lambda: 1.0, stopped, "tidy", lambda: _tidy(worker)),
        _every(lambda: 1.0, stopped, "note who is here in", attend),
        _every(lambda: 1.0, stopped, "weigh the load on", weigh),
        _every(lambda: 5.0, stopped, "sweep", lambda: finish_after_a_kill(worker.database)),
        _every(lambda: LOOK_SECONDS, stopped, "read boards from", look),
        _every(lambda: SCREEN_SECONDS, stopped, "screen words in", lambda: screen_unread(worker)),
        _every(lambda: 2.0, stopped, "find studies in", lambda: _prepare_fast_tracer(worker)),
    )
    try:
        yield
    finally:
        worker.signals.close()
        if worker.writing:
            await _let_replies_finish(worker, STOPPING_GRACE_SECONDS if grace is None else grace)
        stopped.set()
        await chores
        await asyncio.gather(*worker.screening, return_exceptions=True)
        with contextlib.suppress(SQLAlchemyError):
            await attend()
        await _hand_over(worker)
        if relaying:
            relaying.cancel()
            await asyncio.wait([relaying])


async def _beat(worker: WorkerState) -> None:
    if not worker.signals.closed:  # Or nobody is served any more, so this is already an outage.
        await worker.heartbeat.beat()


async def _tidy(worker: WorkerState) -> None:
    if worker.signals.closed:
        return
    await worker.heartbeat.catch_up()
    async with worker.database.write() as db:
        now = worker.heartbeat.lesson_time()
        await time_out_sessions(db, now)
        await time_out_tests(worker, db, now)
        await mark_unseen_replies(db, now)
        await end_old_seats(db, now)
        await forget_guessers(db, now)
    await take_up_dropped_replies(worker)


async def _prepare_fast_tracer(worker: WorkerState) -> None:
    """As soon as a study may need it, so that no student's first turn waits for it to load."""
    async with worker.database.quick_read() as db:
        wanted = {*await running_design_ids(db), *await db.scalars(_BEING_REHEARSED)}
        designs = [await worker.designs.get(db, design_id) for design_id in wanted]
    if any(design.uses_fast_tracer for design in designs):
        local_tracer(worker.provider.fast_tracer).prepare()


async def _let_replies_finish(worker: WorkerState, seconds: float) -> None:
    words = "Stopping once the replies under way are done, or in %g s. Ctrl-C stops now."
    log.warning(words, seconds, extra=event("stopping", replies=len(worker.writing)))
    until = time.monotonic() + seconds
    while worker.writing and not worker.hurried.is_set() and time.monotonic() < until:
        await asyncio.wait(worker.writing, timeout=0.1)


async def _hand_over(worker: WorkerState) -> None:
    """Stop the replies that are still being written, and leave them for the next worker."""
    unfinished, tasks = list(worker.drafts.values()), list(worker.writing)
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
    await worker.until_written()
    with contextlib.suppress(SQLAlchemyError):  # The leases run out by themselves anyway.
        await renew_leases(worker, unfinished, timedelta(0))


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
