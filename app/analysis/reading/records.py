"""Open one of an export's tables, which may be a CSV file or a sheet of a workbook."""

import io
import zipfile
from collections.abc import Collection, Generator
from pathlib import Path

from app.errors import UserError
from app.files import cells
from app.files.decoding import SAMPLE_LENGTH, NotText, decoded, separator_of
from app.files.reading import read_bytes
from app.files.tables import Record, csv_records, sheet_records

MAX_BYTES = 1_000_000_000
"""Bytes in a file that is analysed. A workbook counts as unpacked."""
MAX_CELL = 2_000_000
"""Characters in a CSV cell that is analysed."""
MAX_COLUMNS = 1_000
"""Columns of a file that the analysis reads. The rest are ignored."""
# How far down the header may be.
TOP_ROWS = 50

_XLSXWRITER_DATE = (1980, 1, 31)

Records = Generator[Record, None, None]


def is_workbook(path: Path) -> bool:
    return read_bytes(path, 3) == b"PK\x03\x04"


def is_unedited_workbook(path: Path) -> bool:
    """As the export wrote it: each part has its library's own date, and none gathers the text."""
    try:
        with zipfile.ZipFile(path) as book:
            parts = book.infolist()
    except Exception:  # Reading it will say what is wrong.
        return False
    return all(
        it.date_time[:3] == _XLSXWRITER_DATE and "sharedStrings" not in it.filename for it in parts
    )


def text_records(path: Path, columns: Collection[str]) -> Records:
    """The separator is that of the line near the top which names most of `columns`."""
    if (size := path.stat().st_size) > MAX_BYTES:
        raise UserError(f"{path.name} is larger than the limit of {MAX_BYTES:,} bytes.")
    data = read_bytes(path, size)
    try:
        encoding = decoded(data, path.name).encoding
    except NotText:
        raise UserError(f"{path.name} must be a CSV file or an .xlsx workbook.") from None
    lines = io.TextIOWrapper(io.BytesIO(data), encoding, newline="")
    top = lines.read(SAMPLE_LENGTH)
    lines.seek(0)
    separator, declaration = separator_of(top, lambda cell: cells.word(cell) in columns)
    # Excel does not show a line that declares the separator.
    return csv_records(
        lines, separator, path.name, max_cell=MAX_CELL, first=0 if declaration else 1
    )


def workbook_records(path: Path, sheet: str) -> Records:
    """Of the sheet with that name, or of a workbook's only sheet if it is not the export's."""
    from app.files.workbooks import sheets_in

    advice = "Save it as .xlsx or CSV."
    with path.open("rb") as file, sheets_in(file, path.name, MAX_BYTES, advice) as pages:
        named = [it for it in pages if cells.key(it.title).rstrip("+") == sheet]
        if len(named) > 1:
            raise UserError(f"{path.name} holds {sheet} in several sheets. Use {sheet}.csv.")
        is_its_own = len(pages) == 1 and (sheet == "sessions" or sheet in path.stem.lower())
        for page in named or (pages if is_its_own else ()):
            yield from sheet_records(page.iter_rows(values_only=True), MAX_COLUMNS)
