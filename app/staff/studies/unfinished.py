"""Who has not finished a study, for whoever closes it."""

from collections import defaultdict
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from app.db.retention import is_past_its_date
from app.db.status import LAST_VISIT, is_in_time, status_at
from app.db.studies import DesignCache
from app.db.tables import Participant, Run, SchoolClass, Session, SessionStatus, StepVisit, Study
from app.study.codes import pseudonym
from app.study.design import Design

MAX_NAMED = 8  # In one sentence.

_IN_LESSON = "Still in the lesson, and can finish it"
_OWED = "Yet to take the post-test, and can still log in for it"
_HELD = "Yet to take the post-test, and can log in for it once it is released"
_LEFT = "Left before the questionnaire, and can still log in for it and the post-test"
_LEFT_HELD = "Left before the questionnaire, and can log in for it once the post-test is released"
_STRANDED = "Left before their chat began or ended, so the post-test needs the study to be open"
_LESSONS = "Have a lesson with problems to come, which needs the study to be open"


async def unfinished_in(db: AsyncSession, study: Study, now: datetime) -> list[str]:
    """A sentence for each class and each thing that is left to do."""
    status, designs = status_at(now), DesignCache()
    students = (
        select(SchoolClass, Participant.number, Session, StepVisit, status)
        .select_from(Session)
        .join(StepVisit, LAST_VISIT)
        .join(Participant, Participant.id == Session.participant_id)
        .join(SchoolClass)
        .where(SchoolClass.study_id == study.id, Session.run == Run.MAIN, Session.is_current)
        .order_by(SchoolClass.name, Participant.number)
    )
    found = defaultdict(list)
    for school_class, number, session, visit, now_is in await db.execute(students):
        has_left = now_is == SessionStatus.ABANDONED or (
            now_is == SessionStatus.FINISHED and max(session.deadline, visit.deadline) < now
        )
        if not visit.done_at and not has_left:
            found[_IN_LESSON, school_class.name].append(number)
        elif not is_past_its_date(study, now):
            design = await designs.get(db, visit.design_id)
            if words := _what_is_left(design, school_class, session, visit, now):
                found[words, school_class.name].append(number)
    return [f"{what}: {_who(numbers)} in {name}." for (what, name), numbers in found.items()]


def _what_is_left(
    design: Design, school_class: SchoolClass, session: Session, visit: StepVisit, now: datetime
) -> str:
    """For one who has left. A closed study lets them in for a test, but not for problems."""
    plan, *later = design.schedule[visit.lesson_number :]
    own = plan.steps_for(visit.condition)
    rest = [] if visit.done_at else own[own.index(plan.steps[visit.place]) :]
    if visit.kind == "problems" and not is_in_time(session, now):
        rest = rest[1:]
    if any(lesson.has_problems for lesson in later):
        return _LESSONS
    is_now = any(step.test for step in rest[bool(session.upcoming) :])
    if not is_now and not any(step.test for lesson in later for step in lesson.steps):
        return ""
    if any(step.problems for step in rest):
        return _STRANDED
    is_held = not is_now and school_class.open_lesson <= visit.lesson_number
    if rest and not rest[0].test:
        return _LEFT_HELD if is_held else _LEFT
    return _HELD if is_held else _OWED


def _who(numbers: list[int]) -> str:
    named = ", ".join(map(pseudonym, numbers[:MAX_NAMED]))
    return f"{named} and {len(numbers) - MAX_NAMED} more" if len(numbers) > MAX_NAMED else named
