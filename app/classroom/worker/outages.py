"""Notice that the server was down, or that its clock was set, and put students' clocks right.

An outage is a gap in the workers' heartbeat, since a kill leaves no chance to say goodbye. A full
disk and a sleeping laptop then look the same, and need no rules of their own.
"""

import asyncio
import contextlib
import logging
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple, Self

from sqlalchemy import exists, select
from sqlalchemy.ext.asyncio import AsyncSession

from app.classroom.board.timekeeping import StepClock, move_deadline
from app.classroom.time_owed import give_back
from app.classroom.worker.signals import Signals
from app.clock import Clock, milliseconds, steady_seconds, utc_now
from app.db.database import UNAVAILABLE, Database, insert_into
from app.db.events import Kind, record_for
from app.db.status import IN_A_TIMED_TEST, is_overdue
from app.db.tables import UNSEEN, Presence, Pulse, Session, SessionStatus, StepVisit, Turn
from app.llm.chat import Ending
from app.logs import event

log = logging.getLogger(__name__)

BEAT_SECONDS = 1.0
# With no beat from any worker for this long, nobody was served.
SHORTEST_OUTAGE = timedelta(seconds=2.5)
# A running worker looks for an outage only after this long, since it may just be busy.
STALLED_AFTER = timedelta(seconds=5)
SMALLEST_STEP = timedelta(seconds=1)
# After this, the class has gone, so a chat whose time ran out stays closed.
LONGEST_OUTAGE = timedelta(hours=1)
# One who had not been heard from for this long had left before the outage.
WAS_THERE_WITHIN = timedelta(minutes=2)

_ACTIVE = Session.status == SessionStatus.ACTIVE
_TESTED = select(StepVisit.participant_id).where(IN_A_TIMED_TEST)
_HAS_A_CLOCK = _ACTIVE | (Session.is_current & Session.participant_id.in_(_TESTED))
_ANY_CLOCK = select(exists().where(_ACTIVE) | exists().where(IN_A_TIMED_TEST))


class _Reading(NamedTuple):
    steady: float
    system: datetime

    @classmethod
    def now(cls) -> Self:
        return cls(steady_seconds(), utc_now())

    def since(self, earlier: Self) -> tuple[timedelta, timedelta]:
        """The time that has passed, and how far the system's clock was set meanwhile."""
        passed = timedelta(seconds=self.steady - earlier.steady)
        return passed, self.system - earlier.system - passed


class Heartbeat:
    def __init__(self, database: Database, clock: Clock, signals: Signals) -> None:
        self._database, self._clock, self._signals = database, clock, signals
        self._last: _Reading | None = None
        self._steps = 0
        self._beating: asyncio.Task[None] | None = None

    def stored_time(self) -> datetime:
        """Without a step that the stored deadlines have yet to follow, as in mid-request."""
        if self._last is None:
            return self._clock()
        _, step = _Reading.now().since(self._last)
        return self._clock() - step if abs(step) >= SMALLEST_STEP else self._clock()

    def lesson_time(self) -> datetime:
        """It stands still while nothing can be stored, since that time will be given back."""
        if self._last is None or not self._is_behind():
            return self._clock()
        return self._clock() - sum(_Reading.now().since(self._last), timedelta(0))

    async def catch_up(self) -> None:
        """Before anything is decided by a deadline. It costs nothing while all is well."""
        if self._is_behind():
            with contextlib.suppress(*UNAVAILABLE):  # With a full disk, pages can still be read.
                await self.beat()

    async def beat(self) -> None:
        if self._beating is None or self._beating.done():
            self._beating = asyncio.create_task(self._beat())
        await asyncio.shield(self._beating)

    def _is_behind(self) -> bool:
        if self._last is None:
            return True
        passed, step = _Reading.now().since(self._last)
        return passed >= STALLED_AFTER or abs(step) >= SMALLEST_STEP

    async def _beat(self) -> None:
        async with self._database.write() as db:
            pulse = await _locked_pulse(db, self._clock())
            now, reading, changed = self._clock(), _Reading.now(), list[Session]()
            step, down = self._missed(pulse, now, reading)
            if step:
                pulse.steps += 1
                changed += await _allow_for_step(db, step, now)
            if down:
                changed += await _allow_for_outage(db, now - down, now)
            # An idle server need not write to its disk each second.
            if step or down or await db.scalar(_ANY_CLOCK):
                pulse.beat_at = now
        self._last, self._steps = reading, pulse.steps
        for session in changed:
            self._signals.wake(session.id)

    def _missed(
        self, pulse: Pulse, now: datetime, reading: _Reading
    ) -> tuple[timedelta | None, timedelta | None]:
        """A step of the clock, and an outage, that no worker has allowed for yet."""
        gap = now - pulse.beat_at
        if self._last is None:
            return gap if -gap >= SHORTEST_OUTAGE else None, gap if gap >= SHORTEST_OUTAGE else None
        passed, step = reading.since(self._last)
        is_new_step = abs(step) >= SMALLEST_STEP and pulse.steps == self._steps
        down = min(passed, gap - step if is_new_step else gap)
        was_down = passed >= STALLED_AFTER and down >= SHORTEST_OUTAGE
        return step if is_new_step else None, down if was_down else None


