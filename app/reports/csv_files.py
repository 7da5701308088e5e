"""CSV with the exact text, for programs; and guarded, for spreadsheets."""

from collections.abc import Sequence
from pathlib import Path

from app.content.spreadsheets import guarded
from app.reports.columns import Row


class CsvFile:
    """UTF-8 and RFC 4180."""

    encoding = "utf-8"

    def __init__(self, path: Path, header: Sequence[str]) -> None:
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
        super().add([[guarded(it) if isinstance(it, str) else it for it in row] for row in rows])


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
