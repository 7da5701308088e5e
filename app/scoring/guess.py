"""A rater's guess at the condition. Nothing about the arms is shown until their marks are final."""

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from app.db.studies import DesignCache
from app.db.tables import Account, DesignVersion, Purpose, Rating, Session, Study
from app.errors import UserError
from app.study.conditions.arm_words import describe_arms
from app.study.conditions.arms import arm_facts
from app.study.design import AnyCondition, Design


async def arms_to_guess(db: AsyncSession, designs: DesignCache, rating: Rating) -> dict[str, str]:
    """Each that the student could have drawn, in a few words. Empty if no guess is asked for."""
    if rating.purpose != Purpose.SCORING or not rating.finished_at:
        return {}
    session = await db.get_one(Session, rating.session_id)
    arms = _alike(await designs.get(db, session.design_id), session.tutor)
    return describe_arms({arm.name: arm_facts(arm.tutor) for arm in arms}) if arms[1:] else {}


async def set_guess(db: AsyncSession, designs: DesignCache, rating: Rating, condition: str) -> None:
    """`condition` is empty if the rater cannot tell."""
    if rating.purpose == Purpose.SETTLING:
        raise UserError("Whoever settles a difference does not guess the condition.")
    if not rating.finished_at:
        raise UserError("Finish your marks first. The guess comes after them.")
    if condition and condition not in await arms_to_guess(db, designs, rating):
        raise UserError("Guess one of the study's conditions.")
    rating.guess = condition


async def guesses_owed(db: AsyncSession, study: Study, rater: Account) -> list[str]:
    """The ids of the rater's finished ratings that still wait for one."""
    unguessed = (
        select(Rating.id, Session.design_id, Session.tutor)
        .join_from(Rating, Session)
        .join(DesignVersion, DesignVersion.id == Session.design_id)
        .where(DesignVersion.study_id == study.id, Rating.account_id == rater.id)
        .where(Rating.purpose == Purpose.SCORING, Rating.finished_at.is_not(None))
        .where(Rating.guess.is_(None))
        .order_by(Rating.finished_at.desc())
    )
    rows = (await db.execute(unguessed)).all()
    versions = select(DesignVersion).where(DesignVersion.id.in_({row.design_id for row in rows}))
    designs = {each.id: Design.model_validate(each.body) for each in await db.scalars(versions)}
    return [row.id for row in rows if len(_alike(designs[row.design_id], row.tutor)) > 1]


def _alike(design: Design, tutor: str) -> list[AnyCondition]:
    """A transcript shows whether there was a chat, so that much is no guess."""
    chats = design.tutors
    return [arm for arm in design.conditions if (arm.name in chats) == (tutor == "chat")]
