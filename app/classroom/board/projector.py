"""The link that lets the classroom's computer show a class's projector pages, and nothing else."""

from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from app.db.events import Act, Kind
from app.db.receipts import is_repeat
from app.db.studies import lock_class
from app.db.tables.board import ProjectorLink
from app.study.codes import new_code, read_code

LINK_LASTS = timedelta(hours=8)
# 50 bits: too many to guess, so wrong tries need no limit that a prank could use up.
CODE_LENGTH = 12


async def link_of(db: AsyncSession, class_id: str, now: datetime) -> ProjectorLink | None:
    link = await db.get(ProjectorLink, class_id)
    return link if link and now < link.ends_at else None


async def link_with(db: AsyncSession, typed: str, now: datetime) -> ProjectorLink | None:
    live = select(ProjectorLink).where(ProjectorLink.ends_at > now)
    return await db.scalar(live.where(ProjectorLink.code == read_code(typed)))


async def set_link(db: AsyncSession, class_id: str, act: Act, *, wanted: bool) -> None:
    """Any earlier link stops working."""
    school_class = await lock_class(db, class_id)
    earlier = await db.get(ProjectorLink, class_id)
    if await is_repeat(db, class_id, act) or not (wanted or earlier):
        return
    if wanted:
        code = new_code(CODE_LENGTH)
        await db.merge(ProjectorLink(class_id=class_id, code=code, ends_at=act.at + LINK_LASTS))
    else:
        await db.delete(earlier)
    detail = f"{'made' if wanted else 'ended'} for {school_class.name}"
    act.record(db, school_class.study_id, Kind.PROJECTOR_LINK_SET, detail, class_id)


def printed_code(link: ProjectorLink) -> str:
    return "-".join(link.code[start : start + 4] for start in range(0, CODE_LENGTH, 4))
