"""A class's whole board at a moment."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, datetime

from sqlalchemy import bindparam, func, select
from sqlalchemy.ext.asyncio import AsyncSession

from app.classroom.board.facts import students_of
from app.classroom.board.tiles import Tile, tile_of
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
            revision=school_class.revision + (changes or 0),
        )
        headings.append(heading)
    return headings


async def boards_of(
    db: AsyncSession, headings: Collection[BoardHeading], now: datetime
) -> list[Board]:
    students = await students_of(db, [it.class_id for it in headings])
    return [
        Board(now, it, tuple(tile_of(each, now, it.lesson_at) for each in students[it.class_id]))
        for it in headings
    ]


async def view_board(db: AsyncSession, designs: DesignCache, class_id: str, now: datetime) -> Board:
    (board,) = await boards_of(db, await headings_of(db, designs, [class_id]), now)
    return board
