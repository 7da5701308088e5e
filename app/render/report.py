"""A report in plain text, which the terminal, the results page and LaTeX each lay out."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from app.frozen import Frozen
from app.render.wording import listed


class Table(Frozen):
    name: str  # Of its file, without the suffix.
    caption: str
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    labels: int = 1  # How many columns name a row. The rest hold numbers.
    notes: tuple[str, ...] = ()


class Figure(Frozen):
    name: str  # Of its files, without the suffix.
    caption: str
    description: str  # For a reader who cannot see it.


class Section(Frozen):
    id: str
    title: str
    paragraphs: tuple[str, ...] = ()
    figures: tuple[Figure, ...] = ()
    tables: tuple[Table, ...] = ()
    folded: bool = False  # Only its title shows, until a reader asks for more.


class Report(Frozen):
    title: str
    warnings: tuple[str, ...]
    sections: tuple[Section, ...]


class DrawnReport(Frozen):
    report: Report
    figures: dict[str, str]  # Each one's SVG in base 64, by its name.


_MOST_NAMED = 6


def table(
    name: str,
    caption: str,
    labels: dict[str, Sequence[str]],
    numbers: dict[str, Sequence[str]],
    notes: Iterable[str] = (),
) -> Table:
    """From columns. One that is given as empty is left out."""
    columns = [(head, cells) for head, cells in (*labels.items(), *numbers.items()) if cells]
    return Table(
        name=name,
        caption=caption,
        header=tuple(head for head, _ in columns),
        rows=tuple(zip(*(cells for _, cells in columns), strict=True)),
        labels=sum(map(bool, labels.values())),
        notes=tuple(filter(None, notes)),
    )


def remarks(notes: Sequence[tuple[str, str]]) -> list[str]:
    """From each row's name and note, each note once, with the rows that it is about."""
    rows: dict[str, list[str]] = defaultdict(list)
    for row, note in notes:
        rows[note].append(row)
    return [
        note if len(names) == len(notes) else f"{_some(names)}: {note}"
        for note, names in rows.items()
        if note
    ]


def _some(names: list[str]) -> str:
    if len(names) > _MOST_NAMED + 1:
        names = [*names[:_MOST_NAMED], f"{len(names) - _MOST_NAMED:,} more"]
    return "; ".join(names) if any("," in it for it in names) else listed(names)
