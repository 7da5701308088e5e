"""Find and save materials. Staff's own are in the database, never in the package."""

import hashlib
import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from typing import Any, Generic

from pydantic import BaseModel
from sqlalchemy import select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncSession

from app.db.figures import keep_bank_figures
from app.db.tables import Account, Material, Role
from app.errors import UserError
from app.files.fields import SLUG
from app.files.mistakes import Shape, suggestion
from app.files.yaml_documents import MAX_YAML_BYTES
from app.settings import Settings
from app.staff.materials.kinds import CONDITION_KIND, PROBLEM_KIND, STRATEGY_KIND, MaterialKind
from app.study.assembly import Library
from app.study.conditions.condition_file import ConditionFile, ignored_keys, make_tutor
from app.tutor.tutor import Tutor


@dataclass(frozen=True)
class NamedMaterial(Generic[Shape]):
    name: str
    value: Shape
    author: Account | None = None  # None if it comes with StratL.

    @property
    def version(self) -> str:
        """Of what it holds, since a count would start again if it were deleted and made anew."""
        return hashlib.sha256(self.value.model_dump_json().encode()).hexdigest()[:16]

    def may_change(self, account: Account) -> bool:
        return self.author is not None and _may_change(account, self.author.id)


async def items(db: AsyncSession, kind: MaterialKind[Shape]) -> dict[str, NamedMaterial[Shape]]:
    """By name, in lower case. Staff's own come first, and hide a later release's of that name."""
    stored = select(Material, Account).join(Account).where(Material.kind == kind.name)
    found = {
        material.name: _item(kind, material, author)
        for material, author in await db.execute(stored.order_by(Material.name))
    }
    for name, value in kind.bundled.items():
        found.setdefault(name, NamedMaterial(kind.name_of(value), value))
    return found


async def names(db: AsyncSession, kind: MaterialKind[Any]) -> dict[str, str]:
    """As the options of a menu."""
    return {item.name: item.name for item in (await items(db, kind)).values()}


def named(by_name: dict[str, NamedMaterial[Shape]], name: str, kind: str) -> NamedMaterial[Shape]:
    if name.strip().lower() not in by_name:
        known = suggestion(name, (item.name for item in by_name.values()))
        raise UserError(f"There is no {kind} named {name[:100]!r}; {known}")
    return by_name[name.strip().lower()]


async def find(db: AsyncSession, kind: MaterialKind[Shape], name: str) -> NamedMaterial[Shape]:
    return named(await items(db, kind), name, kind.name)


async def free_name(db: AsyncSession, kind: MaterialKind[Any], wanted: str) -> str:
    taken = await items(db, kind)
    stem = re.sub(r"[^A-Za-z0-9_]+", "-", wanted).strip("-_")[:56] or f"my-{kind.name}"
    candidates = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(name for name in candidates if name.lower() not in taken)


async def save(
    db: AsyncSession,
    kind: MaterialKind[Shape],
    value: Shape,
    by: Account,
    version: str,
    now: datetime,
) -> NamedMaterial[Shape]:
    """Replace that `version` of the material with this name. With none, make a new one."""
    name = kind.name_of(value)
    if not re.fullmatch(SLUG, name):
        raise UserError("Give it a name of up to 64 letters, digits, - and _, with no spaces.")
    if len(kind.as_file(value).encode()) > MAX_YAML_BYTES:
        raise UserError(f"Its file would be larger than the limit of {MAX_YAML_BYTES:,} bytes.")
    taken = UserError(f"There is already a {kind.name} named {name!r}. Choose another name.")
    material = await db.get(Material, (kind.name, name.lower()), with_for_update=True)
    if material is None:
        if name.lower() in kind.bundled:
            raise taken
        material = Material(kind=kind.name, name=name.lower(), author_id=by.id, revision=0)
    elif not version or not _may_change(by, material.author_id):
        raise taken
    elif _item(kind, material, by).version != version:
        raise UserError(
            f"{name!r} was saved elsewhere after you opened it. Your changes are still on this "
            "page: save them under another name."
        )
    material.body, material.saved_at = _body(value), now
    material.revision += 1
    db.add(material)
    try:
        await db.flush()
    except IntegrityError:
        raise taken from None
    await keep_bank_figures(db, material.body)
    return _item(kind, material, by)


async def tutor_of(db: AsyncSession, condition_file: ConditionFile, settings: Settings) -> Tutor:
    """A strategy is looked up by name alone, so that no form can read a file on the server."""
    strategies = await items(db, STRATEGY_KIND)
    return make_tutor(
        condition_file, settings, lambda name: named(strategies, name, "strategy").value
    )


async def library(db: AsyncSession) -> Library:
    """For a study to draw on. As above, it knows names and no paths."""

    async def finder(kind: MaterialKind[Shape]) -> Callable[[str], Shape]:
        by_name = await items(db, kind)
        return lambda name: named(by_name, name, kind.name).value

    return Library(
        await finder(CONDITION_KIND), await finder(STRATEGY_KIND), await finder(PROBLEM_KIND)
    )


def _may_change(account: Account, author_id: str) -> bool:
    return account.id == author_id or account.role == Role.RESEARCHER


def _body(value: BaseModel) -> dict[str, Any]:
    body = value.model_dump(mode="json")
    if body.get("start_early") is False:
        body["start_early"] = "no"  # To tell it from the false below.
    return body


def _item(kind: MaterialKind[Shape], material: Material, author: Account) -> NamedMaterial[Shape]:
    value = kind.shape.model_validate(material.body)
    if isinstance(value, ConditionFile):
        # The editor used to save its hidden fields too. They never had any effect.
        usual = {key: ConditionFile.model_fields[key].default for key in ignored_keys(value)}
        if (material.body | usual).get("tracer") != "fast":
            usual["hand_over"] = None  # It used to be saved as "no", which nobody had chosen.
        if material.body.get("start_early") is False:
            usual["start_early"] = None  # So was a box that nobody had ticked.
        value = kind.shape.model_validate(material.body | usual)
    return NamedMaterial(kind.name_of(value), value, author)