async def note_outage_so_far(db: AsyncSession, now: datetime) -> None:
    """For an export while no server runs: a chat that ran out meanwhile is no ordinary time-out."""
    pulse = await db.get(Pulse, 1, with_for_update=True)
    if pulse is None or now - pulse.beat_at < STALLED_AFTER:
        return
    for session in await db.scalars(select(Session).where(is_overdue(now)).with_for_update()):
        began = _outage_began(session, pulse.beat_at)
        if (left := session.deadline - began) >= SHORTEST_OUTAGE and not session.lost_ms:
            session.lost_ms = milliseconds(left)
            record_for(db, session, Kind.OUTAGE, now, f"{_in_seconds(now - began)} so far")


def _outage_began(clock: StepClock, since: datetime) -> datetime:
    begun_at = clock.begun_at if isinstance(clock, Session) else None
    return max(since, begun_at or clock.started_at)


async def _locked_pulse(db: AsyncSession, now: datetime) -> Pulse:
    if pulse := await db.get(Pulse, 1, with_for_update=True):
        return pulse
    first = insert_into(db, Pulse).values(id=1, beat_at=now, steps=0)
    await db.execute(first.on_conflict_do_nothing())
    return await db.get_one(Pulse, 1, with_for_update=True)


async def _clocks(db: AsyncSession) -> list[tuple[Session, StepClock]]:
    """Each with the session that its student's page follows."""
    own = select(Session).where(_HAS_A_CLOCK).order_by(Session.id).with_for_update()
    sessions = (await db.scalars(own)).all()
    current = {session.participant_id: session for session in sessions if session.is_current}
    tests = await db.scalars(select(StepVisit).where(IN_A_TIMED_TEST))
    return [
        *((session, session) for session in sessions if session.status == SessionStatus.ACTIVE),
        *((current[test.participant_id], test) for test in tests if test.participant_id in current),
    ]


async def _allow_for_step(db: AsyncSession, step: timedelta, now: datetime) -> Sequence[Session]:
    """Every moment that a running clock is reckoned from moves with the system's clock."""
    clocks = await _clocks(db)
    for _, clock in clocks:
        move_deadline(clock, step)
        if clock.stopped_at:
            clock.stopped_at += step
    sessions = [*dict.fromkeys(session for session, _ in clocks)]
    for session in sessions:
        if session.seat_until:
            session.seat_until += step
        session.revision += 1
        record_for(db, session, Kind.CLOCK_STEPPED, now, _in_seconds(step))
    unanswered = Turn.reply_status.not_in([Ending.COMPLETE, UNSEEN])
    for turn in await db.scalars(select(Turn).join(Session).where(_ACTIVE, unanswered)):
        turn.asked_at += step
        if turn.lease_until:
            turn.lease_until += step
    if sessions:
        facts = event("clock_stepped", seconds=round(step.total_seconds()))
        log.warning("The system's clock was set. Students keep the time they had.", extra=facts)
    return sessions


async def _allow_for_outage(db: AsyncSession, since: datetime, now: datetime) -> list[Session]:
    lately = Presence.seen_at > since - WAS_THERE_WITHIN
    were_there = set(await db.scalars(select(Presence.session_id).where(lately)))
    changed = []
    for session, clock in await _clocks(db):
        began = _outage_began(clock, since)
        left, down = clock.deadline - began, now - began
        if clock.upcoming or clock.stopped_at or down <= timedelta(0):
            continue
        if left <= timedelta(0) and not clock.replying:
            continue
        is_too_late = down >= max(left, LONGEST_OUTAGE)
        if is_too_late or (session.id in were_there and clock is session):
            clock.lost_ms = max(clock.lost_ms, milliseconds(left))
        if not is_too_late:
            give_back(clock, down)
            clock.outage_ms += milliseconds(down)
        elif clock is session:  # A test is closed by the next tidying, with its answers.
            session.status, session.ended_at = SessionStatus.TIMED_OUT, session.deadline
        session.revision += 1
        record_for(db, session, Kind.OUTAGE, now, _in_seconds(down))
        changed.append(session)
    if changed:
        facts = event("outage", seconds=round((now - since).total_seconds()), sessions=len(changed))
        log.warning("The server was down during a lesson. The export says so.", extra=facts)
    return changed


def _in_seconds(span: timedelta) -> str:
    return f"{round(span.total_seconds())} s"
