"""Read problems and their answers: MATH or GSM8K as they are published, or a table.

`stratl duet` takes any of these:

- A folder of JSON files, JSON lines or a JSON list, as MATH has. Each has `problem`, and an
  `answer` or a `solution` with a boxed one. It may have `level`, and `type` or `subject`.
- JSON lines with `question`, and an `answer` whose working ends with `#### 1,234`, as GSM8K has.
- A CSV file, in Unicode or Windows-1252, or a workbook, with columns of those names. Between
  semicolons, `3,5` is a decimal and `3, 5` a list.

Repeats count once. A sentence or some working, with no box and no `####`, counts as no answer. A
problem with no answer is named before any call, unless you give `--skip-unanswered`.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from app.content.problem import MAX_TEXT_LENGTH
from app.errors import UserError
from app.files.decoding import WINDOWS, NotText, decoded, storable
from app.files.reading import (
    MAX_JSON_LINES_BYTES,
    json_records,
    name_of,
    read_bytes,
    read_text,
    tidied,
)
from app.files.tables import read_table
from app.frozen import Frozen
from app.lab.duet.marking.extraction import after_hashes, boxed_answer, is_prose
from app.lab.duet.marking.marker import MAX_ANSWER_LENGTH

BUNDLED = Path(__file__).with_name("problems.jsonl")
MAX_PROBLEMS = 20_000
"""Problems in a file for `stratl duet`."""
NO_SUBJECT = "No subject"

_NAMES = {
    "problem": ("problem", "question", "statement", "task"),
    "answer": ("answer", "final answer", "correct answer", "result"),
    "solution": ("solution",),
    "subject": ("subject", "type", "topic"),
    "level": ("level", "difficulty"),
}
_KNOWN = (
    "Give MATH's folders or JSON lines, with problem and solution, GSM8K's, with question and "
    "answer, or a CSV file with the columns problem and answer."
)
_JSON = re.compile(r"\s*(?:(?:#|//|```).*+\s++)*(?:\[\s*)?\{\s*[\"}]")
_TOTALS = ("total", "totals", "grand total", "sum", "summe")
_MONTH = "Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec"
_A_DATE = re.compile(rf"\d{{4}}-\d\d-\d\d 00:00:00|\d\d?-(?:{_MONTH})")

Records = Iterator[tuple[str, dict[str, Any]]]


class Posed(Frozen):
    problem: str
    answer: str  # Empty if its file gives none that could be marked against.
    subject: str
    level: int | None
    source: str  # Its file's own name, and where in it.


@dataclass(frozen=True)
class ReadProblem:
    where: str  # With the whole path, for a message.
    posed: Posed


def read_problems(path: Path) -> list[ReadProblem]:
    found: list[ReadProblem] = []
    spellings: dict[str, str] = {}
    root = f"{path if path.is_dir() else path.parent}/"
    for where, fields in _in_folder(path) if path.is_dir() else _in_file(path):
        if len(found) == MAX_PROBLEMS:
            raise UserError(f"{name_of(path)} has more than {MAX_PROBLEMS:,} problems.")
        found.append(ReadProblem(where, _posed(where, where.removeprefix(root), fields, spellings)))
    if not found:
        raise UserError(f"{name_of(path)} has no problems. {_KNOWN}")
    return found


def subject_key(subject: str) -> str:
    """MATH writes both `Counting & Probability` and `counting_and_probability`."""
    plain = unicodedata.normalize("NFKC", subject).casefold()
    return re.sub(r"[\W_]+", " ", plain.replace("&", " and ")).strip()


def _in_folder(folder: Path) -> Records:
    room = MAX_JSON_LINES_BYTES
    files = (it for it in folder.rglob("*") if it.suffix.lower() in (".json", ".jsonl"))
    for file in sorted(files):
        # Such as the `._1.json` that macOS adds to an archive.
        if file.is_file() and not any(it[0] == "." for it in file.relative_to(folder).parts):
            text = read_text(file, MAX_JSON_LINES_BYTES)
            if (room := room - len(text)) < 0:
                raise UserError(f"{folder} holds more than {MAX_JSON_LINES_BYTES:,} bytes of JSON.")
            usual = {"topic": file.parent.name} if file.parent != folder else {}
            yield from ((where, usual | it) for where, it in json_records(text, str(file)))


def _in_file(path: Path) -> Records:
    data, name = read_bytes(path, MAX_JSON_LINES_BYTES), name_of(path)
    if len(data) > MAX_JSON_LINES_BYTES:
        raise UserError(f"{name} is larger than the limit of {MAX_JSON_LINES_BYTES:,} bytes.")
    if data.startswith((b"PAR1", b"\x1f\x8b")) or path.suffix.lower() in (".zip", ".tar"):
        raise UserError(f"{name} is packed, or is Parquet. Unpack or convert it. {_KNOWN}")
    try:
        text, encoding = decoded(data, name)
    except NotText:  # It may be a workbook.
        text = encoding = ""
    if _JSON.match(text[:5000].lstrip("\ufeff")):
        yield from json_records(tidied(text, name), name)
    else:
        yield from _in_table(data, name, encoding)


def _key(heading: str) -> str:
    return subject_key(heading).removesuffix("s")


def _in_table(data: bytes, name: str, encoding: str) -> Records:
    known = {it for names in _NAMES.values() for it in names}
    table = read_table(
        data, name, MAX_PROBLEMS + 50, WINDOWS, encoding, is_heading=lambda it: _key(it) in known
    )
    rows = iter(table.rows)
    for row in rows:
        header = [_key(it) for it in row.cells]
        if {*header} & {*_NAMES["problem"]} and len({*header} - {""}) > 1:
            break
    else:
        raise UserError(f"{name} is in no known format. {_KNOWN}")
    if not {*header} & {*_NAMES["answer"], *_NAMES["solution"]}:
        raise UserError(f"{name}, row {row.number}: the header has no column named answer.")
    if twice := [it for it in header if it in known and header.count(it) > 1]:
        raise UserError(f"{name}, row {row.number}: two columns are named {twice[0]}.")
    for row in rows:
        where = f"{name}, row {row.number}"
        if len(row.cells) > len(header):
            raise UserError(
                f"{where}: it has more cells than the header. Put a text that holds a comma in "
                'quotation marks (").'
            )
        if subject_key(row.cells[0]) in _TOTALS:
            raise UserError(f"{where}: this is a total, and no problem. Delete the row.")
        cells = ((key, it) for key, it in zip(header, row.cells, strict=False) if key in known)
        fields = {key: _as_typed(it, where, table.separator) for key, it in cells}
        yield where, fields | {"": "from a table"}


def _as_typed(cell: str, where: str, separator: str) -> str:
    if _A_DATE.fullmatch(cell):
        raise UserError(
            f"{where}: the spreadsheet has made a date, {cell[:10]}. If that was a fraction, "
            "format the column as text, and type it again."
        )
    if separator == ";" and re.fullmatch(r"-?\d+,\d+", cell):
        return cell.replace(",", ".")  # Spreadsheets use that separator where this is a decimal.
    return "" if re.fullmatch(r"#[A-Z/0]+[!?]?|#+", cell) else cell


def _posed(where: str, source: str, fields: dict[str, Any], spellings: dict[str, str]) -> Posed:
    def text(field: str, most: int = MAX_TEXT_LENGTH) -> str:
        given = next((it for name in _NAMES[field] if (it := fields.get(name)) or it == 0), "")
        if isinstance(given, bool) or not isinstance(given, str | int | float):
            raise UserError(f"{where}: the {field} should be text, in double quotes.")
        if len(said := storable(str(given)).strip()) > most:
            raise UserError(f"{where}: the {field} has more than {most:,} characters.")
        return said

    if not (problem := text("problem")):
        is_known = "" in fields or {*fields} & {*_NAMES["problem"]}
        cause = "the problem is empty." if is_known else f"this is in no known format. {_KNOWN}"
        raise UserError(f"{where}: {cause}")
    given, solution = text("answer"), text("solution")
    # A table's column of solutions may hold bare answers. A worked one needs its box.
    bare = solution if "" in fields and len(solution.split()) <= 3 else ""
    worked = given or solution
    answer = boxed_answer(worked, problem) or after_hashes(worked) or given or bare
    if answer == given and is_prose(given):
        answer = boxed_answer(solution, problem) or ""
    if len(answer) > MAX_ANSWER_LENGTH:
        raise UserError(f"{where}: the answer has more than {MAX_ANSWER_LENGTH:,} characters.")
    subject = " ".join(text("subject", 100).split()) or NO_SUBJECT
    level = re.fullmatch(r"[\w .]*?(\d{1,3})(?:[.,]0+|\.)?", text("level", 100))
    return Posed(
        problem=problem,
        answer=answer,
        subject=spellings.setdefault(subject_key(subject), subject),
        level=int(level[1]) if level else None,
        source=storable(source),
    )
