"""What a rater has done and has left, in each study."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from app.db.tables import Account, DesignVersion, Rating, Session, Study
from app.staff.scoring.rota import rota_of
from app.staff.scoring.setup import studies_to_score
from app.staff.studies import protocol_in


@dataclass(frozen=True)
class Desk:
    slug: str
    title: str
    waiting: int  # Other raters may take some of them.
    ratings: Sequence[Rating]  # In the order in which they were begun.


async def desks_of(db: AsyncSession, rater: Account, now: datetime) -> list[Desk]:
    return [await _desk(db, study, rater, now) for study in await studies_to_score(db, rater)]


async def own_ratings(db: AsyncSession, study: Study, rater: Account) -> Sequence[Rating]:
    own = select(Rating).join(Session).join(DesignVersion, DesignVersion.id == Session.design_id)
    own = own.where(DesignVersion.study_id == study.id, Rating.account_id == rater.id)
    return (await db.scalars(own.order_by(Rating.started_at, Rating.id))).all()


async def _desk(db: AsyncSession, study: Study, rater: Account, now: datetime) -> Desk:
    rota = (await rota_of(db, study, now)).values()
    return Desk(
        slug=study.slug,
        title=(await protocol_in(db, study)).title,
        waiting=sum(it.is_open_to(rater) or it.is_begun_by(rater) for it in rota),
        ratings=await own_ratings(db, study, rater),
    )
