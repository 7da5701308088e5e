"""Each student's steps and outcomes, lesson by lesson."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from app.analysis.reading.folder import Folder
from app.analysis.reading.sessions import MAX_COUNT, SessionRow
from app.analysis.reading.table import NeededColumns
from app.errors import UserError
from app.export.outcomes import lesson_scores
from app.files import cells

SCORES = ("pf_score", "n_rsms")

_OF_STEPS = ("participant_id", "condition", "lesson", "step", "kind", "status")
_OF_OUTCOMES = ("participant_id", "condition", "lesson", "outcome", "value")


class VisitRow(NamedTuple):
    student: str
    condition: str
    lesson: str
    step: str
    kind: str
    status: str
    version: int | None

    @property
    def teaches(self) -> bool:
        return self.kind not in ("test", "questionnaire")


class OutcomeRow(NamedTuple):
    student: str
    condition: str
    lesson: str
    outcome: str
    value: float
    version: int | None
    out_of: int | None = None
    undecided: int | None = None


def read_visits(folder: Folder, students: Collection[str]) -> list[VisitRow] | None:
    """Each student's in the order in which they came to them."""
    table = folder.table("steps", _OF_STEPS, ("visit", "design_version"))
    if table is None:
        folder.warnings.append("There is no steps.csv, so who took each lesson is not reported.")
        return None
    visits = map(
        VisitRow,
        *_where(table),
        *(table.filled(column, cells.key) for column in ("step", "kind")),
        table.filled("status", cells.word),
        table.read("design_version", cells.whole()),
    )
    numbered = zip(table.read("visit", cells.whole()), visits, strict=True)
    in_order = sorted(numbered, key=lambda pair: pair[0] or 0)
    return [visit for _, visit in in_order if visit.student in students]


def read_outcomes(folder: Folder, students: Collection[str]) -> list[OutcomeRow]:
    table = folder.table("outcomes", _OF_OUTCOMES, ("design_version", "out_of", "undecided"))
    if table is None:
        folder.warnings.append("There is no outcomes.csv, so only the sessions' scores are given.")
        return []
    whose, conditions, lessons = _where(table)
    names, count = table.filled("outcome", cells.key), cells.whole(0, MAX_COUNT)
    keys = zip(whose, lessons, names, strict=True)
    table.refuse_repeats(keys, "this outcome of student", "participant_id")
    if strangers := sum(student not in students for student in whose):
        folder.warnings.append(
            f"{strangers:,} of the rows in {table.source} are of students who are not in "
            f"{folder.sources['sessions']}, and are left out."
        )
    rows = zip(
        *(whose, conditions, lessons, names, table.read("value", cells.number)),
        table.read("design_version", cells.whole()),
        *(table.read(column, count) for column in ("out_of", "undecided")),
        strict=True,
    )
    found = [OutcomeRow(*row) for row in rows if row[4] is not None]
    for row in found:
        if row.out_of is not None and abs(row.value) > row.out_of:
            cause = f"{row.outcome} of {row.student[:60]!r} is above its out_of of {row.out_of}"
            raise UserError(f"{table.source}: {cause}.")
    return found


def scores_in(sessions: Sequence[SessionRow], by_model: bool) -> Iterator[OutcomeRow]:
    """From the sessions, where a researcher may have typed them."""
    lessons, whose = defaultdict(list), "model_" if by_model else ""
    for session in (session for session in sessions if session.problem):
        lessons[session.student, session.lesson].append(session)
    for (student, lesson), own in lessons.items():
        given = (
            (each.reached, getattr(each, f"{whose}pf_score"), getattr(each, f"{whose}n_rsms"))
            for each in own
        )
        condition, version = own[0].drawn or own[0].condition, own[0].design_version
        for name, value in lesson_scores(given).items():
            yield OutcomeRow(student, condition, lesson, name, value, version)


def _where(table: NeededColumns) -> list[list[str]]:
    return [
        table.filled("participant_id", cells.key),
        table.filled("condition", cells.name),
        table.filled("lesson", cells.key),
    ]
