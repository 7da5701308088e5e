"""Whose words may be gathered. Nothing that is read here depends on a student's condition."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, Select, exists, select
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import InstrumentedAttribute, aliased

from app.db.tables import Concern, Participant, Run, Session, SessionStatus, Turn
from app.llm.chat import Ending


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
    """That of the class's last message."""
    lessons = tutored(class_id, run).with_only_columns(Session.lesson)
    lessons = lessons.join(Turn, Turn.session_id == Session.id).order_by(Turn.sent_at.desc())
    return await db.scalar(lessons.limit(1)) or ""


async def said_in(db: AsyncSession, class_id: str, run: Run) -> list[StudentWords]:
    """Never a word of a student who has had a safety flag, nor one that a provider filtered."""
    query = tutored(class_id, run).where(~is_flagged(Session.id))
    query = query.join(Turn, Turn.session_id == Session.id)
    query = query.where(~Turn.filtered, Turn.reply_status != Ending.CONTENT_FILTER)
    query = query.order_by(Participant.number, Session.number, Turn.number)
    rows = await db.execute(
        query.add_columns(
            *(Turn.number, Turn.student_text, Session.problem, Session.design_id),
            *(Participant.id, Participant.number, Session.lesson),
        )
    )
    return [StudentWords(*row) for row in rows]


def _sessions(class_id: str, run: Run) -> Select[str]:
    own = select(Session.id).join(Participant).where(Participant.class_id == class_id)
    return own.where(Session.run == run)
