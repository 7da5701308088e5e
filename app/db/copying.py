"""Move rows between SQLite and Postgres exactly, whatever version their tables are at."""

import itertools
from collections.abc import Iterable, Iterator
from typing import Any

import sqlalchemy as sa
from sqlalchemy.types import UserDefinedType

from app.db.tables import UtcTime

Row = dict[str, Any]
_ROWS_AT_ONCE = 500


class _JsonText(UserDefinedType[str]):
    """Parsing would be slow, and would lose the difference between no value and `null`."""

    cache_ok = True

    def column_expression(self, column: sa.ColumnElement[str]) -> sa.ColumnElement[str]:
        return sa.cast(column, sa.Text)


def stored_tables(file: sa.Connection) -> dict[str, sa.Table]:
    """A SQLite file's, by name, each after those it refers to. They serve for Postgres too."""
    found = sa.MetaData()

    @sa.event.listens_for(found, "column_reflect")
    def portable(_inspector: object, _table: object, column: dict[str, Any]) -> None:
        if isinstance(column["type"], sa.DateTime):
            column["type"] = UtcTime()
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
