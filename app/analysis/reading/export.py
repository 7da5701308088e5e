"""All that an analysis reads, of a study itself or of its pilot."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from app.analysis.reading import cells
from app.analysis.reading.copies import scored_copy
from app.analysis.reading.designs import Designs, read_designs
from app.analysis.reading.folder import Folder
from app.analysis.reading.marked_tests import MarkedTests, read_marked_tests
from app.analysis.reading.ratings import Ratings, read_ratings
from app.analysis.reading.responses import Scale, read_scales
from app.analysis.reading.sessions import SessionRow, in_order
from app.analysis.reading.turns import Turns, read_turns
from app.analysis.reading.versions import placed
from app.db.tables import SessionStatus
from app.study.amendments.pooling import Pools


@dataclass(frozen=True)
class Export:
    designs: Designs
    pools: Pools  # Of the versions that these sessions ran under.
    versions_known: bool
    missed: Mapping[int, int]  # As in `Placed`.
    columns: Collection[str]  # Those that the sessions have.
    sessions: list[SessionRow]
    tutored: list[SessionRow]  # Assigned, and not withdrawn.
    in_other_run: int
    conditions: tuple[str, ...]
    problems: tuple[str, ...]
    codes: list[bool] | None  # Whether each was used.
    turns: Turns | None
    scales: list[Scale]
    ratings: Ratings
    tests: MarkedTests
    rehearsed: int  # Simulated students, who are left out because there are real ones.


def read_export(folder: Folder, pilot: bool) -> Export:
    designs = read_designs(folder, pilot)
    copy = scored_copy(folder, designs)
    everyone = copy.by_id
    # In one order, so that not even the last digit of a sum depends on the file's.
    sessions = [everyone[it] for it in sorted(everyone) if everyone[it].pilot == pilot]
    in_run = len(sessions)
    if any(session.condition and not session.simulated for session in sessions):
        sessions = [session for session in sessions if not session.simulated]
    tests = read_marked_tests(folder, designs, sessions)
    run = placed(tests.sessions, designs, folder.sources["sessions"])
    sessions, pools = run.sessions, run.pools
    tutored = [it for it in sessions if it.condition and it.status != SessionStatus.WITHDRAWN]
    conditions = _names(folder, "condition", [arm.label for arm in pools.arms], sessions)
    return Export(
        designs=designs.only(pools.designs) if pilot else designs,
        pools=pools,
        versions_known=run.versions_known,
        missed=run.missed,
        columns=copy.columns,
        sessions=sessions,
        tutored=tutored,
        in_other_run=len(everyone) - in_run,
        conditions=conditions,
        problems=_names(folder, "problem", [each.label for each in pools.problems], sessions),
        codes=_codes(folder, everyone),
        turns=read_turns(folder, everyone),
        scales=read_scales(folder, pools, everyone, tutored),
        ratings=read_ratings(folder, everyone, [*conditions, *designs.conditions]),
        tests=tests,
        rehearsed=in_run - len(sessions),
    )


def _names(
    folder: Folder, column: str, designed: Collection[str], sessions: Sequence[SessionRow]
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
