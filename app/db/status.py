"""A session's status at a moment, for every page and file that shows one."""

from datetime import datetime, timedelta
from typing import Protocol

from sqlalchemy import ColumnElement, case, func, literal, select
from sqlalchemy.orm import aliased

from app.db.tables import Participant, Session, SessionStatus, StepVisit, UtcTime

# A pending reply keeps a chat open past its deadline, since the wait may yet be given back.
REPLY_HOLDS_CHAT = timedelta(minutes=15)

# To join a participant to their current session.
CURRENT_SESSION = (Session.participant_id == Participant.id) & Session.is_current
IN_A_TIMED_TEST = (StepVisit.status == SessionStatus.ACTIVE) & StepVisit.timed

_EARLIER = aliased(StepVisit)
_LAST = select(func.max(_EARLIER.number)).where(_EARLIER.participant_id == Session.participant_id)
# To join a session to its student's last visit, which is where they are.
LAST_VISIT = (StepVisit.participant_id == Session.participant_id) & (
    StepVisit.number == _LAST.correlate(Session).scalar_subquery()
)


class Timed(Protocol):
    """A session, a timed test, or a board's facts of either."""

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
    running = (Session.status == SessionStatus.ACTIVE) & Session.begun_at.is_not(None)
    past = Session.deadline <= literal(now, UtcTime())
    held = Session.replying & (Session.deadline > literal(now - REPLY_HOLDS_CHAT, UtcTime()))
    return running & Session.stopped_at.is_(None) & past & ~held


def is_in_time(session: Timed, now: datetime) -> bool:
    """It has not closed."""
    closes_at = session.deadline + REPLY_HOLDS_CHAT if session.replying else session.deadline
    return session.status == SessionStatus.ACTIVE and (session.stopped_at or now) < closes_at


def is_test_overdue(now: datetime) -> ColumnElement[bool]:
    running = IN_A_TIMED_TEST & StepVisit.stopped_at.is_(None)
    return running & (StepVisit.deadline <= literal(now, UtcTime()))


def status_at(now: datetime) -> ColumnElement[str]:
    unfinished = Session.status.in_([SessionStatus.ACTIVE, SessionStatus.TIMED_OUT])
    left = unfinished & (Session.abandon_at <= literal(now, UtcTime()))
    return case(
        (left, SessionStatus.ABANDONED.value),
        (is_overdue(now), SessionStatus.TIMED_OUT.value),
        else_=Session.status,
    )
