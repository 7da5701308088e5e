"""How many of a study's answers wait for a person."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy.ext.asyncio import AsyncSession

from app.db.tables import Run, Session, Study
from app.export.versions import versions_of
from app.scoring.answer_review import review_of
from app.scoring.open_answers import open_answers_of


@dataclass(frozen=True)
class WaitingAnswers:
    pilot: bool
    any_to_review: bool  # Whether or not they wait.
    for_review: int
    for_raters: int


async def waiting_answers(
    db: AsyncSession, study: Study, pilot: bool, now: datetime
) -> WaitingAnswers:
    """Of the study itself, or of its pilot alone."""
    versions, run = await versions_of(db, study.id, pilot=True), Run.PILOT if pilot else Run.MAIN
    questions = await review_of(db, study, versions, run, now)
    open_answers = await open_answers_of(db, study, versions, Session.run == run)
    return WaitingAnswers(
        pilot=pilot,
        any_to_review=bool(questions),
        for_review=sum(question.waiting for question in questions),
        for_raters=sum(answer.waits for answer in open_answers),
    )
