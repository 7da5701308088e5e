"""The marks of each test question, and whether a person changed them or the totals."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from app.analysis.reading.copies import cells_differ
from app.analysis.reading.designs import Designs
from app.analysis.reading.folder import Folder
from app.analysis.reading.sessions import MAX_COUNT, SessionRow, read_sessions
from app.analysis.reading.table import NeededColumns, read_columns
from app.errors import UserError
from app.files import cells
from app.study.questions import SITTINGS

_NEEDED = ("session_id", "test", "item", "correct")
_TELL_UNDECIDED = ("answer", "readable")

POINTS = ("points", "out_of")

# Each question's points, by session and test.
Marks = dict[tuple[str, str], dict[str, float]]
AnswerId = tuple[str, str, str]  # Its session, test and item.


@dataclass(frozen=True)
class MarkedTests:
    sessions: list[SessionRow]  # With totals that follow any marks which were changed.
    marks: Marks | None = None
    recounted: list[str] = field(default_factory=list)  # The sessions, once for each such test.
    overwritten: list[str] = field(default_factory=list)  # Likewise, of totals that were changed.
    undecided: frozenset[AnswerId] = frozenset()  # Answered, and waiting for a person's mark.


@dataclass(frozen=True)
class _Copy:
    marks: Marks
    undecided: frozenset[AnswerId] | None  # None if it lacks the columns that tell.


def read_marked_tests(
    folder: Folder, designs: Designs, sessions: Sequence[SessionRow]
) -> MarkedTests:
    if (latest := _latest(folder)) is None:
        return MarkedTests([*sessions])
    marks, undecided = latest.marks, latest.undecided or frozenset()
    at_odds = [
        (session, sitting, float(sum(marks[session.id, sitting].values())))
        for session in sessions
        for sitting in SITTINGS
        if (session.id, sitting) in marks
        and (total := _total(session, sitting)) is not None
        and cells_differ(total, sum(marks[session.id, sitting].values()))
    ]
    ids = [session.id for session, _, _ in at_odds]
    if not at_odds or folder.is_changed(folder.path / folder.sources["tests"]) is False:
        return MarkedTests([*sessions], marks, overwritten=ids, undecided=undecided)
    exported = _as_exported(folder, designs)
    totals: dict[str, dict[str, float]] = defaultdict(dict)
    for session, sitting, right in at_odds:
        given = _total(session, sitting)
        if session.id not in exported or _total(exported[session.id], sitting) != given:
            raise UserError(
                f"{folder.sources['sessions']}, row {session.row}: {sitting}_score is {given:g}, "
                f"but {folder.sources['tests']} has {right:g} right, and either may have been "
                "changed by hand. Make them agree."
            )
        totals[session.id][f"{sitting}_score"] = right
    recounted = [session._replace(**totals.get(session.id, {})) for session in sessions]  # type: ignore[arg-type]
    return MarkedTests(recounted, marks, recounted=ids, undecided=undecided)


def points_in(table: NeededColumns) -> list[float]:
    """`correct` gives all of a question's points or not, so that it alone can mend a mark."""
    earned, most = (table.read(column, cells.between(0, MAX_COUNT)) for column in POINTS)
    rows = zip(table.read("correct", cells.flag), earned, most, strict=True)
    return [
        (out_of or 1) if right else points if points and points < (out_of or 1) else 0
        for right, points, out_of in rows
    ]


def _total(session: SessionRow, sitting: str) -> float | None:
    return session.pretest_score if sitting == "pretest" else session.posttest_score


def _latest(folder: Folder) -> _Copy | None:
    """From the copy in which someone changed them, if there is one."""
    paths = folder.copies("tests")
    edited = [path for path in paths if folder.may_be_changed(path)]
    untouched = [path for path in paths if path not in edited]
    copies = {path: copy for path in (*untouched[:1], *edited) if (copy := _read(path))}
    found = {path: copy.marks for path, copy in copies.items()}
    if not found:
        return None
    chosen, *others = found
    differing = [path for path in others if found[path] != found[chosen]]
    if differing and (chosen in edited or any(found[p] != found[differing[0]] for p in differing)):
        names = " and ".join(
            path.name for path in (*([chosen] if chosen in edited else []), *differing)
        )
        raise UserError(
            f"The marks of the tests differ between {names}. Put all the changes in one of them, "
            "and delete the other copies of the tests."
        )
    chosen = differing[0] if differing else chosen
    folder.sources["tests"] = chosen.name
    # An answer is decided once any copy says so.
    told = [copy.undecided for copy in copies.values() if copy.undecided is not None]
    marks = found[chosen]
    waiting = frozenset.intersection(*told) if told else ()
    still_wrong = (key for key in waiting if marks.get(key[:2], {}).get(key[2]) == 0)
    return _Copy(marks, frozenset(still_wrong))


def _read(path: Path) -> _Copy | None:
    if (table := read_columns(path, "tests", _NEEDED, (*_TELL_UNDECIDED, *POINTS))) is None:
        return None
    keys = [
        *zip(
            table.filled("session_id", cells.key),
            table.filled("test", cells.one_of(SITTINGS)),
            table.filled("item", cells.key),
            strict=True,
        )
    ]
    table.refuse_repeats(keys, "this question of session")
    marks: Marks = defaultdict(dict)
    for (session, test, item), points in zip(keys, points_in(table), strict=True):
        marks[session, test][item] = points
    if not table.columns.keys() >= {*_TELL_UNDECIDED}:
        return _Copy(dict(marks), None)
    rows = zip(keys, table.columns["answer"], table.read("readable", cells.flag), strict=True)
    waiting = (key for key, answer, readable in rows if answer.strip() and not readable)
    return _Copy(dict(marks), frozenset(waiting))


def _as_exported(folder: Folder, designs: Designs) -> Mapping[str, SessionRow]:
    for path in folder.copies("sessions"):
        if folder.is_changed(path) is False and (copy := read_sessions(path, designs)):
            return copy.by_id
    return {}
