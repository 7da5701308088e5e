"""Store figures by their content, and fetch them."""

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncSession

from app.db.tables import StoredFigure


async def flat_figures(db: AsyncSession | AsyncConnection, ids: set[str]) -> dict[str, bytes]:
    """Those that sketches lie over, by id."""
    if not ids:
        return {}
    wanted = select(StoredFigure.id, StoredFigure.flat).where(StoredFigure.id.in_(ids))
    return {figure: flat for figure, flat in await db.execute(wanted)}
