"""What depends on a material. One that is in use cannot be deleted."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from app.db.tables import Account, Material, Role, Study, StudyState
from app.errors import UserError
from app.staff.materials import store
from app.staff.materials.kinds import CONDITION_KIND, PROBLEM_KIND, STRATEGY_KIND, MaterialKind
from app.staff.materials.trial_chats import forget_chats
from app.staff.studies.store import own_studies
from app.study.protocol import Protocol, stored_protocol


@dataclass(frozen=True)
class Uses:
    """A frozen study is none of them, since its design holds a copy."""

    conditions: list[str]
    studies: list[str]  # The slugs that this account may know of.
    other_studies: int

    @property
    def in_words(self) -> str:
        """Empty if there are none."""
        users = [f"the condition {name!r}" for name in self.conditions]
        users += (f"the study {slug!r}" for slug in self.studies)
        if count := self.other_studies:
            noun = "study" if count == 1 else "studies"
            users.append(f"{count} draft or piloting {noun} that you cannot open")
        return " and ".join(filter(None, (", ".join(users[:-1]), *users[-1:])))


async def uses_of(db: AsyncSession, kind: MaterialKind[Any], name: str, account: Account) -> Uses:
    conditions = []
    if kind is STRATEGY_KIND:
        for item in (await store.items(db, CONDITION_KIND)).values():
            if item.value.intents_from != "nowhere" and _key(item.value.strategy) == _key(name):
                conditions.append(item.name)
    unfrozen = select(Study).where(Study.state.in_([StudyState.DRAFT, StudyState.PILOT]))
    using = [
        study
        for study in await db.scalars(unfrozen.order_by(Study.slug))
        if study.protocol and _key(name) in _named_in(stored_protocol(study.protocol), kind)
    ]
    own = await own_studies(db, account) if account.role == Role.RESEARCHER else ()
    slugs = [study.slug for study in using if study in own]
    return Uses(conditions, slugs, len(using) - len(slugs))


async def remove(
    db: AsyncSession, kind: MaterialKind[Any], name: str, by: Account, opened: str = ""
) -> None:
    """`opened` is the version that was shown, if any was."""
    stored = await db.get(Material, (kind.name, _key(name)), with_for_update=True)
    item = await store.find(db, kind, name)
    if stored is None or not item.may_change(by):
        raise UserError(f"Only its author or a researcher may delete a {kind.name} made here.")
    if opened not in ("", item.version):
        raise UserError(
            f"{item.name!r} was saved elsewhere after you opened it, so it was not deleted. "
            "Reload to see the change."
        )
    if users := (await uses_of(db, kind, name, by)).in_words:
        raise UserError(
            f"{item.name!r} was not deleted, because it is used by {users}. "
            "It must be taken out there first."
        )
    await db.delete(stored)
    await forget_chats(db, kind, item.name)


def _named_in(protocol: Protocol, kind: MaterialKind[Any]) -> Iterator[str]:
    if kind is PROBLEM_KIND:
        yield from (_key(given) for given in protocol.posed.values() if isinstance(given, str))
    elif kind is CONDITION_KIND:
        chats = (arm for arm in protocol.conditions if arm.tutor == "chat")
        yield from (_key(arm.based_on or arm.name) for arm in chats)
    else:
        named = {_key(arm.changes.get("strategy", "")) for arm in protocol.conditions}
        yield from named - {_key(strategy.name) for strategy in protocol.strategies}


def _key(name: str) -> str:
    return name.strip().lower()
