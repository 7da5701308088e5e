"""A student's work on a problem, apart from a chat: their working, their answer, and hints."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import Literal

from sqlalchemy import delete, func, select
from sqlalchemy.ext.asyncio import AsyncSession

from app.classroom import time_owed
from app.classroom.approaches.sources import WORKING
from app.classroom.chat.concerns import screen_answer, screen_growing, screened_if_refused
from app.classroom.chat.unread import SETTLING, put_by
from app.classroom.refusals import Reason, Refusal
from app.classroom.seat import Seat, is_working
from app.classroom.sketches import drawn_about, sketch_to_store, worrying_labels
from app.classroom.steps.answers import ROOM_FOR_MASKS
from app.classroom.steps.questions import STALE_AFTER
from app.classroom.worker.state import WorkerState
from app.db.tables import (
    AnswerAttempt,
    Concern,
    HintTaken,
    Session,
    SessionStatus,
    StepVisit,
    WrittenWorking,
)
from app.db.tables.approaches import Quote
from app.files.decoding import storable
from app.maths.key import MAX_ANSWER_LENGTH
from app.maths.marking import is_right
from app.sketch.strokes import with_labels
from app.study.design import Design

MAX_WORKING_LENGTH = 10_000
"""Characters in a student's working on a problem."""
_MAX_MASKED_WORKING = ROOM_FOR_MASKS * MAX_WORKING_LENGTH
MAX_CHECKS = 50
"""Times that a student can check one problem's answer. What is in the box then still counts."""
# For a page to learn that its problem has closed, and for its last words to arrive.
ON_ITS_WAY = timedelta(seconds=10)

Told = Literal["right", "wrong", "unreadable"]
_TOLD: dict[bool | None, Told] = {True: "right", False: "wrong", None: "unreadable"}


@dataclass(frozen=True)
class SentWork:
    """What is None was not sent, and stays as it is."""

    working: str | None = None
    answer: str | None = None
    check: bool = False
    hint: int = 0  # The one that is asked for, so that asking twice shows one.
    age: timedelta = timedelta(0)  # Since it was typed.
    sketch: str | None = None  # It goes with the working.


@dataclass(frozen=True)
class WorkView:
    """All that a page may know of it. It never holds the key, or a hint that was not taken."""

    session_id: str
    has_box: bool
    answer: str = ""
    told: str = ""  # Of the answer in the box. With no feedback, it is only "saved".
    working: str | None = None  # None in a chat.
    hints: Sequence[str] = ()
    hints_left: int = 0
    typed_at: datetime | None = None
    support: str = ""
    may_draw: bool = False
    sketch: str = ""  # Of the working.


async def save_work(worker: WorkerState, seat: Seat, sent: SentWork) -> WorkView:
    """Sending the same again changes nothing. What was typed in time may arrive late."""
    typed = [sent.working or "", sent.answer or "", *worrying_labels(sent.sketch or "")]
    async with screened_if_refused(worker, seat, typed):
        working = None if sent.working is None else storable(sent.working.replace("\r\n", "\n"))
        answer = None if sent.answer is None else storable(sent.answer).strip()
        if len(working or "") > _MAX_MASKED_WORKING or len(answer or "") > MAX_ANSWER_LENGTH:
            raise Refusal(Reason.LONG_ANSWER)
        told = await _marked(worker, seat, answer) if sent.check and answer else None
        async with worker.database.write() as db:
            session, now = await seat.session(db, lock=True), worker.clock()
            if session.upcoming or session.waiting or session.left_at:
                raise Refusal(Reason.OTHER_STEP)
            design = await worker.designs.get(db, session.design_id)
            is_running = is_working(session, now) and not session.stopped_at
            if not is_working(session, now):
                has_left, is_late = await _typed_after(db, session, now - sent.age)
                if has_left:
                    raise Refusal(Reason.OTHER_STEP)
                answer = None if is_late else answer
            if session.tutor != "chat" and (working, sent.sketch) != (None, None):
                changed = await _keep_working(
                    db, design, session, working, sent.sketch, now - sent.age, now
                )
                await put_by(worker, db, session, changed, SETTLING)
            if answer is not None and design.problem(session.problem).answer:
                checked = sent.check and is_running
                if await _keep_answer(db, session, answer, checked, told, now - sent.age, now):
                    await put_by(worker, db, session, [answer], SETTLING)
            if sent.hint and is_running and session.tutor == "hints":
                await _take_hint(db, design, session, sent.hint, now)
            if is_running:
                time_owed.nothing_lost(session)
            view = await view_work(db, design, session)
        # Only now, so that the working is kept.
        if sent.check and is_running and not (answer and view.told):
            raise Refusal(Reason.TOO_MANY_CHECKS if answer else Reason.EMPTY_ANSWER)
    worker.attendance.note(seat, worker.clock(), typing=True)
    return view


