"""The columns that an analysis needs from one file. Each mistake names its row."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from operator import itemgetter
from pathlib import Path
from typing import TypeVar

from app.analysis.reading.records import (
    MAX_COLUMNS,
    TOP_ROWS,
    is_workbook,
    text_records,
    workbook_records,
)
from app.errors import UserError
from app.files import cells
from app.files.tables import Record, filled

MAX_ROWS = 3_000_000
"""Rows in a file that is analysed."""
MAX_EMPTY_ROWS = 1_100_000
"""Empty rows in a file that is analysed. A spreadsheet may save a whole sheet's."""

_BATCH = 500
_GROUP = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
_DECIMAL_COMMA = re.compile(r"[+-]?\d*,\d+")

Value = TypeVar("Value")


@dataclass(frozen=True)
class NeededColumns:
    source: str
    numbers: list[int]  # Of the rows.
    columns: dict[str, list[str]]
    header: list[str]

    def read(self, column: str, reader: Callable[[str], Value]) -> list[Value]:
        """A column that is absent reads as empty cells."""
        texts = self.columns.get(column) or [""] * len(self.numbers)
        values = {}
        for text in dict.fromkeys(texts):
            try:
                values[text] = reader(text)
            except ValueError as cause:
                raise self.wrong_cell(texts.index(text), column, cause) from None
        return [values[text] for text in texts]

    def filled(self, column: str, reader: Callable[[str], Value | None]) -> list[Value]:
        """A column in which no cell may be empty."""

        def read(cell: str) -> Value:
            if (value := reader(cell)) is None or value == "":
                raise ValueError("must have a value. If the row is a note or a total, delete it")
            return value

        return self.read(column, read)

    def refuse_thousands(self, column: str) -> None:
        """Beside 986, 1,177 may be a thousand or a decimal. So may 1.177, beside 98,6."""
        texts = {text.strip(): text for text in dict.fromkeys(self.columns.get(column, ()))}
        unsure = {
            mark: [each for each in texts if _GROUP.fullmatch(each) and mark in each]
            for mark in ",."
        }
        commas = [
            each for each in texts if _DECIMAL_COMMA.fullmatch(each) and each not in unsure[","]
        ]
        has_whole = any(each.lstrip("+-").isdigit() for each in texts)
        if found := unsure["."] if commas else unsure[","] if has_whole else []:
            place = self.columns[column].index(texts[found[0]])
            cause = "could be thousands or a decimal. Save the numbers with no thousands separator"
            raise self.wrong_cell(place, column, f"{cause}, and a decimal point")

    def refuse_repeats(
        self, keys: Iterable[Hashable], what: str, whose: str = "session_id"
    ) -> None:
        first: dict[Hashable, int] = {}
        for place, key in enumerate(keys):
            if first.setdefault(key, place) != place:
                name = self.columns[whose][place].strip()[:60]
                earlier = self.numbers[first[key]]
                cause = f"{what} {name!r} is a duplicate of row {earlier}. Delete one of them"
                raise self.mistake(place, cause)

    def wrong_cell(self, place: int, column: str, cause: object) -> UserError:
        text = self.columns[column][place].strip()[:60]
        return self.mistake(place, f"{column} {text!r} {cause}" if text else f"{column} {cause}")

    def mistake(self, place: int, cause: str) -> UserError:
        return UserError(f"{self.source}, row {self.numbers[place]}: {cause}.")


def read_columns(
    path: Path,
    sheet: str,
    needed: Sequence[str],
    optional: Sequence[str] = (),
    max_rows: int = MAX_ROWS,
) -> NeededColumns | None:
    """None if the file is a workbook that lacks the sheet, or has nothing in it."""
    wanted, workbook = (*needed, *optional), is_workbook(path)
    source = f"{path.name}, sheet {sheet}" if workbook else path.name
    records = workbook_records(path, sheet) if workbook else text_records(path, wanted)
    with closing(records):
        header = _header(records, source, needed, wanted)
        if header is None:
            if workbook:
                return None
            raise UserError(f"{source} is empty. Export the study, or save the file, again.")
        places = {name: header.index(name) for name in wanted if name in header}
        rows = filled(records, source, max_rows, MAX_EMPTY_ROWS)
        rows = _padded(rows, len(header)) if workbook else _aligned(rows, len(header), source)
        numbers: list[int] = []
        columns: dict[str, list[str]] = {name: [] for name in places}
        texts: dict[str, str] = {}  # Most cells repeat another, and one copy of each will do.
        for batch in iter(lambda: [*islice(rows, _BATCH)], []):
            numbers += map(itemgetter(0), batch)
            for name, place in places.items():
                own = [row[place] for _, row in batch]
                columns[name] += map(texts.setdefault, own, own)
    return NeededColumns(source, numbers, columns, header)


def _header(
    records: Iterator[Record], source: str, needed: Sequence[str], wanted: Sequence[str]
) -> list[str] | None:
    empty = True
    for number, row in islice(records, TOP_ROWS):
        empty = empty and not "".join(row).strip()
        names = [cells.word(it) for it in row[:MAX_COLUMNS]]
        # One name alone may be a title, such as "Problem".
        if len(set(wanted).intersection(names)) < min(2, len(needed)) or not any(names[1:]):
            continue
        if missing := [it for it in needed if it not in names]:
            columns = f"column {missing[0]} is" if len(missing) == 1 else "columns {} are"
            cause = f"the {columns.format(', '.join(missing))} missing"
            raise UserError(f"{source}, row {number}: {cause} from the header.")
        if twice := [it for it in wanted if names.count(it) > 1]:
            raise UserError(f"{source}, row {number}: two columns are named {twice[0]}.")
        return names + [""] * (len(row) - len(names))
    if empty:
        return None
    raise UserError(
        f"{source}: none of the first {TOP_ROWS} rows is a header with the columns "
        f"{', '.join(needed)}. It must be a CSV file or an .xlsx workbook."
    )


def _padded(rows: Iterator[Record], width: int) -> Iterator[Record]:
    return ((number, row + [""] * (width - len(row))) for number, row in rows)


def _aligned(rows: Iterator[Record], width: int, source: str) -> Iterator[Record]:
    """A cell too many or too few moves a score into another column, where it may look right.

    Two habits of other programs shift nothing: to end every row with a separator, and to leave
    out the empty cells at every row's end.
    """
    odd: tuple[int, int] | None = None
    short = long = count = 0
    ends_empty = False
    for number, row in rows:
        count, ends_empty = count + 1, ends_empty or not row[-1]
        if len(row) != width:
            odd = odd or (number, len(row))
            short += len(row) < width
            long += len(row) == width + 1 and not row[-1].strip()
            if "".join(row[width:]).strip():
                raise _ragged(source, number, len(row), width)
            row = row + [""] * (min(width, MAX_COLUMNS) - len(row))
        yield number, row
    if odd and not (long == count > 1) and not (short > 1 and not ends_empty):
        raise _ragged(source, *odd, width)


def _ragged(source: str, number: int, cells_found: int, width: int) -> UserError:
    return UserError(
        f"{source}, row {number}: it has {cells_found} cell{'s' * (cells_found != 1)} and the "
        f"header has {width}, so its values may be in the wrong columns. Look for a separator too "
        "many or too few, such as a decimal comma, or delete the row if it is a note."
    )
