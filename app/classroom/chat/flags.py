"""Raise the safety flag, without showing a teacher the same words twice."""

from datetime import datetime

from sqlalchemy import exists, select
from sqlalchemy.ext.asyncio import AsyncSession

from app.db.events import Kind, record_for
from app.db.tables import Concern, Session
from app.safety.distress import Distress

# For each session. Past it, refused words raise a flag only while none is up.
MAX_CONCERNS = 200
"""Safety concerns in one session. Past that, one is recorded only while no flag is up."""


async def raise_concern(
    db: AsyncSession, session: Session, kind: Distress, stored: str, now: datetime
) -> None:
    """Words that are already waiting for the teacher, as after a refusal, are not added again."""
    waiting = exists().where(Concern.session_id == session.id, Concern.cleared_at.is_(None))
    if not await db.scalar(select(waiting.where(Concern.text == stored))):
        db.add(Concern(session_id=session.id, kind=kind, text=stored, raised_at=now))
        record_for(db, session, Kind.CONCERN_RAISED, now, kind)


async def note_growing(
    db: AsyncSession, session: Session, kind: Distress, stored: str, now: datetime
) -> None:
    """For words that are saved as they are typed: a line that grows stays one concern."""
    earlier = (await db.scalars(select(Concern).filter_by(session_id=session.id))).all()
    waiting = [concern for concern in earlier if not concern.cleared_at]
    if any(concern.text.startswith(stored) for concern in waiting):
        return
    if grown := next((each for each in waiting if stored.startswith(each.text)), None):
        grown.text = stored
    elif len(earlier) < MAX_CONCERNS or not waiting:
        await raise_concern(db, session, kind, stored, now)
    session.revision += 1
