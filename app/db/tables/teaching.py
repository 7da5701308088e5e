"""What a teacher's pages keep for a class: receipts for their acts, and the projector's link."""

from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from app.db.tables.base import Table


class Receipt(Table):
    """An act that was carried out, so that the same request does nothing if it comes again."""

    __tablename__ = "receipts"

    class_id: Mapped[str] = mapped_column(ForeignKey("classes.id"), primary_key=True)
    key: Mapped[str] = mapped_column(primary_key=True)
    at: Mapped[datetime]
    repeats: Mapped[int]
    outcome: Mapped[dict[str, Any]]  # What a repeat must report. Numbers only.


class ProjectorLink(Table):
    """Lets the room's computer show a class's two projector pages, with nobody signed in."""

    __tablename__ = "projector_links"

    class_id: Mapped[str] = mapped_column(ForeignKey("classes.id"), primary_key=True)
    code: Mapped[str] = mapped_column(unique=True)
    ends_at: Mapped[datetime]
