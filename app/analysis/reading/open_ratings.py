"""The points that raters gave open answers, and how well they agreed."""

from collections import defaultdict

from app.analysis.reading.export import Export
from app.analysis.reading.folder import Folder
from app.analysis.reading.sessions import MAX_COUNT
from app.analysis.results import OpenQuestion
from app.db.tables import Purpose
from app.files import cells
from app.scoring.reliability import points_agreement

_WHERE = ("session_id", "lesson", "step", "item", "rater", "purpose")


def read_open_questions(folder: Folder, export: Export) -> list[OpenQuestion]:
    table = folder.table("open_ratings", (*_WHERE, "points", "out_of", "could_see_conditions"))
    if table is None:
        return []
    students = {session.id: session.student for session in export.tutored}
    rows = zip(
        *(table.read(column, cells.key) for column in _WHERE),
        *(table.filled(column, cells.between(0, MAX_COUNT)) for column in ("points", "out_of")),
        table.read("could_see_conditions", cells.flag),
        strict=True,
    )
    given: dict[str, dict[str, dict[str, float]]] = defaultdict(lambda: defaultdict(dict))
    seen = set()
    for session, lesson, step, item, rater, purpose, points, out_of, could_see in rows:
        name = f"{f'{lesson}/' * export.shape.by_lesson}{step}/{item} (out of {out_of:g})"
        if session in students and could_see:
            seen.add(name)
        if session in students and purpose != Purpose.SETTLING:
            given[name][students[session]][rater] = points
    return [
        OpenQuestion(
            question=name,
            answers=len(given[name]),
            blind=name not in seen,
            agreement=points_agreement([*given[name].items()]),
        )
        for name in sorted(given)
    ]
