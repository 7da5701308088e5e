"""What a problems step requires before Finish. It counts the same in every condition."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import exists, func, select
from sqlalchemy.ext.asyncio import AsyncSession

from app.classroom.steps.position import Position
from app.db.tables import OVER_BUDGET, Session, Turn
from app.llm.chat import LASTING_FAULTS


@dataclass(frozen=True)
class StillOwed:
    messages: int
    seconds: float
    sent: int  # In this chat, so that its page can count on from there.


async def still_owed(db: AsyncSession, at: Position, now: datetime) -> StillOwed | None:
    """Over the whole step, on its last problem. Time that runs out ends it all the same."""
    step, session = at.step, at.session
    # A rehearsal's students do not take real time.
    if not (step.min_messages or step.min_minutes) or at.next_problem or session.simulated:
        return None
    sent = select(func.count()).where(Turn.session_id == Session.id).scalar_subquery()
    in_step = select(Session, sent).filter_by(participant_id=session.participant_id)
    rows = (await db.execute(in_step.filter_by(visit_number=at.visit.number))).all()
    stood_ms = sum(own.waited_ms + own.paused_ms + own.closed_ms + own.outage_ms for own, _ in rows)
    worked = ((session.stopped_at or now) - at.visit.started_at).total_seconds() - stood_ms / 1000
    messages = (step.min_messages or 0) if session.tutor == "chat" else 0
    gone = Turn.reply_status.in_([OVER_BUDGET, *LASTING_FAULTS]) & (Turn.session_id == session.id)
    if messages and await db.scalar(select(exists().where(gone))):
        messages = 0  # Nobody should have to write to a tutor that cannot answer.
    owed = StillOwed(
        messages=max(0, messages - sum(count for _, count in rows)),
        seconds=max(0, step.min_minutes * 60 - worked) if step.min_minutes else 0,
        sent=sum(count for own, count in rows if own.id == session.id),
    )
    return owed if owed.messages or owed.seconds else None
