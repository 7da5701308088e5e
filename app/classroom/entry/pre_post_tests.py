"""Take the pre-test and the post-test."""

from collections.abc import Mapping
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from app.classroom.chat.concerns import screen_answer, screened_if_refused
from app.classroom.entry.assignment import start_clock
from app.classroom.refusals import Reason, Refusal
from app.classroom.seat import Seat, Stage, require_stage
from app.classroom.worker.state import WorkerState
from app.db.tables import Answer, Participant, SchoolClass, Session
from app.files.decoding import storable
from app.maths.key import MAX_ANSWER_LENGTH
from app.study.design import Design
from app.study.questions import Sitting


@dataclass(frozen=True)
class SittingView:
    session_id: str
    sitting: Sitting
    questions: dict[str, str]  # Each one's text by its id, and never its answer.


async def view_sitting(worker: WorkerState, seat: Seat, sitting: Sitting) -> SittingView:
    async with worker.database.read() as db:
        design = await _design(worker, db, await seat.session(db), sitting)
    questions = {question.id: question.text for question in design.questions(sitting)}
    return SittingView(seat.session_id, sitting, questions)


async def hand_in(
    worker: WorkerState, seat: Seat, typed: Mapping[str, str], sitting: Sitting
) -> str | None:
    """A question may be left blank. The pre-test starts the clock, and the post-test signs out.

    Returns the study's support message if an answer raised a concern.
    """
    worrying = False
    async with screened_if_refused(worker, seat, typed.values()), worker.database.write() as db:
        session, now = await seat.session(db, lock=True), worker.clock()
        design = await _design(worker, db, session, sitting)
        for question in design.questions(sitting):
            text = storable(typed.get(question.id, ""))
            if len(text) > MAX_ANSWER_LENGTH:
                raise Refusal(Reason.LONG_ANSWER)
            # Never masked: its key is a value, and a value can look like a phone number.
            db.add(Answer(session_id=session.id, sitting=sitting, item=question.id, text=text))
            worrying |= await screen_answer(db, session, text, text, now)
        session.revision += 1
        if sitting == "pretest":
            session.pretest_due, session.pretest_at = False, now
            start_clock(session, design, now)
        else:
            session.posttest_at, session.device = now, None
    return design.support if worrying else None


async def is_posttest_released(worker: WorkerState, db: AsyncSession, session: Session) -> bool:
    if session.posttest_design_id is None:
        return False
    if not (await worker.designs.get(db, session.posttest_design_id)).posttest_later:
        return True
    released = select(SchoolClass.posttest_released_at).join(Participant)
    return await db.scalar(released.where(Participant.id == session.participant_id)) is not None


async def _design(
    worker: WorkerState, db: AsyncSession, session: Session, sitting: Sitting
) -> Design:
    require_stage(session, worker.clock(), Stage[sitting.upper()])
    own = session.posttest_design_id if sitting == "posttest" else None
    return await worker.designs.get(db, own or session.design_id)
