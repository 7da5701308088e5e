"""What a rater has done and has left, in each study."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from app.db.tables import Account, DesignVersion, Rating, Session, Study
from app.export.versions import versions_of
from app.scoring.guess import guesses_owed
from app.scoring.open_answers import open_rota, own_open_ratings
from app.scoring.queue import rota_of
from app.scoring.setup import scoring_of, studies_to_score
from app.scoring.waiting import WaitingAnswers, waiting_answers


@dataclass(frozen=True)
class Desk:
    key: str
    title: str
    waiting: int  # Other raters may take some of them.
    unguessed: int  # Finished, but for the guess.
    ratings: dict[str, bool]  # Whether each is finished, by id, in the order begun.
    open_waiting: int
    open_ratings: dict[str, bool]
    answers: list[WaitingAnswers]  # The study's, and the pilot's if raters score that.


def blind_title(study: Study) -> str:
    """Its own title or slug may well name an arm or a strategy."""
    return f"Study {study.key[:6].upper()}"


async def desks_of(db: AsyncSession, rater: Account, now: datetime) -> list[Desk]:
    return [await _desk(db, study, rater, now) for study in await studies_to_score(db, rater)]


async def own_ratings(db: AsyncSession, study: Study, rater: Account) -> dict[str, bool]:
    own = select(Rating.id, Rating.finished_at.is_not(None)).join_from(Rating, Session)
    own = own.join(DesignVersion, DesignVersion.id == Session.design_id)
    own = own.where(DesignVersion.study_id == study.id, Rating.account_id == rater.id)
    return dict((await db.execute(own.order_by(Rating.started_at, Rating.id))).all())


async def _desk(db: AsyncSession, study: Study, rater: Account, now: datetime) -> Desk:
    rota = (await rota_of(db, study, now)).values()
    open_answers = await open_rota(db, study, await versions_of(db, study.id, pilot=True))
    pilots = [False, True] if (await scoring_of(db, study)).with_pilot else [False]
    return Desk(
        key=study.key,
        title=blind_title(study),
        waiting=sum(it.waits_for(rater) for it in rota),
        unguessed=len(await guesses_owed(db, study, rater)),
        ratings=await own_ratings(db, study, rater),
        open_waiting=sum(answer.entry.waits_for(rater) for answer in open_answers),
        open_ratings=await own_open_ratings(db, study, rater),
        answers=[await waiting_answers(db, study, pilot, now) for pilot in pilots],
    )
