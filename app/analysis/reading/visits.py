"""Each student's steps, lesson by lesson."""

from collections.abc import Collection
from typing import NamedTuple

from app.analysis.reading.folder import Folder
from app.analysis.reading.sessions import day_of
from app.files import cells

_OF_STEPS = ("participant_id", "condition", "lesson", "step", "kind", "status")


class VisitRow(NamedTuple):
    student: str
    condition: str
    lesson: str
    step: str
    kind: str
    status: str
    version: int | None
    day: str

    @property
    def teaches(self) -> bool:
        return self.kind not in ("test", "questionnaire")


def read_visits(folder: Folder, students: Collection[str]) -> list[VisitRow] | None:
    """Each student's in the order in which they came to them."""
    table = folder.table("steps", _OF_STEPS, ("visit", "design_version", "started_at"))
    if table is None:
        folder.warnings.append("There is no steps.csv, so who took each lesson is not reported.")
        return None
    visits = map(
        VisitRow,
        table.filled("participant_id", cells.key),
        table.filled("condition", cells.name),
        *(table.filled(column, cells.key) for column in ("lesson", "step", "kind")),
        table.filled("status", cells.word),
        table.read("design_version", cells.whole()),
        table.read("started_at", day_of),
    )
    numbered = zip(table.read("visit", cells.whole()), visits, strict=True)
    in_order = sorted(numbered, key=lambda pair: pair[0] or 0)
    return [visit for _, visit in in_order if visit.student in students]
