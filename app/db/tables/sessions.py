"""A student's session, and all that they wrote in it."""

from datetime import datetime
from enum import StrEnum
from typing import Any, ClassVar

from sqlalchemy import (
    JSON,
    BigInteger,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    UniqueConstraint,
    false,
    true,
)
from sqlalchemy.orm import Mapped, mapped_column

from app.db.tables.base import Base

# A turn's `reply_status` is one of these, or the `Ending` of its model call.
PENDING = "pending"
INTERRUPTED = "interrupted"
OVER_BUDGET = "over_budget"
UNSEEN = "unseen"  # The reply is whole, but the chat closed before the student was shown it so.
UNANSWERED = "unanswered"  # Sent in time, but it came as the chat closed, so no reply was begun.
# The chat's end came first. That is no failure of the tutor's.
OVERTAKEN = (UNSEEN, UNANSWERED)

# For a problem that was given in order, or a session with none, as of a student on paper.
NOT_DRAWN = -1

# For `Session.device`, hashes of no token: the seat ran out, they signed out, they have a lesson to
# come, they have done them all. With no device at all, a teacher has moved them.
ENDED, LEFT, LATER, DONE = "ended", "left", "later", "done"


class Run(StrEnum):
    """What a session is part of. Each has its own draws."""

    MAIN = "main"
    PILOT = "pilot"
    PREVIEW = "preview"  # A researcher's own walk through the pages, which no export holds.


class SessionStatus(StrEnum):
    ACTIVE = "active"
    FINISHED = "finished"
    TIMED_OUT = "timed_out"
    ABANDONED = "abandoned"  # Never stored, since the student may yet return: see `abandon_at`.
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"


class Clocked:
    """The clock of a problem or of a test, and what was done to it."""

    status: Mapped[str] = mapped_column(index=True)
    deadline: Mapped[datetime]
    ended_at: Mapped[datetime | None]
    # A teacher's acts are copied to each clock, so that a turn need not read the class.
    # While it is stopped, the time left is from `stopped_at` to `deadline`.
    stopped_at: Mapped[datetime | None]
    waiting: Mapped[bool] = mapped_column(default=False, server_default=false())  # For the start.
    waited_ms: Mapped[int] = mapped_column(BigInteger, default=0, server_default="0")
    paused_ms: Mapped[int] = mapped_column(BigInteger, default=0, server_default="0")
    added_ms: Mapped[int] = mapped_column(default=0, server_default="0")
    cut_short_ms: Mapped[int] = mapped_column(default=0, server_default="0")
    given_back_ms: Mapped[int] = mapped_column(default=0)
    # The part of `given_back_ms` during which the server was down.
    outage_ms: Mapped[int] = mapped_column(default=0, server_default="0")
    # What the system took and the student never had back, as at an outage, until they return.
    lost_ms: Mapped[int] = mapped_column(default=0, server_default="0")
    # Between its closing and a teacher's opening it again.
    closed_ms: Mapped[int] = mapped_column(default=0, server_default="0")


class Session(Clocked, Base):
    """One student's work on one problem. Their current one also serves the steps around it.

    It is made as they enter its lesson. A student who has met no problem has one with none.
    """

    __tablename__ = "sessions"
    __table_args__ = (UniqueConstraint("participant_id", "number"),)

    id: Mapped[str] = mapped_column(primary_key=True)
    participant_id: Mapped[str] = mapped_column(ForeignKey("participants.id"))
    number: Mapped[int] = mapped_column(default=1, server_default="1")  # Among the student's.
    is_current: Mapped[bool] = mapped_column(default=True, server_default=true())  # Their last.
    design_id: Mapped[int] = mapped_column(ForeignKey("designs.id"))
    run: Mapped[str] = mapped_column(default=Run.MAIN, server_default=Run.MAIN.value)
    lesson: Mapped[str] = mapped_column(default="", server_default="")
    step: Mapped[str] = mapped_column(default="", server_default="")
    problem: Mapped[str]
    condition: Mapped[str]
    tutor: Mapped[str] = mapped_column(default="chat", server_default="chat")  # Its `TutorKind`.
    # With the study's seed, these give the draw of its problem, if there was one.
    problem_stratum: Mapped[str] = mapped_column(default="", server_default="", index=True)
    problem_draw: Mapped[int]

    started_at: Mapped[datetime]
    # When the student came to its step. Until then, `deadline` means nothing.
    begun_at: Mapped[datetime | None]
    visit_number: Mapped[int | None]
    # Its step's minutes, or what an earlier problem left of them.
    allowed_ms: Mapped[int] = mapped_column(default=0, server_default="0")
    # When a later step was handed in. It then takes no late words, and cannot open again.
    left_at: Mapped[datetime | None]
    # From then on it counts as abandoned. Pressing Finish, or handing in a later step, clears it.
    abandon_at: Mapped[datetime | None]

    # The hash of the one device's token that may act. All of a student's sessions have the same.
    device: Mapped[str | None]
    seat_until: Mapped[datetime | None] = mapped_column(index=True)  # When that token ends.
    # Rises with each change that the student's page must show, equally in every condition.
    revision: Mapped[int] = mapped_column(default=0)
    notice: Mapped[str] = mapped_column(default="", server_default="")
    # Rises with each notice, so that the same words can be sent again.
    notice_number: Mapped[int] = mapped_column(default=0, server_default="0")
    hand_up_at: Mapped[datetime | None]
    # A reply is pending. That keeps the chat open, since the wait may yet be given back.
    replying: Mapped[bool] = mapped_column(default=False, server_default=false())

    # Totals that outlast a withdrawal, since the tokens were paid for.
    prompt_tokens: Mapped[int] = mapped_column(default=0, server_default="0")
    completion_tokens: Mapped[int] = mapped_column(default=0, server_default="0")
    # Copied from its class, since the budget is added up at each message.
    simulated: Mapped[bool] = mapped_column(default=False, server_default=false())
    # Their digests, for `records.py`.
    last_prompts: Mapped[dict[str, Any] | None] = mapped_column(
        JSON(none_as_null=True), deferred=True, deferred_raiseload=True
    )

    timed: ClassVar[bool] = True

    @property
    def upcoming(self) -> bool:
        return self.begun_at is None


