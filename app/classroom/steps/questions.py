"""Take a test or a questionnaire."""

from collections.abc import Callable, Mapping
from datetime import datetime, timedelta
from functools import partial

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from app.classroom.chat.concerns import screen_answer, screen_growing, screened_if_refused
from app.classroom.chat.unread import SETTLING, put_by
from app.classroom.refusals import Reason, Refusal
from app.classroom.seat import Seat
from app.classroom.sketches import worrying_labels
from app.classroom.steps.answers import (
    answers_to,
    as_stored,
    masked_sketch,
    option_orders,
    sketch_field,
    store_answers,
    stored_words,
    words_in,
)
from app.classroom.steps.leaving import close_test
from app.classroom.steps.moving import at_step
from app.classroom.steps.position import Position, position_of
from app.classroom.worker.screening import is_worrying_at_once
from app.classroom.worker.state import WorkerState
from app.db.status import is_test_overdue
from app.db.tables import Response, Session, SessionStatus, StepVisit
from app.files.decoding import storable
from app.study.steps import Step
from app.tutor.conversation import MAX_MESSAGE_LENGTH

# Words that were typed this long before those that are stored come from a device that was left.
STALE_AFTER = timedelta(minutes=1)


async def hand_in_test(
    worker: WorkerState, seat: Seat, typed: Mapping[str, str], visit_number: int | None
) -> str | None:
    """A question may be left blank. Returns the support message if an answer raised a concern.

    A page stops taking answers at the deadline, so what it sends later is taken: the Wi-Fi may
    have been down.
    """
    async with (
        screened_if_refused(worker, seat, words_in(typed)),
        at_step(worker, seat, "test", visit_number) as mover,
    ):
        at, now = mover.at, mover.now
        if at.visit.waiting:
            raise Refusal(Reason.OTHER_STEP)
        # Once it has closed, they could no longer shorten one.
        answers = answers_to(at, await option_orders(mover.db, at), typed, cut=at.is_closed(now))
        if at.visit.status == SessionStatus.ACTIVE and at.is_closed(now):
            at.visit.status, at.visit.ended_at = SessionStatus.TIMED_OUT, at.visit.deadline
        worrying = await store_answers(mover.db, at, answers, now)
        await put_by(worker, mover.db, at.session, stored_words(at, answers))
        await mover.note_handed_in()
        await mover.go_on()
    worrying = worrying or await is_worrying_at_once(worker, at.session.id)
    return at.design.support if worrying else None


async def save_draft(
    worker: WorkerState, seat: Seat, typed: Mapping[str, str], visit_number: int, age: timedelta
) -> None:
    """What is typed so far, for another device, and in case a test closes with none there."""
    async with worker.database.write() as db:
        await seat.session(db, lock=True)
        at, now = await position_of(db, worker.designs, seat), worker.clock()
        visit = at.visit
        step = _step_numbered(at, visit_number)
        if (
            step is None
            or step.kind not in ("test", "questionnaire")
            or visit.done_at
            or visit.waiting
        ):
            raise Refusal(Reason.OTHER_STEP)
        if visit.typed_at and now - age < visit.typed_at - STALE_AFTER:
            return
        if step.kind == "test":
            await _save_test(worker, db, at, typed, now)
        else:
            await _save_questionnaire(worker, db, at, step, typed, now)
        visit.typed_at = now - age


def _step_numbered(at: Position, visit_number: int) -> Step | None:
    """More time takes a student back from a questionnaire, whose last answers may come later."""
    visit = at.visit
    if visit.kind == "problems" and visit_number == visit.number + 1 and visit.next_place:
        following = at.plan.steps[visit.next_place]
        return following if following.kind == "questionnaire" else None
    return at.step if visit_number == visit.number else None


