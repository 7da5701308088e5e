"""Covariates: further columns of the outcomes or the participants, or a questionnaire's choices."""

from collections.abc import Collection, Iterator, Sequence

from app.analysis.observations import Covariate
from app.analysis.reading.export import Export
from app.analysis.reading.folder import Folder
from app.analysis.reading.outcomes import NEEDED, keys_of
from app.analysis.reading.sessions import spelt_alike
from app.analysis.reading.table import NeededColumns
from app.export.columns import PARTICIPANTS
from app.files import cells
from app.files.mistakes import suggestion

MAX_CATEGORIES = 500
"""Categories of one covariate."""
# With more numbers than this, a few words among them are slips, and no categories.
_MOST_CODES = 12

Unusable = str  # Why, in words that follow its name.


def read_columns_of(
    folder: Folder, export: Export, names: Sequence[str], planned: bool
) -> dict[str, Covariate | Unusable]:
    """A plan's are among the participants, where an export renames one that would clash."""
    headings = {name: cells.word(name) for name in names}
    if planned:
        headings |= {name: f"covariate_{name}" for name in names if name in PARTICIPANTS.header}
    found: dict[str, Covariate | Unusable] = {}
    others: set[str] = set()
    tables = {"outcomes": NEEDED, "participants": ("participant_id",)}
    for kind in ("participants", "outcomes") if planned else tables:
        left = {name: heading for name, heading in headings.items() if name not in found}
        if not left or not (table := folder.table(kind, tables[kind], ["lesson", *left.values()])):
            continue
        others.update(table.header)
        if own := {name: heading for name, heading in left.items() if heading in table.columns}:
            keys = [*_keys(table, kind, export)]
            found |= {name: _read(name, table, heading, keys) for name, heading in own.items()}
    others -= {"", *NEEDED, "lesson", "class_id"}
    for name in (name for name in names if name not in found):
        advice = f"; {suggestion(headings[name], others).rstrip('.')}" if others else ""
        found[name] = "is no column of outcomes.csv or participants.csv" + advice * (not planned)
    return found


def read_choices(folder: Folder, export: Export, item: str, lessons: Collection[str]) -> Covariate:
    """The answers to an item that has no scale, by student and lesson."""
    table = folder.table("responses", ("session_id", "item", "value"), ("label", "lesson"))
    students = {session.id: session.student for session in export.sessions}
    values: dict[tuple[str, ...], float | str] = {}
    if table:
        columns = ("session_id", "item", "lesson", "label", "value")
        for session, asked, lesson, label, value in zip(
            *(table.read(column, cells.key) for column in columns), strict=True
        ):
            if asked == item and lesson in lessons and session in students:
                values[students[session], lesson] = label or value
    return Covariate(item, values)


def _keys(table: NeededColumns, kind: str, export: Export) -> Iterator[tuple[str, ...]]:
    if kind == "outcomes":
        return zip(*keys_of(table, export.designs), strict=True)
    students = table.filled("participant_id", cells.key)
    table.refuse_repeats(students, "student", "participant_id")
    return zip(students)


def _read(
    name: str, table: NeededColumns, heading: str, keys: Sequence[tuple[str, ...]]
) -> Covariate | Unusable:
    table.refuse_thousands(heading)
    values = table.read(heading, _number_or_word)
    words = [place for place, value in enumerate(values) if isinstance(value, str)]
    numbers = [value for value in values if isinstance(value, float)]
    if words and len({*numbers}) > _MOST_CODES and len(numbers) > 4 * len(words):
        cell = table.columns[heading][words[0]].strip()[:60]
        where = f"{table.source}, row {table.numbers[words[0]]}"
        return f"holds numbers, but also {cell!r} ({where}). Mend that cell, or empty it"
    if words:
        values = [word or None for word in spelt_alike(table.read(heading, cells.name), [])]
    given = zip(keys, values, strict=True)
    return Covariate(name, {key: value for key, value in given if value is not None})


def _number_or_word(cell: str) -> float | str | None:
    try:
        return cells.number(cell)
    except ValueError:
        return cells.key(cell)
