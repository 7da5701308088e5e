"""A lesson on one printed page: a few figures, and as much of the approaches as fits."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncSession

from app.classroom.approaches.sources import current_run, latest_lesson, tutored
from app.classroom.approaches.view import GroupView, ProblemView
from app.db.events import Kind
from app.db.tables import Event, Session, Turn
from app.text.formulas import Formula, scan

# The stylesheet holds each part to its lines, and Letter paper has room for this many.
LINES, LINE_LENGTH = 40, 80
PROBLEM_LINES, SKETCH_LINES = 2, 6
MAX_PROBLEMS, MAX_QUOTES = 10, 3


@dataclass(frozen=True)
class LessonCounts:
    students: int
    turns: int
    hands: int
    span: tuple[datetime, datetime] | None  # The first message and the last.


@dataclass(frozen=True)
class Excerpt:
    text: str
    lines: int
    sketch: str = ""


@dataclass
class Printed:
    """What there is room for of one problem."""

    problem: ProblemView
    groups: list[tuple[GroupView, list[Excerpt]]] = field(default_factory=list)


async def figures_of(db: AsyncSession, class_id: str) -> LessonCounts:
    """Of the latest lesson in which anyone wrote."""
    run = await current_run(db, class_id)
    sessions = tutored(class_id, run).correlate(None)
    if lesson := await latest_lesson(db, class_id, run):
        sessions = sessions.where(Session.lesson == lesson)
    counts = select(func.count(Session.participant_id.distinct()), func.count())
    counts = counts.join_from(Turn, Session).where(Turn.session_id.in_(sessions))
    times = counts.add_columns(func.min(Turn.sent_at), func.max(Turn.sent_at))
    students, turns, first, last = (await db.execute(times)).one()
    raised = select(func.count()).where(Event.kind == Kind.HAND_RAISED)
    hands = await db.scalar(raised.where(Event.session_id.in_(sessions)))
    return LessonCounts(students, turns, hands or 0, (first, last) if turns else None)


def on_one_page(problems: Sequence[ProblemView]) -> list[Printed]:
    """Each problem in turn gets its next part, for as long as there are lines."""
    page = [Printed(problem) for problem in problems[:MAX_PROBLEMS] if not problem.earlier]
    lines_left = LINES - PROBLEM_LINES * len(page)
    parts = ((*part, printed) for printed in page for part in _parts(printed.problem))
    for _, place, excerpt, printed in sorted(parts, key=lambda part: part[0]):
        lines_left -= excerpt.lines if excerpt else 1
        lines_left -= SKETCH_LINES if excerpt and excerpt.sketch else 0
        if lines_left < 0:
            break
        if excerpt:
            printed.groups[place][1].append(excerpt)
        else:
            printed.groups.append((printed.problem.groups[place], []))
    return page


def _parts(problem: ProblemView) -> Iterator[tuple[int, int, Excerpt | None]]:
    """How long each may wait, its group's place, and its quote, or None for the group's title."""
    for place, group in enumerate(problem.groups):
        yield place, place, None
        said = dict.fromkeys((quote.text, quote.sketch) for quote in (*group.picked, *group.quotes))
        for number, (text, sketch) in enumerate(list(said)[:MAX_QUOTES], start=1):
            yield place + 5 * number, place, replace(_excerpt(text), sketch=sketch)


def _excerpt(text: str) -> Excerpt:
    """With no line breaks and small formulas, and never cut inside one."""
    kept, has_formula = "", False
    for piece in scan(" ".join(text.split())):
        room = max(0, 2 * LINE_LENGTH - len(kept))
        if isinstance(piece, Formula) and (len(piece.source) <= room or not has_formula):
            kept, has_formula = rf"{kept}\({piece.latex}\)", True
        elif len(piece.source) <= room:
            kept += piece.source
        else:
            start = "" if isinstance(piece, Formula) else piece.source[:room].rsplit(" ", 1)[0]
            return Excerpt(f"{kept}{start} …", 2)
    return Excerpt(kept, 2 if has_formula or len(kept) > LINE_LENGTH else 1)
