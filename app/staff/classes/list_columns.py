"""Find a class list's header, and the columns of its names and classes, or say what is in doubt."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from app.files.tables import Row
from app.staff.classes.list_headings import (
    NAMING,
    Kind,
    folded_cell,
    heading,
    kind_of,
    speaks_of_names,
)
from app.staff.classes.list_rows import is_wordy

MAX_TITLE_ROWS = 20
NUMBERING = re.compile(r"^(?:\d{1,4}(?:[.)]| ?[-:] | )|[-*\u2022\u2013] ) ?(?=[^\W\d_])")

_LIKELY_NAME_COLUMNS = 10
_ALSO_NAMES = ("mark", "klas", "klass", "age")
_HEADS_YEARS = re.compile(
    r"year(?: group)?|grade(?: level)?|jahrgang(?:sstufe)?|(?:klassen)?stufe|niveau|curso",
    re.IGNORECASE,
)
_YEAR = re.compile(r"\d\d?|[IVX]+")
_AGE = re.compile(r"\d\d? ?(?:ans|años|anos|anni|yrs|jaar)")
_CLASS = re.compile(r"\d\d?(?: ?[^\W\d_]{1,4} ?\w?|[-./][^\W\d_]\w?)")


class ColumnDoubt(Exception):
    """Which columns are meant is for the user to say. The message holds no cell."""


class _Column(NamedTuple):
    place: int
    rank: int
    cells: tuple[str, ...]

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))


def known_header(rows: Sequence[Row]) -> Row | None:
    """The first row with the most headings, since a title may be just "Students"."""
    top = rows[: MAX_TITLE_ROWS + 1]
    best, most = None, 0
    for row in top:
        kinds = [kind_of(cell) for cell in row.cells]
        # A column that says "Student" on many rows holds a role.
        naming = [
            column
            for column, kind in enumerate(kinds)
            if kind in NAMING
            and (
                len(top) < 3
                or sum(other.cell(column) == row.cell(column) for other in top) * 2 <= len(top)
            )
        ]
        if naming and (known := len(kinds) - kinds.count(None)) > most:
            best, most = row, known
    return best


def is_unknown_header(top: Row, rest: Sequence[Row]) -> bool:
    """It names some other column, or is unlike all the cells under it in one."""
    if any("@" in cell for cell in top.cells):
        return False
    has_digits = any(map(_has_digit, top.cells))
    cells = [
        cell
        for column, cell in enumerate(top.cells)
        if folded_cell(cell) not in _ALSO_NAMES
        or not _holds_names([row.cell(column) for row in rest])
    ]
    if not has_digits and any(kind_of(cell) in ("class", "id", "other") for cell in cells):
        return True
    # As "Group A" and "Group B" do, over two lists.
    if len(top.cells) > 1 and all(kind_of(cell.partition(" ")[0]) == "class" for cell in top.cells):
        return True
    # In many languages, the words for a first and a last name end alike.
    endings = [folded_cell(cell)[-4:] for cell in top.cells if is_wordy(cell) and len(cell) > 5]
    if rest and len(set(endings)) < len(endings):
        return True
    for column, cell in enumerate(top.cells):
        under = [row.cell(column) for row in rest]
        if not is_wordy(cell) or len(under) < 2 or not all(under):
            continue
        if top.cells[1:] and all(map(_has_digit, under)) and (under[2:] or not has_digits):
            return True
        is_one_word = " " not in cell and all(" " in other for other in under)
        scripts = {_script(other) for other in under}
        if under[2:] and (is_one_word or (len(scripts) == 1 and _script(cell) not in scripts)):
            return True
    return False


def columns_headed(text: str, row: Row) -> list[int]:
    def key(cell: str) -> str:
        return re.sub(r"[\W_]", "", folded_cell(cell)) or cell

    return [column for column, cell in enumerate(row.cells) if cell and key(cell) == key(text)]


def names_by_header(header: Row, rows: Sequence[Row]) -> tuple[int, ...]:
    headed = _headed(header, rows)
    first, last, halves = headed["first"], headed["last"], headed["half"]
    if len(first + last + halves) > _LIKELY_NAME_COLUMNS:
        raise ColumnDoubt("many columns are headed as names.")
    # Beside "Vorname", "Name" is the last name. Beside "Surname", it is the first.
    parts = [half for half in halves if not any(_holds(half, part) for part in first + last)]
    if first and (last or parts):
        pair = first, last + parts
    else:
        pair = (parts, last) if last else ([], [])
    wholes = _worded(headed["name"] + halves) or _worded(headed["pupil"])
    if all(pair) and min(map(_fullest, pair)) * 2 > _fullest(wholes):
        kinds = pair[0], headed["infix"], pair[1], headed["second last"]
        return tuple(_meant(columns, "names") for columns in kinds if columns)
    place = _meant(wholes or first or last or headed["name"] + halves + headed["pupil"], "names")
    cells = [row.cell(place) for row in rows]
    if sum(" " in cell and is_wordy(cell) for cell in cells) * 2 <= len(cells):
        # These are half names, or numbers, so the rest may be under a heading that is not known.
        for other in headed[None]:
            title = header.cell(other.place)  # Empty under a merged cell, or beside a title.
            is_likely = not wholes or not title or speaks_of_names(title)
            if is_likely and _holds_names(other.cells):
                raise ColumnDoubt(
                    f"column {other.place + 1} may hold names too, beside column {place + 1}."
                )
    return (place,)


def names_by_contents(rows: Sequence[Row]) -> tuple[int, ...]:
    filled = _headed(None, rows)[None]
    if len(filled) == 1:  # Then "Student 1" will do.
        lettered = sum("@" not in cell and any(map(str.isalpha, cell)) for cell in filled[0].cells)
        names = filled if lettered * 2 > len(rows) else []
    else:
        names = [column for column in filled if _holds_names(column.cells)]
    if not names:
        raise ColumnDoubt("there is no name column.")
    are_whole = any(sum(" " in cell for cell in name.cells) * 2 > len(rows) for name in names)
    if len(names) > 2 or (len(names) == 2 and are_whole):
        raise ColumnDoubt("several columns could hold the names, or a row holds several students.")
    return tuple(column.place for column in names)


def class_column(header: Row | None, rows: Sequence[Row], names: Sequence[int]) -> int | None:
    headed = _headed(header, rows)
    if columns := [column for column in headed["class"] if column.place not in names]:
        rank = min(column.rank for column in columns)
        place = _meant([column for column in columns if column.rank == rank], "classes")
        values = {row.cell(place) for row in rows}
        lists = [re.split(" ?[,;] ?| and ", value) for value in values]
        parts = [part for listed in lists for part in listed]
        if len(set(parts)) < len(parts):
            raise ColumnDoubt(f"column {place + 1} puts some students in several groups.")
        if all(map(_YEAR.fullmatch, values - {""})):
            for other in columns:
                if _splits(rows, place, by=other.place):
                    raise ColumnDoubt(
                        f"column {place + 1} may hold years, and column {other.place + 1} classes."
                    )
        if header and all(len(value) < 2 for value in values):  # 9 A is not 10 A.
            for year, title in enumerate(header.cells):
                if _HEADS_YEARS.fullmatch(title) and _splits(rows, place, by=year):
                    raise ColumnDoubt(
                        f"a class of column {place + 1} is in several years of column {year + 1}."
                    )
        return place
    # Under a heading that is not known, only values that repeat are taken for classes.
    alike = [
        column
        for column in headed[None]
        if column.place not in names
        and all(
            _CLASS.fullmatch(cell) and not _AGE.fullmatch(cell) for cell in column.cells if cell
        )
        and (header is None or len({*column.cells} - {""}) < column.filled)
    ]
    if not alike:
        return None
    place = _meant(alike, "classes")
    if header and len({row.cell(place) for row in rows}) > 1:  # 7a is a grade too.
        raise ColumnDoubt(f"column {place + 1} may hold classes.")
    return place


def _splits(rows: Sequence[Row], place: int, by: int) -> bool:
    """Whether some rows that agree in one column differ in the other."""
    pairs = {(row.cell(place), row.cell(by)) for row in rows}
    return len(pairs) > len({first for first, _ in pairs})


def _columns(rows: Sequence[Row]) -> list[_Column]:
    width = max((len(row.cells) for row in rows), default=0)
    return [_Column(place, 0, tuple(row.cell(place) for row in rows)) for place in range(width)]


def _headed(header: Row | None, rows: Sequence[Row]) -> dict[Kind | None, list[_Column]]:
    """The columns that are not empty, by their heading's kind."""
    found: dict[Kind | None, list[_Column]] = defaultdict(list)
    for column in _columns(rows):
        if column.filled:
            kind, rank = (heading(header.cell(column.place)) if header else None) or (None, 0)
            found[kind].append(column._replace(rank=rank))
    return found


