"""A class's whole board at a moment."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncSession

from app.classroom.board.facts import students_of
from app.classroom.board.plan import BoardPlan, plan_of
from app.classroom.board.tiles import ClassMoment, Tile, tile_of
from app.db.among import among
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
    revision: int
    # Changes with all that is stored of its students, but for who is typing and who is there.
    students_revision: int = field(compare=False)

    @property
    def paused(self) -> bool:
        return self.lesson is Lesson.PAUSED or self.chats_paused


@dataclass(frozen=True)
class Board:
    at: datetime
    heading: BoardHeading
    tiles: tuple[Tile, ...]


_OWN = Participant.class_id == SchoolClass.id
STUDENTS_REVISION = func.sum(Session.revision + 1)
_HEADINGS = (
    select(
        SchoolClass,
        Study.state,
        select(func.max(DesignVersion.id))
        .where(DesignVersion.study_id == SchoolClass.study_id)
        .scalar_subquery(),
        select(func.count()).where(_OWN).scalar_subquery(),
        select(STUDENTS_REVISION).join(Participant).where(_OWN).scalar_subquery(),
    )
    .join(Study)
    .where(among(SchoolClass.id, "classes"))
)


async def headings_of(
    db: AsyncSession, designs: DesignCache, class_ids: Collection[str]
) -> list[BoardHeading]:
    rows = (await db.execute(_HEADINGS, {"classes": list(class_ids)})).all()
    headings = []
    for school_class, state, design_id, codes, changes in rows:
        design, plan = None, BoardPlan()
        if design_id:
            design = await designs.get(db, design_id)
            plan = plan_of(school_class, design, await designs.schedule(db, design_id))
        heading = BoardHeading(
            class_id=school_class.id,
            lesson=lesson_of(school_class, design),
            lesson_at=school_class.lesson_at,
            chats_paused=school_class.chats_paused,
            notice=school_class.notice,
            is_open=school_class.simulated or state in (StudyState.OPEN, StudyState.PILOT),
            keep_until=design.keep_until if design and not school_class.simulated else None,
            codes=codes,
            plan=plan,
            revision=school_class.revision,
            students_revision=changes or 0,
        )
        headings.append(heading)
    return headings


async def boards_of(
    db: AsyncSession,
    designs: DesignCache,
    headings: Collection[BoardHeading],
    now: datetime,
    only: Mapping[str, Collection[str]] | None = None,
) -> list[Board]:
    """A class that is in `only` gets just the tiles of those participants."""
    students = await students_of(db, [heading.class_id for heading in headings], only or {})
    visits = (student.visit for in_class in students.values() for student in in_class)
    met = {visit.design_id for visit in visits if visit}
    lessons = {design_id: await designs.schedule(db, design_id) for design_id in met}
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
