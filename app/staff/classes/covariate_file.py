"""Read covariates and arms that come after the class list, by login code or participant id."""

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
