"""A student's claim to a session from one device, and the checks that every action starts with."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy.ext.asyncio import AsyncSession

from app.classroom.refusals import Reason, Refusal
from app.db.tables import Session, SessionStatus
from app.tokens import hash_token


@dataclass(frozen=True)
class Seat:
    session_id: str
    token: str

    @property
    def device(self) -> str:
        return hash_token(self.token)

    def check(self, session: Session | None) -> Session:
        if session is None:
            raise Refusal(Reason.SIGNED_OUT)
        if session.answered_at:
            raise Refusal(Reason.ALL_DONE)
        if session.device != self.device:
            raise Refusal(Reason.MOVED)
        return session

    async def session(self, db: AsyncSession, *, lock: bool = False) -> Session:
        """Whoever changes a session or its turns locks the session first."""
        return self.check(await db.get(Session, self.session_id, with_for_update=lock))


def is_chatting(session: Session, now: datetime) -> bool:
    return session.status == SessionStatus.ACTIVE and now < session.deadline


def require_chatting(session: Session, now: datetime) -> None:
    if not is_chatting(session, now):
        raise Refusal(Reason.CHAT_OVER)
