"""The export for people who use a spreadsheet. Whatever a student typed is a text cell.

The workbook, `study.xlsx`, has the sheets `sessions`, `turns`, `responses`, `outcomes` and `steps`.
It has the other tables but `events` if the study has any use for them, and `participants` if it has
covariates. Text is exact up to Excel's 32,767 characters. A table of over 1,048,575 rows goes on in
a sheet such as `turns+`.

The `*-spreadsheet.csv` files have a byte-order mark. An apostrophe goes before `=`, `+`, `-` or `@`
at the start of a cell, unless it is a plain number, and after a semicolon, tab or line break. A
spreadsheet may still turn `3/4` in a CSV into a date, so prefer the workbook.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import xlsxwriter
from xlsxwriter.exceptions import FileCreateError

from app.export.columns import Cell, Row

_ROWS_A_SHEET = 1_048_576


class Workbook:
    """Rows are written in order, and not kept in memory."""

    def __init__(self, path: Path, spool: Path | None = None) -> None:
        # Its working files hold students' words, so they stay out of the system's folder.
        options = {"constant_memory": True, "tmpdir": spool, "use_zip64": True}
        self._book = xlsxwriter.Workbook(path, options)
        self._bold = self._book.add_format({"bold": True})
        # With this format, editing a cell that holds =2+3 does not turn it into a formula.
        self.text = self._book.add_format({"num_format": "@"})

    def start_sheet(self, name: str, columns: Sequence[str]) -> "TableSheet":
        self._latest = TableSheet(self, name, columns)
        return self._latest

    def add_row(self, cells: Sequence[Cell]) -> None:
        self._latest.add([cells])

    def add_page(self, name: str, columns: Sequence[str]) -> Any:
        page = self._book.add_worksheet(name)
        page.freeze_panes(1, 0)
        for number, column in enumerate(columns):
            page.set_column(number, number, 60 if column.endswith("_text") else 24)
            page.write_string(0, number, column, self._bold)
        return page

    def close(self) -> None:
        try:
            self._book.close()
        except FileCreateError as error:
            raise error.args[0] from None  # The OSError that it wraps.


class TableSheet:
    """One table. If it is too long for a sheet, it goes on in another."""

    def __init__(self, book: Workbook, name: str, columns: Sequence[str]) -> None:
        self._book, self._columns = book, columns
        self._start(name)

    def add(self, rows: Sequence[Row]) -> None:
        text = self._book.text
        for cells in rows:
            if self._row == _ROWS_A_SHEET:
                self._start(f"{self._page.name}+")
            for column, cell in enumerate(cells):
                if isinstance(cell, int | float):
                    self._page.write_number(self._row, column, cell)
                elif cell and cell.startswith("<r>") and cell.endswith("</r>"):
                    # XlsxWriter would take such a string for its own markup, and not escape it.
                    runs = (cell[0], cell[1], cell[2:])
                    self._page.write_rich_string(self._row, column, *runs, text)
                elif cell:
                    self._page.write_string(self._row, column, cell, text)
            self._row += 1

    def _start(self, name: str) -> None:
        self._page, self._row = self._book.add_page(name, self._columns), 1
