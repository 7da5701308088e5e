"""Read a class list. Messages and notes can end up in logs, so none holds a pupil's name.

A class list is CSV with commas, semicolons, tabs or bars, XLSX, or a pasted column. One column of
names is enough. The usual headings of school systems are known, in English, French, German and some
other languages, and first and last names are joined. A class column makes a class of each value. A
class cannot be joined from two columns. A wrong list is refused whole, with its row. Names are
never stored or logged.

- Some rows are left out unless you keep them: titles, headers, totals, a grade book's rows such as
  "Points Possible", test students, adults, and students whose status says that they have left.
- Text may be Unicode, Mac Roman, code page 850 or a Windows code page. Any but Unicode is a guess,
  which a note names, so check the accents then.
- Of a workbook, the first visible sheet that is filled is read.
- A title, or a header in an unknown language, is taken for a name if it looks like the names under
  it.
- Classes that stand one under another are imported one at a time, by leaving out the others' rows.

When a list is replaced, each student whom the key names keeps their code, pseudonym, consent,
covariates and arm. Case, accents, hyphens and the order of a name's words do not matter. Other
names get new codes, and other unused codes are removed. If a student who has logged in matches no
name, and some name would get a new code, the list is refused, since they might get two.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from app.errors import UserError
from app.files.decoding import CODE_PAGES, GARBLED
from app.files.spreadsheets import unguarded
from app.files.tables import FileTable, Row, read_table
from app.staff.classes import list_columns, list_rows
from app.staff.classes.covariate_columns import (
    ARM,
    NO_COLUMN,
    Values,
    Wanted,
    columns_by_heading,
    values_in,
)
from app.staff.classes.covariate_values import WrongValue
from app.staff.classes.list_columns import MAX_TITLE_ROWS, NUMBERING, ColumnDoubt, columns_headed
from app.staff.classes.list_headings import Heading, heading, kind_of
from app.staff.classes.list_rows import HEADER, NEW_CLASS, TITLE, is_wordy, reads_as_title

MAX_CLASS_LIST_BYTES = 900_000
"""Bytes in a class list, or in a file of covariates."""
MAX_STUDENTS = 5_000
"""Names in a class list."""
MAX_ROWS = MAX_STUDENTS + 500
"""Rows in a class list or a file of covariates, with titles and rows that are left out."""
MAX_NAME_LENGTH = 100
"""Characters in a student's name in a class list."""
MAX_NAME_COLUMNS = 4
"""Columns of a class list that are joined into one name."""
MAX_ROWS_NAMED = 10

KEY_COLUMNS = ("name", "code", "participant_id", "class")
NO_CLASS = "none"
_INVISIBLE = re.compile(
    r"\x1b\[[\d;]*m|[\0-\x08\x0e-\x1b\x7f\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060]"
)
_UNKNOWN_HEADER = "this looks like a header, but it has no name column."
_SETTLED_BY = {
    "header": "Say which column holds the names with --name-column, by its heading or its number. "
    "If that row is a student, give its number to --keep-rows.",
    "names": "Say which column holds the names with --name-column, by its heading or its number. "
    "Give it twice for first and last names.",
    "classes": "Say which column holds the classes with --class-column, by its heading or its "
    f"number, or pass --class-column {NO_CLASS}.",
    "blocks": "Import one class at a time, with --skip-rows and --class. "
    f"If they are one class, pass --class-column {NO_CLASS}.",
    "values": "Say which with --column NAME=COLUMN, by its heading or its number.",
}


@dataclass(frozen=True)
class ListedStudent:
    row: int
    name: str
    group: str
    values: Values = field(default_factory=dict)


@dataclass(frozen=True)
class ClassList:
    pupils: tuple[ListedStudent, ...]
    notes: tuple[str, ...]


