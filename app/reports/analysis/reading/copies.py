"""An export holds the sessions up to three times. Find the copy that someone scored by hand."""

from collections.abc import Iterator

from app.errors import UserError
from app.reports.analysis.reading.designs import Designs
from app.reports.analysis.reading.folder import Folder
from app.reports.analysis.reading.records import is_unedited_workbook
from app.reports.analysis.reading.sessions import Session, Sessions, read_sessions

_SCORES = ("pf_score", "n_rsms", "pretest_score", "posttest_score")
# A spreadsheet may save 4/3 as it shows it, 1.33.
ROUNDING = 0.006


def scored_copy(folder: Folder, designs: Designs) -> Sessions:
    """The first that has every score that the others have."""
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
            f"{paths[0]} has no sheet sessions" if paths else f"{folder.path} has no sessions.csv"
        )
        raise UserError(
            f"{lack}. Give the folder that `stratl export` wrote, or the sessions' file."
        )
    chosen = next((it for it in copies if not any(_lacks(it, copies))), None)
    if chosen is None:
        raise _conflict(copies)
    folder.sources["sessions"] = chosen.path.name
    if not folder.named:
        unread = [path.name for path, it in found.items() if not it]
        folder.warnings += _remarks(chosen, copies, unread + folder.stray_copies())
    return chosen


def _lacks(copy: Sessions, copies: list[Sessions]) -> Iterator[tuple[Sessions, Session, str]]:
    """Each score that another copy gives one of its sessions, and it does not."""
    for other in (it for it in copies if it is not copy):
        for theirs in other.by_id.values():
            if own := copy.by_id.get(theirs.id):
                for column in (it for it in _SCORES if it in copy.columns):
                    mine, given = getattr(own, column), getattr(theirs, column)
                    if given is not None and (mine is None or abs(mine - given) > ROUNDING):
                        yield other, theirs, column


def _conflict(copies: list[Sessions]) -> UserError:
    # The fullest copy shows a true conflict. An unscored one would only show that it is unscored.
    copy = min(copies, key=lambda it: sum(1 for _ in _lacks(it, copies)))
    other, theirs, column = next(_lacks(copy, copies))

    def place(sessions: Sessions) -> str:
        session = sessions.by_id[theirs.id]
        value = "empty" if (it := getattr(session, column)) is None else f"{it:g}"
        return f"{value} in {sessions.path.name}, row {session.row}"

    return UserError(
        f"The copies of the sessions hold different scores: {column} of {theirs.id[:60]!r} is "
        f"{place(copy)}, but {place(other)}. Put all the scores in one of them, and give that "
        f"file in place of the folder: stratl analyze {copy.path}"
    )


def _remarks(chosen: Sessions, copies: list[Sessions], unread: list[str]) -> Iterator[str]:
    name = chosen.path.name
    if chosen is not copies[0]:
        first = copies[0].path.name
        yield f"The sessions were read from {name}, because it has scores that {first} lacks."
    if others := [it.path.name for it in copies if it.by_id.keys() != chosen.by_id.keys()]:
        yield f"{name}, which was analysed, lists other sessions than {' and '.join(others)}."
    if unread:
        yield (
            f"No scores were read from {', '.join(unread)}. If they are there, give that file in "
            "place of the folder."
        )
