import re
from collections.abc import Iterator

from app.export.columns import DESIGNS, OPTIONAL_TABLES, RECORDS, TABLES, TYPES, ExportTable, Type
from app.export.folder import SECTIONS
from app.export.formats import FORMATS
from app.files.manifest import Manifest
from app.staff.studies.outside_ids import KEY_COLUMNS
from app.tutor.record import TurnRecord
from manual.markdown import code, link, sentence, table
from manual.nested import json_blocks
from manual.source import Undescribed, prose

_A_TABLE = re.compile(f"^({'|'.join(each.name for each in TABLES + OPTIONAL_TABLES)})(?=[.-])")
_A_NAME = re.compile(r"\b[a-z]+(?:_[a-z]+)+\b|\b\w+\.(?:csv|jsonl)\b")
_MOST_VALUES_IN_A_CELL = 4


def blocks() -> Iterator[str]:
    yield prose("app.export.folder")
    yield (
        "An RSM is one of a student's representations and solution methods: a distinct approach "
        "that they tried, right or wrong."
    )
    yield "## Files"
    yield table(("`--format`", "Use"), [(code(name), use) for name, use in FORMATS.items()])
    for heading, files in SECTIONS.items():
        named = {
            _A_TABLE.sub("TABLE", name): "Each table below." if _A_TABLE.match(name) else holds
            for name, holds in files.items()
        }
        yield heading
        yield table(("File", "Holds"), [(code(name), holds) for name, holds in named.items()])
    yield "## Types"
    yield table(("Type", "Is"), TYPES.items())
    for each in TABLES:
        yield from _columns(each, "csv")
    for each in OPTIONAL_TABLES:
        yield from _columns(each, "csv", "It is written only if the study has any.")
    yield from _columns(DESIGNS, "jsonl")
    yield from _columns(RECORDS, "jsonl")
    yield from json_blocks(TurnRecord, "record")
    yield "## labels.jsonl"
    yield prose("app.export.labels")
    yield "## manifest.json"
    yield from json_blocks(Manifest)
    yield "## Spreadsheets"
    yield prose("app.export.workbook")
    yield "## SPSS and Stata"
    yield prose("app.export.wide")
    yield prose("app.export.spss_stata")
    yield "## The key to outside ids"
    yield f"No export holds it. {link('stratl study key', 'commands.md')} prints it."
    yield table(("Column", "Holds"), [(code(name), holds) for name, holds in KEY_COLUMNS.items()])


def _columns(written: ExportTable, ending: str, more: str = "") -> Iterator[str]:
    rows, long_lists = [], {}
    for column in written.columns:
        if not column.label:
            raise Undescribed(f"The column {column.name} of {written.name}")
        values = {} if column.type is Type.FLAG else column.values
        listed = " ".join(f"{code(value)}: {meaning}." for value, meaning in values.items())
        if len(values) > _MOST_VALUES_IN_A_CELL:
            long_lists[heading := f"{column.name} in {written.name}"] = values
            listed = f"See {link(heading)}."
        words = _with_code(f"{sentence(column.label)} {column.note}")
        rows.append((code(column.name), column.type, f"{words} {listed}"))
    yield f"## {written.name}.{ending}"
    about = [f"One row for each {written.one_row}.", more, _with_code(written.note)]
    yield " ".join(filter(None, about))
    yield table(("Column", "Type", "Holds"), rows)
    for heading, values in long_lists.items():
        yield f"### {heading}"
        yield table(("Value", "Meaning"), [(code(name), words) for name, words in values.items()])


def _with_code(text: str) -> str:
    """The codebook is plain text, since SPSS and Stata show it too."""
    return _A_NAME.sub(r"`\g<0>`", text)
