"""The rows of a CSV or XLSX file, however a spreadsheet saved it.

`read_table` gives a small file whole and tidied. An export is large, and is read as records.
"""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass
from functools import partial

from app.errors import UserError
from app.files.decoding import CODE_PAGES, CodePage, NotText, decoded, decoded_as, separator_of
from app.files.reading import split_lines

MAX_COLUMNS = 200
"""Columns of a class list or a table of problems that are read. The rest are ignored."""
MAX_UNPACKED_BYTES = 8_000_000
"""Bytes in the unpacked workbook of a class list or a table of problems."""
MAX_EMPTY_ROWS = 50_000
"""Empty rows in a class list or a table of problems."""
MAX_CELL = 131_072
"""Characters in a CSV cell of a class list or a table of problems."""

# A row's cells, after its number as a spreadsheet counts.
Record = tuple[int, list[str]]

_SAVE_AS = "Save it as .xlsx or CSV, or paste the column."
_NO_TABLE = f"is neither text nor an .xlsx workbook. {_SAVE_AS}"
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old Office file (.xls or .doc), or has a password",
    b"%PDF-": "a PDF",
    b"{\\rtf": "a word processor's document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
_CODE_FENCE = re.compile(r"^```\w*$", re.MULTILINE)


@dataclass(frozen=True)
class Row:
    number: int
    cells: tuple[str, ...]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class FileTable:
    """Cells are stripped. Empty rows, and empty cells at the end of a row, are left out."""

    rows: tuple[Row, ...]
    notes: tuple[str, ...]
    # ", " where every comma has a space after it, as people type and spreadsheets do not.
    separator: str = ""
    code_page: str = ""  # Empty for Unicode, which is never in doubt.


def read_table(
    data: bytes,
    source: str,
    max_rows: int,
    code_pages: Mapping[str, CodePage] = CODE_PAGES,
    encoding: str = "",
    is_heading: Callable[[str], object] = lambda cell: False,
) -> FileTable:
    """Columns after the first MAX_COLUMNS are not read. No message quotes a cell.

    Text is in the `encoding` that a user chose, or else in Unicode or one of `code_pages`.
    """
    for start, kind in _OTHER_FORMATS.items():
        if data.startswith(start):
            raise UserError(f"{source} is {kind}. {_SAVE_AS}")
    if data.startswith(b"PK\x03\x04"):
        return _read_workbook(data, source, max_rows)
    data = data.removesuffix(b"\x1a")  # DOS ends a file so.
    try:
        text, encoding = (
            decoded_as(data, source, encoding) if encoding else decoded(data, source, code_pages)
        )
    except NotText:
        raise UserError(f"{source} {_NO_TABLE}") from None
    text = _plain(text, source)
    separator, declaration = separator_of(text, is_heading)
    # With a last, empty line, a quote that is never closed always spans lines.
    lines = [f"{line}\n" for line in [*split_lines(text[declaration:], source), ""]]
    with closing(csv_records(lines, separator, source, strict=False)) as records:
        rows = _rows(records, source, max_rows)
    typed = separator == "," and text.count(",") == text.count(", ")
    return FileTable(
        rows, (), ", " if typed else separator, encoding if encoding in code_pages else ""
    )


def _plain(text: str, source: str) -> str:
    text = text.replace("\ufeff", "").rstrip("\0\x1a")
    if re.search(r"[\0-\x08]", text):
        raise UserError(f"{source} {_NO_TABLE}")
    if re.match(r"\s*+(?:<(?:[!?]|html|table)|[\[{]\s*+[{\"])", text, re.IGNORECASE):
        raise UserError(f"{source} is HTML, XML or JSON. Open it in a spreadsheet. {_SAVE_AS}")
    for line_end in ("\r\r\n", "\r\n", "\r", "\u2028"):
        text = text.replace(line_end, "\n")
    return _CODE_FENCE.sub("", text)


def csv_records(
    lines: Iterable[str],
    separator: str,
    source: str,
    *,
    strict: bool = True,
    max_cell: int = MAX_CELL,
    first: int = 1,
) -> Generator[Record, None, None]:
    """Unless `strict`, a stray quote passes where it swallows no other line."""
    read = partial(csv.reader, delimiter=separator, skipinitialspace=True)
    kept = [] if strict else list(lines)
    reader, number, done = read(kept or lines, strict=strict), first, 0
    usual_limit = csv.field_size_limit(max_cell)
    try:
        for record in reader:
            if kept and reader.line_num > done + 1:
                list(read(kept[done : reader.line_num], strict=True))
            yield number, record
            number, done = number + 1, reader.line_num
    except csv.Error:
        raise UserError(
            f'{source}, row {number}: a quotation mark (") is not closed or is out of place, '
            f"or a cell has over {max_cell:,} characters."
        ) from None
    finally:
        csv.field_size_limit(usual_limit)


def sheet_records(rows: Iterable[tuple[object, ...]], max_columns: int) -> Iterator[Record]:
    for number, row in enumerate(rows, start=1):
        cells = row[:max_columns] if row.count(None) < len(row) else ()
        yield number, ["" if cell is None else str(cell) for cell in cells]


def filled(
    records: Iterable[Record], source: str, max_rows: int, max_empty: int, advice: str = ""
) -> Iterator[Record]:
    """Those that are not empty. `advice` is for a file with too many."""
    count = 0
    for number, row in records:
        if (row and row[0].strip()) or "".join(row).strip():
            count += 1
            yield number, row
        if count > max_rows:
            raise UserError(f"{source}, row {number}: the limit is {max_rows:,} rows{advice}.")
        if number - count > max_empty:
            raise UserError(
                f"{source}, row {number}: there are more than {max_empty:,} empty rows. "
                "Copy the filled rows into a new file."
            )


def _rows(records: Iterable[Record], source: str, max_rows: int) -> tuple[Row, ...]:
    rows: list[Row] = []
    read = ((number, record[:MAX_COLUMNS]) for number, record in records)
    advice = ", with titles and headers. Split the file"
    for number, record in filled(read, source, max_rows, MAX_EMPTY_ROWS, advice):
        cells = [unicodedata.normalize("NFC", cell.strip()) for cell in record]
        while not cells[-1]:
            cells.pop()
        rows.append(Row(number, tuple(cells)))
    return tuple(rows)


def _read_workbook(data: bytes, source: str, max_rows: int) -> FileTable:
    from app.files.workbooks import sheets_in

    with sheets_in(io.BytesIO(data), source, MAX_UNPACKED_BYTES, _SAVE_AS) as every:
        sheets = [sheet for sheet in every if sheet.sheet_state == "visible"]
        for place, sheet in enumerate(sheets[:10], start=1):
            cells = sheet.iter_rows(max_col=MAX_COLUMNS, values_only=True)
            if rows := _rows(sheet_records(cells, MAX_COLUMNS), source, max_rows):
                note = f"Only sheet {place} of the workbook's {len(sheets)} was read."
                return FileTable(rows, (note,) if len(sheets) > 1 else ())
    return FileTable((), ())
