"""Bring a database up to this release's tables."""

import contextlib
import sqlite3
import sys
from collections.abc import AsyncIterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import AsyncFileLock
from sqlalchemy import Connection, func, inspect, select, text
from sqlalchemy.exc import DBAPIError

from app.clock import utc_now
from app.db.copying import copy_sqlite, new_file
from app.db.database import Database, cause_of
from app.db.loose_rows import finish_after_a_kill
from app.db.private_tables import close_to_other_roles, require_sight_of_rows
from app.errors import UserError
from app.resources import MIGRATIONS
from app.settings import Settings

if TYPE_CHECKING:
    from alembic.config import Config

_MIGRATION_LOCK = 0x5374_7261_744C  # "StratL"


@contextlib.asynccontextmanager
async def open_database(settings: Settings) -> AsyncIterator[Database]:
    """The migrated database, for the length of a command."""
    database = Database(settings)
    try:
        await finish_after_a_kill(database)
        await migrate(database)
        yield database
    except DBAPIError as error:
        raise database.unusable(error) from None
    finally:
        await database.aclose()


async def migrate(database: Database) -> None:
    """Safe to run from several processes at once. It happens whole or not at all."""
    async with contextlib.AsyncExitStack() as held:
        if database.is_sqlite:
            # Two first connections that both switch to WAL would not wait for each other.
            await held.enter_async_context(AsyncFileLock(f"{database.url.database}.lock"))
        connection = await held.enter_async_context(database.writer.begin())
        if not database.is_sqlite:
            await connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        if await connection.run_sync(needs_migrating):
            if database.file and (version := await connection.run_sync(version_of)):
                _copy_before_upgrade(database.file, version)
            await connection.run_sync(upgrade)
        if not database.is_sqlite:
            await connection.run_sync(close_to_other_roles)


def version_of(connection: Connection) -> str | None:
    """None for an empty database."""
    require_sight_of_rows(connection)
    if not inspect(connection).has_table("alembic_version"):
        return None
    version: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return version


def needs_migrating(connection: Connection) -> bool:
    current = version_of(connection)
    if current and current not in _versions():
        raise UserError(
            f"The database is at version {current}, which this release does not know. It belongs "
            "to a newer StratL, or to another program. Nothing was changed. Upgrade StratL, or "
            "restore a backup from before the newer release into an empty database."
        )
    return current != _versions()[0]


def upgrade(connection: Connection, to: str = "head") -> None:
    from alembic import command  # Most starts have nothing to migrate.

    command.upgrade(alembic_config(connection), to)


def alembic_config(connection: Connection) -> "Config":
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


@cache
def _versions() -> list[str]:
    """The newest first. Each file's name starts with its own."""
    return sorted((file.name[:4] for file in MIGRATIONS.glob("versions/????_*.py")), reverse=True)


def _copy_before_upgrade(file: Path, version: str) -> None:
    # Named by the day, so that an upgrade that keeps failing does not fill the disk.
    copy = file.parent / "backups" / f"before-upgrade-{utc_now():%Y-%m-%d}-{version}.sqlite3"
    try:
        copy.parent.mkdir(mode=0o700, exist_ok=True)
        with new_file(copy) as unfinished:
            copy_sqlite(file, unfinished)
    except (OSError, sqlite3.Error) as error:
        raise UserError(
            f"Cannot copy the database to {copy} before upgrading it: {cause_of(error)}. "
            "Nothing was changed."
        ) from None
    print(f"Upgrading the database. A copy from before is at {copy}.", file=sys.stderr)
