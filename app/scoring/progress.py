"""How a study's scoring is going, from the export's own queries. It tells no condition's scores."""

import asyncio
from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy.ext.asyncio import AsyncSession

from app.content.problem import MarkKind
from app.db.tables import Mark, Purpose, Rating, Run, Session, SessionStatus
from app.export import queries
from app.scoring.reliability import RaterSheet, Reliability, Scores, reliability_of


@dataclass(frozen=True)
class ModelTally:
    scored: int
    failures: Counter[str]
    void_marks: int
    tokens: int


@dataclass(frozen=True)
class ScoringProgress:
    finished: Counter[str]  # By each rater's username.
    reliability: Reliability
    model: ModelTally


async def scoring_progress(
    db: AsyncSession, study_id: int, now: datetime, pilot: bool, model: str | None
) -> ScoringProgress:
    """Of the study itself, or of its pilot alone."""
    own = Session.run == (Run.PILOT if pilot else Run.MAIN)
    to_score = queries.sessions(study_id, now, pilot).where(
        own, queries.has_work_to_score(study_id)
    )
    sessions = {
        it.session_id: Scores(
            it.condition,
            it.scoring,
            it.pf_score,
            it.n_rsms,
            it.model_pf_score,
            it.model_n_rsms,
            it.tutor == "chat",
            it.tutor == "hints",
        )
        for it in await db.execute(to_score)
        if it.condition and it.status != SessionStatus.WITHDRAWN
    }
    values: dict[tuple[str, str], dict[int, str]] = defaultdict(dict)
    marks = queries.marks(study_id, pilot).where(own).order_by(None)
    for mark in await db.execute(marks.where(Rating.model.is_(None))):
        values[mark.rating_id, mark.kind][mark.number] = mark.value
    ratings = (await db.execute(queries.ratings(study_id, pilot).where(own))).all()
    sheets = [
        RaterSheet(
            session_id=it.session_id,
            rater=it.rater,
            settles=it.purpose == Purpose.SETTLING,
            could_see_conditions=it.could_see_conditions,
            pf_score=it.pf_score,
            n_rsms=it.n_rsms,
            guess=it.guess,
            steps=values[it.rating_id, MarkKind.STEP],
            labels=values[it.rating_id, MarkKind.FEATURES],
        )
        for it in ratings
        if it.finished_at and not it.model_labelled
    ]
    by_model = [it for it in ratings if it.model_labelled and it.rater == model]
    void = await db.execute(marks.where(Rating.model == model, Mark.void))
    return ScoringProgress(
        finished=Counter(it.rater for it in sheets),
        reliability=await asyncio.to_thread(reliability_of, sheets, sessions),
        model=ModelTally(
            scored=sum(it.used for it in by_model),
            failures=Counter(it.failure for it in by_model if it.failure),
            void_marks=len(void.all()),
            tokens=sum((it.prompt_tokens or 0) + (it.completion_tokens or 0) for it in by_model),
        ),
    )
