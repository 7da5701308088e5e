"""A session's status at a moment, for every page and file that shows one."""

from datetime import datetime, timedelta
from typing import Protocol

from sqlalchemy import ColumnElement, case, literal

from app.db.tables import Session, SessionStatus, UtcTime

# A pending reply keeps a chat open past its deadline, since the wait may yet be given back.
REPLY_HOLDS_CHAT = timedelta(minutes=15)


class Timed(Protocol):
    """A session, or a board's facts of one."""

    @property
    def status(self) -> str: ...
    @property
    def deadline(self) -> datetime: ...
    @property
    def stopped_at(self) -> datetime | None: ...
    @property
    def replying(self) -> bool: ...


def is_overdue(now: datetime) -> ColumnElement[bool]:
    """A session whose time ran out while no server was running is not yet marked so."""
    running = (Session.status == SessionStatus.ACTIVE) & ~Session.pretest_due
    past = Session.deadline <= literal(now, UtcTime())
    held = Session.replying & (Session.deadline > literal(now - REPLY_HOLDS_CHAT, UtcTime()))
    return running & Session.stopped_at.is_(None) & past & ~held


def is_in_time(session: Timed, now: datetime) -> bool:
    """Its chat has not closed."""
    closes_at = session.deadline + REPLY_HOLDS_CHAT if session.replying else session.deadline
    return session.status == SessionStatus.ACTIVE and (session.stopped_at or now) < closes_at


def may_come_back_for_posttest(session: Session, now: datetime) -> bool:
    """Once it is released, even to a closed study: their chat is behind them."""
    return bool(session.answered_at) or not (session.pretest_due or is_in_time(session, now))


def status_at(now: datetime) -> ColumnElement[str]:
    unfinished = Session.status.in_([SessionStatus.ACTIVE, SessionStatus.TIMED_OUT])
    left = unfinished & (Session.abandon_at <= literal(now, UtcTime()))
    return case(
        (left, SessionStatus.ABANDONED.value),
        (is_overdue(now), SessionStatus.TIMED_OUT.value),
        else_=Session.status,
    )