async def view_work(db: AsyncSession, design: Design, session: Session) -> WorkView:
    problem = design.problem(session.problem)
    last = await _last_attempt(db, session) if problem.answer else None
    working, taken, worried = None, 0, False
    if session.tutor != "chat":
        working = await db.get(WrittenWorking, session.id)
        worried = bool(
            await db.scalar(select(Concern.id).filter_by(session_id=session.id).limit(1))
        )
    hints = problem.hints if session.tutor == "hints" else ()
    if hints:
        taken = await _hints_taken(db, session)
    times = [*([last.at] if last else []), *([working.typed_at] if working else [])]
    return WorkView(
        session_id=session.id,
        has_box=bool(problem.answer),
        answer=last.text if last else "",
        told=(last.told or "saved") if last and last.checked else "",
        working=None if session.tutor == "chat" else working.text if working else "",
        hints=hints[:taken],
        hints_left=len(hints) - taken,
        typed_at=max(times, default=None),
        support=design.support if worried else "",
        may_draw=design.step(session.lesson, session.step, session.condition).sketch,
        sketch=working.sketch if working else "",
    )


async def _typed_after(db: AsyncSession, session: Session, at: datetime) -> tuple[bool, bool]:
    """Of words for a closed problem: after the student went on, and after it closed?

    A page that is offline does not learn of End. Its working is kept, but not its answer.
    """
    closed_at = session.ended_at or session.deadline
    visit = await db.get(StepVisit, (session.participant_id, session.visit_number))
    left_at = closed_at if session.status == SessionStatus.FINISHED else visit and visit.done_at
    return bool(left_at and at > left_at), at > closed_at + ON_ITS_WAY


async def _marked(worker: WorkerState, seat: Seat, answer: str) -> Told | None:
    """Before any lock is taken, since reading a unit may first load a large library."""
    async with worker.database.quick_read() as db:
        session = await seat.session(db)
        design = await worker.designs.get(db, session.design_id)
    if (
        session.upcoming
        or not design.step(session.lesson, session.step, session.condition).feedback
    ):
        return None
    if not (problem := design.problem(session.problem)).answer:
        return None
    key = (problem.answer, problem.tolerance, design.language, problem.statement)
    return _TOLD[await asyncio.to_thread(is_right, answer, *key)]


async def _keep_working(
    db: AsyncSession,
    design: Design,
    session: Session,
    typed: str | None,
    drawn: str | None,
    at: datetime,
    now: datetime,
) -> list[str]:
    """Returns the lines, and the sketch's labels, that are new."""
    kept = await db.get(WrittenWorking, session.id)
    as_stored = partial(design.as_stored, problem_id=session.problem)
    text, sketch = before = (kept.text, kept.sketch) if kept else ("", "")
    if typed is not None:
        await screen_growing(db, session, typed.split("\n"), text.split("\n"), as_stored, now)
        text = as_stored(typed)[:_MAX_MASKED_WORKING]
    if drawn is not None:
        labels, had = worrying_labels(drawn), worrying_labels(sketch)
        await screen_growing(db, session, labels, had, as_stored, now)
        sketch = sketch_to_store(drawn, drawn_about(design, session), as_stored)
    if (text, sketch) != before and not (kept and at < kept.typed_at - STALE_AFTER):
        await db.merge(WrittenWorking(session_id=session.id, text=text, sketch=sketch, typed_at=at))
        if sketch != before[1]:  # Or a student could change what their teacher chose to project.
            await db.execute(delete(Quote).filter_by(session_id=session.id, turn=WORKING))
    known = {*before[0].split("\n"), with_labels("", before[1])}
    return [line for line in (*text.split("\n"), with_labels("", sketch)) if line not in known]


async def _keep_answer(
    db: AsyncSession,
    session: Session,
    text: str,
    checked: bool,
    told: Told | None,
    at: datetime,
    now: datetime,
) -> bool:
    """Was it kept? What is in the box when the problem closes counts, though it is unchecked."""
    last = await _last_attempt(db, session)
    if last and (last.told == "right" or at < last.at - STALE_AFTER):
        return False
    if last and not last.checked:
        await db.delete(last)
        await db.flush()
        last = await _last_attempt(db, session)
    if not text or (last and last.text == text):
        return False
    number = last.number + 1 if last else 1
    checked = checked and number <= MAX_CHECKS
    attempt = AnswerAttempt(session_id=session.id, number=number, text=text, at=at, checked=checked)
    attempt.told = told if checked else None
    db.add(attempt)
    await screen_answer(db, session, text, text, now)
    return True


async def _take_hint(
    db: AsyncSession, design: Design, session: Session, number: int, now: datetime
) -> None:
    is_next = number == await _hints_taken(db, session) + 1
    if is_next and number <= len(design.problem(session.problem).hints):
        db.add(HintTaken(session_id=session.id, number=number, at=now))


async def _hints_taken(db: AsyncSession, session: Session) -> int:
    return await db.scalar(select(func.count()).where(HintTaken.session_id == session.id)) or 0


async def _last_attempt(db: AsyncSession, session: Session) -> AnswerAttempt | None:
    own = select(AnswerAttempt).filter_by(session_id=session.id)
    return await db.scalar(own.order_by(AnswerAttempt.number.desc()).limit(1))
