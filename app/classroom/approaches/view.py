"""All that the pages of approaches may know. No field depends on a student's condition."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from app.classroom.approaches.by_words import key_words
from app.classroom.approaches.sources import StudentWords, current_run, latest_lesson, said_in
from app.db.tables.approaches import Approach, Gathering, Method, Quote
from app.study.codes import pseudonym

_Placed = tuple[Quote, StudentWords]


@dataclass(frozen=True)
class QuoteView:
    id: str
    text: str
    participant_id: str
    pseudonym: str
    picked_at: datetime | None
    sketch: str = ""


@dataclass(frozen=True)
class GroupView:
    id: str
    title: str
    quotes: list[QuoteView]

    @property
    def students(self) -> int:
        return len({quote.participant_id for quote in self.quotes})

    @property
    def picked(self) -> list[QuoteView]:
        return [quote for quote in self.quotes if quote.picked_at]


@dataclass(frozen=True)
class ProblemView:
    title: str
    method: str
    groups: list[GroupView]  # The largest first.
    empty: list[GroupView]  # Listed by the problem, or named by the teacher.
    ungrouped: list[QuoteView]
    earlier: bool = False  # It was not in the class's latest lesson.

    @property
    def students(self) -> int:
        grouped = (quote for group in self.groups for quote in group.quotes)
        return len({quote.participant_id for quote in (*grouped, *self.ungrouped)})


@dataclass(frozen=True)
class ClassView:
    problems: list[ProblemView]
    not_gathered: int  # Messages that were sent since.
    needs_titles: bool  # The model's are set aside, since it read a student who is now flagged.


@dataclass(frozen=True)
class Slide:
    """All that the projector may know."""

    problem: str
    title: str
    students: int
    quotes: list[str]
    sketches: list[str] = field(default_factory=list)  # Each quote's, which may be empty.


async def class_view(db: AsyncSession, class_id: str) -> ClassView:
    run = await current_run(db, class_id)
    said = {message.key: message for message in await said_in(db, class_id, run)}
    own = select(Gathering).filter_by(class_id=class_id, run=run).order_by(Gathering.problem)
    lesson = await latest_lesson(db, class_id, run)
    lately = {message.problem for message in said.values() if message.lesson == lesson}
    problems, needs_titles = [], False
    for gathering in (await db.scalars(own)).all():
        placed, read_flagged = defaultdict(list), False
        for quote in await db.scalars(select(Quote).filter_by(gathering_id=gathering.id)):
            if source := said.pop((quote.session_id, quote.turn), None):
                placed[quote.approach_id].append((quote, source))
            else:
                read_flagged = True
        needs_titles |= read_flagged and gathering.method == Method.MODEL
        approaches = await db.scalars(select(Approach).filter_by(gathering_id=gathering.id))
        groups = [_group(approach, placed[approach.id], read_flagged) for approach in approaches]
        groups.sort(key=lambda group: (-group.students, -len(group.quotes), group.title))
        found = [group for group in groups if group.quotes]
        empty = [group for group in groups if group.title and not group.quotes]
        if (ungrouped := _in_order(placed[None])) or found:
            title, method = gathering.problem_title, gathering.method
            earlier = gathering.problem not in lately
            problems.append(ProblemView(title, method, found, empty, ungrouped, earlier))
    problems.sort(key=lambda problem: problem.earlier)
    return ClassView(problems, len(said), needs_titles)


def slides(view: ClassView) -> list[Slide]:
    """In the order in which they were picked, which is how a teacher sets it."""
    picks = [
        (quote, group, problem)
        for problem in view.problems
        for group in problem.groups
        for quote in group.picked
    ]
    found: dict[str, Slide] = {}
    for quote, group, problem in sorted(picks, key=lambda pick: pick[0].picked_at or 0):
        slide = found.setdefault(group.id, Slide(problem.title, group.title, group.students, []))
        slide.quotes.append(quote.text)
        slide.sketches.append(quote.sketch)
    return list(found.values())


def _group(approach: Approach, placed: Sequence[_Placed], read_flagged: bool) -> GroupView:
    quotes = _in_order(placed)
    # Any of a model's titles may hold words of any message that it read.
    given = approach.title if approach.renamed or not read_flagged else ""
    title = given or approach.listed.removesuffix(".")
    if quotes and not title:
        # Worked out each time, so that no student's words are stored outside their turn.
        title = " · ".join(key_words([quote.text for quote in quotes])) or "…"
    return GroupView(approach.id, title, quotes)


def _in_order(placed: Sequence[_Placed]) -> list[QuoteView]:
    """The clearest, or else the longest, and with no student or wording twice until it must."""

    def rank(pair: _Placed) -> tuple[int, int, str, int]:
        quote, said = pair
        return quote.place, -len(said.text), said.text, said.participant_number

    seen, rounds = Counter[str](), defaultdict(list)
    for quote, said in sorted(placed, key=rank):
        name = pseudonym(said.participant_number)
        view = QuoteView(
            quote.id, said.text, said.participant_id, name, quote.picked_at, said.sketch
        )
        rounds[max(seen[said.participant_id], seen[said.text + said.sketch])].append(view)
        seen.update((said.participant_id, said.text + said.sketch))
    return [view for number in sorted(rounds) for view in rounds[number]]
