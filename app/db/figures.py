"""Store figures by their content, and fetch them. The bank's are stored once they are used."""

from collections.abc import Collection, Iterable
from typing import Any

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncSession

from app.content.bank_figures import bank_figure
from app.content.figure_files import MAX_FIGURES, MAX_FIGURES_BYTES, carrying
from app.db.database import insert_into
from app.db.tables import StoredFigure
from app.files.mistakes import MistakeAt, Place
from app.files.pictures.picture import Picture
from app.text.figures import figures_within, mentions_in


async def store_figures(db: AsyncSession, pictures: Iterable[Picture]) -> None:
    # In one order, so that two imports at once cannot each wait for the other.
    for picture in sorted(pictures, key=lambda picture: picture.id):
        row = {"id": picture.id, "content": picture.content, "flat": picture.flat}
        await db.execute(insert_into(db, StoredFigure).values(row).on_conflict_do_nothing())


async def keep_bank_figures(db: AsyncSession, written: Any) -> None:
    """Those that its texts name, since a later release may have others."""
    await store_figures(db, filter(None, map(bank_figure, figures_within(written))))


async def figure_contents(db: AsyncSession, ids: Collection[str]) -> dict[str, bytes]:
    """By id, and in that order, of those that this server has."""
    if not ids:
        return {}
    wanted = select(StoredFigure.id, StoredFigure.content).where(StoredFigure.id.in_(ids))
    found = {picture.id: picture.content for picture in filter(None, map(bank_figure, ids))}
    found |= {row.id: row.content for row in await db.execute(wanted)}
    return {figure: found[figure] for figure in ids if figure in found}


async def pictures_named_in(db: AsyncSession, written: Any) -> list[Picture]:
    wanted = select(StoredFigure).where(StoredFigure.id.in_(figures_within(written)))
    return [Picture(row.id, row.content, row.flat) for row in await db.scalars(wanted)]


async def flat_figures(db: AsyncSession | AsyncConnection, ids: set[str]) -> dict[str, bytes]:
    """Those that sketches lie over, by id."""
    if not ids:
        return {}
    wanted = select(StoredFigure.id, StoredFigure.flat).where(StoredFigure.id.in_(ids))
    return {row.id: row.flat for row in await db.execute(wanted)}


async def whole_file(db: AsyncSession, file: str, written: Any) -> str:
    """`file`, carrying the figures of `written`, which is what it holds."""
    return carrying(file, await figure_contents(db, figures_within(written)))


async def figure_mistakes(db: AsyncSession, texts: Iterable[tuple[Place, str]]) -> list[MistakeAt]:
    """Of one study or problem: figures that are not here, or more than its file could carry."""
    named = {
        (place, mention.figure): mention.target
        for place, text in texts
        for mention in mentions_in(text)
        if mention.figure
    }
    if not (ids := {figure for _, figure in named}):
        return []
    first = next(iter(named))[0]
    if len(ids) > MAX_FIGURES:
        return [MistakeAt(first, f"there are more figures than the limit of {MAX_FIGURES}.")]
    sizes = {picture.id: len(picture.content) for picture in filter(None, map(bank_figure, ids))}
    stored = select(StoredFigure.id, func.length(StoredFigure.content).label("size"))
    sizes |= {row.id: row.size for row in await db.execute(stored.where(StoredFigure.id.in_(ids)))}
    if sum(sizes.values()) > MAX_FIGURES_BYTES:
        limit = f"{MAX_FIGURES_BYTES:,} bytes"
        return [MistakeAt(first, f"the figures together are larger than the limit of {limit}.")]
    advice = "Add it again, or import a file that still has its `figures:` at the end."
    return [
        MistakeAt(place, f"this server does not have the figure {name}. {advice}")
        for (place, figure), name in named.items()
        if figure not in sizes
    ]
