"""Erase or restore thousands of sessions on SQLite, whose one writer a lesson cannot wait for.

Nothing is read of a session but by way of its row in `sessions`. So the bulk of it can be written
before that row comes, or deleted after it has gone, in slices. Meanwhile those rows are loose.
"""

import asyncio
import contextlib
import sqlite3
import time
from collections.abc import AsyncIterator, Iterable, Sequence
from pathlib import Path

from filelock import AsyncFileLock, Timeout
from sqlalchemy.ext.asyncio import AsyncSession

from app.db.database import SQLITE_WAIT_SECONDS, Database
from app.db.leftovers import erase_leftovers
from app.errors import UserError

BULK = ("attempts", "turns", "responses", "answers")
SLICE_SECONDS = 0.015
# Longer than a writer that has waited for a slice sleeps before it tries again.
BETWEEN_SLICES_SECONDS = 0.06
_LESSON_IS_ON = "SELECT EXISTS (SELECT 1 FROM pulse WHERE beat_at > datetime('now', '-10 seconds'))"
_LEAVES_BULK, _ERASES = "leaves_bulk", "erases"


@contextlib.asynccontextmanager
async def with_loose_rows(database: Database, *, erases: bool = False) -> AsyncIterator[None]:
    """One job at a time. Rows that are still loose at its end are deleted."""
    if not (file := database.file):
        yield
        return
    async with AsyncFileLock(f"{file}.loose.lock"):
        await _finish(database, file)
        _marker(file).write_text(_ERASES if erases else "")
        try:
            yield
        finally:
            await _finish(database, file)


async def finish_after_a_kill(database: Database) -> None:
    """It costs nothing unless a job was cut short."""
    if (file := database.file) and _marker(file).exists():
        with contextlib.suppress(Timeout):
            async with AsyncFileLock(f"{file}.loose.lock", blocking=False):
                await _finish(database, file)


@contextlib.asynccontextmanager
async def erasing(database: Database, data_dir: Path) -> AsyncIterator[AsyncSession]:
    """A transaction that may delete whole sessions (see `leaves_bulk`), and then its leftovers."""
    if database.file:
        async with with_loose_rows(database, erases=True), database.write_unchecked() as db:
            db.info[_LEAVES_BULK] = True
            yield db
    else:
        async with database.write() as db:
            yield db
        await erase_leftovers(database, data_dir)


def leaves_bulk(db: AsyncSession) -> bool:
    """Whether a deleted session's rows in the `BULK` tables will go by themselves."""
    return _LEAVES_BULK in db.info


def in_slices(file: Path, statements: Iterable[tuple[str, Sequence[object]]]) -> None:
    """It blocks, and checks no foreign key. Each should take a few milliseconds at most."""
    opened = sqlite3.connect(file, timeout=SQLITE_WAIT_SECONDS, isolation_level=None)
    with contextlib.closing(opened) as connection:
        connection.execute("PRAGMA secure_delete = 1")
        ends_at = 0.0
        for statement, values in statements:
            if not connection.in_transaction:
                connection.execute("BEGIN IMMEDIATE")
                ends_at = time.monotonic() + SLICE_SECONDS
            connection.execute(statement, values)
            if time.monotonic() > ends_at:
                connection.commit()
                if connection.execute(_LESSON_IS_ON).fetchone()[0]:
                    time.sleep(BETWEEN_SLICES_SECONDS)
        connection.commit()


def sweep(file: Path) -> None:
    """Only for a file in which no job is under way."""
    with contextlib.closing(sqlite3.connect(file, timeout=SQLITE_WAIT_SECONDS)) as reader:
        tables = {name for (name,) in reader.execute("SELECT name FROM sqlite_master")}
        loose = [
            (f"DELETE FROM {table} WHERE session_id = ?", row)
            for table in BULK
            if table in tables  # An earlier release's file lacks some.
            for row in reader.execute(
                f"SELECT DISTINCT session_id FROM {table} EXCEPT SELECT id FROM sessions"
            )
        ]
    in_slices(file, loose)


async def _finish(database: Database, file: Path) -> None:
    if not (marker := _marker(file)).exists():
        return
    await asyncio.to_thread(sweep, file)
    try:
        if marker.read_text() == _ERASES:
            await erase_leftovers(database, file.parent)
    except UserError:  # It asks a person to do the rest.
        marker.unlink()
        raise
    marker.unlink()


def _marker(file: Path) -> Path:
    return file.with_name(f"{file.name}.loose")
