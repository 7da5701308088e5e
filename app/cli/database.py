"""What the commands that work on the database share."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from sqlalchemy.ext.asyncio import AsyncSession

from app.clock import utc_now
from app.db.events import Act
from app.db.loose_rows import erasing
from app.db.migrate import open_database
from app.db.studies import find_study
from app.db.tables import Study
from app.settings import load_settings

Result = TypeVar("Result")


def in_database(
    action: Callable[[AsyncSession, Act], Awaitable[Result]], *, erases: bool = False
) -> Result:
    """One transaction, so a mistake changes nothing."""

    async def run() -> Result:
        settings = load_settings()
        async with open_database(settings) as database:
            writing = erasing(database, settings.data_dir) if erases else database.write()
            async with writing as db:
                return await action(db, Act(None, utc_now()))

    return asyncio.run(run())


def on_study(
    slug: str,
    action: Callable[[AsyncSession, Study, Act], Awaitable[Result]],
    *,
    erases: bool = False,
) -> Result:
    async def find_and_act(db: AsyncSession, act: Act) -> Result:
        return await action(db, await find_study(db, slug), act)

    return in_database(find_and_act, erases=erases)
