"""A session's ratings, as its researchers see them."""

from dataclasses import dataclass

from sqlalchemy import exists, select
from sqlalchemy.ext.asyncio import AsyncSession

from app.db.tables import Account, DesignVersion, FinalScore, Rater, Rating, Session
from app.scoring.blind import marks_of, ratings_of
from app.scoring.rubric import Marked


@dataclass(frozen=True)
class ReviewedRating:
    rater: str
    rating: Rating
    marks: list[Marked]
    final: bool


async def ratings_to_show(
    db: AsyncSession, session: Session, viewer: Account
) -> list[ReviewedRating] | None:
    """None for a researcher who is a rater too, and may yet be given this transcript."""
    ratings = [it for it in await ratings_of(db, session.id) if it.finished_at]
    version = await db.get_one(DesignVersion, session.design_id)
    is_rater = exists().where(Rater.study_id == version.study_id, Rater.account_id == viewer.id)
    if viewer.id not in [it.account_id for it in ratings] and await db.scalar(select(is_rater)):
        return None
    final = await db.get(FinalScore, session.id)
    return [
        ReviewedRating(
            rater=it.model or (await db.get_one(Account, it.account_id)).username,
            rating=it,
            marks=await marks_of(db, it),
            final=final is not None and final.rating_id == it.id,
        )
        for it in ratings
    ]
