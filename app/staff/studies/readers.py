"""Who can see a study's data, or has seen it, as its ethics pack must tell."""

import re
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from app.db.events import Kind
from app.db.tables import ClassTeacher, Event, Role, SchoolClass, Study
from app.staff.accounts.team import accounts, raters_of
from app.staff.studies.store import is_own, researchers_of


@dataclass(frozen=True)
class Readers:
    researchers: list[str] | None  # None if it is every researcher's.
    teachers: list[str]
    raters: list[str]
    former_raters: list[str]  # Who could read chats, and no longer may.
    # Whoever makes codes from a list of names is handed the key. None until there are codes.
    key_known_to: Literal["school", "researchers"] | None


async def readers_of(db: AsyncSession, study: Study) -> Readers:
    everyone = await accounts(db)
    active = [account for account in everyone if account.password_hash]
    researchers = [
        account.username
        for account in active
        if account.role == Role.RESEARCHER
        and await db.scalar(select(Study.id).where(Study.id == study.id, is_own(account)))
    ]
    teaching = select(ClassTeacher.account_id).join(SchoolClass).filter_by(study_id=study.id)
    teachers = {*await db.scalars(teaching)}
    raters = [account.username for account in await raters_of(db, study)]
    # From the audit log, since a withdrawal erases the ratings that would tell.
    set_up = select(Event.detail).filter_by(study_id=study.id, kind=Kind.SCORING_SET)
    lists = (
        detail.removeprefix("raters: ").partition(";")[0] for detail in await db.scalars(set_up)
    )
    appointed = {name for names in lists for name in names.split(", ")}
    appointed &= {account.username for account in everyone}
    at_school = {account.username for account in everyone if account.role == Role.TEACHER}
    return Readers(
        researchers=researchers if await researchers_of(db, study) else None,
        teachers=[account.username for account in active if account.id in teachers],
        raters=raters,
        former_raters=sorted(appointed.difference(raters)),
        key_known_to=await _key_known_to(db, study, at_school),
    )


async def _key_known_to(
    db: AsyncSession, study: Study, at_school: set[str]
) -> Literal["school", "researchers"] | None:
    made = select(Event.actor, Event.detail).filter_by(study_id=study.id)
    made = made.where(Event.kind.in_([Kind.CODES_MADE, Kind.LIST_REPLACED]))
    real = made.join(SchoolClass, SchoolClass.id == Event.class_id).where(~SchoolClass.simulated)
    if not (batches := (await db.execute(real)).all()):
        return None
    # Release 0.1 did not record whether there were names, so its lists count as named.
    named_by = {actor for actor, detail in batches if not re.match(r"\d+ unnamed for ", detail)}
    return "school" if named_by <= at_school else "researchers"
