"""Which transcripts still need a reader. A rater takes the next one, so nobody's pile lies idle."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from sqlalchemy import Select, exists, select
from sqlalchemy.ext.asyncio import AsyncSession

from app.db.status import is_overdue
from app.db.tables import (
    PENDING,
    Account,
    DesignVersion,
    FinalScore,
    Purpose,
    Rating,
    Role,
    Run,
    Scoring,
    Session,
    SessionStatus,
    Standing,
    Study,
    Turn,
    new_id,
)
from app.staff.scoring.blind import add_marks, marks_to_settle
from app.staff.scoring.setup import raters_of, scoring_of
from app.staff.studies import is_own, lock
from app.study.randomisation import lot, sample
from app.study.rubric import in_common


@dataclass
class Entry:
    """One transcript's place on the rota."""

    run: str
    standing: str | None
    twice: bool = False
    readers: dict[str, bool] = field(default_factory=dict)  # Whether each account has finished.
    # Those that are finished, or that someone who is still a rater has begun.
    taken: list[str] = field(default_factory=list)

    @property
    def needs(self) -> Purpose | None:
        if Purpose.SETTLING in self.taken:
            return None
        if self.standing == Standing.DISPUTED:
            return Purpose.SETTLING
        return Purpose.SCORING if len(self.taken) < 1 + self.twice else None

    def is_open_to(self, account: Account) -> bool:
        return self.needs is not None and account.id not in self.readers

    def is_begun_by(self, account: Account) -> bool:
        return self.readers.get(account.id) is False


def ready_to_score(scoring: Scoring, now: datetime) -> Select[*tuple[Any, ...]]:
    """The sessions whose transcripts can no longer change."""
    ended = Session.status.in_([SessionStatus.FINISHED, SessionStatus.TIMED_OUT]) | is_overdue(now)
    return (
        select(Session.id)
        .join(DesignVersion, DesignVersion.id == Session.design_id)
        .where(DesignVersion.study_id == scoring.study_id, ended)
        .where(Session.run.in_([Run.MAIN, *[Run.PILOT] * scoring.with_pilot]))
        .where(~exists().where(Turn.session_id == Session.id, Turn.reply_status == PENDING))
    )


async def rota_of(db: AsyncSession, study: Study, now: datetime) -> dict[str, Entry]:
    """By session."""
    scoring = await scoring_of(db, study)
    ready = ready_to_score(scoring, now)
    described = ready.add_columns(Session.run, Session.problem, Session.condition)
    described = described.add_columns(FinalScore.standing).outerjoin(
        FinalScore, FinalScore.session_id == Session.id
    )
    rota: dict[str, Entry] = {}
    strata: dict[str, dict[str, tuple[str, str]]] = defaultdict(dict)
    for session_id, run, problem, condition, standing in await db.execute(described):
        rota[session_id], strata[run][session_id] = Entry(run, standing), (problem, condition)
    for of_run in strata.values():
        for session_id in sample(study.seed, of_run, scoring.twice_percent):
            rota[session_id].twice = True

    raters = {it.id for it in await raters_of(db, study)}
    ratings = ready.add_columns(Rating.account_id, Rating.purpose, Rating.finished_at)
    ratings = ratings.join(Rating, Rating.session_id == Session.id).where(Rating.model.is_(None))
    for session_id, account_id, purpose, finished_at in await db.execute(ratings):
        # On Postgres, a session may have ended between the two queries.
        if entry := rota.get(session_id):
            entry.readers[account_id] = finished_at is not None
            if finished_at or account_id in raters:
                entry.taken.append(purpose)
    return rota


async def next_rating(db: AsyncSession, study: Study, rater: Account, now: datetime) -> str | None:
    """The id of the one that the rater has begun, or else of a new one. None if none is left."""
    await lock(db, study)
    rota = await rota_of(db, study, now)
    for session_id, entry in rota.items():
        if entry.is_begun_by(rater):
            own = select(Rating.id).filter_by(session_id=session_id, account_id=rater.id)
            return await db.scalar(own)

    def place(session_id: str) -> tuple[bool, bool, bytes]:
        # A pilot's come first, for practice. Settling shows others' marks, so it comes last.
        entry = rota[session_id]
        shuffled = lot(study.seed, f"order/{rater.id}/{session_id}")
        return entry.run != Run.PILOT, entry.needs is Purpose.SETTLING, shuffled

    for session_id in sorted((it for it in rota if rota[it].is_open_to(rater)), key=place):
        session = await db.get_one(Session, session_id, with_for_update=True)
        if session.status == SessionStatus.WITHDRAWN:
            continue
        rating = Rating(id=new_id("r"), session_id=session_id, account_id=rater.id, started_at=now)
        rating.purpose = str(rota[session_id].needs)
        on_the_study = select(exists().where(Study.id == study.id, is_own(rater)))
        rating.could_see_conditions = rater.role == Role.RESEARCHER and bool(
            await db.scalar(on_the_study)
        )
        db.add(rating)
        await db.flush()
        add_marks(db, rating, in_common(await marks_to_settle(db, rating)))
        return rating.id
    return None
