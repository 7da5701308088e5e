"""Read a teacher's key back. Messages can end up in logs, so none holds a pupil's name."""

import re
from dataclasses import dataclass

from app.errors import UserError
from app.files.spreadsheets import unguarded
from app.files.tables import read_table
from app.staff.classes.class_list import MAX_CLASS_LIST_BYTES, MAX_STUDENTS

_ID = re.compile(r"p_[0-9a-f]{12}")


@dataclass(frozen=True)
class KeyRow:
    row: int
    name: str
    participant_id: str


def read_key(data: bytes, source: str) -> list[KeyRow]:
    """The rows that have both a name and an id. Keys may be pasted one under another."""
    if len(data) > MAX_CLASS_LIST_BYTES:
        raise UserError(f"{source} is larger than the limit of {MAX_CLASS_LIST_BYTES:,} bytes.")
    columns: list[int] = []
    found: dict[str, KeyRow] = {}
    for row in read_table(data, source, max_rows=MAX_STUDENTS + 500).rows:
        headings = [re.sub(r"[^a-z]", "", cell.lower()) for cell in row.cells]
        if {"name", "participantid"} <= {*headings}:
            columns = [headings.index("name"), headings.index("participantid")]
        elif columns and all(map(row.cell, columns)):
            name, participant_id = unguarded(row.cell(columns[0])), row.cell(columns[1]).lower()
            if not _ID.fullmatch(participant_id):
                raise UserError(
                    f"{source}, row {row.number}: a participant_id looks like p_0123456789ab."
                )
            earlier = found.setdefault(participant_id, KeyRow(row.number, name, participant_id))
            if earlier.name != name:
                raise UserError(
                    f"{source}, row {row.number}: row {earlier.row} has another name for that id."
                )
    if not found:
        raise UserError(
            f"{source} has no names beside participant ids. Choose the key that came with the "
            "slips, whose columns include name and participant_id."
        )
    return list(found.values())
