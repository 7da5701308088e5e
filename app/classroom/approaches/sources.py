"""Whose words may be gathered. Nothing that is read here depends on a student's condition."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Select, exists, literal, select
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import InstrumentedAttribute, aliased

from app.db.tables import Concern, Participant, Run, Session, SessionStatus, Turn, WrittenWorking
from app.llm.chat import Ending
from app.sketch.strokes import with_labels

WORKING = 0  # In place of a turn's number.


@dataclass(frozen=True)
class StudentWords:
    session_id: str
    turn: int
    text: str
    problem: str
    design_id: int
    participant_id: str
    participant_number: int
    lesson: str = ""
    sketch: str = ""

    @property
    def words(self) -> str:
        """What it is grouped by. Working has none, since it may never go to a provider."""
        return with_labels(self.text, self.sketch) if self.turn != WORKING else ""

    @property
    def key(self) -> tuple[str, int]:
        return self.session_id, self.turn


async def current_run(db: AsyncSession, class_id: str) -> Run:
    """A pilot counts only until the class begins the study itself."""
    begun = await db.scalar(select(exists(_sessions(class_id, Run.MAIN))))
    return Run.MAIN if begun else Run.PILOT


def tutored(class_id: str, run: Run) -> Select[str]:
    """The ids of the sessions that count."""
    left_out = (SessionStatus.WITHDRAWN, SessionStatus.DECLINED)
    return _sessions(class_id, run).where(Session.status.not_in(left_out))


def is_flagged(session_id: InstrumentedAttribute[str]) -> ColumnElement[bool]:
    """Its student was, in any session, cleared or not. What they write next may pass every rule."""
    this, theirs, any_turn = aliased(Session), aliased(Session), aliased(Turn)
    worrying = exists().where(any_turn.session_id == theirs.id, any_turn.worrying).correlate(theirs)
    concern = exists().where(Concern.session_id == theirs.id).correlate(theirs)
    same_student = (this.id == session_id) & (theirs.participant_id == this.participant_id)
    return exists().where(same_student, worrying | concern).correlate_except(this, theirs)


async def latest_lesson(db: AsyncSession, class_id: str, run: Run) -> str:
    """That of the class's last message or sketch."""
    own = tutored(class_id, run)
    sent = own.join(Turn, Turn.session_id == Session.id)
    found: list[Any] = []
    for query, at in ((sent, Turn.sent_at), (_with_sketches(own), WrittenWorking.typed_at)):
        found += await db.execute(
            query.with_only_columns(at, Session.lesson).order_by(at.desc()).limit(1)
        )
    return max(found)[1] if found else ""


async def said_in(db: AsyncSession, class_id: str, run: Run) -> list[StudentWords]:
    """Never a word of a student who has had a safety flag, nor one that a provider filtered."""
    own = tutored(class_id, run).where(~is_flagged(Session.id))
    own = own.order_by(Participant.number, Session.number)
    whose = Session.problem, Session.design_id, Participant.id, Participant.number, Session.lesson
    sent = own.join(Turn, Turn.session_id == Session.id).order_by(Turn.number)
    sent = sent.where(~Turn.filtered, Turn.reply_status != Ending.CONTENT_FILTER)
    sent = sent.add_columns(Turn.number, Turn.student_text, *whose, Turn.sketch)
    drawn = _with_sketches(own).add_columns(
        literal(WORKING), literal(""), *whose, WrittenWorking.sketch
    )
    return [StudentWords(*row) for query in (sent, drawn) for row in await db.execute(query)]


def _with_sketches(sessions: Select[str]) -> Select[str]:
    """In their working. Only once it is closed, since each change takes it off the projector."""
    drew = (WrittenWorking.session_id == Session.id) & (WrittenWorking.sketch != "")
    return sessions.join(WrittenWorking, drew).where(Session.status != SessionStatus.ACTIVE)


def _sessions(class_id: str, run: Run) -> Select[str]:
    own = select(Session.id).join(Participant).where(Participant.class_id == class_id)
    return own.where(Session.run == run)
