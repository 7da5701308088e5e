"""A backup: either kind of database as one SQLite file, taken while lessons go on.

So it needs no `pg_dump` of the right version, and moving between databases is only a restore. Rows
are copied by the file's own tables, so a new table needs no code here.
"""

import contextlib
import shutil
import sqlite3
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from sqlalchemy import Connection, select, text
from sqlalchemy.exc import DBAPIError

from app.db.copying import add_rows, connected, copy_sqlite, new_file, rows_of, stored_tables
from app.db.database import Database, cause_of
from app.db.loose_rows import sweep
from app.db.migrate import needs_migrating, upgrade, version_of
from app.db.tables import Study
from app.errors import UserError
from app.files.scratch import scratch_folder

# The table of a backup that holds the lab's runs.
BESIDE_THE_DATABASE = "run_files"
_SQLITE_HEADER = b"SQLite format 3\0"
# In plain SQL, because it must read the tables of every release.
_CONTENTS = text(
    "SELECT slug, count(DISTINCT sessions.id), count(turns.number) FROM studies "
    "LEFT JOIN designs ON study_id = studies.id LEFT JOIN sessions ON design_id = designs.id "
    "LEFT JOIN turns ON session_id = sessions.id GROUP BY slug ORDER BY slug"
)


@dataclass(frozen=True)
class Held:
    """What a backup holds of one study."""

    study: str
    sessions: int
    turns: int


def contents(connection: Connection) -> list[Held]:
    return [Held(*row) for row in connection.execute(_CONTENTS)]


def study_keys(backup: Connection, slugs: Collection[str]) -> list[str]:
    named = select(Study.seed).where(Study.slug.in_(slug.lower() for slug in slugs))
    return [Study(seed=seed).key for seed in backup.scalars(named)]


async def back_up(
    database: Database, path: Path, add_runs: Callable[[Connection], None]
) -> list[Held]:
    """It does not migrate the database, so it may be taken just before an upgrade."""
    if path.exists():
        raise UserError(f"{path} exists already, and a backup replaces no file. Name another.")
    async with database.snapshot() as db:
        source = await db.connection()
        await source.run_sync(needs_migrating)  # This refuses a newer release's.
        if await source.run_sync(version_of) is None:
            raise UserError(
                f"There is nothing to back up: {database} is empty. Use the same "
                "STRATL_DATA_DIR and STRATL_DATABASE_URL as `stratl serve`."
            )
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with new_file(path) as unfinished:
                if database.file:
                    copy_sqlite(database.file, unfinished)
                    sweep(unfinished)  # An erasure or a restore may be under way.
                else:
                    await source.run_sync(_copy_postgres, unfinished)
                with connected(unfinished) as file:
                    # A backup may itself have been put in place as the database.
                    file.exec_driver_sql(f"DROP TABLE IF EXISTS {BESIDE_THE_DATABASE}")
                    add_runs(file)
                    _check(file)
                    return contents(file)
        except (OSError, sqlite3.Error, DBAPIError) as error:
            name = str(getattr(error, "filename", None) or path)
            where = "" if name.startswith(str(path)) else f" ({name})"
            raise UserError(f"Cannot back up to {path}: {cause_of(error)}{where}.") from None


@contextlib.contextmanager
def opened_backup(stream: BinaryIO, name: str, folder: Path) -> Iterator[Connection]:
    """A checked copy in `folder`, with this release's tables. The backup stays as it is."""
    if stream.read(len(_SQLITE_HEADER)) != _SQLITE_HEADER:
        raise UserError(f"{name} is not a backup. Name a file that `stratl backup` wrote.")
    with contextlib.ExitStack() as stack:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            copy = stack.enter_context(scratch_folder(folder)) / "backup"
            with copy.open("wb") as file:
                file.write(_SQLITE_HEADER)
                shutil.copyfileobj(stream, file)
            # A database that was copied by hand may keep its latest writes beside it.
            if Path(f"{name}-wal").is_file():
                shutil.copyfile(f"{name}-wal", f"{copy}-wal")
            connection = stack.enter_context(connected(copy))
            _check(connection)
            if version_of(connection) is None:
                raise UserError(f"{name} is a database, but not one of StratL's.")
            if needs_migrating(connection):
                upgrade(connection)
        except (OSError, sqlite3.Error, DBAPIError) as error:
            raise UserError(f"Cannot read {name}: {cause_of(error)}.") from None
        yield connection


def _copy_postgres(source: Connection, path: Path) -> None:
    with connected(path) as file:
        upgrade(file, version_of(source) or "head")
        for table in stored_tables(file).values():
            add_rows(file, table, rows_of(source, table))


def _check(file: Connection) -> None:
    whole = file.exec_driver_sql("PRAGMA integrity_check(1)").scalar() == "ok"
    if not whole or file.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise sqlite3.DatabaseError("the database is damaged")