@dataclass(frozen=True)
class ListChoices:
    """What the user has settled. A column is a heading, or a number from 1."""

    names: Sequence[str] = ()
    group: str = ""  # Or NO_CLASS.
    skip: Collection[int] = ()
    keep: Collection[int] = ()
    encoding: str = ""
    wanted: Wanted = field(default_factory=Wanted)
    columns: Mapping[str, str] = field(default_factory=dict)  # Of what is wanted. Or NO_COLUMN.

    @property
    def later(self) -> list[str]:
        """What the user will give in another file."""
        return [name for name, text in self.columns.items() if text.casefold() == NO_COLUMN]


class ListQuestion(NamedTuple):
    about: Literal["header", "names", "classes", "blocks", "values"]
    cause: str


@dataclass(frozen=True)
class ListLine:
    row: Row
    pupil: ListedStudent
    reason: str  # Why it would be left out, if the user said nothing.
    ticked: bool
    mistake: str  # Why it cannot be a student as it is.


@dataclass(frozen=True)
class Preview:
    """Every row of a list, and what is made of it."""

    lines: tuple[ListLine, ...]
    header: Row | None
    names: tuple[int, ...]
    group: int | None
    columns: dict[str, int]  # Of what the study wants.
    code_page: str
    notes: tuple[str, ...]
    question: ListQuestion | None
    mistake: str

    @property
    def pupils(self) -> tuple[ListedStudent, ...]:
        return tuple(line.pupil for line in self.lines if line.ticked)


class _Top(NamedTuple):
    header: Row | None
    reasons: dict[int, str]  # Why the header, and each title, is left out.
    doubt: str = ""


def read_class_list(data: bytes, source: str, choices: ListChoices | None = None) -> ClassList:
    """For the command, which cannot ask: it names the option that settles a doubt."""
    preview = preview_class_list(data, source, choices or ListChoices())
    if preview.question:
        raise UserError(f"{preview.question.cause} {_SETTLED_BY[preview.question.about]}")
    if preview.mistake:
        raise UserError(preview.mistake)
    return ClassList(preview.pupils, preview.notes)


def preview_class_list(data: bytes, source: str, choices: ListChoices) -> Preview:
    """It raises only if there is no table to show, or a choice does not fit it."""
    table = _table(data, source, choices)
    # Our own key holds nothing but pupils, whatever their names look like.
    is_key = table.rows[0].cells == KEY_COLUMNS
    header, reasons, doubt = _Top(table.rows[0], {}) if is_key else _top(table.rows, choices)
    reasons |= {header.number: HEADER} if header else {}

    def is_ticked(row: Row) -> bool:
        is_wanted = row.number in choices.keep or row.number not in reasons
        return is_wanted and row.number not in choices.skip

    def body() -> list[Row]:
        return [row for row in rows if row.number not in reasons]

    rows = table.rows
    if not is_key:
        reasons |= list_rows.headings_and_totals(body(), header)
    if _commas_are_in_names(body(), header, table.separator):
        rows = tuple(Row(row.number, (", ".join(row.cells),)) for row in rows)
    where = f"{source}, row {(header or next(filter(is_ticked, rows), rows[0])).number}"
    names = tuple(_chosen(text, header, rows, source) for text in choices.names)
    group, question = None, None
    try:
        doubt = doubt or _other_header(header, rows, choices)
        names = names or _names(header, [*filter(is_ticked, rows)], doubt)
        if not is_key:
            reasons |= list_rows.other_people_and_marks(body(), header, names)
    except ColumnDoubt as cause:
        question = ListQuestion(
            "header" if doubt == _UNKNOWN_HEADER else "names", f"{where}: {cause}"
        )
    columns = chosen_columns(choices.wanted, choices.columns, header, rows, source)
    try:
        columns |= columns_by_heading(
            choices.wanted, header, [*filter(is_ticked, rows)], choices.columns
        )
    except ColumnDoubt as cause:
        question = question or ListQuestion("values", f"{where}: {cause}")
    try:
        if choices.group and choices.group.casefold() != NO_CLASS:
            group = _chosen(choices.group, header, rows, source)
        elif not choices.group:
            taken = [*names, *_not_of_classes(columns, header)]
            group = list_columns.class_column(header, [*filter(is_ticked, rows)], taken)
    except ColumnDoubt as cause:
        question = question or ListQuestion("classes", f"{where}: {cause}")

    lines = []
    width = len(header.cells) if header and table.separator.startswith(",") else 0
    for row in rows:
        pupil = _pupil(row, names, group, tidy=not is_key)
        mistake = _mistake(row, pupil, names, width) if names else ""
        lines.append(ListLine(row, pupil, reasons.get(row.number, ""), is_ticked(row), mistake))
    if group is None and not choices.group and (start := _second_class(lines)):
        said = f"{source}, row {start.number}: another class seems to start here."
        question = question or ListQuestion("blocks", said)
    notes = (*_notes_of_file(table), *_notes_of_columns(header, names, group, columns))
    notes += (*_notes_of_rows(lines),)
    mistake = _first_mistake(lines, names, group, source)
    try:
        ticked = [line.row for line in lines if line.ticked]
        values = values_in(choices.wanted, columns, header, ticked, names, table.separator)
    except WrongValue as cause:
        values, mistake = {}, mistake or f"{source}, {cause}"
    valued = tuple(
        replace(line, pupil=replace(line.pupil, values=values.get(line.row.number, {})))
        for line in lines
    )
    return Preview(valued, header, names, group, columns, table.code_page, notes, question, mistake)


