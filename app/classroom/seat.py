"""A student's claim to a session from one device, and the checks that every action starts with."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta

from sqlalchemy import case, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from app.classroom.refusals import Reason, Refusal
from app.db.status import is_in_time
from app.db.tables import DONE, ENDED, LATER, LEFT, Session, SessionStatus
from app.tokens import hash_token

# From when a student's time runs out, if they hand in no later step.
ABANDONED_AFTER = timedelta(hours=1)
SEAT_LASTS = timedelta(hours=6)
_TOLD = {
    ENDED: Reason.SEAT_ENDED,
    LEFT: Reason.SEAT_ENDED,
    LATER: Reason.LATER,
    DONE: Reason.ALL_DONE,
}


@dataclass(frozen=True)
class Seat:
    session_id: str
    token: str
    # The page named another session than the cookie: an earlier one, or another student's.
    is_named: bool = field(default=False, compare=False)

    @property
    def device(self) -> str:
        return hash_token(self.token)

    def check(self, session: Session | None) -> Session:
        if session and session.device == self.device:
            return session
        if session is None or self.is_named:
            raise Refusal(Reason.SEAT_ENDED)
        if session.status == SessionStatus.WITHDRAWN:
            raise Refusal(Reason.WITHDRAWN)
        raise Refusal(_TOLD.get(session.device or "", Reason.MOVED))

    async def session(self, db: AsyncSession, *, lock: bool = False) -> Session:
        """Whoever changes a session or its turns locks the session first."""
        return self.check(await db.get(Session, self.session_id, with_for_update=lock))


async def end_old_seats(db: AsyncSession, now: datetime) -> None:
    """A cookie copied from a shared tablet stops working. The student's code still does."""
    old = select(Session.id).where(Session.seat_until <= now).with_for_update(skip_locked=True)
    await db.execute(
        update(Session)
        .where(Session.id.in_(old))
        .execution_options(synchronize_session=False)
        .values(seat_until=None, device=case((Session.device.is_not(None), ENDED)))
    )


async def set_device(
    db: AsyncSession, session: Session, device: str | None, until: datetime | None = None
) -> None:
    """In all of the student's sessions, so that words that were on their way can still arrive."""
    await db.execute(
        update(Session)
        .where(Session.participant_id == session.participant_id, Session.id != session.id)
        .values(device=device, seat_until=until)
    )
    session.device, session.seat_until = device, until
    session.revision += 1


def is_working(session: Session, now: datetime) -> bool:
    """They have come to its problem, and it has not closed."""
    return not session.upcoming and is_in_time(session, now)


def require_chatting(session: Session, now: datetime) -> None:
    if session.tutor != "chat" or not is_working(session, now):
        raise Refusal(Reason.OTHER_STEP)


def require_running(session: Session, now: datetime) -> None:
    require_chatting(session, now)
    if session.stopped_at:
        raise Refusal(Reason.PAUSED)
