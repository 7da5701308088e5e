"""Each item's score in each test and subscale, for their reliability."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from app.analysis.reading.export import Export
from app.analysis.reading.folder import Folder
from app.analysis.reading.marked_tests import POINTS, points_in
from app.analysis.reading.table import NeededColumns
from app.files import cells

# By student, lesson and outcome; and then by item.
ItemScores = Mapping[tuple[str, str, str], Mapping[str, float]]


def read_item_scores(folder: Folder, export: Export) -> ItemScores:
    students = {session.id: session.student for session in export.sessions}
    scores: dict[tuple[str, str, str], dict[str, float]] = defaultdict(dict)
    for table, values in _tables(folder) if export.has_sessions else ():
        columns = ("session_id", "lesson", "item", "test", "subscale")
        keys = zip(*(table.read(column, cells.optional_key) for column in columns), strict=True)
        for (session, lesson, item, *outcomes), score in zip(keys, values, strict=True):
            if session in students and score is not None:
                where = students[session], lesson if export.shape.by_lesson else ""
                for outcome in filter(None, outcomes):
                    scores[*where, outcome][item] = score
    return scores


def _tables(folder: Folder) -> Iterator[tuple[NeededColumns, Sequence[float | None]]]:
    needed, optional = ("session_id", "item"), ("lesson", "subscale")
    if table := folder.table("tests", (*needed, "test", "correct"), (*optional, *POINTS)):
        yield table, points_in(table)
    if table := folder.table("responses", needed, (*optional, "scored")):
        yield table, table.read("scored", cells.number)
