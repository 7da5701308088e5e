"""All that an analysis reads, of a study itself or of its pilot."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from app.db.tables import SessionStatus
from app.reports.analysis.reading import cells
from app.reports.analysis.reading.copies import scored_copy
from app.reports.analysis.reading.designs import Designs, read_designs
from app.reports.analysis.reading.folder import Folder
from app.reports.analysis.reading.ratings import Ratings, read_ratings
from app.reports.analysis.reading.responses import Scale, read_scales
from app.reports.analysis.reading.sessions import Session, in_order
from app.reports.analysis.reading.turns import Turns, read_turns


@dataclass(frozen=True)
class Export:
    designs: Designs
    columns: Collection[str]  # Those that the sessions have.
    sessions: list[Session]
    tutored: list[Session]  # Assigned, and not withdrawn.
    in_other_run: int
    conditions: tuple[str, ...]
    problems: tuple[str, ...]
    codes: list[bool] | None  # Whether each was used.
    turns: Turns | None
    scales: list[Scale]
    ratings: Ratings


def read_export(folder: Folder, pilot: bool) -> Export:
    designs = read_designs(folder, pilot)
    copy = scored_copy(folder, designs)
    everyone = copy.by_id
    # In one order, so that not even the last digit of a sum depends on the file's.
    sessions = [everyone[it] for it in sorted(everyone) if everyone[it].pilot == pilot]
    tutored = [it for it in sessions if it.condition and it.status != SessionStatus.WITHDRAWN]
    conditions = _names(folder, "condition", designs.conditions, sessions)
    return Export(
        designs=designs,
        columns=copy.columns,
        sessions=sessions,
        tutored=tutored,
        in_other_run=len(everyone) - len(sessions),
        conditions=conditions,
        problems=_names(folder, "problem", designs.problems, sessions),
        codes=_codes(folder, everyone),
        turns=read_turns(folder, everyone),
        scales=read_scales(folder, designs, everyone, tutored),
        ratings=read_ratings(folder, everyone, conditions),
    )


def _names(
    folder: Folder, column: str, designed: Collection[str], sessions: Sequence[Session]
) -> tuple[str, ...]:
    rows = {getattr(it, column): it.row for it in sorted(sessions, key=lambda it: -it.row)}
    names = in_order(designed, filter(None, rows))
    folder.warnings += [
        f"{folder.sources['sessions']}, row {rows[name]}: the design has no {column} "
        f"{name[:60]!r}, so it is analysed as one of its own. Is it misspelt?"
        for name in names[len(designed) :][:5]
        if designed
    ]
    return names


def _codes(folder: Folder, sessions: Collection[str]) -> list[bool] | None:
    table = folder.table("participants", ("participant_id", "session_id"))
    if table is None:
        return None
    ids = table.read("session_id", lambda it: "" if cells.is_missing(it) else cells.key(it))
    if lost := sum(it not in sessions for it in ids if it):
        folder.warnings.append(
            f"{folder.sources['sessions']} lacks {lost:,} of the sessions that {table.source} "
            "lists, so the participant flow does not add up."
        )
    return [bool(it) for it in ids]
