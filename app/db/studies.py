"""Queries on studies, their designs and their login codes."""

import secrets
from datetime import datetime

from sqlalchemy import exists, select, text, update
from sqlalchemy.ext.asyncio import AsyncSession

from app.content.mistakes import suggestion
from app.db.tables import (
    DesignVersion,
    Participant,
    SchoolClass,
    Session,
    SessionStatus,
    Study,
    new_id,
)
from app.errors import UserError
from app.study.codes import new_code
from app.study.demo import DEMO
from app.study.design import Design

OPEN = "open"


class Designs:
    """Stored designs never change, so each is read and parsed once."""

    def __init__(self) -> None:
        self._parsed: dict[int, Design] = {}

    async def get(self, db: AsyncSession, design_id: int) -> Design:
        if design_id not in self._parsed:
            stored = await db.get_one(DesignVersion, design_id)
            self._parsed[design_id] = Design.model_validate(stored.body)
        return self._parsed[design_id]


async def find_study(db: AsyncSession, slug: str) -> Study:
    studies = {study.slug: study for study in await db.scalars(select(Study))}
    if slug.lower() in studies:
        return studies[slug.lower()]
    if not studies:
        raise UserError(
            f"There is no study {slug!r}: this database is empty. Run `stratl serve` first, with "
            "the same STRATL_DATA_DIR and STRATL_DATABASE_URL."
        )
    raise UserError(f"There is no study {slug!r}; {suggestion(slug, studies)}")


async def current_design_id(db: AsyncSession, study_id: int) -> int:
    versions = select(DesignVersion.id).where(DesignVersion.study_id == study_id)
    return (await db.scalars(versions.order_by(DesignVersion.version.desc()).limit(1))).one()


async def keep_demo_current(db: AsyncSession, design: Design, now: datetime) -> Study | None:
    """Make the demo in an empty database, or move it and its live sessions to `design`."""
    if db.get_bind().dialect.name == "postgresql":
        await db.execute(text("LOCK TABLE studies IN SHARE ROW EXCLUSIVE MODE"))
    if not await db.scalar(select(exists(Study))):
        return await create_study(db, DEMO, design, now)
    study = await db.scalar(select(Study).where(Study.slug == DEMO))
    if study is None:
        return None
    current = await db.get_one(DesignVersion, await current_design_id(db, study.id))
    if current.hash != design.hash():
        latest = await _add_version(db, study, design, current.version + 1, now)
        live = (Session.design_id == current.id) & (Session.status == SessionStatus.ACTIVE)
        await db.execute(update(Session).where(live).values(design_id=latest.id))
    return study


async def create_study(db: AsyncSession, slug: str, design: Design, now: datetime) -> Study:
    """An open study with one class."""
    study = Study(slug=slug, state=OPEN, seed=secrets.token_hex(16), created_at=now)
    db.add(study)
    await db.flush()
    db.add(SchoolClass(id=new_id("c"), study_id=study.id, created_at=now))
    await _add_version(db, study, design, 1, now)
    return study


async def make_codes(db: AsyncSession, study: Study, count: int, now: datetime) -> list[str]:
    """New participants in the study's first class."""
    classes = select(SchoolClass.id).where(SchoolClass.study_id == study.id)
    class_id = (await db.scalars(classes.order_by(SchoolClass.created_at).limit(1))).one()
    codes: set[str] = set()
    while len(codes) < count:
        fresh = {new_code() for _ in range(count - len(codes))}
        taken = await db.scalars(select(Participant.code).where(Participant.code.in_(fresh)))
        codes |= fresh - set(taken)
    db.add_all(
        Participant(id=new_id("p"), class_id=class_id, code=code, created_at=now) for code in codes
    )
    return list(codes)


async def spare_codes(db: AsyncSession, study: Study, count: int, now: datetime) -> list[str]:
    """The oldest unused codes, and new ones if there are too few."""
    unused = await db.scalars(
        select(Participant.code)
        .join(SchoolClass)
        .where(SchoolClass.study_id == study.id)
        .where(~exists().where(Session.participant_id == Participant.id))
        .order_by(Participant.created_at, Participant.code)
        .limit(count)
    )
    codes = list(unused)
    return codes + sorted(await make_codes(db, study, count - len(codes), now))


async def _add_version(
    db: AsyncSession, study: Study, design: Design, version: int, now: datetime
) -> DesignVersion:
    body = design.model_dump(mode="json")
    stored = DesignVersion(
        study_id=study.id, version=version, hash=design.hash(), body=body, created_at=now
    )
    db.add(stored)
    await db.flush()
    return stored
