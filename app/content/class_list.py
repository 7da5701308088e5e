"""Read a class list. Messages and notes can end up in logs, so none holds a pupil's name."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from app.content.class_headings import Heading, heading, is_footer, is_section, is_title
from app.content.spreadsheets import unguarded
from app.content.tables import Row, read_table
from app.errors import UserError

MAX_CLASS_LIST_BYTES = 900_000
MAX_STUDENTS = 5_000
MAX_NAME_LENGTH = 100
MAX_TITLE_ROWS = 20
MAX_ROWS_NAMED = 10

_NAMING = ("name", "first", "last", "pupil")
KEY_COLUMNS = ("name", "code", "participant_id", "class")
_ADD_A_HEADER = 'Put "Name" above the column of names, or "First name" and "Last name".'
_NUMBERING = re.compile(r"^(?:\d{1,4}(?:[.)]| ?[-:] | )|[-*\u2022\u2013] ) ?(?=[^\W\d_])")
_INVISIBLE = re.compile(r"[\0-\x08\x0e-\x1b\x7f\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060]")
_CLASS = re.compile(r"\d\d?(?: ?[^\W\d_]{1,4} ?\w?|[-./][^\W\d_]\w?)")


@dataclass(frozen=True)
class Pupil:
    row: int
    name: str
    group: str


@dataclass(frozen=True)
class ClassList:
    pupils: tuple[Pupil, ...]
    notes: tuple[str, ...]


@dataclass(frozen=True)
class _Layout:
    names: tuple[int, ...]
    group: int | None
    header: Row | None = None


def read_class_list(data: bytes, source: str) -> ClassList:
    if len(data) > MAX_CLASS_LIST_BYTES:
        raise UserError(f"{source} is larger than the limit of {MAX_CLASS_LIST_BYTES:,} bytes.")
    table = read_table(data, source, max_rows=MAX_STUDENTS + 500)
    if not table.rows:
        raise UserError(f"{source} is empty.")
    # Our own key holds nothing but pupils, whatever their names look like.
    is_key = table.rows[0].cells == KEY_COLUMNS
    header = table.rows[0] if is_key else _header(table.rows)
    title = _title(table.rows, header, source)
    rows = table.rows[len(title) + bool(header) :]
    skipped = [] if is_key else _not_pupils(rows, header)
    rows = tuple(sorted(set(rows) - set(skipped), key=lambda row: row.number))
    if not rows:
        raise UserError(f"{source} has a header or a title, but no names.")
    if _commas_are_in_names(rows, header, table.separator):
        rows = tuple(Row(row.number, (", ".join(row.cells),)) for row in rows)
    layout = _from_header(header, source) if header else _from_contents(rows, source)
    if table.separator.startswith(","):
        _refuse_split_names(rows, layout, source)
    pupils = [_pupil(row, layout, source, tidy=not is_key) for row in rows]
    if len(pupils) > MAX_STUDENTS:
        raise UserError(
            f"{source}, row {pupils[MAX_STUDENTS].row}: there are too many rows. "
            f"A list may have at most {MAX_STUDENTS:,} students."
        )
    notes = [*table.notes, *_layout_notes(layout)]
    for left_out, what in ((title, "a title"), (skipped, "a heading, total or footer")):
        if left_out:
            notes.append(f"Skipped as {what}: {_listed([row.number for row in left_out])}.")
    return ClassList(tuple(pupils), (*notes, *_namesakes(pupils)))


def _header(rows: Sequence[Row]) -> Row | None:
    """The first row with the most headings, since a title may be just "Students"."""
    top = rows[: MAX_TITLE_ROWS + 1]
    best, most = None, 0
    for row in top:
        kinds = [heading(cell) for cell in row.cells]
        # A column that says "Student" all the way down holds a role.
        naming = [
            column
            for column, kind in enumerate(kinds)
            if kind in _NAMING
            and (
                len(top) < 3
                or sum(it.cell(column) == row.cell(column) for it in top) * 2 <= len(top)
            )
        ]
        if naming and (known := len(kinds) - kinds.count(None)) > most:
            best, most = row, known
    return best


def _title(rows: Sequence[Row], header: Row | None, source: str) -> Sequence[Row]:
    if header:
        above = rows[: rows.index(header)]
        if (
            sum(len(row.cells) == len(header.cells) and not _reads_as_title(row) for row in above)
            > 2
        ):
            raise UserError(
                f"{source}, row {header.number}: this looks like the header, but there are names "
                "above it. Move it to the top."
            )
        return above
    count = next((at for at, row in enumerate(rows) if not _reads_as_title(row)), 0)
    return rows[:count]


def _reads_as_title(row: Row) -> bool:
    filled = [cell for cell in row.cells if cell]
    if len(filled) == 1:
        return is_title(filled[0]) or is_footer(filled[0])
    return filled[0].endswith(":") or (is_title(filled[0]) and not any(map(_is_wordy, filled[1:])))


def _not_pupils(rows: Sequence[Row], header: Row | None) -> list[Row]:
    found = []
    for place, row in enumerate(rows):
        first, *rest = (cell for cell in row.cells if cell)
        # "Sum" and "Count" are surnames too, but then a first name stands beside them.
        total = is_footer(first) and not any(_is_wordy(it) and not is_footer(it) for it in rest[:1])
        count = 0 < place == len(rows) - 1 and first == str(place) and not rest
        section = not rest and (is_section(first) or not re.search(r"\w", first))
        repeated = header and (row.cells == header.cells or (not rest and heading(first) == "name"))
        if total or count or section or repeated:
            found.append(row)
    return found


def _commas_are_in_names(rows: Sequence[Row], header: Row | None, separator: str) -> bool:
    """As in a pasted column of "Smith, Anna"."""
    if separator not in ((",", ", ") if header else (", ",)) or (header and header.cells[1:]):
        return False
    if not header and len(rows) == 1 and len(rows[0].cells) > 2:
        return False
    widths = Counter(len(row.cells) for row in rows)
    return (widths[1] + widths[2]) * 2 > len(rows) and all(
        _is_wordy(_NUMBERING.sub("", cell)) for row in rows if row.cells[1:] for cell in row.cells
    )


def _from_header(header: Row, source: str) -> _Layout:
    columns: dict[Heading | None, list[int]] = defaultdict(list)
    for column, cell in enumerate(header.cells):
        columns[heading(cell)].append(column)
    name, first, last, pupil = (columns[it] for it in ("name", "first", "last", "pupil"))
    # Beside "Vorname", "Name" is the last name. Beside "Surname", it is the first.
    half = [it for it in name if re.fullmatch(r"\W*(?:name|nom)\b.*", header.cells[it], re.I)]
    half = [it for it in half if not re.search("vorname|pr[eé]nom", header.cells[it], re.I)]
    if (first or half) and (last or half) and (first or last):
        parts = [first or half, last or half]
    else:
        parts = [name or first or last or pupil]
    for part in parts:
        if len(part) > 1:
            raise UserError(
                f"{source}, row {header.number}: columns {part[0] + 1} and {part[1] + 1} are both "
                "headed as names. Keep one, with every student in it."
            )
    group = next(iter(columns["class"] + columns["group"]), None)
    return _Layout(tuple(part[0] for part in parts), group, header)


def _from_contents(rows: Sequence[Row], source: str) -> _Layout:
    top, width = rows[0], max(len(row.cells) for row in rows)
    columns = [[row.cell(column) for row in rows] for column in range(width)]
    if _is_unknown_header(top, columns):
        raise UserError(
            f"{source}, row {top.number}: this looks like a header, but it has no name column. "
            + _ADD_A_HEADER
        )
    filled = [at for at, cells in enumerate(columns) if any(cells)]
    names = [at for at in filled if _holds_names(columns[at], alone=len(filled) == 1)]
    if not names:
        raise UserError(f"{source}, row {top.number}: there is no name column. {_ADD_A_HEADER}")
    if len(names) > 2 or (len(names) == 2 and _are_both_full_names(columns, names)):
        raise UserError(
            f"{source}, row {top.number}: several columns could hold the names. "
            f"Give each student a row. {_ADD_A_HEADER}"
        )
    classes = (at for at in filled if all(_CLASS.fullmatch(it) for it in columns[at] if it))
    return _Layout(tuple(names), next((at for at in classes if at not in names), None))


def _is_unknown_header(top: Row, columns: list[list[str]]) -> bool:
    if any(re.search(r"[\d@]", cell) for cell in top.cells):
        return False
    if any(heading(cell) in ("class", "group", "other") for cell in top.cells):
        return True
    return len(columns) > 1 and any(
        first and len(rest) > 1 and all(re.search(r"[\d@]", cell) for cell in rest)
        for first, *rest in columns
    )


def _holds_names(cells: list[str], *, alone: bool) -> bool:
    if alone:  # Then "Student 1" will do.
        return sum(bool(re.search(r"[^\W\d_]", it)) and "@" not in it for it in cells) * 2 > len(
            cells
        )
    names = [it for it in cells if _is_wordy(_NUMBERING.sub("", it)) and not _CLASS.fullmatch(it)]
    varied = len(set(names)) * 2 > len(names) or len(set(names)) > 20
    return len(names) * 2 >= len(cells) and varied and not all(map(heading, names))


def _are_both_full_names(columns: list[list[str]], names: list[int]) -> bool:
    return any(sum(" " in it for it in columns[at]) * 2 > len(columns[at]) for at in names)


def _is_wordy(cell: str) -> bool:
    letters = sum(map(str.isalpha, cell[:MAX_NAME_LENGTH]))
    return letters > cell.isascii() and not re.search(r"[\d@]", cell)


def _refuse_split_names(rows: Sequence[Row], layout: _Layout, source: str) -> None:
    """An unquoted "Smith, Anna" would lose half of the name, or make a class of it."""
    width = len(layout.header.cells) if layout.header else 0
    for row in rows:
        if 1 < width < len(row.cells) and _is_wordy(row.cell(max(layout.names) + 1)):
            raise UserError(
                f"{source}, row {row.number}: there are more cells than the header has. "
                "Put a name that holds a comma in quotation marks, or give each column a heading."
            )


def _pupil(row: Row, layout: _Layout, source: str, *, tidy: bool) -> Pupil:
    where = f"{source}, row {row.number}"
    parts = [row.cell(column) for column in layout.names]
    if any(part.count("\n") > 1 for part in parts):
        raise UserError(f"{where}: one cell holds several lines. Give each student a row.")
    name = " ".join(_INVISIBLE.sub("", " ".join(parts)).split())
    if not name or (tidy and re.fullmatch(r"[-?\s]+|#[A-Z/0]+[!?]?|\d+[.)]", name)):
        raise UserError(f"{where}: there is data but no name. Add the name, or delete the row.")
    name = unguarded(_NUMBERING.sub("", name) if tidy else name)
    group = "" if layout.group is None else _INVISIBLE.sub("", row.cell(layout.group))
    pupil = Pupil(row.number, name, unguarded(" ".join(group.split())))
    for what, text in (("name", pupil.name), ("class", pupil.group)):
        if len(text) > MAX_NAME_LENGTH:
            raise UserError(f"{where}: the {what} is longer than {MAX_NAME_LENGTH} characters.")
    return pupil


def _layout_notes(layout: _Layout) -> list[str]:
    def label(column: int) -> str:
        cell = layout.header and " ".join(layout.header.cells[column].split())
        return f'"{cell}"' if cell else f"column {column + 1}"

    notes = [
        f"Row {layout.header.number} is the header." if layout.header else "There is no header.",
        f"Names come from {' and '.join(map(label, layout.names))}.",
    ]
    return notes if layout.group is None else [*notes, f"Classes come from {label(layout.group)}."]


def _namesakes(pupils: list[Pupil]) -> list[str]:
    rows = defaultdict(list)
    for pupil in pupils:
        rows[pupil.name.casefold()].append(pupil.row)
    shared = [numbers for numbers in rows.values() if len(numbers) > 1]
    notes = [f"The same name is on {_listed(it)}. Each counts as a student." for it in shared]
    if len(notes) > MAX_ROWS_NAMED:
        notes[MAX_ROWS_NAMED:] = [f"More names that are repeated: {len(notes) - MAX_ROWS_NAMED:,}."]
    return notes


def _listed(numbers: list[int]) -> str:
    shown = [str(number) for number in numbers[:MAX_ROWS_NAMED]]
    if more := len(numbers) - len(shown):
        shown.append(f"{more:,} more")
    return f"rows {', '.join(shown[:-1])} and {shown[-1]}" if shown[1:] else f"row {shown[0]}"
