"""Write the tables in every format that was asked for, from one reading of them."""

import csv
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from pathlib import Path

from app.export.columns import TURNS, ExportTable, Row
from app.export.folder import GUARDED_CSV
from app.export.layout import Layout
from app.export.spss_stata import LabelledTable
from app.export.workbook import TableSheet, Workbook
from app.files.spreadsheets import guarded


class CsvFile:
    """UTF-8 and RFC 4180."""

    encoding = "utf-8"

    def __init__(self, path: Path, header: Sequence[str], long_text: bool = False) -> None:
        self.path, self._long_text = path, long_text
        self._write("w", [header])

    def add(self, rows: Sequence[Row]) -> None:
        self._write("a", rows)

    def _write(self, mode: str, rows: Sequence[Row]) -> None:
        with self.path.open(mode, encoding=self.encoding, newline="") as file:
            if self._long_text:
                file.writelines(map(_line, rows))
            else:
                csv.writer(file).writerows(rows)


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
        self, folder: Path, formats: Collection[str], layout: Layout, begun: Collection[str]
    ) -> None:
        """`begun` names the tables of scoring that anyone has begun on."""
        scoring = [table for table in layout.optional_tables if table.name in begun]
        self._folder, self._formats, self._wide = folder, formats, layout.wide_table
        self._tables = {table.name: table for table in (*layout.tables, *scoring)}
        self._files: dict[str, list[CsvFile | TableSheet | LabelledTable]] = defaultdict(list)
        self._rows: Counter[str] = Counter()
        self._names: dict[str, str] = {}
        self._book: Workbook | None = None
        self._labelled: list[LabelledTable] = []
        if "csv" in formats:
            self._start_csv(CsvFile, "{}.csv")
        if "spreadsheet" in formats:
            self._start_csv(GuardedCsvFile, GUARDED_CSV)
            self._book = Workbook(folder / "study.xlsx", spool=folder)
            for name in (*layout.sheets, *(table.name for table in scoring)):
                self._files[name].append(self._book.start_sheet(name, self._tables[name].header))
        if "spss" in formats or "stata" in formats:
            for table in (self._tables | {self._wide.name: self._wide}).values():
                self._labelled.append(LabelledTable(table, spool=folder))
                self._files[self._key(table)].append(self._labelled[-1])

    def add(self, table: ExportTable, rows: Sequence[Row]) -> None:
        self._rows[self._key(table)] += len(rows)
        for file in self._files[self._key(table)]:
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
                self._names[name] = labelled.table.name
        for labelled in self._labelled:
            labelled.close()
        return {name: self._rows[table] for name, table in self._names.items()}

    def _key(self, table: ExportTable) -> str:
        return "wide" if table is self._wide else table.name

    def _start_csv(self, kind: type[CsvFile], pattern: str) -> None:
        for table in self._tables.values():
            name, long_text = pattern.format(table.name), table.name == TURNS.name
            self._names[name] = table.name
            self._files[table.name].append(kind(self._folder / name, table.header, long_text))
