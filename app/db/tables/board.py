"""What a teacher's board needs, beyond the sessions."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from app.db.tables.base import Table


class Presence(Table):
    """When a student's page was last heard from. Apart, so that noting it waits for no turn."""

    __tablename__ = "presences"

    session_id: Mapped[str] = mapped_column(ForeignKey("sessions.id"), primary_key=True)
    seen_at: Mapped[datetime]
    typed_at: Mapped[datetime]
    shown: Mapped[int | None]  # The session's latest revision that is known to have reached it.


class Concern(Table):
    """Words that suggest distress or harm. The board shows it until a teacher clears it."""

    __tablename__ = "concerns"

    id: Mapped[int] = mapped_column(primary_key=True)
    session_id: Mapped[str] = mapped_column(ForeignKey("sessions.id"), index=True)
    kind: Mapped[str]
    text: Mapped[str]  # The whole message or answer, as it was stored.
    raised_at: Mapped[datetime]
    cleared_at: Mapped[datetime | None]
