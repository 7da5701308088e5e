"""CSV with the exact text, for programs; and guarded, for spreadsheets."""

import re
from collections.abc import Sequence
from pathlib import Path

from app.reports.columns import Cell, Row

_NUMBER = re.compile(r"[+-]?(?:[0-9]+(?:[.,][0-9]+)?|[.,][0-9]+)(?:[eE][+-]?[0-9]+)?")
# Where the decimal mark is a comma, Excel splits on semicolons and misses our quotes. So a cell
# may also begin after a semicolon, a tab or a line break. Some read full-width signs as ASCII.
_BEFORE_A_FORMULA = re.compile(
    r'[;\t\r\n](?=(?:"|[^\S\t\r\n])*+[=+@\uff1d\uff0b\uff20\uff0d-])',
)


class CsvFile:
    """UTF-8 and RFC 4180."""

    encoding = "utf-8"

    def __init__(self, path: Path, header: Sequence[str]) -> None:
        path.parent.mkdir(exist_ok=True)
        self.path = path
        self._write("w", [header])

    def add(self, rows: Sequence[Row]) -> None:
        self._write("a", rows)

    def _write(self, mode: str, rows: Sequence[Row]) -> None:
        with self.path.open(mode, encoding=self.encoding, newline="") as file:
            file.writelines(map(_line, rows))


class GuardedCsvFile(CsvFile):
    encoding = "utf-8-sig"  # Without a byte-order mark, Excel misreads accents.

    def add(self, rows: Sequence[Row]) -> None:
        super().add([[guarded(cell) for cell in row] for row in rows])


def _line(row: Row) -> str:
    """What `csv.writer` gives. That goes through long text letter by letter, and is slower."""
    cells = []
    for cell in row:
        if not isinstance(cell, str):
            cell = "" if cell is None else str(cell)
        elif "," in cell or '"' in cell or "\n" in cell or "\r" in cell:
            cell = '"' + cell.replace('"', '""') + '"'
        cells.append(cell)
    return ",".join(cells) + "\r\n"


def guarded(cell: Cell) -> Cell:
    """With an apostrophe before whatever a spreadsheet could run."""
    if not isinstance(cell, str) or _NUMBER.fullmatch(cell):
        return cell
    text = _BEFORE_A_FORMULA.sub(lambda found: f"{found[0]}'", f"\n{cell}")[1:]
    return f"'{text}" if text.startswith(("\t", "\r", "\n")) else text
