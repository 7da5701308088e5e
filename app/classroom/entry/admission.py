"""Whether a study, a class and the tutor let a student begin a lesson."""

import logging
from datetime import datetime

from sqlalchemy.ext.asyncio import AsyncSession

from app.classroom.limits import is_over_budget
from app.classroom.refusals import Reason, Refusal
from app.classroom.steps.lessons import LessonAhead
from app.classroom.worker.state import WorkerState
from app.db.retention import is_past_its_date
from app.db.studies import lesson_of
from app.db.tables import Lesson, Run, SchoolClass, Study, StudyState
from app.logs import event
from app.study.design import Design

log = logging.getLogger(__name__)


def run_of(study: Study, school_class: SchoolClass) -> Run | None:
    """None if nobody new may start."""
    if school_class.preview:
        return Run.PREVIEW
    if school_class.simulated:
        return Run.PILOT
    return {StudyState.OPEN: Run.MAIN, StudyState.PILOT: Run.PILOT}.get(StudyState(study.state))


def is_over(study: Study, school_class: SchoolClass, now: datetime) -> bool:
    """The date is a promise about children's data, which a preview and a rehearsal do not make."""
    return is_past_its_date(study, now) and not (school_class.preview or school_class.simulated)


def require_capacity(worker: WorkerState) -> None:
    """For one who comes to begin a lesson. Nobody who is in one is ever kept out."""
    if worker.capacity.is_full(worker.signals.open_chats):
        log.warning("A newcomer was asked to wait.", extra=event("server_full"))
        raise Refusal(Reason.SERVER_FULL)


async def lacks_its_tutor(
    worker: WorkerState, db: AsyncSession, study: Study, design: Design
) -> bool:
    """It then holds back every arm alike. A lesson cannot be run twice, so the code is kept."""
    # With one provider every arm fails alike. With several, only some arms would be used up.
    providers = {worker.provider.at(model) for _, model in design.called}
    if len(providers) > 1 and any(provider.is_out for provider in providers):
        return True
    return bool(design.chats) and (not worker.serves(design) or await is_over_budget(db, study))


async def obstacle_to(
    worker: WorkerState, db: AsyncSession, school_class: SchoolClass, lesson: LessonAhead
) -> Reason | None:
    """To a later lesson. Closing a study must not strand those who owe a test."""
    study, plan = await db.get_one(Study, school_class.study_id), lesson.plan
    if is_over(study, school_class, worker.clock()):
        return Reason.STUDY_OVER
    if plan.has_problems and run_of(study, school_class) is None:
        return Reason.STUDY_CLOSED
    # A held post-test comes after its lesson's end.
    if lesson.design.lessons and lesson_of(school_class, lesson.design) is Lesson.ENDED:
        return Reason.LESSON_ENDED
    if plan.has_problems and await lacks_its_tutor(worker, db, study, lesson.design):
        return Reason.CANNOT_START
    return None
