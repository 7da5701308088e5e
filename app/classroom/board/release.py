"""Open a class's next lesson, or take that back."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from app.classroom.board.timekeeping import run_clock
from app.classroom.steps.position import locked
from app.db.events import Act, Kind
from app.db.tables import Participant, SchoolClass, Session, SessionStatus, StepVisit
from app.study.steps import LessonPlan


async def open_next_lesson(
    db: AsyncSession, school_class: SchoolClass, lessons: Sequence[LessonPlan], act: Act
) -> bool:
    """False if there is none. The caller holds the class's lock."""
    if (number := school_class.open_lesson + 1) >= len(lessons):
        return False
    school_class.open_lesson, school_class.lesson_opened_at = number, act.at
    school_class.revision += 1
    is_fresh = not lessons[number].catch_up
    if is_fresh:  # The last lesson's end, pause and notice do not hold for this one.
        school_class.lesson, school_class.lesson_at = None, act.at
        school_class.chats_paused, school_class.notice = False, ""
    in_class = select(Participant.id).where(Participant.class_id == school_class.id)
    for session, visit in await locked(db, Session.participant_id.in_(in_class)):
        if visit and not visit.done_at:
            _let_go_on(session, visit, act.at, is_fresh=is_fresh)
    if [step.id for step in lessons[number].steps] == ["posttest"]:
        kind, detail = Kind.POSTTEST_RELEASED, school_class.name
    else:
        kind, detail = Kind.LESSON_OPENED, f"{lessons[number].id} for {school_class.name}"
    act.record(db, school_class.study_id, kind, detail, school_class.id)
    return True


def hold_lesson_back(db: AsyncSession, school_class: SchoolClass, act: Act) -> None:
    """For one that was opened by mistake. Whoever has begun it goes on."""
    if school_class.open_lesson:
        detail = f"{school_class.name}, lesson {school_class.open_lesson + 1} held back again"
        school_class.open_lesson, school_class.lesson_opened_at = school_class.open_lesson - 1, None
        school_class.revision += 1
        act.record(db, school_class.study_id, Kind.CLASS_SET, detail, school_class.id)


def _let_go_on(session: Session, visit: StepVisit, now: datetime, *, is_fresh: bool) -> None:
    """The board now shows the next lesson, so nobody may be left waiting in this one."""
    is_waiting = visit.kind == "teacher" and visit.status == SessionStatus.ACTIVE
    if is_fresh or is_waiting:
        run_clock(visit, now)
    if is_waiting:
        visit.status, visit.ended_at = SessionStatus.FINISHED, now
    if is_fresh:
        run_clock(session, now)
        session.notice = ""
    session.revision += 1
