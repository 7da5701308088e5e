"""The tables. They declare no relationships, so every query is in plain sight."""

import secrets
from datetime import UTC, datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import (
    JSON,
    DateTime,
    Dialect,
    Double,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    MetaData,
    Text,
    TypeDecorator,
    UniqueConstraint,
    false,
)
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

# A turn's `reply_status` is one of these, or the `Ending` of its model call.
PENDING = "pending"
INTERRUPTED = "interrupted"
OVER_BUDGET = "over_budget"

# A student who works on paper has a session with this for its draws, and no condition or problem.
NOT_DRAWN = -1


class StudyState(StrEnum):
    DRAFT = "draft"
    PILOT = "pilot"
    OPEN = "open"
    CLOSED = "closed"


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


def new_id(prefix: str) -> str:
    """Random, so that it tells no order; and with a letter first, so that it stays text."""
    return f"{prefix}_{secrets.token_hex(6)}"


class UtcTime(TypeDecorator[datetime]):
    """SQLite forgets time zones, and Postgres answers in its own."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and (value.astimezone(UTC) if value.tzinfo else value.replace(tzinfo=UTC))


class Table(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        }
    )
    type_annotation_map = {str: Text, datetime: UtcTime, dict[str, Any]: JSON}  # noqa: RUF012


class Study(Table):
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


class Member(Table):
    """A researcher on a study. A study that has none is every researcher's."""

    __tablename__ = "members"

    study_id: Mapped[int] = mapped_column(ForeignKey("studies.id"), primary_key=True)
    account_id: Mapped[str] = mapped_column(ForeignKey("accounts.id"), primary_key=True)


class DesignVersion(Table):
    """Never changed once written. A study runs under its highest version."""

    __tablename__ = "designs"
    __table_args__ = (UniqueConstraint("study_id", "version"),)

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


class SchoolClass(Table):
    __tablename__ = "classes"

    id: Mapped[str] = mapped_column(primary_key=True)
    study_id: Mapped[int] = mapped_column(ForeignKey("studies.id"), index=True)
    created_at: Mapped[datetime]
    name: Mapped[str] = mapped_column(default="Class 1", server_default="Class 1")
    # Holds the codes of researchers' previews, and is listed nowhere.
    preview: Mapped[bool] = mapped_column(default=False, server_default=false())
    posttest_released_at: Mapped[datetime | None]


class ClassTeacher(Table):
    __tablename__ = "class_teachers"

    class_id: Mapped[str] = mapped_column(ForeignKey("classes.id"), primary_key=True)
    account_id: Mapped[str] = mapped_column(ForeignKey("accounts.id"), primary_key=True)


class Participant(Table):
    __tablename__ = "participants"

    id: Mapped[str] = mapped_column(primary_key=True)
    class_id: Mapped[str] = mapped_column(ForeignKey("classes.id"), index=True)
    code: Mapped[str] = mapped_column(unique=True)
    created_at: Mapped[datetime]
    guardian_consent: Mapped[bool | None]
    assent: Mapped[bool | None]  # None until the student is asked.
    withdrawn_at: Mapped[datetime | None]


class Session(Table):
    __tablename__ = "sessions"

    id: Mapped[str] = mapped_column(primary_key=True)
    participant_id: Mapped[str] = mapped_column(ForeignKey("participants.id"), unique=True)
    design_id: Mapped[int] = mapped_column(ForeignKey("designs.id"))
    problem: Mapped[str]
    condition: Mapped[str]
    # Places in the order of arrival, which with the study's seed give the two draws.
    problem_draw: Mapped[int]
    condition_draw: Mapped[int]
    status: Mapped[str] = mapped_column(index=True)
    started_at: Mapped[datetime]
    deadline: Mapped[datetime]
    given_back_ms: Mapped[int] = mapped_column(default=0)
    ended_at: Mapped[datetime | None]
    answered_at: Mapped[datetime | None]
    # The hash of the one device's token that may act for this session.
    device: Mapped[str | None]
    # Rises with each change that the student's page must show, equally in every condition.
    revision: Mapped[int] = mapped_column(default=0)

    run: Mapped[str] = mapped_column(default=Run.MAIN, server_default=Run.MAIN.value)
    # The clock starts only when the pre-test is in. Until then, `deadline` means nothing.
    pretest_due: Mapped[bool] = mapped_column(default=False, server_default=false())
    pretest_at: Mapped[datetime | None]
    # None with no post-test. One on a later day may be of a later version than the lesson.
    posttest_design_id: Mapped[int | None] = mapped_column(ForeignKey("designs.id"))
    posttest_at: Mapped[datetime | None]
    # From then on it counts as abandoned. Pressing Finish, or answering the questions, clears it.
    abandon_at: Mapped[datetime | None]
    # Totals that outlast a withdrawal, since the tokens were paid for.
    prompt_tokens: Mapped[int] = mapped_column(default=0, server_default="0")
    completion_tokens: Mapped[int] = mapped_column(default=0, server_default="0")


