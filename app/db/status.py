"""A session's status at a moment, for every page and file that shows one."""

from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, case, literal

from app.db.tables import Session, SessionStatus, UtcTime

# A pending reply keeps a chat open past its deadline, since the wait may yet be given back.
REPLY_HOLDS_CHAT = timedelta(minutes=15)


def is_overdue(now: datetime) -> ColumnElement[bool]:
    """A session whose time ran out while no server was running is not yet marked so."""
    running = (Session.status == SessionStatus.ACTIVE) & ~Session.pretest_due
    past = Session.deadline <= literal(now, UtcTime())
    held = Session.replying & (Session.deadline > literal(now - REPLY_HOLDS_CHAT, UtcTime()))
    return running & Session.stopped_at.is_(None) & past & ~held


def status_at(now: datetime) -> ColumnElement[str]:
    unfinished = Session.status.in_([SessionStatus.ACTIVE, SessionStatus.TIMED_OUT])
    left = unfinished & (Session.abandon_at <= literal(now, UtcTime()))
    return case(
        (left, SessionStatus.ABANDONED.value),
        (is_overdue(now), SessionStatus.TIMED_OUT.value),
        else_=Session.status,
    )
