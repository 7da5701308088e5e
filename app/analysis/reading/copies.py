"""An export holds the sessions up to three times. Find the copy that someone edited by hand.

Type `pf_score` and `n_rsms` into `study.xlsx`, `sessions-spreadsheet.csv` or `sessions.csv`. The
copy that has every edit is used. If the copies' edits disagree, the command stops and names a
session. To use one copy alone, give that file in place of the folder. The report says which files
were edited.

- A file may have commas, semicolons or tabs, decimal commas, UTF-16 or Windows Western, any letter
  case, empty rows, a title, and other columns in any order.
- An empty score, `NA`, `N/A`, `NaN`, `-`, or SPSS's or Stata's mark for none, is missing, and never
  0.
- To correct a test's mark, change `correct` or `points` in any one copy of `tests`. For an answer
  that waits for a person, set `correct` to 1 if it is right, or `readable` to 1 if it is wrong.
  Totals are counted again, but for subscales, and in an export with no `manifest.json`.
- In a study with lessons, change `value` and `undecided` in `outcomes.csv` instead.
- A value off its scale, a word or a date in place of a number, an unknown `status`, a duplicate, a
  missing column, or a row of totals stops the command, which names the file and the row.
"""

from collections.abc import Iterator, Sequence

from app.analysis.reading.designs import Designs
from app.analysis.reading.folder import Folder
from app.analysis.reading.records import is_unedited_workbook
from app.analysis.reading.sessions import SessionRow, Sessions, read_sessions
from app.errors import UserError

_SCORES = ("pf_score", "n_rsms", "pretest_score", "posttest_score")
_FACTS = ("status", "condition", "problem", "class_id", "pilot", "n_turns", "design_version")
# A spreadsheet may save 4/3 as it shows it, 1.33.
_ROUNDING = 0.006


def scored_copy(folder: Folder, designs: Designs) -> Sessions:
    """The first that has every score, and every edit, that the others have."""
    paths = [folder.named] if folder.named else folder.copies("sessions")
    found = {path: read_sessions(path, designs) for path in paths[:1]}
    # A large workbook takes seconds to read, and one that nobody has saved holds nothing new.
    for path in (it for it in paths[1:] if not is_unedited_workbook(it)):
        try:
            found[path] = read_sessions(path, designs)
        except UserError as error:
            raise UserError(f"{error} To pass this copy over: stratl analyze {paths[0]}") from None
    copies = [it for it in found.values() if it]
    if not copies:
        lack = (
            f"{paths[0]} has no sheet sessions"
            if paths
            else f"{folder.path} has no sessions.csv, outcomes.csv or draws.csv"
        )
        raise UserError(
            f"{lack}. Give the folder that `stratl export` wrote, or the sessions' file."
        )
    as_exported = next((it for it in copies if folder.is_changed(it.path) is False), None)
    edited = [it for it in copies if not as_exported or _differs(it, as_exported)] or copies[:1]
    complete = [it for it in edited if not any(_lacks(it, edited))]
    if not complete:
        raise _conflict(edited)
    chosen = min(complete, key=lambda it: len([*_unread(it, edited, as_exported)]))
    if unread_edit := next(_unread(chosen, edited, as_exported), None):
        other, theirs, column = unread_edit
        differs = (
            f"{column} of {theirs.id[:60]!r} is {_place(chosen, theirs.id, column)}, but "
            f"{_place(other, theirs.id, column)}"
        )
        if as_exported or (folder.is_changed(other.path) and folder.is_changed(chosen.path)):
            raise UserError(
                f"Two copies of the sessions were edited: {differs}. Put all the changes in one of "
                f"them, and give that file in place of the folder: stratl analyze {chosen.path}"
            )
        folder.warnings.append(f"Only {chosen.path.name} is analysed, though {differs}.")
    folder.sources["sessions"] = chosen.path.name
    if not folder.named:
        unread = [path.name for path, it in found.items() if not it]
        folder.warnings += _remarks(chosen, copies, unread + folder.stray_copies())
    return chosen


def cells_differ(one: object, other: object) -> bool:
    if isinstance(one, int | float) and isinstance(other, int | float):
        return abs(one - other) > _ROUNDING
    return one != other


def _differs(copy: Sessions, other: Sessions) -> bool:
    return copy.by_id.keys() != other.by_id.keys() or any(_unlike(copy, other, (*_SCORES, *_FACTS)))


def _unlike(
    copy: Sessions, other: Sessions, columns: Sequence[str]
) -> Iterator[tuple[SessionRow, str]]:
    """The sessions of `other`, and the columns in which `copy` has another value."""
    shared = [column for column in columns if column in copy.columns and column in other.columns]
    for theirs in other.by_id.values():
        for column in shared if (own := copy.by_id.get(theirs.id)) else ():
            if cells_differ(getattr(own, column), getattr(theirs, column)):
                yield theirs, column


def _unread(
    copy: Sessions, edited: list[Sessions], as_exported: Sessions | None
) -> Iterator[tuple[Sessions, SessionRow, str]]:
    """The other copies' edits that this one lacks. Without the export's own, any difference."""
    for other in (it for it in edited if it is not copy):
        columns = (*_SCORES, *_FACTS) if as_exported else _FACTS
        edits = {(it.id, column) for it, column in _unlike(as_exported or copy, other, columns)}
        for theirs, column in _unlike(copy, other, columns):
            if (theirs.id, column) in edits:
                yield other, theirs, column


def _lacks(copy: Sessions, copies: list[Sessions]) -> Iterator[tuple[Sessions, SessionRow, str]]:
    """Each score that another copy gives one of its sessions, and it does not."""
    for other in (it for it in copies if it is not copy):
        for theirs, column in _unlike(copy, other, _SCORES):
            if getattr(theirs, column) is not None:
                yield other, theirs, column


def _conflict(copies: list[Sessions]) -> UserError:
    # The fullest copy shows a true conflict. An unscored one would only show that it is unscored.
    copy = min(copies, key=lambda it: sum(1 for _ in _lacks(it, copies)))
    other, theirs, column = next(_lacks(copy, copies))
    return UserError(
        f"The copies of the sessions hold different scores: {column} of {theirs.id[:60]!r} is "
        f"{_place(copy, theirs.id, column)}, but {_place(other, theirs.id, column)}. Put all the "
        "scores in one of them, and give that file in place of the folder: "
        f"stratl analyze {copy.path}"
    )


def _place(sessions: Sessions, session_id: str, column: str) -> str:
    session = sessions.by_id[session_id]
    value = getattr(session, column)
    shown = (
        "empty" if value in (None, "") else value[:60] if isinstance(value, str) else f"{value:g}"
    )
    return f"{shown} in {sessions.path.name}, row {session.row}"


def _remarks(chosen: Sessions, copies: list[Sessions], unread: list[str]) -> Iterator[str]:
    name = chosen.path.name
    if chosen is not copies[0]:
        first = copies[0].path.name
        cause = f"it has scores or other edits that {first} lacks"
        yield f"The sessions were read from {name}, because {cause}."
    if others := [it.path.name for it in copies if it.by_id.keys() != chosen.by_id.keys()]:
        yield f"{name}, which was analysed, lists other sessions than {' and '.join(others)}."
    if unread:
        yield (
            f"No scores were read from {', '.join(unread)}. If they are there, give that file in "
            "place of the folder."
        )
