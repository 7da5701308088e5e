"""The codebook: every column, questionnaire item and test question of an export."""

import re
from collections.abc import Iterator

from app.export.columns import (
    CATEGORY,
    DESIGNS,
    RECORDS,
    TYPES,
    Column,
    ExportTable,
    Row,
)
from app.export.layout import Layout

HEADER = ("table", "column", "type", "label", "values", "note")
_WIDE = (
    "These are variables of sessions.sav and sessions.dta. In the other formats, the same answers "
    "are rows of responses and tests."
)


def codebook_rows(layout: Layout) -> list[Row]:
    return [
        (table.name, it.name, it.type.value, it.label, "\n".join(_values(it)), it.note)
        for table in _tables(layout)
        for it in table.columns
    ]


def codebook_markdown(slug: str, layout: Layout) -> str:
    lines = [f"# Codebook of {slug}", "", "An empty cell is a missing value.", ""]
    lines += [f"- {kind}: {meaning}" for kind, meaning in TYPES.items()]
    for table in _tables(layout):
        about = f"A row for each {table.one_row}." if table.one_row else _WIDE
        lines += ["", f"## {table.name}", "", f"{about} {table.note}".strip(), ""]
        for it in table.columns:
            lines.append(f"- `{it.name}` ({it.type}): {_plain(it.label)}")
            lines += [f"  - {_plain(line)}" for line in (it.note, *_values(it)) if line]
    return "\n".join(lines) + "\n"


def _tables(layout: Layout) -> list[ExportTable]:
    variables = layout.wide.variables
    questions = [ExportTable("questions", "", variables)] if variables else []
    sessions, *others = layout.tables
    return [sessions, *questions, *others, *layout.optional_tables, RECORDS, DESIGNS]


def _values(column: Column) -> Iterator[str]:
    for number, (value, meaning) in enumerate(column.values.items(), start=1):
        if column.type is CATEGORY:
            yield f"{number} = {value}: {meaning}" if meaning else f"{number} = {value}"
        else:
            yield f"{value} = {meaning}"


def _plain(text: str) -> str:
    """On one line, and with nothing in 2*3*4 or a<b taken for markup."""
    return re.sub(r"[*<`\[]|\\(?=\W)", r"\\\g<0>", " ".join(text.split()))
