"""What a teacher's pages keep for a class, beyond its sessions."""

from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from app.db.tables.base import Base


class Presence(Base):
    """When a student's page was last heard from. Apart, so that noting it waits for no turn."""

    __tablename__ = "presences"

    session_id: Mapped[str] = mapped_column(ForeignKey("sessions.id"), primary_key=True)
    seen_at: Mapped[datetime]
    typed_at: Mapped[datetime]
    shown: Mapped[int | None]  # The session's latest revision that is known to have reached it.


class Concern(Base):
    """Words that suggest distress or harm. The board shows it until a teacher clears it."""

    __tablename__ = "concerns"

    id: Mapped[int] = mapped_column(primary_key=True)
    session_id: Mapped[str] = mapped_column(ForeignKey("sessions.id"), index=True)
    kind: Mapped[str]
    text: Mapped[str]  # The whole message or answer, as it was stored.
    raised_at: Mapped[datetime]
    cleared_at: Mapped[datetime | None]


class UnreadWords(Base):
    """What the safety flag's encoder has yet to read. A row is deleted once it has been read."""

    __tablename__ = "unread_words"

    id: Mapped[str] = mapped_column(primary_key=True)
    session_id: Mapped[str] = mapped_column(ForeignKey("sessions.id"), index=True)
    turn: Mapped[int | None]
    text: Mapped[str]  # Masked, as all stored words are.
    earlier: Mapped[str] = mapped_column(default="")  # The message before a turn's.
    due_at: Mapped[datetime]  # A worker that takes it moves this on.


class Receipt(Base):
    """An act that was carried out, so that the same request does nothing if it comes again."""

    __tablename__ = "receipts"

    class_id: Mapped[str] = mapped_column(ForeignKey("classes.id"), primary_key=True)
    key: Mapped[str] = mapped_column(primary_key=True)
    at: Mapped[datetime]
    repeats: Mapped[int]
    outcome: Mapped[dict[str, Any]]  # What a repeat must report. Never a student's words.


class ProjectorLink(Base):
    """Lets the room's computer show a class's two projector pages, with nobody signed in."""

    __tablename__ = "projector_links"

    class_id: Mapped[str] = mapped_column(ForeignKey("classes.id"), primary_key=True)
    code: Mapped[str] = mapped_column(unique=True)
    ends_at: Mapped[datetime]
