"""All that a rater's page may know. No field depends on the session's condition."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass

from sqlalchemy import exists, select
from sqlalchemy.ext.asyncio import AsyncSession

from app.content.problem import Problem
from app.db.studies import DesignCache
from app.db.tables import UNANSWERED, UNSEEN, Mark, Purpose, Rating, Session, Turn
from app.llm.chat import Ending
from app.scoring.rubric import BlindTurn, Marked
from app.tutor.vocabulary import Feature


@dataclass(frozen=True)
class BlindTranscript:
    problem: Problem
    greeting: str
    turns: Sequence[BlindTurn]
    features: dict[str, Feature]


async def blind_transcript(
    db: AsyncSession, designs: DesignCache, session_id: str
) -> BlindTranscript:
    session = await db.get_one(Session, session_id)
    design = await designs.get(db, session.design_id)
    said = select(Turn.number, Turn.student_text, Turn.tutor_text, Turn.reply_status, Turn.filtered)
    # A transcript must not grow under its rater, though a message may reach the record late.
    begun = exists().where(Rating.session_id == session_id, Rating.started_at < Turn.sent_at)
    said = said.where(~((Turn.reply_status == UNANSWERED) & begun))
    turns = await db.execute(said.where(Turn.session_id == session_id).order_by(Turn.number))
    return BlindTranscript(
        problem=design.problem(session.problem),
        greeting=design.greeting,
        turns=[_spoken(*turn) for turn in turns],
        features=design.features,
    )


def _spoken(number: int, message: str, reply: str, status: str, filtered: bool) -> BlindTurn:
    return BlindTurn(
        number,
        message,
        "" if status == UNSEEN else reply,
        complete=status == Ending.COMPLETE,
        # As in the tutor's own history: words that a retry answered have passed the filter.
        filtered=filtered and status not in (Ending.COMPLETE, UNSEEN),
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