def chosen_columns(
    wanted: Wanted, choices: Mapping[str, str], header: Row | None, rows: Sequence[Row], source: str
) -> dict[str, int]:
    wanted.check_known(choices)
    return {
        name: _chosen(text, header, rows, source)
        for name, text in choices.items()
        if text.casefold() != NO_COLUMN
    }


def _not_of_classes(columns: Mapping[str, int], header: Row | None) -> Iterator[int]:
    """Arms may be headed "Group", and a grade may read as 7a. But a class may be a covariate."""
    for name, place in columns.items():
        if name == ARM or not header or heading(header.cell(place)) != Heading("class"):
            yield place


def _table(data: bytes, source: str, choices: ListChoices) -> FileTable:
    if len(data) > MAX_CLASS_LIST_BYTES:
        raise UserError(f"{source} is larger than the limit of {MAX_CLASS_LIST_BYTES:,} bytes.")
    if choices.encoding not in ("", "utf-8", *CODE_PAGES):
        raise UserError(f"The encoding must be utf-8, or one of {', '.join(CODE_PAGES)}.")
    if len(choices.names) > MAX_NAME_COLUMNS:
        raise UserError(f"A name may be joined from {MAX_NAME_COLUMNS} columns at most.")
    table = read_table(data, source, MAX_ROWS, encoding=choices.encoding, is_heading=heading)
    if not table.rows:
        raise UserError(f"{source} is empty.")
    last = table.rows[-1].number
    if beyond := [number for number in (*choices.skip, *choices.keep) if not 0 < number <= last]:
        raise UserError(f"{source} has no row {min(beyond)}. Its last is row {last}.")
    if both := {*choices.skip} & {*choices.keep}:
        raise UserError(f"Row {min(both)} cannot be both skipped and kept.")
    return table