def _meant(columns: Sequence[_Column], what: str) -> int:
    """The fullest, since a "Preferred name" is often given for only a few. Then by rank."""
    if not columns:
        raise ColumnDoubt(f"the column that is headed as {what} is empty.")
    best, *others = sorted(columns, key=lambda column: (-column.filled, column.rank))
    for other in others:
        if other.rank == best.rank and any(
            cell not in ("", kept) for cell, kept in zip(other.cells, best.cells, strict=True)
        ):
            first, second = sorted((best.place + 1, other.place + 1))
            raise ColumnDoubt(f"columns {first} and {second} could both hold {what}.")
    return best.place


def _fullest(columns: Sequence[_Column]) -> int:
    return max((column.filled for column in columns), default=0)


def _holds(whole: _Column, part: _Column) -> bool:
    """As "Mia Adler" and "AdlerMia" hold "Mia"."""
    pairs = zip(map(folded_cell, whole.cells), map(folded_cell, part.cells), strict=True)
    return sum(bool(short) and short in long != short for long, short in pairs) * 2 > whole.filled


def _worded(columns: Sequence[_Column]) -> list[_Column]:
    """Not those of numbers or addresses, whatever their heading says."""

    def has_a_word(cell: str) -> bool:
        return "@" not in cell and bool(re.search(r"[^\W\d_]{2}|^[^\W\d_]$", cell))

    return [column for column in columns if sum(map(has_a_word, column.cells)) * 2 > column.filled]


def _holds_names(cells: Sequence[str]) -> bool:
    names = [
        cell for cell in cells if is_wordy(NUMBERING.sub("", cell)) and not _CLASS.fullmatch(cell)
    ]
    varied = len(set(names)) * 2 > len(names) or len(set(names)) > 20
    return len(names) * 2 >= len(cells) and varied and not all(map(heading, names))


def _has_digit(cell: str) -> bool:
    return bool(re.search(r"[\d@]", cell))


def _script(cell: str) -> str:
    letter = next(filter(str.isalpha, cell), " ")
    return unicodedata.name(letter, "").partition(" ")[0]
