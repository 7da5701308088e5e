"""Note words that suggest distress or harm, wherever a student typed them."""

from datetime import datetime

from sqlalchemy.ext.asyncio import AsyncSession

from app.db.events import Kind, record_for
from app.db.tables import Concern, Session
from app.study.distress import Distress, distress_in


def raise_concern(
    db: AsyncSession, session: Session, kind: Distress, stored: str, now: datetime
) -> None:
    db.add(Concern(session_id=session.id, kind=kind, text=stored, raised_at=now))
    record_for(db, session, Kind.CONCERN_RAISED, now, kind)


def screen_answer(
    db: AsyncSession, session: Session, typed: str, stored: str, now: datetime
) -> bool:
    """Was a concern raised? It reads what was typed, since masking may take out a telling word."""
    if kind := distress_in(typed):
        raise_concern(db, session, kind, stored, now)
    return kind is not None
