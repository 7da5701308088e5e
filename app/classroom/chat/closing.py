"""End the chat, by the student's choice or by the clock, and take the questionnaire."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import exists, select
from sqlalchemy.ext.asyncio import AsyncSession

from app.classroom import time_owed
from app.classroom.board.timekeeping import run_clock
from app.classroom.chat.concerns import screen_answer, screened_if_refused
from app.classroom.chat.presence import save_shown
from app.classroom.entry.pre_post_tests import is_posttest_released
from app.classroom.refusals import Reason, Refusal
from app.classroom.seat import Seat, Stage, is_chatting, require_stage
from app.classroom.worker.state import WorkerState
from app.db.status import is_overdue
from app.db.tables import Concern, Response, Session, SessionStatus
from app.files.decoding import storable
from app.study.design import Design
from app.study.questionnaire import Item
from app.tutor.conversation import MAX_MESSAGE_LENGTH


@dataclass(frozen=True)
class QuestionnaireView:
    session_id: str
    timed_out: bool
    items: tuple[Item, ...]
    support: str  # The study's message, if worrying words came too late for the chat to show it.


async def finish(worker: WorkerState, seat: Seat, shown: int | None) -> None:
    """`shown` is the revision that the page had. One that does not say had the latest."""
    async with worker.database.write() as db:
        session, now = await seat.session(db, lock=True), worker.clock()
        await save_shown(db, [(seat, shown)])  # Now, since the page will not say it again.
        if is_chatting(session, now) and not session.waiting:
            if shown is None:
                await save_shown(db, [(seat, session.revision)])
            await time_owed.before_closing(db, session, now)
            run_clock(session, now)
            session.status, session.ended_at = SessionStatus.FINISHED, now
            session.abandon_at = None
            time_owed.nothing_lost(session)
            session.revision += 1
    worker.signals.wake(seat.session_id)


async def time_out_sessions(db: AsyncSession, now: datetime) -> None:
    # Waiting for one session while holding others could deadlock with a teacher's act.
    overdue = select(Session).where(is_overdue(now)).with_for_update(skip_locked=True)
    for session in (await db.scalars(overdue)).all():
        await time_owed.time_out(db, session, now)


async def view_questionnaire(worker: WorkerState, seat: Seat) -> QuestionnaireView:
    async with worker.database.read() as db:
        session = await seat.session(db)
        design = await _design(worker, db, session)
        late = Concern.raised_at >= (session.ended_at or session.deadline)
        worrying = await db.scalar(select(exists().where(Concern.session_id == session.id, late)))
    timed_out = session.status != SessionStatus.FINISHED
    support = design.support if worrying else ""
    return QuestionnaireView(session.id, timed_out, design.questionnaire.items, support)


async def submit_questionnaire(
    worker: WorkerState, seat: Seat, answers: Mapping[str, str]
) -> str | None:
    """Store the answers, and sign the student out unless a post-test follows at once.

    Returns the study's support message if an answer raised a concern.
    """
    worrying = False
    async with screened_if_refused(worker, seat, answers.values()), worker.database.write() as db:
        session = await seat.session(db, lock=True)
        design = await _design(worker, db, session)
        for item in design.questionnaire.items:
            value = storable(answers.get(item.id, "").replace("\r\n", "\n"))
            if not item.accepts(value):
                raise Refusal(Reason.UNANSWERED)
            if len(value) > MAX_MESSAGE_LENGTH:
                raise Refusal(Reason.LONG_ANSWER)
            if value.strip():
                stored = design.as_stored(value, session.problem)
                db.add(Response(session_id=session.id, item=item.id, value=stored))
                worrying |= await screen_answer(db, session, value, stored, worker.clock())
        if session.status == SessionStatus.ACTIVE:
            await time_owed.time_out(db, session, worker.clock())
        session.answered_at, session.abandon_at = worker.clock(), None
        session.revision += 1
        if not await is_posttest_released(worker, db, session):
            session.device = None
    return design.support if worrying else None


async def _design(worker: WorkerState, db: AsyncSession, session: Session) -> Design:
    require_stage(session, worker.clock(), Stage.QUESTIONNAIRE)
    return await worker.designs.get(db, session.design_id)
