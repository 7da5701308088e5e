"""A student's claim to a session from one device, and the checks that every action starts with."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum
from typing import TYPE_CHECKING

from sqlalchemy import case, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from app.classroom.refusals import Reason, Refusal
from app.db.status import is_in_time
from app.db.tables import Session, SessionStatus
from app.tokens import hash_token

if TYPE_CHECKING:
    from app.classroom.board.facts import Facts

# From when a student's time runs out, if they do not turn up for the questionnaire.
ABANDONED_AFTER = timedelta(hours=1)
SEAT_LASTS = timedelta(hours=6)
# Hashes of no token. Having no device at all would read as "come back another day".
ENDED, LEFT = "ended", "left"


class Stage(Enum):
    """Each with what a request that is meant for another stage is told."""

    PRETEST = Reason.PRETEST_DUE
    CHAT = Reason.CHAT_NOT_OVER
    QUESTIONNAIRE = Reason.CHAT_OVER
    POSTTEST = Reason.POSTTEST_DUE
    DONE = Reason.ALL_DONE


@dataclass(frozen=True)
class Seat:
    session_id: str
    token: str

    @property
    def device(self) -> str:
        return hash_token(self.token)

    def check(self, session: Session | None) -> Session:
        if session is None or session.status == SessionStatus.WITHDRAWN:
            raise Refusal(Reason.WITHDRAWN if session else Reason.SEAT_ENDED)
        if session.answered_at and session.device is None:
            raise Refusal(Reason.POSTTEST_LATER if _owes_posttest(session) else Reason.ALL_DONE)
        if session.device != self.device:
            raise Refusal(Reason.SEAT_ENDED if session.device in (ENDED, LEFT) else Reason.MOVED)
        return session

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


def stage_of(session: "Session | Facts", now: datetime) -> Stage:
    if session.answered_at:
        return Stage.POSTTEST if _owes_posttest(session) else Stage.DONE
    if session.pretest_due:
        return Stage.PRETEST
    return Stage.CHAT if is_in_time(session, now) else Stage.QUESTIONNAIRE


def require_stage(session: Session, now: datetime, wanted: Stage) -> None:
    if (stage := stage_of(session, now)) is not wanted:
        raise Refusal(stage.value)


def is_chatting(session: Session, now: datetime) -> bool:
    return stage_of(session, now) is Stage.CHAT


def require_chatting(session: Session, now: datetime) -> None:
    require_stage(session, now, Stage.CHAT)


def require_running(session: Session, now: datetime) -> None:
    require_chatting(session, now)
    if session.stopped_at:
        raise Refusal(Reason.PAUSED)


def _owes_posttest(session: "Session | Facts") -> bool:
    return session.posttest_design_id is not None and session.posttest_at is None
