"""What the database holds, as an export's cells."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Any

from app.export.columns import DECIMAL, FLAG, TIME, Cell, ExportTable

Record = dict[str, Any]


def as_cells(table: ExportTable, batch: Sequence[Any]) -> list[list[Any]]:
    """Each row has the table's columns first. Any after those stay as they are."""
    assert not batch or [*batch[0]._fields[: len(table.columns)]] == table.header
    convert: dict[str, Callable[[Any], Cell]] = {TIME: iso_time, FLAG: int, DECIMAL: plain}
    rows = [list(row) for row in batch]
    for place, column in enumerate(table.columns):
        if to_cell := convert.get(column.type):
            for row in rows:
                if row[place] is not None:
                    row[place] = to_cell(row[place])
    return rows


def as_records(table: ExportTable, batch: Sequence[Any]) -> list[Record]:
    header = table.header
    return [dict(zip(header, row, strict=False)) for row in as_cells(table, batch)]


def plain(number: float) -> int | float:
    """Where the decimal mark is a comma, a spreadsheet may take 3.0 for text or a date."""
    return int(number) if number.is_integer() else number


def iso_time(moment: datetime) -> str:
    return moment.isoformat("T", "milliseconds").replace("+00:00", "Z")
