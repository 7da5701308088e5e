"""All that a rater's page may know. Of the condition, only the help that was given can show."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass

from sqlalchemy import exists, func, select
from sqlalchemy.ext.asyncio import AsyncSession

from app.content.problem import Problem
from app.db.studies import DesignCache
from app.db.tables import (
    UNANSWERED,
    UNSEEN,
    AnswerAttempt,
    HintTaken,
    Mark,
    Purpose,
    Rating,
    Session,
    Turn,
    WrittenWorking,
)
from app.llm.chat import Ending
from app.scoring.rubric import BlindTurn, Marked
from app.study.design import Design
from app.tutor.vocabulary import Feature


@dataclass(frozen=True)
class BlindTranscript:
    problem: Problem
    greeting: str  # Empty with no chat.
    turns: Sequence[BlindTurn]
    features: dict[str, Feature]
    hints: Sequence[str]  # Those that were taken. A step that one of them told earns nothing.


async def blind_transcript(
    db: AsyncSession, designs: DesignCache, session_id: str
) -> BlindTranscript:
    session = await db.get_one(Session, session_id)
    design = await designs.get(db, session.design_id)
    said = select(
        Turn.number,
        Turn.student_text,
        Turn.sketch,
        Turn.tutor_text,
        Turn.reply_status,
        Turn.filtered,
    )
    # A transcript must not grow under its rater, though a message may reach the record late.
    begun = exists().where(Rating.session_id == session_id, Rating.started_at < Turn.sent_at)
    said = said.where(~((Turn.reply_status == UNANSWERED) & begun))
    said = said.where(Turn.session_id == session_id).order_by(Turn.number)
    turns, has_chat = [_spoken(*turn) for turn in await db.execute(said)], session.tutor == "chat"
    problem = design.problem(session.problem)
    taken = await db.scalar(select(func.count()).where(HintTaken.session_id == session_id))
    return BlindTranscript(
        problem=problem,
        hints=problem.hints[:taken],
        greeting=design.greeting if has_chat else "",
        turns=[*turns, *await _written(db, design, session, turns[-1].number if turns else 0)],
        features=design.features if has_chat else {},
    )


async def _written(
    db: AsyncSession, design: Design, session: Session, last: int
) -> list[BlindTurn]:
    """As further turns, so that a mark can point at them."""
    working = await db.get(WrittenWorking, session.id)
    tried = select(AnswerAttempt.text).filter_by(session_id=session.id)
    answers = await db.scalars(tried.order_by(AnswerAttempt.number))
    # Answers are stored unmasked, to be marked.
    masked = "\n".join(design.as_stored(answer, session.problem) for answer in answers)
    parts = [("working", working.text, working.sketch)] if working else []
    parts.append(("answers", masked, ""))
    written = ((kind, text, sketch) for kind, text, sketch in parts if text.strip() or sketch)
    return [
        BlindTurn(number, text, "", complete=True, written_as=kind, sketch=sketch)
        for number, (kind, text, sketch) in enumerate(written, start=last + 1)
    ]


def _spoken(
    number: int, message: str, sketch: str, reply: str, status: str, filtered: bool
) -> BlindTurn:
    return BlindTurn(
        number,
        message,
        "" if status == UNSEEN else reply,
        complete=status == Ending.COMPLETE,
        # As in the tutor's own history: words that a retry answered have passed the filter.
        filtered=filtered and status not in (Ending.COMPLETE, UNSEEN),
        sketch=sketch,
    )


async def marks_of(db: AsyncSession, rating: Rating) -> list[Marked]:
    columns = select(Mark.kind, Mark.number, Mark.value, Mark.turn, Mark.quote, Mark.void)
    own = columns.where(Mark.rating_id == rating.id).order_by(Mark.kind.desc(), Mark.number)
    return [Marked(*row) for row in await db.execute(own)]


def add_marks(db: AsyncSession, rating: Rating, marks: Iterable[Marked]) -> None:
    own = {"rating_id": rating.id, "session_id": rating.session_id}
    db.add_all(Mark(**own, **asdict(mark)) for mark in marks)


async def ratings_of(db: AsyncSession, session_id: str) -> Sequence[Rating]:
    own = select(Rating).where(Rating.session_id == session_id)
    return (await db.scalars(own.order_by(Rating.started_at, Rating.id))).all()


async def marks_to_settle(db: AsyncSession, rating: Rating) -> list[list[Marked]]:
    """Each rater's, unnamed, and never a model's. Empty unless this rating settles."""
    if rating.purpose != Purpose.SETTLING:
        return []
    return [
        await marks_of(db, it)
        for it in await ratings_of(db, rating.session_id)
        if it.purpose == Purpose.SCORING and it.finished_at
    ]
