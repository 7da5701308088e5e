"""A class's whole board at a moment, and keeping the boards that are open current."""

import contextlib
import time
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from datetime import date, datetime

from sqlalchemy import bindparam, func, select
from sqlalchemy.ext.asyncio import AsyncSession

from app.classroom.board.facts import students_of
from app.classroom.board.plan import BoardPlan, plan_of
from app.classroom.board.tiles import ClassMoment, Tile, tile_of
from app.classroom.worker.signals import Listener
from app.clock import Clock
from app.db.database import Database
from app.db.studies import DesignCache, lesson_of
from app.db.tables import (
    DesignVersion,
    Lesson,
    Participant,
    SchoolClass,
    Session,
    Study,
    StudyState,
)

LOOK_SECONDS = 0.25
# Some flags come with time alone. This is also the heartbeat of a board's stream.
READ_SECONDS = 2.0


@dataclass(frozen=True)
class BoardHeading:
    class_id: str
    lesson: Lesson
    lesson_at: datetime | None
    chats_paused: bool
    notice: str
    is_open: bool  # Its study is, so its codes work.
    keep_until: date | None
    codes: int
    plan: BoardPlan
    # Changes with all that is stored of the class, but for who is typing and who is there.
    revision: int

    @property
    def paused(self) -> bool:
        return self.lesson is Lesson.PAUSED or self.chats_paused


@dataclass(frozen=True)
class Board:
    at: datetime
    heading: BoardHeading
    tiles: tuple[Tile, ...]


_OWN = Participant.class_id == SchoolClass.id
_CHANGES = func.sum(Session.revision + 1)
_HEADINGS = (
    select(
        SchoolClass,
        Study.state,
        select(func.max(DesignVersion.id))
        .where(DesignVersion.study_id == SchoolClass.study_id)
        .scalar_subquery(),
        select(func.count()).where(_OWN).scalar_subquery(),
        select(_CHANGES).join(Participant).where(_OWN).scalar_subquery(),
    )
    .join(Study)
    .where(SchoolClass.id.in_(bindparam("classes", expanding=True)))
)


async def headings_of(
    db: AsyncSession, designs: DesignCache, class_ids: Collection[str]
) -> list[BoardHeading]:
    rows = (await db.execute(_HEADINGS, {"classes": list(class_ids)})).all()
    headings = []
    for school_class, state, design_id, codes, changes in rows:
        design = await designs.get(db, design_id) if design_id else None
        heading = BoardHeading(
            class_id=school_class.id,
            lesson=lesson_of(school_class, design),
            lesson_at=school_class.lesson_at,
            chats_paused=school_class.chats_paused,
            notice=school_class.notice,
            is_open=school_class.simulated or state in (StudyState.OPEN, StudyState.PILOT),
            keep_until=design.keep_until if design and not school_class.simulated else None,
            codes=codes,
            plan=plan_of(school_class, design),
            revision=school_class.revision + (changes or 0),
        )
        headings.append(heading)
    return headings


async def boards_of(
    db: AsyncSession, designs: DesignCache, headings: Collection[BoardHeading], now: datetime
) -> list[Board]:
    students = await students_of(db, [heading.class_id for heading in headings])
    visits = (student.visit for in_class in students.values() for student in in_class)
    met = {visit.design_id for visit in visits if visit}
    lessons = {design_id: (await designs.get(db, design_id)).schedule for design_id in met}
    boards = []
    for heading in headings:
        moment, tiles = ClassMoment(now, heading.lesson_at, heading.plan.lesson - 1), []
        for student in students[heading.class_id]:
            theirs = lessons[student.visit.design_id] if student.visit else ()
            tiles.append(tile_of(student, theirs, bool(heading.plan.steps), moment))
        boards.append(Board(now, heading, tuple(tiles)))
    return boards


async def view_board(db: AsyncSession, designs: DesignCache, class_id: str, now: datetime) -> Board:
    (board,) = await boards_of(db, designs, await headings_of(db, designs, [class_id]), now)
    return board


@dataclass(eq=False)
class Watch:
    board: Board | None = None
    read_at: float = 0.0
    listeners: set[Listener] = field(default_factory=set)

    def is_behind(self, heading: BoardHeading) -> bool:
        is_old = time.monotonic() > self.read_at + READ_SECONDS
        return is_old or self.board is None or self.board.heading != heading


class Watches:
    """Keeps every board on this worker current, with the same few queries for all of them.

    It polls, so it sees other workers' changes on any database, and a board that hears nothing is
    stale for certain.
    """

    def __init__(self) -> None:
        self._by_class: dict[str, Watch] = {}

    def __len__(self) -> int:
        return len(self._by_class)

    @contextlib.contextmanager
    def follow(self, class_id: str) -> Iterator[tuple[Watch, Listener]]:
        watch, listener = self._by_class.setdefault(class_id, Watch()), Listener(0)
        watch.listeners.add(listener)
        try:
            yield watch, listener
        finally:
            watch.listeners.remove(listener)
            if not watch.listeners:
                del self._by_class[class_id]

    async def refresh(self, database: Database, designs: DesignCache, clock: Clock) -> None:
        if not (watches := dict(self._by_class)):
            return
        async with database.quick_read() as db:
            headings = await headings_of(db, designs, watches)
            behind = [
                heading for heading in headings if watches[heading.class_id].is_behind(heading)
            ]
            boards = await boards_of(db, designs, behind, clock()) if behind else []
        for board in boards:
            watch = watches[board.heading.class_id]
            watch.board, watch.read_at = board, time.monotonic()
            for listener in watch.listeners:
                listener.woken.set()
