"""Raters, and their marks."""

from datetime import datetime
from enum import StrEnum

from sqlalchemy import Double, ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from app.db.tables.base import Base


class Purpose(StrEnum):
    """Of a rating."""

    SCORING = "scoring"
    SETTLING = "settling"
    MODEL = "model"


class Standing(StrEnum):
    """How a session came by its final scores, or why it has none yet."""

    SINGLE = "single"
    AGREED = "agreed"
    SETTLED = "settled"
    DISPUTED = "disputed"


class Scoring(Base):
    """How a study is scored. It is no part of the design, so changing it is no amendment."""

    __tablename__ = "scorings"

    study_id: Mapped[int] = mapped_column(ForeignKey("studies.id"), primary_key=True)
    twice_percent: Mapped[int]
    label_turns: Mapped[bool]
    with_pilot: Mapped[bool]
    model: Mapped[str | None]  # The one whose ratings fill a session's model-labelled scores.
    # While the model scores, whoever holds this token keeps the time in the future.
    model_run: Mapped[str | None]
    model_until: Mapped[datetime | None]
    model_fault: Mapped[str | None]  # Why the last run gave up.
    # If its transcripts are a simulation's: which run, so that it is given to raters only once.
    from_run: Mapped[str | None] = mapped_column(index=True, unique=True)


class Rater(Base):
    __tablename__ = "raters"

    study_id: Mapped[int] = mapped_column(ForeignKey("studies.id"), primary_key=True)
    account_id: Mapped[str] = mapped_column(ForeignKey("accounts.id"), primary_key=True)


class Rating(Base):
    """One person's or one model's reading of a transcript. Its id is all that a rater sees."""

    __tablename__ = "ratings"
    __table_args__ = (
        UniqueConstraint("session_id", "account_id"),
        UniqueConstraint("session_id", "model"),
    )

    id: Mapped[str] = mapped_column(primary_key=True)
    session_id: Mapped[str] = mapped_column(ForeignKey("sessions.id"))
    purpose: Mapped[str]
    account_id: Mapped[str | None] = mapped_column(ForeignKey("accounts.id"), index=True)
    model: Mapped[str | None]
    could_see_conditions: Mapped[bool] = mapped_column(default=False)
    started_at: Mapped[datetime]
    finished_at: Mapped[datetime | None]
    changed_at: Mapped[datetime | None]  # After it was finished.
    # Both are None until it is finished.
    pf_score: Mapped[float | None] = mapped_column(Double)
    n_rsms: Mapped[int | None]
    guess: Mapped[str | None]  # Empty if the rater cannot tell.
    failure: Mapped[str | None]
    prompt_tokens: Mapped[int | None]
    completion_tokens: Mapped[int | None]


class Mark(Base):
    __tablename__ = "marks"

    rating_id: Mapped[str] = mapped_column(ForeignKey("ratings.id"), primary_key=True)
    kind: Mapped[str] = mapped_column(primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)  # Of the step, the RSM or the turn.
    session_id: Mapped[str] = mapped_column(ForeignKey("sessions.id"), index=True)
    value: Mapped[str]
    turn: Mapped[int | None]
    quote: Mapped[str | None]
    void: Mapped[bool] = mapped_column(default=False)


class FinalScore(Base):
    """Worked out again whenever a person's finished rating of the session changes."""

    __tablename__ = "final_scores"

    session_id: Mapped[str] = mapped_column(ForeignKey("sessions.id"), primary_key=True)
    standing: Mapped[str]
    rating_id: Mapped[str | None] = mapped_column(ForeignKey("ratings.id"), index=True)


class MarkDecision(Base):
    """A person's mark for all alike answers to a question. The latest stands, and none changes."""

    __tablename__ = "mark_decisions"

    id: Mapped[str] = mapped_column(primary_key=True)
    study_id: Mapped[int] = mapped_column(ForeignKey("studies.id"), index=True)
    number: Mapped[int]  # Its place among the study's, since a server's clock may be set back.
    question: Mapped[str]  # A digest of its wording.
    key: Mapped[str]  # It stands only while this is the question's key.
    answer: Mapped[str]
    typed: Mapped[bool]  # Then `answer` is a student's words. If not, it names options.
    share: Mapped[float | None] = mapped_column(Double)  # Of the points. None undoes a decision.
    account_id: Mapped[str] = mapped_column(ForeignKey("accounts.id"))
    could_see_conditions: Mapped[bool]
    at: Mapped[datetime]


class OpenRating(Base):
    """One person's points for an open answer. Its id is all that a rater sees."""

    __tablename__ = "open_ratings"

    id: Mapped[str] = mapped_column(primary_key=True)
    session_id: Mapped[str] = mapped_column(ForeignKey("sessions.id"), index=True)
    lesson: Mapped[str]
    step: Mapped[str]
    item: Mapped[str]
    # A digest of the answer and the guide that they read. It counts only while both are the same.
    read: Mapped[str]
    purpose: Mapped[str]
    account_id: Mapped[str] = mapped_column(ForeignKey("accounts.id"))
    could_see_conditions: Mapped[bool]
    started_at: Mapped[datetime]
    finished_at: Mapped[datetime | None]
    changed_at: Mapped[datetime | None]  # After it was finished.
    points: Mapped[float | None] = mapped_column(Double)  # None until it is finished.