def _top(rows: Sequence[Row], choices: ListChoices) -> _Top:
    of_values = (text for name, text in choices.columns.items() if name not in choices.later)
    chosen = (*choices.names, choices.group, *of_values)
    named = [text for text in chosen if text and not text.isdecimal()]
    having = (
        row for row in rows[: MAX_TITLE_ROWS + 1] if any(columns_headed(n, row) for n in named)
    )
    known = list_columns.known_header(rows)
    if header := max(having, key=lambda row: (row == known, len(row.cells)), default=known):
        above = rows[: rows.index(header)]
        alike = [row for row in above if len(row.cells) == len(header.cells)]
        names = [row for row in alike if not reads_as_title(row)]
        if len([row for row in names if row.number not in choices.skip]) > 2:
            titles = {row.number: TITLE for row in above if row not in names}
            return _Top(header, titles, "this looks like the header, but there are names above it.")
        doubt = "" if header == known else "this is the header, but no heading is known as names."
        return _Top(header, {row.number: TITLE for row in above}, doubt)
    count = next((place for place, row in enumerate(rows) if not reads_as_title(row)), 0)
    titles = {row.number: TITLE for row in rows[:count]}
    first, *rest = rows[count:]
    totals = list_rows.headings_and_totals(rest, None)
    if list_columns.is_unknown_header(first, [row for row in rest if row.number not in totals]):
        if first.number in choices.keep:
            return _Top(None, titles | {first.number: HEADER})
        return _Top(first, titles, _UNKNOWN_HEADER)
    # As "9A" and "9B" do, over two lists.
    if count and all(rows[count - 1].cells) and len(rows[count - 1].cells) == len(first.cells) > 1:
        is_label = rows[count - 1].cells[0].endswith(":")
        if not is_label and all(is_wordy(cell) for cell in first.cells):
            return _Top(None, titles, "a row may hold several students.")
    return _Top(None, titles)


def _other_header(header: Row | None, rows: Sequence[Row], choices: ListChoices) -> str:
    """A doubt, since the rows under it may have their columns in another order."""
    if not header:
        return ""
    kinds = [*map(kind_of, header.cells)]
    for row in filter(list_rows.is_header, rows[rows.index(header) + 1 :]):
        if row.number not in choices.skip and [*map(kind_of, row.cells)] != kinds:
            return f"row {row.number} is a header too, with other columns."
    return ""


def _second_class(lines: Sequence[ListLine]) -> Row | None:
    """A class's heading that has students both above and below it."""
    ticked = [place for place, line in enumerate(lines) if line.ticked]
    between = lines[ticked[0] : ticked[-1]] if ticked else ()
    return next((it.row for it in between if it.reason == NEW_CLASS and not it.ticked), None)


def _commas_are_in_names(rows: Sequence[Row], header: Row | None, separator: str) -> bool:
    """As in a pasted column of "Smith, Anna"."""
    if separator not in ((",", ", ") if header else (", ",)) or (header and header.cells[1:]):
        return False
    if not header and len(rows) == 1 and len(rows[0].cells) > 2:
        return False
    widths = Counter(len(row.cells) for row in rows)
    return (widths[1] + widths[2]) * 2 > len(rows) and all(
        is_wordy(NUMBERING.sub("", cell).partition(" (")[0])
        for row in rows
        if row.cells[1:]
        for cell in row.cells
    )


def _chosen(text: str, header: Row | None, rows: Sequence[Row], source: str) -> int:
    width = max(len(row.cells) for row in rows)
    if text.isdecimal():
        found = [int(text) - 1] if len(text) < 5 and 0 < int(text) <= width else []
    else:
        found = columns_headed(text, header) if header else []
    if len(found) != 1:
        raise UserError(
            f"{source} has {'more than one' if found else 'no'} column {text[:60]!r}. "
            f"Give a heading, or a number from 1 to {width}."
        )
    return found[0]


def _names(header: Row | None, rows: Sequence[Row], doubt: str) -> tuple[int, ...]:
    if not rows:
        return ()
    if doubt:
        raise ColumnDoubt(doubt)
    if header:
        return list_columns.names_by_header(header, rows)
    return list_columns.names_by_contents(rows)


def _pupil(row: Row, names: Sequence[int], group: int | None, *, tidy: bool) -> ListedStudent:
    name = " ".join(_INVISIBLE.sub("", " ".join(map(row.cell, names))).split())
    if tidy:
        is_blank = re.fullmatch(r"[-?\s]+|#[A-Z/0]+[!?]?|\d+[.)]", name)
        name = "" if is_blank else NUMBERING.sub("", name)
    class_name = "" if group is None else _INVISIBLE.sub("", row.cell(group))
    return ListedStudent(row.number, unguarded(name), unguarded(" ".join(class_name.split())))


