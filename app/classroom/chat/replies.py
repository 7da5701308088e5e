"""Write a reply and store it, apart from any request, so that a closed tab loses nothing."""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from app.classroom import time_owed
from app.classroom.chat.drawings import drawings_for
from app.classroom.chat.equal_waits import Delay, matched_wait, retype
from app.classroom.chat.history import Past, history
from app.classroom.chat.stored_replies import store_reply
from app.classroom.worker.signals import SessionChange
from app.classroom.worker.state import Draft, WorkerState
from app.db.database import UNAVAILABLE
from app.db.tables import PENDING, Session, Turn
from app.llm.asker import Asker, asking_for
from app.logs import event
from app.tutor.conversation import Conversation
from app.tutor.draws import draws_for
from app.tutor.record import TurnRecord
from app.tutor.turn import take_turn

log = logging.getLogger(__name__)

LEASE = timedelta(seconds=6)
# Seconds between tries to store a reply, which cover a restart of the database.
STORING_PAUSES = (1, 2, 4, 8, 15)


def new_attempt(session: Session, turn: Turn, now: datetime) -> Draft:
    """Mark the turn as this worker's to answer. Call `start_reply` once that is committed."""
    session.revision += 1
    session.replying = True
    turn.revision = session.revision
    turn.attempt += 1
    turn.lease_until = now + LEASE
    turn.reply_status, turn.tutor_text = PENDING, ""
    turn.tracer_fallback = turn.selector_fallback = False
    turn.features = turn.justification = turn.tracer = turn.intents = turn.model = None
    turn.wait_ms = turn.ready_ms = turn.replied_at = None
    turn.tracer_unsure = turn.early_hit = turn.wasted_tokens = None
    turn.giveaway = turn.held_back = turn.stood_in = None
    return Draft(session.id, turn.number, turn.attempt)


@dataclass(frozen=True)
class Committed:
    """What was committed when the reply was asked for."""

    change: SessionChange
    history: Sequence[Past]


def start_reply(worker: WorkerState, draft: Draft, asked: Committed | None = None) -> None:
    """With `asked`, the model is called with no further query."""
    worker.drafts[draft.session_id] = draft
    task = asyncio.create_task(_reply(worker, draft, asked))
    worker.writing.add(task)
    task.add_done_callback(worker.writing.discard)
    wake = partial(worker.signals.wake, draft.session_id, change=asked.change if asked else None)
    asyncio.get_running_loop().call_later(worker.seconds_for_calls, wake)


async def _reply(worker: WorkerState, draft: Draft, asked: Committed | None) -> None:
    change = None
    try:
        if (asked := asked or await _read(worker, draft)) is None:
            return
        with asking_for(draft.session_id) as asker:
            record = await _write(worker, draft, asked, asker)
        pauses = iter(STORING_PAUSES)
        while True:
            try:
                change = await store_reply(worker, draft, asked.change.session.design_id, record)
                break
            except UNAVAILABLE as error:
                # The student has read this reply, so it waits for room however long that takes.
                pause = 1 if worker.database.found_no_room(error) else next(pauses, None)
                if pause is None:
                    raise
                await asyncio.sleep(pause)
    except Exception:
        # The lease now runs out, and the turn is taken up again.
        facts = event("reply_interrupted", session=draft.session_id, turn=draft.turn)
        log.exception("A reply was interrupted, and will be written again.", extra=facts)
    finally:
        if worker.drafts.get(draft.session_id) is draft:
            del worker.drafts[draft.session_id]
        worker.signals.wake(draft.session_id, change=change)


async def _read(worker: WorkerState, draft: Draft) -> Committed | None:
    """None if the turn has been erased."""
    async with worker.database.read() as db:
        session = await db.get(Session, draft.session_id)
        turn = await db.get(Turn, (draft.session_id, draft.turn))
        if session is None or turn is None:
            return None
        return Committed(SessionChange(session, turn), await history(db, session.id))


async def _write(worker: WorkerState, draft: Draft, asked: Committed, asker: Asker) -> TurnRecord:
    session, turn = asked.change.session, asked.change.turn
    design = await worker.design(session.design_id)
    tutor, draws = design.tutor(session.condition), {}
    if tutor.steering and tutor.steering.strategy.trials:
        async with worker.database.quick_read() as db:
            seed = await worker.designs.seed(db, session.design_id)
        draws = draws_for(tutor.steering.strategy, seed, session.id, turn.number)
    problem, drawings = design.problem(session.problem), {}
    earlier = [past for past in asked.history if past.number < turn.number]
    recalled: list[Past | Turn] = [*(past for past in earlier if not past.set_aside), turn]
    if sketches := {each.number: each.sketch for each in recalled if each.sketch}:
        failed = {past.number for past in earlier if not past.answered}
        drawings = await drawings_for(
            worker, problem, sketches, takes_images=tutor.takes_images, failed=failed
        )
    conversation = Conversation(
        problem=problem,
        greeting=design.greeting,
        earlier=tuple(past.exchange(drawings.get(past.number)) for past in earlier),
        message=turn.student_text,
        draws=draws,
        drawing=drawings.get(turn.number),
    )
    samples = None
    if design.equal_waits:
        samples = await worker.waits.of(
            worker.database, session.design_id, design, session.simulated
        )

    def show(text: str) -> None:
        if text != draft.text:
            draft.text = text
            if draft.wait_ms is None:
                draft.wait_ms = draft.waited_ms()
            worker.signals.wake(draft.session_id, stored=False)

    def on_text(text: str) -> None:
        if text and draft.ready_ms is None:
            draft.ready_ms = draft.waited_ms()
            delayed_ms = min(draft.delayed_ms + asker.delayed_ms, draft.ready_ms)
            draft.delayed_ms = delayed_ms if delayed_ms >= time_owed.LEAST_MS else 0
            if samples is not None:
                # Delays are given back, so it is the rest of the wait that must be equal.
                worked_ms = draft.ready_ms - draft.delayed_ms
                held_ms = matched_wait(design, session.condition, worked_ms, samples) - worked_ms
                delay.seconds = min(held_ms / 1000, worker.provider.tracer_timeout)
            if not delay.seconds:
                draft.wait_ms = draft.ready_ms
        delay.show(text)

    delay = Delay(show)
    if tutor.answer_guard:
        record = await take_turn(worker.provider, tutor, conversation, lambda text: None)
        if record.reply:
            await retype(record.tutor_text, record.reply, on_text)
    else:
        record = await take_turn(worker.provider, tutor, conversation, on_text)
    await asyncio.sleep(delay.seconds)
    return record
