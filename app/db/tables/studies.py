"""Studies, their designs, classes and login codes, and what happened in them."""

import hashlib
from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, ForeignKey, UniqueConstraint, false
from sqlalchemy.orm import Mapped, mapped_column

from app.db.tables.base import Base


class StudyState(StrEnum):
    DRAFT = "draft"
    PILOT = "pilot"
    OPEN = "open"
    CLOSED = "closed"


class Lesson(StrEnum):
    """Where a class's teacher has put it."""

    WAITING = "waiting"
    RUNNING = "running"
    PAUSED = "paused"
    ENDED = "ended"


class Study(Base):
    __tablename__ = "studies"

    id: Mapped[int] = mapped_column(primary_key=True)
    slug: Mapped[str] = mapped_column(unique=True)
    state: Mapped[str]
    seed: Mapped[str]
    created_at: Mapped[datetime]
    protocol: Mapped[dict[str, Any] | None]  # None if it was made with no file, as the demo is.
    revision: Mapped[int] = mapped_column(default=0, server_default="0")
    # From the protocol, because each message is checked against them.
    token_budget: Mapped[int | None]
    messages_a_minute: Mapped[int | None]
    erased_at: Mapped[datetime | None]

    @property
    def key(self) -> str:
        """Names it for good, as a slug or a row's id does not. The seed cannot be found from it."""
        return hashlib.sha256(f"key of the study {self.seed}".encode()).hexdigest()[:16]


class Member(Base):
    """A researcher on a study. A study that has none is every researcher's."""

    __tablename__ = "members"

    study_id: Mapped[int] = mapped_column(ForeignKey("studies.id"), primary_key=True)
    account_id: Mapped[str] = mapped_column(ForeignKey("accounts.id"), primary_key=True)


class DesignVersion(Base):
    """Its body never changes. A study runs under its highest version.

    At the freeze, versions that only previews met are numbered below 1.
    """

    __tablename__ = "designs"
    # A server remembers designs by id, so a deleted draft's must never be handed out again.
    __table_args__ = (UniqueConstraint("study_id", "version"), {"sqlite_autoincrement": True})

    id: Mapped[int] = mapped_column(primary_key=True)
    study_id: Mapped[int] = mapped_column(ForeignKey("studies.id"))
    version: Mapped[int]
    hash: Mapped[str]
    body: Mapped[dict[str, Any]]
    created_at: Mapped[datetime]
    # For a pilot or a preview, before the study opened. The first that is not is the frozen one.
    draft: Mapped[bool] = mapped_column(default=False, server_default=false())
    author: Mapped[str | None]
    reason: Mapped[str | None]  # Of an amendment.


class SchoolClass(Base):
    __tablename__ = "classes"

    id: Mapped[str] = mapped_column(primary_key=True)
    study_id: Mapped[int] = mapped_column(ForeignKey("studies.id"), index=True)
    created_at: Mapped[datetime]
    name: Mapped[str] = mapped_column(default="Class 1", server_default="Class 1")
    # Holds the codes of researchers' previews, and is listed nowhere.
    preview: Mapped[bool] = mapped_column(default=False, server_default=false())
    open_lesson: Mapped[int] = mapped_column(default=0, server_default="0")  # From 0.
    lesson_opened_at: Mapped[datetime | None]  # None for the first.
    # The keys of the steps that latecomers go past: its teacher's, and problems that were ended.
    passed: Mapped[list[str]] = mapped_column(JSON, default=list, server_default="[]")
    # Where whole classes are assigned: its arm, and what an audit of that draw needs.
    arm: Mapped[str | None]
    arm_position: Mapped[int | None]
    arm_design_id: Mapped[int | None] = mapped_column(ForeignKey("designs.id"))
    # None until a teacher acts: the study's design then says whether students wait.
    lesson: Mapped[str | None]
    lesson_at: Mapped[datetime | None]
    # A pause that leaves `lesson` waiting or ended, since that still holds for newcomers.
    chats_paused: Mapped[bool] = mapped_column(default=False, server_default=false())
    notice: Mapped[str] = mapped_column(default="", server_default="")
    # Rises with each of a teacher's acts, so that every board of the class notices it.
    revision: Mapped[int] = mapped_column(default=0, server_default="0")
    # A rehearsal's. Its sessions are a pilot's, whatever the study's state.
    simulated: Mapped[bool] = mapped_column(default=False, server_default=false())
    # Takes all who come by the study's open link.
    by_link: Mapped[bool] = mapped_column(default=False, server_default=false())


class ClassTeacher(Base):
    __tablename__ = "class_teachers"

    class_id: Mapped[str] = mapped_column(ForeignKey("classes.id"), primary_key=True)
    account_id: Mapped[str] = mapped_column(ForeignKey("accounts.id"), primary_key=True)


class Participant(Base):
    __tablename__ = "participants"

    id: Mapped[str] = mapped_column(primary_key=True)
    class_id: Mapped[str] = mapped_column(ForeignKey("classes.id"), index=True)
    code: Mapped[str] = mapped_column(unique=True)
    created_at: Mapped[datetime]
    guardian_consent: Mapped[bool | None]
    assent: Mapped[bool | None]  # None until the student is asked.
    withdrawn_at: Mapped[datetime | None]
    # From 0 in each class, and in no order of names or logins. It gives the pseudonym.
    number: Mapped[int] = mapped_column(default=0, server_default="0")
    # The one in the teacher's key, once the slip has been replaced. It logs nobody in.
    first_code: Mapped[str | None]
    # Withdrawn before they came, so they have no session. The board must not tell them apart.
    came_withdrawn: Mapped[bool] = mapped_column(default=False, server_default=false())
    # Only those that the design names, each as text. A number is written with a decimal point.
    covariates: Mapped[dict[str, Any] | None]
    allocation: Mapped[str | None]  # The arm that a researcher's list, or a preview, chose.


class Joiner(Base):
    """A participant who came by a study's open link. No export reads this table."""

    __tablename__ = "joiners"
    __table_args__ = (UniqueConstraint("class_id", "outside_id"),)

    participant_id: Mapped[str] = mapped_column(ForeignKey("participants.id"), primary_key=True)
    class_id: Mapped[str] = mapped_column(ForeignKey("classes.id"))
    # None if the study asks for none, if they said no, or once they are withdrawn.
    outside_id: Mapped[str | None]
    # A hash of that id with a token that only their browser has. So it tells nobody the id.
    claim: Mapped[str] = mapped_column(index=True)


class Event(Base):
    """Something that happened in a study. Those with an actor are its audit log."""

    __tablename__ = "events"

    id: Mapped[int] = mapped_column(primary_key=True)
    study_id: Mapped[int] = mapped_column(ForeignKey("studies.id"), index=True)
    at: Mapped[datetime]
    kind: Mapped[str]
    actor: Mapped[str | None]  # A username, or the command line. None if a student did it.
    class_id: Mapped[str | None] = mapped_column(ForeignKey("classes.id"))
    session_id: Mapped[str | None] = mapped_column(ForeignKey("sessions.id"), index=True)
    detail: Mapped[str]  # Never a student's words, name or code.
