"""Copies of a database, each as one SQLite file that only its owner can read."""

import contextlib
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from sqlalchemy import URL, Connection, NullPool, create_engine


@contextlib.contextmanager
def new_file(path: Path) -> Iterator[Path]:
    """Yields a file to fill, which gets its name only once it is whole."""
    unfinished = path.with_name(f"{path.name}.unfinished")
    unfinished.unlink(missing_ok=True)
    unfinished.touch(mode=0o600)
    try:
        yield unfinished
        unfinished.replace(path)
    finally:
        for ending in ("", "-journal", "-wal", "-shm"):
            Path(f"{unfinished}{ending}").unlink(missing_ok=True)


def copy_sqlite(source: Path, copy: Path) -> None:
    """As it stands at one moment. Whoever writes to `source` need not wait."""
    with (
        contextlib.closing(sqlite3.connect(source, timeout=30)) as reader,
        contextlib.closing(sqlite3.connect(copy)) as writer,
    ):
        reader.backup(writer)
        writer.execute("PRAGMA journal_mode = DELETE")  # So that it stays one file.


@contextlib.contextmanager
def connected(path: Path) -> Iterator[Connection]:
    """One transaction on a copy, which no other process uses."""
    url = URL.create("sqlite", database=str(path))
    with create_engine(url, poolclass=NullPool, hide_parameters=True).begin() as connection:
        yield connection
