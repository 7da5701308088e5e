"""Tables that say a thing once: a column or a note is there only where it tells rows apart."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from app.reports.paper.report import Table
from app.tutor.spoken import listed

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
