"""Write the tables in every format that was asked for, from one reading of them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from pathlib import Path

from app.export.columns import (
    RESPONSES,
    SCORING_TABLES,
    SESSIONS,
    TABLES,
    TESTS,
    TURNS,
    ExportTable,
    Row,
)
from app.export.folder import GUARDED_CSV
from app.export.spss_stata import LabelledTable
from app.export.workbook import TableSheet, Workbook
from app.files.spreadsheets import guarded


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


class TableFiles:
    def __init__(
        self,
        folder: Path,
        formats: Collection[str],
        wide: ExportTable,
        have_tests: bool,
        have_ratings: bool = False,
    ) -> None:
        scoring = SCORING_TABLES * have_ratings
        self._folder, self._formats, self._tables = folder, formats, TABLES + scoring
        self._files: dict[ExportTable, list[CsvFile | TableSheet | LabelledTable]] = defaultdict(
            list
        )
        self._rows: Counter[ExportTable] = Counter()
        self._names: dict[str, ExportTable] = {}
        self._book: Workbook | None = None
        self._labelled: list[LabelledTable] = []
        if "csv" in formats:
            self._start_csv(CsvFile, "{}.csv")
        if "spreadsheet" in formats:
            self._start_csv(GuardedCsvFile, GUARDED_CSV)
            self._book = Workbook(folder / "study.xlsx", spool=folder)
            for table in (SESSIONS, TURNS, RESPONSES, *[TESTS] * have_tests, *scoring):
                self._files[table].append(self._book.start_sheet(table.name, table.header))
        if "spss" in formats or "stata" in formats:
            self._labelled = [LabelledTable(it, spool=folder) for it in (wide, *self._tables[1:])]
            for labelled in self._labelled:
                self._files[labelled.table].append(labelled)

    def add(self, table: ExportTable, rows: Sequence[Row]) -> None:
        self._rows[table] += len(rows)
        for file in self._files[table]:
            file.add(rows)

    def finish(self) -> dict[str, int]:
        """Returns the rows written, by file."""
        if self._book:
            self._book.close()
        for format_name, suffix, write in (
            ("spss", "sav", LabelledTable.write_spss),
            ("stata", "dta", LabelledTable.write_stata),
        ):
            for labelled in self._labelled if format_name in self._formats else ():
                name = f"{labelled.table.name}.{suffix}"
                write(labelled, self._folder / name)
                self._names[name] = labelled.table
        for labelled in self._labelled:
            labelled.close()
        return {name: self._rows[table] for name, table in self._names.items()}

    def _start_csv(self, kind: type[CsvFile], pattern: str) -> None:
        for table in self._tables:
            name = pattern.format(table.name)
            self._names[name] = table
            self._files[table].append(kind(self._folder / name, table.header))