async def _save_questionnaire(
    worker: WorkerState,
    db: AsyncSession,
    at: Position,
    step: Step,
    typed: Mapping[str, str],
    now: datetime,
) -> None:
    """Only Submit makes responses of it."""
    stored, before, draft = await _masking(worker, db, at), at.visit.draft or {}, {}
    for item in step.questionnaire:
        value = storable(typed.get(item.id, "").replace("\r\n", "\n"))[:MAX_MESSAGE_LENGTH]
        if not item.free_text:
            draft[item.id] = value if value in item.choices else ""
            continue
        draft[item.id], had = stored(value), before.get(item.id, "")
        if draft[item.id] != had:
            await screen_growing(db, at.session, [value], [had], stored, now)
            await put_by(worker, db, at.session, [draft[item.id]], SETTLING)
    at.visit.draft = draft


async def _masking(worker: WorkerState, db: AsyncSession, at: Position) -> Callable[[str], str]:
    """Of a questionnaire's answers."""
    # A later lesson's version of the design may no longer have their problem.
    had = await worker.designs.get(db, at.session.design_id)
    return partial(at.design.as_stored, problem_id=at.session.problem if had is at.design else "")


async def _save_test(
    worker: WorkerState, db: AsyncSession, at: Position, typed: Mapping[str, str], now: datetime
) -> None:
    visit = at.visit
    answers = answers_to(at, await option_orders(db, at), typed, cut=True)
    draft = dict.fromkeys(answers, "") | (visit.draft or {})
    for question in at.step.test:
        text, before = answers[question.id], draft[question.id]
        stored = partial(as_stored, at, question)
        if text != before:
            await screen_growing(db, at.session, [text], [before], stored, now)
            draft[question.id] = stored(text)
        if question.sketch and answers[name := sketch_field(question)] != draft[name]:
            labels, had = worrying_labels(answers[name]), worrying_labels(draft[name])
            await screen_growing(db, at.session, labels, had, stored, now)
            draft[name] = masked_sketch(at, question, answers[name])
    if worker.reader.is_on:  # Or the masking would be for nothing.
        known = stored_words(at, visit.draft or {})
        changed = [words for words in stored_words(at, draft) if words not in known]
        await put_by(worker, db, at.session, changed, SETTLING)
    visit.draft = draft
    if visit.status != SessionStatus.ACTIVE:
        await store_answers(db, at, answers, now)


async def time_out_tests(worker: WorkerState, db: AsyncSession, now: datetime) -> None:
    theirs = (Session.participant_id == StepVisit.participant_id) & Session.is_current
    overdue = select(Session, StepVisit).join(StepVisit, theirs).where(is_test_overdue(now))
    for session, visit in (await db.execute(overdue.with_for_update(skip_locked=True))).all():
        visit.status, visit.ended_at = SessionStatus.TIMED_OUT, visit.deadline
        session.revision += 1
        design = await worker.designs.get(db, visit.design_id)
        await close_test(db, Position(session, visit, design), now)


async def submit_questionnaire(
    worker: WorkerState, seat: Seat, answers: Mapping[str, str], visit_number: int | None
) -> str | None:
    """Returns the study's support message if an answer raised a concern."""
    worrying = False
    async with (
        screened_if_refused(worker, seat, answers.values()),
        at_step(worker, seat, "questionnaire", visit_number) as mover,
    ):
        db, at = mover.db, mover.at
        as_masked = await _masking(worker, db, at)
        for item in at.step.questionnaire:
            value = storable(answers.get(item.id, "").replace("\r\n", "\n"))
            if not item.accepts(value):
                raise Refusal(Reason.UNANSWERED)
            if len(value) > MAX_MESSAGE_LENGTH:
                raise Refusal(Reason.LONG_ANSWER)
            if value.strip():
                stored = as_masked(value)
                db.add(Response(item=item.id, value=stored, **at.filed_under))
                worrying |= await screen_answer(db, at.session, value, stored, mover.now)
                if item.free_text:
                    await put_by(worker, db, at.session, [stored])
        await mover.note_handed_in()
        await mover.go_on()
    worrying = worrying or await is_worrying_at_once(worker, at.session.id)
    return at.design.support if worrying else None