class Turn(Table):
    """A student's message, and a summary of the latest attempt to answer it."""

    __tablename__ = "turns"
    __table_args__ = (UniqueConstraint("session_id", "send_id"),)

    session_id: Mapped[str] = mapped_column(ForeignKey("sessions.id"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    send_id: Mapped[str]
    student_text: Mapped[str]
    sent_at: Mapped[datetime]
    revision: Mapped[int]

    attempt: Mapped[int] = mapped_column(default=0)
    asked_at: Mapped[datetime]  # When the student pressed Send, or Try again.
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


class Attempt(Table):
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
    record: Mapped[dict[str, Any]]


class Response(Table):
    __tablename__ = "responses"

    session_id: Mapped[str] = mapped_column(ForeignKey("sessions.id"), primary_key=True)
    item: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]


class Answer(Table):
    """To a pre-test or post-test question. It is marked when it is exported."""

    __tablename__ = "answers"

    session_id: Mapped[str] = mapped_column(ForeignKey("sessions.id"), primary_key=True)
    sitting: Mapped[str] = mapped_column(primary_key=True)
    item: Mapped[str] = mapped_column(primary_key=True)
    text: Mapped[str]  # Empty if it was left blank.


class Event(Table):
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


class Scoring(Table):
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


class Rater(Table):
    __tablename__ = "raters"

    study_id: Mapped[int] = mapped_column(ForeignKey("studies.id"), primary_key=True)
    account_id: Mapped[str] = mapped_column(ForeignKey("accounts.id"), primary_key=True)


class Rating(Table):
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


class Mark(Table):
    __tablename__ = "marks"

    rating_id: Mapped[str] = mapped_column(ForeignKey("ratings.id"), primary_key=True)
    kind: Mapped[str] = mapped_column(primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)  # Of the step, the RSM or the turn.
    session_id: Mapped[str] = mapped_column(ForeignKey("sessions.id"), index=True)
    value: Mapped[str]
    turn: Mapped[int | None]
    quote: Mapped[str | None]
    void: Mapped[bool] = mapped_column(default=False)


class FinalScore(Table):
    """Worked out again whenever a person's finished rating of the session changes."""

    __tablename__ = "final_scores"

    session_id: Mapped[str] = mapped_column(ForeignKey("sessions.id"), primary_key=True)
    standing: Mapped[str]
    rating_id: Mapped[str | None] = mapped_column(ForeignKey("ratings.id"), index=True)


class WrongCode(Table):
    """Kept for a minute, to limit guessing. Both the address and the guess are hashed."""

    __tablename__ = "wrong_codes"

    address: Mapped[str] = mapped_column(primary_key=True)
    guess: Mapped[str] = mapped_column(primary_key=True)
    tried_at: Mapped[datetime]


class Role(StrEnum):
    RESEARCHER = "researcher"
    TEACHER = "teacher"
    RATER = "rater"


class Account(Table):
    """A member of staff."""

    __tablename__ = "accounts"

    id: Mapped[str] = mapped_column(primary_key=True)
    username: Mapped[str] = mapped_column(unique=True)
    role: Mapped[str]
    password_hash: Mapped[str | None]  # None while the account's access is removed.
    # Goes with each form. It outlasts a sign-in, so that a page left open can still be saved.
    form_token: Mapped[str]
    invited_by: Mapped[str | None] = mapped_column(ForeignKey("accounts.id"))  # None if first.
    created_at: Mapped[datetime]


class SignIn(Table):
    __tablename__ = "sign_ins"

    token_hash: Mapped[str] = mapped_column(primary_key=True)
    account_id: Mapped[str] = mapped_column(ForeignKey("accounts.id"))
    expires_at: Mapped[datetime]


class SignInTry(Table):
    """Kept for a minute, to limit guessing. Both the username and the address are hashed."""

    __tablename__ = "sign_in_tries"

    id: Mapped[int] = mapped_column(primary_key=True)
    username: Mapped[str]
    address: Mapped[str]
    tried_at: Mapped[datetime]


class Link(Table):
    """Works once: it makes an account with `role`, or sets the password of `account_id`."""

    __tablename__ = "links"

    token_hash: Mapped[str] = mapped_column(primary_key=True)
    role: Mapped[str]
    account_id: Mapped[str | None] = mapped_column(ForeignKey("accounts.id"))
    made_by: Mapped[str | None] = mapped_column(ForeignKey("accounts.id"))  # None if by a command.
    expires_at: Mapped[datetime]


class Material(Table):
    """A strategy, condition or problem that a member of staff made."""

    __tablename__ = "materials"

    kind: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str] = mapped_column(primary_key=True)  # In lower case.
    body: Mapped[dict[str, Any]]
    author_id: Mapped[str] = mapped_column(ForeignKey("accounts.id"))
    revision: Mapped[int]
    saved_at: Mapped[datetime]


class TrialTurn(Table):
    """A turn that a member of staff tried in the workbench. No study holds it."""

    __tablename__ = "trial_turns"

    account_id: Mapped[str] = mapped_column(ForeignKey("accounts.id"), primary_key=True)
    trial: Mapped[str] = mapped_column(primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    side: Mapped[int] = mapped_column(primary_key=True)  # A comparison has two.
    tutor: Mapped[dict[str, Any]]
    record: Mapped[dict[str, Any]]
    tried_at: Mapped[datetime]
