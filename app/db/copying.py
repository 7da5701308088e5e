"""Copies of a database: as one private SQLite file, and row by row between SQLite and Postgres."""

import contextlib
import itertools
import sqlite3
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy import URL, Connection, NullPool, create_engine
from sqlalchemy.types import UserDefinedType

from app.db.tables import UtcTime

Row = dict[str, Any]
_ROWS_AT_ONCE = 500


class _JsonText(UserDefinedType[str]):
    """Parsing would be slow, and would lose the difference between no value and `null`."""

    cache_ok = True

    def column_expression(self, column: sa.ColumnElement[str]) -> sa.ColumnElement[str]:
        return sa.cast(column, sa.Text)


def stored_tables(file: sa.Connection, *, for_sqlite: bool = False) -> dict[str, sa.Table]:
    """A SQLite file's, by name, each after those it refers to.

    They serve for Postgres too, unless they are `for_sqlite`, which leaves times as text.
    """
    found = sa.MetaData()

    @sa.event.listens_for(found, "column_reflect")
    def portable(_inspector: object, _table: object, column: dict[str, Any]) -> None:
        if isinstance(column["type"], sa.DateTime):
            column["type"] = sa.Text() if for_sqlite else UtcTime()
        elif isinstance(column["type"], sa.JSON):
            column["type"] = _JsonText()
        else:
            column["type"] = column["type"].as_generic()

    found.reflect(file)
    return {table.name: table for table in found.sorted_tables if table.name != "alembic_version"}


def rows_of(connection: sa.Connection, table: sa.Table) -> Iterator[Row]:
    every = sa.select(table).order_by(*table.primary_key)
    for row in connection.execute(every.execution_options(yield_per=_ROWS_AT_ONCE)).mappings():
        yield dict(row)


def add_rows(connection: sa.Connection, table: sa.Table, rows: Iterable[Row]) -> None:
    rows = iter(rows)
    while some := list(itertools.islice(rows, _ROWS_AT_ONCE)):
        connection.execute(sa.insert(table), some)


def sqlite_insert(table: str, columns: Collection[str]) -> str:
    """For the driver itself, which takes a tenth of the time a row."""
    names, places = '", "'.join(columns), ", ".join("?" * len(columns))
    return f'INSERT INTO "{table}" ("{names}") VALUES ({places})'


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
