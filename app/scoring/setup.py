"""Who scores a study, and how."""

from collections.abc import Collection, Sequence

from sqlalchemy import delete, exists, select
from sqlalchemy.ext.asyncio import AsyncSession

from app.db.events import Act, Kind
from app.db.tables import Account, Rater, Role, Scoring, Study
from app.errors import UserError
from app.staff.accounts.team import possible_raters, raters_of
from app.staff.studies.store import is_own, lock

USUAL_TWICE_PERCENT = 25


async def scoring_of(db: AsyncSession, study: Study) -> Scoring:
    """The usual settings, not stored, if nobody has set any."""
    return await db.get(Scoring, study.id) or Scoring(
        study_id=study.id, twice_percent=USUAL_TWICE_PERCENT, label_turns=False, with_pilot=False
    )


async def scoring_to_change(db: AsyncSession, study: Study) -> Scoring:
    await lock(db, study)
    db.add(scoring := await scoring_of(db, study))
    return scoring


async def choices_of(db: AsyncSession, study: Study) -> tuple[object, ...]:
    """What `set_scoring` overwrites."""
    scoring, raters = await scoring_of(db, study), await raters_of(db, study)
    ids = {rater.id for rater in raters}
    return ids, scoring.twice_percent, scoring.label_turns, scoring.with_pilot


async def studies_to_score(db: AsyncSession, account: Account) -> Sequence[Study]:
    own = select(Study).join(Rater).where(Rater.account_id == account.id)
    return (await db.scalars(own.order_by(Study.created_at.desc()))).all()


async def sees_conditions(db: AsyncSession, study: Study, account: Account) -> bool:
    """Its own researchers can look them up."""
    on_the_study = exists().where(Study.id == study.id, is_own(account))
    return account.role == Role.RESEARCHER and bool(await db.scalar(select(on_the_study)))


async def set_scoring(
    db: AsyncSession,
    study: Study,
    act: Act,
    *,
    raters: Collection[str],
    twice_percent: int | None,
    label_turns: bool,
    with_pilot: bool,
) -> None:
    """A rater who is left out keeps their finished ratings. Others take over the unfinished."""
    if twice_percent is None or not 0 <= twice_percent <= 100:
        raise UserError("The share scored twice is a whole number from 0 to 100.")
    scoring = await scoring_to_change(db, study)
    scoring.twice_percent = twice_percent
    scoring.label_turns, scoring.with_pilot = label_turns, with_pilot
    accounts = [it for it in await possible_raters(db) if it.id in raters]
    await db.execute(delete(Rater).where(Rater.study_id == study.id))
    db.add_all(Rater(study_id=study.id, account_id=it.id) for it in accounts)
    detail = [
        f"raters: {', '.join(it.username for it in accounts) or 'none'}",
        f"{twice_percent}% twice",
        *["turns labelled"] * label_turns,
        *["with the pilot"] * with_pilot,
    ]
    act.record(db, study.id, Kind.SCORING_SET, "; ".join(detail))


async def join_raters(db: AsyncSession, study: Study, account: Account, act: Act) -> None:
    """The other raters and the settings stay as they are."""
    scoring = await scoring_to_change(db, study)
    raters = {rater.id for rater in await raters_of(db, study)}
    if account.id not in raters:
        await set_scoring(
            db,
            study,
            act,
            raters=raters | {account.id},
            twice_percent=scoring.twice_percent,
            label_turns=scoring.label_turns,
            with_pilot=scoring.with_pilot,
        )