def _mistake(row: Row, pupil: ListedStudent, names: Sequence[int], header_width: int) -> str:
    # An unquoted "Smith, Anna" would lose half of the name, or make a class of it.
    if 1 < header_width < len(row.cells) and is_wordy(row.cell(max(names) + 1)):
        return (
            "there are more cells than the header has. "
            "Put a name that holds a comma in quotation marks, or give each column a heading."
        )
    if any(row.cell(column).count("\n") > 1 for column in names):
        return "one cell holds several lines. Give each student a row."
    if not pupil.name:
        return "there is data but no name. Add the name, or leave the row out."
    for what, text in (("name", pupil.name), ("class", pupil.group)):
        if len(text) > MAX_NAME_LENGTH:
            return f"the {what} is longer than {MAX_NAME_LENGTH} characters."
    return ""


def _first_mistake(
    lines: Sequence[ListLine], names: Sequence[int], group: int | None, source: str
) -> str:
    if not (ticked := [line for line in lines if line.ticked]):
        return f"{source} has no names: every row is a header or a title, or is left out."
    if group in names or len(set(names)) < len(names):
        return "One column is chosen twice. Choose each for one thing only."
    if wrong := next((line for line in ticked if line.mistake), None):
        return f"{source}, row {wrong.row.number}: {wrong.mistake}"
    if len(ticked) > MAX_STUDENTS:
        return (
            f"{source}, row {ticked[MAX_STUDENTS].row.number}: there are too many rows. "
            f"A list may have at most {MAX_STUDENTS:,} students."
        )
    return ""


def _notes_of_file(table: FileTable) -> Iterator[str]:
    yield from table.notes
    if table.code_page:
        yield (
            f"The file is not UTF-8, and was read as {CODE_PAGES[table.code_page].title} "
            f"({table.code_page}). If accents look wrong, choose another encoding."
        )


def _notes_of_columns(
    header: Row | None, names: Sequence[int], group: int | None, columns: Mapping[str, int]
) -> Iterator[str]:
    def label(column: int) -> str:
        # What is not known as a heading may be a pupil's name.
        cell = " ".join(header.cell(column).split()) if header else ""
        return f'"{cell}"' if heading(cell) else f"column {column + 1}"

    yield f"Row {header.number} is the header." if header else "There is no header."
    if names:
        yield f"Names come from {' and '.join(map(label, names))}."
    if group is not None:
        yield f"Classes come from {label(group)}."
    for name, column in columns.items():
        yield f"Stored as {name}: {label(column)}."


def _notes_of_rows(lines: Sequence[ListLine]) -> Iterator[str]:
    skipped, named, classless = defaultdict(list), defaultdict(list), []
    for line in lines:
        if line.ticked:
            named[line.pupil.name.casefold()].append(line.row.number)
            if not line.pupil.group:
                classless.append(line.row.number)
        elif line.reason != HEADER:
            skipped[line.reason or "you chose"].append(line.row.number)
    for reason, numbers in skipped.items():
        yield f"Skipped as {reason}: {_listed(numbers)}."
    if 0 < len(classless) < sum(line.ticked for line in lines):
        yield f"No class is given on {_listed(classless)}. Those make a class of their own."
    if garbled := [it.row.number for it in lines if it.ticked and GARBLED.search(it.pupil.name)]:
        yield f"A name looks garbled on {_listed(garbled)}. Check its accents."
    shared = [numbers for name, numbers in named.items() if name and len(numbers) > 1]
    for numbers in shared[:MAX_ROWS_NAMED]:
        yield f"The same name is on {_listed(numbers)}. Each counts as a student."
    if more := shared[MAX_ROWS_NAMED:]:
        yield f"More names that are repeated: {len(more):,}."


def _listed(numbers: list[int]) -> str:
    shown = [str(number) for number in numbers[:MAX_ROWS_NAMED]]
    if more := len(numbers) - len(shown):
        shown.append(f"{more:,} more")
    return f"rows {', '.join(shown[:-1])} and {shown[-1]}" if shown[1:] else f"row {shown[0]}"
