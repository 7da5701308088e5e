"""The turns that staff marked as moments."""

from datetime import datetime

from sqlalchemy import ForeignKey, ForeignKeyConstraint, false
from sqlalchemy.orm import Mapped, mapped_column

from app.db.tables.base import Base


class MomentMark(Base):
    """What one person says that the student needed at a turn. It outlasts that person's access."""

    __tablename__ = "moment_marks"
    __table_args__ = (
        ForeignKeyConstraint(["session_id", "turn"], ["turns.session_id", "turns.number"]),
    )

    session_id: Mapped[str] = mapped_column(primary_key=True)
    turn: Mapped[int] = mapped_column(primary_key=True)
    account_id: Mapped[str] = mapped_column(ForeignKey("accounts.id"), primary_key=True)
    need: Mapped[str]
    # As it stood before another's mark of the turn could be seen. Agreement is measured on this.
    first_need: Mapped[str]
    why: Mapped[str]  # Masked.
    marked_at: Mapped[datetime]  # When it was first given.
    # Taken back after another's could be seen. Only `first_need` still counts, and `why` is empty.
    removed: Mapped[bool] = mapped_column(default=False, server_default=false())
