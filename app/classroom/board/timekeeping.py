"""What a teacher's acts do to one student's clock. The caller has locked the session."""

from datetime import datetime, timedelta

from app.classroom.seat import ABANDONED_AFTER
from app.clock import milliseconds
from app.db.status import is_in_time
from app.db.tables import Session, SessionStatus, StepVisit

# After a student's time ran out, in which more time opens their problem again.
REOPENS_WITHIN = timedelta(minutes=10)

StepClock = Session | StepVisit


def has_time(clock: StepClock, now: datetime) -> bool:
    """They are at it, or still before it."""
    return (clock.upcoming and clock.status == SessionStatus.ACTIVE) or is_in_time(clock, now)


def ran_out_lately(clock: StepClock, now: datetime) -> bool:
    if clock.status not in (SessionStatus.ACTIVE, SessionStatus.TIMED_OUT):
        return False
    return not has_time(clock, now) and now < clock.deadline + REOPENS_WITHIN


def start_clock(session: Session, now: datetime) -> None:
    # The teacher may have changed its time before the student came to it.
    changed = (session.added_ms or 0) - (session.cut_short_ms or 0)
    session.deadline = now + timedelta(milliseconds=session.allowed_ms + changed)
    session.abandon_at = session.deadline + ABANDONED_AFTER
    session.stopped_at, session.waiting = None, False


def stop_clock(clock: StepClock, now: datetime, *, waiting: bool) -> None:
    """One who is `waiting` has not seen the step, and must not until their clock runs."""
    if clock.stopped_at is None:
        clock.stopped_at, clock.waiting = now, waiting


def run_clock(clock: StepClock, now: datetime) -> None:
    if clock.stopped_at is None:
        return
    stood = now - clock.stopped_at
    move_deadline(clock, stood)
    if not clock.waiting:
        clock.paused_ms += milliseconds(stood)
    elif not clock.upcoming:
        clock.waited_ms += milliseconds(stood)
    clock.stopped_at, clock.waiting = None, False


def extend(clock: StepClock, more: timedelta, now: datetime) -> None:
    if not has_time(clock, now):
        clock.status, clock.ended_at = SessionStatus.ACTIVE, None
        clock.closed_ms += milliseconds(now - clock.deadline)
        move_deadline(clock, now - clock.deadline)
    if clock.lost_ms:  # They have not come back since, and may never have this either.
        clock.lost_ms += milliseconds(more)
    move_deadline(clock, more)
    clock.added_ms += milliseconds(more)


def cut_short(clock: StepClock, now: datetime) -> None:
    """One who has not come to the problem goes past it."""
    run_clock(clock, now)
    if isinstance(clock, Session) and clock.upcoming:
        clock.cut_short_ms = clock.allowed_ms + (clock.added_ms or 0)
    elif clock.timed:
        # One who never came back after an outage must not lose the same time twice.
        left_ms = max(0, milliseconds(clock.deadline - now))
        clock.cut_short_ms += left_ms
        clock.lost_ms = max(0, clock.lost_ms - left_ms)
    clock.status = SessionStatus.TIMED_OUT
    clock.deadline = clock.ended_at = now
    if isinstance(clock, Session):
        clock.abandon_at = now + ABANDONED_AFTER


def move_deadline(clock: StepClock, by: timedelta) -> None:
    clock.deadline += by
    if isinstance(clock, Session) and clock.abandon_at:
        clock.abandon_at += by
