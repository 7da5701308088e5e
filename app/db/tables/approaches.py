"""A class's approaches to its problems, as they were gathered after the chat."""

from datetime import datetime
from enum import StrEnum

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from app.db.tables.base import Base


class Method(StrEnum):
    """How messages were grouped."""

    MODEL = "model"
    WORDS = "words"
    WORDS_AFTER_FAILURE = "words_after_failure"
    MODEL_THEN_WORDS = "model_then_words"


class Gathering(Base):
    """A class's work on one problem. A pilot's is apart from the study's own."""

    __tablename__ = "gatherings"
    __table_args__ = (UniqueConstraint("class_id", "run", "problem"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    class_id: Mapped[str] = mapped_column(ForeignKey("classes.id"))
    run: Mapped[str]
    problem: Mapped[str]
    problem_title: Mapped[str]
    method: Mapped[str]


class Approach(Base):
    """A group of messages."""

    __tablename__ = "approaches"

    id: Mapped[str] = mapped_column(primary_key=True)
    gathering_id: Mapped[int] = mapped_column(ForeignKey("gatherings.id"), index=True)
    listed: Mapped[str] = mapped_column(default="")  # The problem's own words, if it lists this.
    # A model's or a teacher's. Either may quote a student, so a withdrawal empties it.
    title: Mapped[str] = mapped_column(default="")
    renamed: Mapped[bool] = mapped_column(default=False)


class Quote(Base):
    """Where a message was put. Its words stay in its turn, and nowhere else."""

    __tablename__ = "quotes"
    __table_args__ = (UniqueConstraint("session_id", "turn"),)

    id: Mapped[str] = mapped_column(primary_key=True)
    gathering_id: Mapped[int] = mapped_column(ForeignKey("gatherings.id"), index=True)
    session_id: Mapped[str] = mapped_column(ForeignKey("sessions.id"))
    turn: Mapped[int]  # 0 for the sketch in a student's working.
    approach_id: Mapped[str | None] = mapped_column(ForeignKey("approaches.id"), index=True)
    place: Mapped[int] = mapped_column(default=0)  # In its group, where the clearest is first.
    moved: Mapped[bool] = mapped_column(default=False)  # By a teacher.
    picked_at: Mapped[datetime | None]  # For the projector.
