"""Which transcripts still need a reader. A rater takes the next one, so nobody's pile lies idle."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from sqlalchemy import Select, exists, select
from sqlalchemy.ext.asyncio import AsyncSession

from app.db.database import Database
from app.db.status import is_overdue, status_at
from app.db.tables import (
    PENDING,
    Account,
    DesignVersion,
    FinalScore,
    Purpose,
    Rating,
    Run,
    Scoring,
    Session,
    SessionStatus,
    Standing,
    Study,
    Turn,
    new_id,
)
from app.export.queries import has_work_to_score
from app.scoring.blind import add_marks, marks_to_settle
from app.scoring.guess import guesses_owed
from app.scoring.rubric import in_common
from app.scoring.setup import scoring_of, sees_conditions
from app.staff.accounts.team import raters_of
from app.study.randomisation import lot, sample

Sessions = Select[*tuple[Any, ...]]


@dataclass
class Entry:
    """The place on the rota of one transcript, or of one open answer."""

    run: str
    stratum: tuple[str, str]  # Its problem or question, and its condition.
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

    def waits_for(self, account: Account) -> bool:
        return self.is_open_to(account) or self.is_begun_by(account)

    @property
    def has_score(self) -> bool:
        return self.standing in (Standing.SINGLE, Standing.AGREED, Standing.SETTLED)

    def is_stuck(self, raters: Collection[Account]) -> bool:
        """It needs someone who has not read it yet, and none of them is such."""
        return self.needs is not None and not any(map(self.is_open_to, raters))

    def place_for(self, account: Account) -> tuple[bool, bool, bool]:
        """A pilot's come first, for practice. Settling shows others' marks, so it comes last."""
        return not self.is_begun_by(account), self.run != Run.PILOT, self.needs is Purpose.SETTLING

    def note(self, account_id: str, purpose: str, done: bool, raters: Collection[str]) -> None:
        self.readers[account_id] = done
        if done or account_id in raters:
            self.taken.append(purpose)


def ready_to_score(scoring: Scoring, now: datetime) -> Sessions:
    """The sessions whose transcripts can no longer change."""
    ended = Session.status.in_([SessionStatus.FINISHED, SessionStatus.TIMED_OUT]) | is_overdue(now)
    # A page may still deliver its working after the time ran out, until the student goes on.
    is_in = (Session.tutor == "chat") | (Session.status == SessionStatus.FINISHED)
    is_in |= Session.left_at.is_not(None) | (status_at(now) == SessionStatus.ABANDONED)
    return (
        select(Session.id)
        .join(DesignVersion, DesignVersion.id == Session.design_id)
        .where(DesignVersion.study_id == scoring.study_id, ended, is_in)
        .where(has_work_to_score(scoring.study_id))
        .where(Session.run.in_([Run.MAIN, *[Run.PILOT] * scoring.with_pilot]))
        .where(~exists().where(Turn.session_id == Session.id, Turn.reply_status == PENDING))
    )


async def rota_of(db: AsyncSession, study: Study, now: datetime) -> dict[str, Entry]:
    """By session."""
    scoring = await scoring_of(db, study)
    rota = await _entries(db, study, ready_to_score(scoring, now))
    draw_twice(study, scoring, rota)
    return rota


def draw_twice(study: Study, scoring: Scoring, rota: Mapping[str, Entry]) -> None:
    for run in Run:
        strata = {name: entry.stratum for name, entry in rota.items() if entry.run == run}
        for name in sample(study.seed, strata, scoring.twice_percent):
            rota[name].twice = True


async def next_rating(
    database: Database, study: Study, rater: Account, now: datetime
) -> str | None:
    """The id of one that waits for a guess, or is begun, or else new. None if none is left."""
    # Read with no lock, since a lesson would wait for it. Each choice is then checked under one.
    async with database.snapshot() as db:
        if owed := await guesses_owed(db, study, rater):
            return owed[0]
        rota = await rota_of(db, study, now)

    def place(session_id: str) -> tuple[bool, bool, bool, bytes]:
        shuffled = lot(study.seed, f"order/{rater.id}/{session_id}")
        return *rota[session_id].place_for(rater), shuffled

    for session_id in sorted((it for it in rota if rota[it].waits_for(rater)), key=place):
        async with database.write() as db:
            ready = ready_to_score(await scoring_of(db, study), now).where(Session.id == session_id)
            await db.get(Session, session_id, with_for_update=True)
            for entry in (await _entries(db, study, ready)).values():
                entry.twice = rota[session_id].twice
                if entry.is_begun_by(rater):
                    own = select(Rating.id).filter_by(session_id=session_id, account_id=rater.id)
                    return await db.scalar(own)
                if entry.is_open_to(rater):
                    return await _begin(db, study, rater, session_id, str(entry.needs), now)
    return None


async def _entries(db: AsyncSession, study: Study, ready: Sessions) -> dict[str, Entry]:
    described = ready.add_columns(Session.run, Session.problem, Session.condition)
    described = described.add_columns(FinalScore.standing).outerjoin(
        FinalScore, FinalScore.session_id == Session.id
    )
    entries = {
        session_id: Entry(run, (problem, condition), standing)
        for session_id, run, problem, condition, standing in await db.execute(described)
    }
    raters = {it.id for it in await raters_of(db, study)}
    finished = Rating.finished_at.is_not(None)
    ratings = ready.add_columns(Rating.account_id, Rating.purpose, finished)
    ratings = ratings.join(Rating, Rating.session_id == Session.id).where(Rating.model.is_(None))
    for session_id, account_id, purpose, done in await db.execute(ratings):
        entries[session_id].note(account_id, purpose, done, raters)
    return entries


async def _begin(
    db: AsyncSession, study: Study, rater: Account, session_id: str, purpose: str, now: datetime
) -> str:
    rating = Rating(id=new_id("r"), session_id=session_id, account_id=rater.id, purpose=purpose)
    rating.started_at = now
    rating.could_see_conditions = await sees_conditions(db, study, rater)
    db.add(rating)
    await db.flush()
    add_marks(db, rating, in_common(await marks_to_settle(db, rating)))
    return rating.id
