"""What the server has stored of one simulated student."""

from collections import defaultdict
from dataclasses import dataclass

from sqlalchemy import select

from app.classroom.chat.history import Past, history
from app.db.database import Database
from app.db.tables import Attempt, DesignVersion, Session, Turn
from app.lab.rehearse.visit import StoredTurn
from app.loop import uninterrupted
from app.study.design import Design
from app.tutor.record import TurnRecord


@dataclass(frozen=True)
class Stored:
    database: Database
    participant_id: str

    async def so_far(self) -> tuple[Session | None, list[Past]]:
        async def read() -> tuple[Session | None, list[Past]]:
            async with self.database.glance() as db:
                own = select(Session).filter_by(participant_id=self.participant_id)
                session = await db.scalar(own)
                return session, await history(db, session.id) if session else []

        return await uninterrupted(read())

    async def runs_under(self, design: Design) -> bool:
        async def read() -> str | None:
            own = select(DesignVersion.hash).join(Session, Session.design_id == DesignVersion.id)
            async with self.database.glance() as db:
                return await db.scalar(own.where(Session.participant_id == self.participant_id))

        return await uninterrupted(read()) == design.hash()

    async def turns(self, session_id: str) -> tuple[StoredTurn, ...]:
        return await uninterrupted(self._turns(session_id))

    async def _turns(self, session_id: str) -> tuple[StoredTurn, ...]:
        attempts = defaultdict(list)
        async with self.database.snapshot() as db:
            made = select(Attempt).filter_by(session_id=session_id).order_by(Attempt.number)
            for attempt in await db.scalars(made):
                attempts[attempt.turn].append(TurnRecord.model_validate(attempt.record))
            sent = select(Turn).filter_by(session_id=session_id).order_by(Turn.number)
            return tuple(
                StoredTurn(
                    number=it.number,
                    text=it.student_text,
                    sent_at=it.sent_at,
                    status=it.reply_status,
                    attempts=tuple(attempts[it.number]),
                )
                for it in await db.scalars(sent)
            )
