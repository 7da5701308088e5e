"""Open a class's next lesson, or take that back."""

from datetime import datetime

from sqlalchemy.ext.asyncio import AsyncSession

from app.classroom.board.timekeeping import run_clock
from app.classroom.seat import set_device
from app.classroom.steps.leaving import give_up_lesson
from app.classroom.steps.position import Position, in_a_lesson
from app.db.events import Act, Kind
from app.db.studies import DesignCache
from app.db.tables import LATER, Lesson, SchoolClass, SessionStatus
from app.study.protocol import Protocol


async def open_next_lesson(
    db: AsyncSession, school_class: SchoolClass, study: Protocol, act: Act
) -> bool:
    """False if there is none. The caller holds the class's lock."""
    if (number := school_class.open_lesson + 1) >= len(study.schedule):
        return False
    plan = study.schedule[number]
    school_class.open_lesson, school_class.lesson_opened_at = number, act.at
    school_class.notice = ""
    school_class.revision += 1
    # A held post-test is the rest of its lesson, so that stays paused or ended.
    if study.lessons:
        waits = school_class.lesson == Lesson.WAITING
        school_class.lesson = Lesson.WAITING if waits else None
        school_class.lesson_at, school_class.chats_paused = act.at, False
    for at in await in_a_lesson(db, DesignCache(), school_class.id):
        at.session.notice = ""
        at.session.revision += 1
        if not study.lessons or at.visit.lesson_number >= number:
            continue
        if at.was_left(act.at) and not plan.catch_up:
            await give_up_lesson(db, at, act.at)
            await set_device(db, at.session, LATER)
        else:
            _let_go_on(at, act.at)
    if study.lessons:
        kind, detail = Kind.LESSON_OPENED, f"{plan.id} for {school_class.name}"
    else:
        kind, detail = Kind.POSTTEST_RELEASED, school_class.name
    act.record(db, school_class.study_id, kind, detail, school_class.id)
    return True


def hold_lesson_back(db: AsyncSession, school_class: SchoolClass, act: Act) -> None:
    """For one that was opened by mistake. Whoever has begun it goes on."""
    if school_class.open_lesson:
        detail = f"{school_class.name}, lesson {school_class.open_lesson + 1} held back again"
        school_class.open_lesson, school_class.lesson_opened_at = school_class.open_lesson - 1, None
        school_class.revision += 1
        act.record(db, school_class.study_id, Kind.CLASS_SET, detail, school_class.id)


def _let_go_on(at: Position, now: datetime) -> None:
    """The teacher has gone on to the next lesson, so nobody may wait for them in this one."""
    if at.visit.kind == "teacher" and at.visit.status == SessionStatus.ACTIVE:
        run_clock(at.visit, now)
        at.visit.status, at.visit.ended_at = SessionStatus.FINISHED, now
    elif not at.was_left(now):  # Otherwise it runs again when they are back.
        run_clock(at.clock, now)
