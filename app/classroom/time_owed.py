"""The one rule for what time a student is owed.

Their clock counts a working tutor's wait, up to `ORDINARY_WAIT`, and nothing else that the system
takes: a queue, a rate limit, a reply that fails, or an outage. It is the same in every condition.
The caller has locked the session.
"""

from datetime import datetime, timedelta

from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncSession

from app.classroom.board.timekeeping import StepClock, move_deadline, run_clock
from app.clock import milliseconds
from app.db.among import among
from app.db.tables import OVER_BUDGET, PENDING, Session, SessionStatus, Turn
from app.llm.chat import LASTING_FAULTS, PASSING_FAULTS

ORDINARY_WAIT = timedelta(seconds=10)
# Less than this of a wait that ended in a reply is not worth a jump of the student's clock.
LEAST_MS = 500
# To read that the reply failed, and ask again.
ASKING_AGAIN = timedelta(seconds=30)
# The student is told to wait for their teacher.
_NEEDS_A_PERSON = (OVER_BUDGET, *LASTING_FAULTS)
_CAME_BACK = select(Session.id).where(
    among(Session.id, "heard"),
    Session.lost_ms > 0,
    Session.status == SessionStatus.ACTIVE,
)
_NOTHING_LOST = (
    update(Session)
    .where(Session.id.in_(_CAME_BACK.with_for_update(skip_locked=True)))
    .values(lost_ms=0)
)


def start_waiting(session: Session, turn: Turn, now: datetime) -> None:
    turn.asked_at, turn.paused_before_ms = now, _not_counted_ms(session)


def after_reply(
    session: Session, turn: Turn, now: datetime, *, waited_ms: int, delayed_ms: int
) -> None:
    """`delayed_ms` is the part of the wait for the first word in which no model was at work."""
    ordinary_ms = min(waited_ms - delayed_ms, milliseconds(ORDINARY_WAIT))
    owed = timedelta(milliseconds=waited_ms - ordinary_ms) - _not_counted_since(session, turn)
    owed = min(owed, _ran_since_asked(session, turn, now))
    if milliseconds(owed) >= LEAST_MS:
        _give_back_for(session, turn, owed)


def after_failure(session: Session, turn: Turn, now: datetime) -> None:
    _give_back_for(session, turn, _ran_since_asked(session, turn, now))


def on_asking_again(session: Session, failed: Turn, now: datetime) -> None:
    owed = _ran_since_asked(session, failed, now)
    if failed.reply_status in _NEEDS_A_PERSON:
        _give_back_for(session, failed, owed)
    # Or a message that is always filtered could stop the clock.
    elif failed.reply_status in PASSING_FAULTS or failed.attempt == 1:
        _give_back_for(session, failed, min(owed, ASKING_AGAIN))


async def before_closing(db: AsyncSession, session: Session, now: datetime) -> None:
    """For Finish and End. A wait that they cut off was no part of the time that the student had."""
    if waiting := await _still_waiting(db, session):
        after_failure(session, waiting, now)


async def time_out(db: AsyncSession, session: Session, now: datetime) -> None:
    """What is still owed can no longer be given back, so it is noted as lost."""
    run_clock(session, now)
    session.status, session.ended_at = SessionStatus.TIMED_OUT, session.deadline
    session.revision += 1
    if waiting := await _still_waiting(db, session):
        owed = _ran_since_asked(session, waiting, session.deadline)
        session.lost_ms = max(session.lost_ms, milliseconds(owed))


def nothing_lost(session: Session) -> None:
    """Time is noted as lost in case the student never comes back. This one has."""
    session.lost_ms = 0


async def nothing_lost_by(connection: AsyncConnection, session_ids: list[str]) -> None:
    """The same for many, whose sessions the caller has not locked."""
    await connection.execute(_NOTHING_LOST, {"heard": session_ids})


def give_back(clock: StepClock, lost: timedelta) -> None:
    move_deadline(clock, lost)
    clock.given_back_ms += milliseconds(lost)


async def _still_waiting(db: AsyncSession, session: Session) -> Turn | None:
    own = select(Turn).where(Turn.session_id == session.id)
    last = await db.scalar(own.order_by(Turn.number.desc()).limit(1))
    return last if last and last.reply_status in (PENDING, *_NEEDS_A_PERSON) else None


def _give_back_for(session: Session, turn: Turn, lost: timedelta) -> None:
    give_back(session, lost)
    turn.given_back_ms = (turn.given_back_ms or 0) + milliseconds(lost)


def _ran_since_asked(session: Session, turn: Turn, now: datetime) -> timedelta:
    """How far the student's clock has run, less what has been given back since."""
    already = _not_counted_since(session, turn)
    return max(timedelta(0), (session.stopped_at or now) - turn.asked_at - already)


def _not_counted_since(session: Session, turn: Turn) -> timedelta:
    return timedelta(milliseconds=_not_counted_ms(session) - turn.paused_before_ms)


def _not_counted_ms(session: Session) -> int:
    return session.paused_ms + session.closed_ms + session.given_back_ms
