"""Read covariates and arms that come after the class list, by login code or participant id.

Covariates and a list's arms come in a class list, or in a later CSV or XLSX file with a column
`code` or `participant_id`. Only the columns that the design names are stored. Headings match in any
case, with spaces or dashes for `_`. An arm is under `arm`, `condition`, `allocation` or
`treatment`, or under `group` or `order` if that column holds arms. A crossover's order is `A>B`,
`A, B` or `A then B`. A refused file stores nothing.

- A blank, `NA` or `-` is no value. A stored one stays, unless you give `--clear`.
- `2,5`, `1 250` and a column of `85%` are read as 2.5, 1250 and 85.
- `1,250`, or `1.250` beside semicolons, is refused, unless the column's other numbers show which
  mark is the decimal one.
- A word such as `absent` among numbers is refused, since it would turn them into categories.
- A column that looks like names or email addresses is refused. So are eight or more words that
  hardly repeat: use labels such as `s1`.
- An unknown arm or code, one student twice, and another arm for a student who has begun are
  refused.
- A class list with no arm, or no column of `stratify_by`, is refused, unless you choose to add it
  later with `--column NAME=none`. The plan's covariates can always come later.
- Nothing is stored for a student who has withdrawn.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from app.errors import UserError
from app.files import cells
from app.files.tables import Row, read_table
from app.render.wording import listed
from app.staff.classes.class_list import MAX_CLASS_LIST_BYTES, MAX_ROWS, chosen_columns
from app.staff.classes.covariate_columns import Values, Wanted, columns_by_heading, values_in
from app.staff.classes.covariate_values import WrongValue
from app.staff.classes.list_columns import MAX_TITLE_ROWS, ColumnDoubt, columns_headed
from app.staff.classes.list_headings import NAMING, kind_of

_HEADS_CODES = ("code", "login code", "participant_id")
_MAY_HEAD_CODES = ("participant", "id")


@dataclass(frozen=True)
class CodedRow:
    row: int
    codes: tuple[str, ...]  # A teacher's key has both the code and the id.
    values: Values


@dataclass(frozen=True)
class CovariateFile:
    source: str
    names: tuple[str, ...]  # Those that it has a column for.
    rows: tuple[CodedRow, ...]
    notes: tuple[str, ...]


def read_covariates(
    data: bytes, source: str, wanted: Wanted, choices: Mapping[str, str]
) -> CovariateFile:
    """`choices` has a heading or a number for each name whose column is headed otherwise."""
    if not wanted.names:
        raise UserError(
            "This study takes no columns. Name them in its analysis's covariates or in "
            "stratify_by, or set assign_by: list."
        )
    if len(data) > MAX_CLASS_LIST_BYTES:
        raise UserError(f"{source} is larger than the limit of {MAX_CLASS_LIST_BYTES:,} bytes.")
    table = read_table(data, source, MAX_ROWS, is_heading=lambda cell: _keys(Row(1, (cell,))))
    header = _header(table.rows, source)
    keys = _keys(header)
    # Keys may be pasted one under another.
    rows = [row for row in table.rows if row.number > header.number and row.cells != header.cells]
    names = [at for at, cell in enumerate(header.cells) if kind_of(cell) in NAMING]
    try:
        columns = chosen_columns(wanted, choices, header, table.rows, source)
        columns |= columns_by_heading(wanted, header, rows, choices)
        if not columns:
            raise ColumnDoubt(f"no column is headed {listed(wanted.names, 'or')}.")
        if {*columns.values()} & {*keys}:
            raise ColumnDoubt("the column of the codes cannot be stored as a value.")
        values = values_in(wanted, columns, header, rows, names, table.separator)
    except ColumnDoubt as cause:
        raise UserError(f"{source}, row {header.number}: {cause}") from None
    except WrongValue as cause:
        raise UserError(f"{source}, {cause}") from None
    found = []
    for row in rows:
        if codes := tuple(cell for cell in map(row.cell, keys) if not cells.is_missing(cell)):
            found.append(CodedRow(row.number, codes, values[row.number]))
        elif values[row.number]:
            raise UserError(
                f"{source}, row {row.number}: there is a value but no code. "
                "Add the code, or delete the row."
            )
    if not found:
        raise UserError(f"{source} has no students under its header.")
    absent = [name for name in wanted.names if name not in columns]
    notes = [f"The file has no column for {listed(absent, 'or')}."] if absent else []
    return CovariateFile(source, tuple(columns), tuple(found), (*table.notes, *notes))


def _header(rows: Sequence[Row], source: str) -> Row:
    """The widest, since a title may be just "Code"."""
    if keyed := [row for row in rows[: MAX_TITLE_ROWS + 1] if _keys(row)]:
        return max(keyed, key=lambda row: len(row.cells))
    raise UserError(f"{source} has no column headed code or participant_id.")


def _keys(row: Row) -> list[int]:
    for headings in (_HEADS_CODES, _MAY_HEAD_CODES):
        if places := [place for heading in headings for place in columns_headed(heading, row)]:
            return places
    return []
