"""What a teacher's acts do to one student's clock. The caller has locked the session."""

from datetime import datetime, timedelta

from app.classroom.seat import ABANDONED_AFTER, is_chatting
from app.clock import milliseconds
from app.db.tables import Session, SessionStatus

# After a student's time ran out, in which more time opens their chat again.
REOPENS_WITHIN = timedelta(minutes=10)


def has_time(session: Session, now: datetime) -> bool:
    """They are in the chat, or still before it."""
    is_before = session.pretest_due and session.status == SessionStatus.ACTIVE
    return is_before or is_chatting(session, now)


def ran_out_lately(session: Session, now: datetime) -> bool:
    if session.answered_at or session.status not in (SessionStatus.ACTIVE, SessionStatus.TIMED_OUT):
        return False
    return not has_time(session, now) and now < session.deadline + REOPENS_WITHIN


def stop_clock(session: Session, now: datetime, *, waiting: bool) -> None:
    """One who is `waiting` has not seen the problem, and must not until their clock runs."""
    if session.stopped_at is None:
        session.stopped_at, session.waiting = now, waiting


def run_clock(session: Session, now: datetime) -> None:
    if session.stopped_at is None:
        return
    stood = now - session.stopped_at
    move_deadline(session, stood)
    if not session.waiting:
        session.paused_ms += milliseconds(stood)
    elif not session.pretest_due:
        session.waited_ms += milliseconds(stood)
    session.stopped_at, session.waiting = None, False


def extend(session: Session, more: timedelta, now: datetime) -> None:
    if not has_time(session, now):
        session.status, session.ended_at = SessionStatus.ACTIVE, None
        session.closed_ms += milliseconds(now - session.deadline)
        move_deadline(session, now - session.deadline)
    if session.lost_ms:  # They have not come back since, and may never have this either.
        session.lost_ms += milliseconds(more)
    move_deadline(session, more)
    session.added_ms += milliseconds(more)


def cut_short(session: Session, now: datetime, allowed: timedelta) -> None:
    """One who is in the pre-test may hand it in, and then has no chat."""
    run_clock(session, now)
    if session.pretest_due:
        session.cut_short_ms = milliseconds(allowed) + session.added_ms
    else:
        # One who never came back after an outage must not lose the same time twice.
        left_ms = max(0, milliseconds(session.deadline - now))
        session.cut_short_ms += left_ms
        session.lost_ms = max(0, session.lost_ms - left_ms)
    session.status = SessionStatus.TIMED_OUT
    session.deadline = session.ended_at = now
    session.abandon_at = now + ABANDONED_AFTER


def move_deadline(session: Session, by: timedelta) -> None:
    session.deadline += by
    if session.abandon_at:
        session.abandon_at += by