class Turn(Base):
    """A student's message, and a summary of the latest attempt to answer it."""

    __tablename__ = "turns"
    __table_args__ = (UniqueConstraint("session_id", "send_id"),)

    session_id: Mapped[str] = mapped_column(ForeignKey("sessions.id"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    send_id: Mapped[str]
    student_text: Mapped[str]  # Empty only beside a sketch.
    sketch: Mapped[str] = mapped_column(default="", server_default="")
    sent_at: Mapped[datetime]
    revision: Mapped[int]
    # From the student's words alone, when they are sent.
    worrying: Mapped[bool] = mapped_column(default=False, server_default=false())
    circling: Mapped[str | None]

    attempt: Mapped[int] = mapped_column(default=0)
    asked_at: Mapped[datetime]  # When the student pressed Send, or Try again.
    # How long the session had been paused, closed or given back by then. No time is given twice.
    paused_before_ms: Mapped[int] = mapped_column(BigInteger, default=0, server_default="0")
    # While a reply is pending, its worker keeps this in the future. If not, another takes over.
    lease_until: Mapped[datetime | None] = mapped_column(index=True)

    reply_status: Mapped[str]
    tutor_text: Mapped[str] = mapped_column(default="")
    features: Mapped[str | None]
    justification: Mapped[str | None]
    tracer: Mapped[str | None]
    tracer_fallback: Mapped[bool] = mapped_column(default=False)
    selector_fallback: Mapped[bool] = mapped_column(default=False, server_default=false())
    intents: Mapped[str | None]
    wait_ms: Mapped[int | None]
    model: Mapped[str | None]
    replied_at: Mapped[datetime | None]
    ready_ms: Mapped[int | None]  # The wait before any holding back.
    tracer_unsure: Mapped[bool | None]  # None unless the tracer is the fast one.
    early_hit: Mapped[bool | None]  # None unless the reply was started early.
    wasted_tokens: Mapped[int | None]
    # Kept with the turn, since to detect at export would take minutes for a large study.
    giveaway: Mapped[str | None]
    held_back: Mapped[int | None]
    stood_in: Mapped[bool | None]
    # By trial, from every attempt in which its arrow held: a draw may be why an attempt failed.
    draws: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    # Over all its attempts. None if the turn is older than this column.
    given_back_ms: Mapped[int | None]
    # A provider's filter blocked an attempt, whatever became of later ones.
    filtered: Mapped[bool] = mapped_column(default=False, server_default=false())


class Attempt(Base):
    """The whole record of one attempt at a reply. A retry adds a row, and erases none."""

    __tablename__ = "attempts"
    __table_args__ = (
        ForeignKeyConstraint(["session_id", "turn"], ["turns.session_id", "turns.number"]),
        Index(None, "design_id", "ended_at"),  # Equal waits reads the latest.
    )

    session_id: Mapped[str] = mapped_column(primary_key=True)
    turn: Mapped[int] = mapped_column(primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    design_id: Mapped[int] = mapped_column(ForeignKey("designs.id"))
    asked_at: Mapped[datetime]
    ended_at: Mapped[datetime]
    wait_ms: Mapped[int | None]
    ready_ms: Mapped[int | None]
    # The part of `ready_ms` that went on queues, rate limits and requests that failed.
    delayed_ms: Mapped[int] = mapped_column(default=0, server_default="0")
    record: Mapped[dict[str, Any]]  # Write and read it through `records.py`.


class Response(Base):
    __tablename__ = "responses"

    session_id: Mapped[str] = mapped_column(ForeignKey("sessions.id"), primary_key=True)
    lesson: Mapped[str] = mapped_column(primary_key=True)
    step: Mapped[str] = mapped_column(primary_key=True)
    item: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]


class Answer(Base):
    """To a test's question. It is marked when it is exported."""

    __tablename__ = "answers"

    session_id: Mapped[str] = mapped_column(ForeignKey("sessions.id"), primary_key=True)
    lesson: Mapped[str] = mapped_column(primary_key=True)
    step: Mapped[str] = mapped_column(primary_key=True)
    item: Mapped[str] = mapped_column(primary_key=True)
    text: Mapped[str]  # Empty if it was left blank.
    sketch: Mapped[str] = mapped_column(default="", server_default="")
