"""A student's way through a study: their assignment, each step, and work that is no chat."""

from datetime import datetime
from typing import Any, ClassVar

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.ext.hybrid import hybrid_property
from sqlalchemy.orm import Mapped, mapped_column

from app.db.tables.base import Base
from app.db.tables.sessions import Clocked


class Assignment(Base):
    """Made once. It outlasts a withdrawal, since later draws and the participant flow need it."""

    __tablename__ = "assignments"

    participant_id: Mapped[str] = mapped_column(ForeignKey("participants.id"), primary_key=True)
    design_id: Mapped[int] = mapped_column(ForeignKey("designs.id"))  # Whose weights were used.
    arm: Mapped[str]  # A condition, or a crossover's order of them.
    # With the study's seed, these give the draw. Both are None if the arm was chosen.
    stratum: Mapped[str | None] = mapped_column(index=True)
    position: Mapped[int | None]
    assigned_at: Mapped[datetime]


class StepVisit(Clocked, Base):
    """A student at a step. Their last visit is where they are.

    Only a timed test's deadline means anything: a problem's clock is its session's.
    """

    __tablename__ = "step_visits"
    __table_args__ = (UniqueConstraint("participant_id", "lesson", "step"),)

    participant_id: Mapped[str] = mapped_column(ForeignKey("participants.id"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)  # From 1, over the whole study.
    # Their current session when it began. Its answers are filed under that.
    session_id: Mapped[str] = mapped_column(ForeignKey("sessions.id"), index=True)
    design_id: Mapped[int] = mapped_column(ForeignKey("designs.id"))
    lesson_number: Mapped[int]  # From 0.
    lesson: Mapped[str]
    step: Mapped[str]
    kind: Mapped[str]
    condition: Mapped[str]
    # Among the lesson's steps, from 0, so that a board need not know the condition.
    place: Mapped[int]
    next_place: Mapped[int | None]
    timed: Mapped[bool] = mapped_column(default=False)
    started_at: Mapped[datetime]
    done_at: Mapped[datetime | None]  # When the student went on from it.
    # A test's or a questionnaire's answers as they are being typed, and when that was.
    draft: Mapped[dict[str, Any] | None]
    typed_at: Mapped[datetime | None]

    replying: ClassVar[bool] = False
    upcoming: ClassVar[bool] = False


class WrittenWorking(Base):
    """What a student with no chat wrote in the space for working."""

    __tablename__ = "workings"

    session_id: Mapped[str] = mapped_column(ForeignKey("sessions.id"), primary_key=True)
    text: Mapped[str]
    sketch: Mapped[str] = mapped_column(default="", server_default="")
    typed_at: Mapped[datetime]

    @hybrid_property
    def is_written(self) -> bool:
        return (self.text != "") | (self.sketch != "")


class AnswerAttempt(Base):
    """What was put in a problem's answer box. It is marked again when it is exported."""

    __tablename__ = "answer_attempts"

    session_id: Mapped[str] = mapped_column(ForeignKey("sessions.id"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    text: Mapped[str]
    at: Mapped[datetime]
    checked: Mapped[bool]  # Only the last can be typed and not checked.
    told: Mapped[str | None]  # What the student was shown: right, wrong or unreadable.


class HintTaken(Base):
    __tablename__ = "hints_taken"

    session_id: Mapped[str] = mapped_column(ForeignKey("sessions.id"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    at: Mapped[datetime]
