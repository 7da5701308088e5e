"""Write a reply and store it, apart from any request, so that a closed tab loses nothing."""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import bindparam, select

from app.classroom.history import Past, history
from app.classroom.limits import count_tokens, give_back
from app.classroom.room import Classroom, Draft
from app.classroom.seat import is_chatting
from app.classroom.signals import Change
from app.classroom.timekeeping import ran_since
from app.classroom.waits import Delay, matched_wait, retype
from app.clock import milliseconds
from app.db.database import UNAVAILABLE
from app.db.tables import PENDING, Attempt, Session, Turn
from app.llm.asker import asking_for
from app.llm.chat import LASTING_FAULTS, PASSING_FAULTS
from app.logs import event
from app.tutor.conversation import Conversation
from app.tutor.turn import TurnRecord, take_turn

log = logging.getLogger(__name__)

LEASE = timedelta(seconds=6)
# Seconds between tries to store a reply, which cover a restart of the database.
STORING_PAUSES = (1, 2, 4, 8, 15)

_LOCKED_SESSION = select(Session).where(Session.id == bindparam("session")).with_for_update()
_LOCKED_TURN = (
    select(Turn)
    .where(Turn.session_id == bindparam("session"), Turn.number == bindparam("turn"))
    .with_for_update()
)


def new_attempt(session: Session, turn: Turn, now: datetime) -> Draft:
    """Mark the turn as this worker's to answer. Call `start_reply` once that is committed."""
    session.revision += 1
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
class Asked:
    """What was committed when the reply was asked for."""

    change: Change
    history: Sequence[Past]


def start_reply(room: Classroom, draft: Draft, asked: Asked | None = None) -> None:
    """With `asked`, the model is called with no further query."""
    room.drafts[draft.session_id] = draft
    task = asyncio.create_task(_reply(room, draft, asked))
    room.writing.add(task)
    task.add_done_callback(room.writing.discard)
    room.signals.wake(draft.session_id, change=asked.change if asked else None)


async def _reply(room: Classroom, draft: Draft, asked: Asked | None) -> None:
    change = None
    try:
        asked = asked or await _read(room, draft)
        with asking_for(draft.session_id):
            record = await _write(room, draft, asked)
        pauses = iter(STORING_PAUSES)
        while True:
            try:
                change = await _store(room, draft, asked.change.session.design_id, record)
                break
            except UNAVAILABLE as error:
                # The student has read this reply, so it waits for room however long that takes.
                pause = 1 if room.database.found_no_room(error) else next(pauses, None)
                if pause is None:
                    raise
                await asyncio.sleep(pause)
    except Exception:
        # The lease now runs out, and the turn is taken up again.
        facts = event("reply_interrupted", session=draft.session_id, turn=draft.turn)
        log.exception("A reply was interrupted, and will be written again.", extra=facts)
    finally:
        if room.drafts.get(draft.session_id) is draft:
            del room.drafts[draft.session_id]
        room.signals.wake(draft.session_id, change=change)


async def _read(room: Classroom, draft: Draft) -> Asked:
    async with room.database.read() as db:
        session = await db.get_one(Session, draft.session_id)
        turn = await db.get_one(Turn, (draft.session_id, draft.turn))
        return Asked(Change(session, turn), await history(db, session.id))


async def _write(room: Classroom, draft: Draft, asked: Asked) -> TurnRecord:
    session, turn = asked.change.session, asked.change.turn
    design = await room.design(session.design_id)
    conversation = Conversation(
        problem=design.problem(session.problem),
        greeting=design.greeting,
        earlier=tuple(past.exchange() for past in asked.history if past.number < turn.number),
        message=turn.student_text,
    )
    samples = None
    if design.equal_waits:
        samples = await room.waits.of(room.database, session.design_id, design, session.simulated)

    def show(text: str) -> None:
        if text != draft.text:
            draft.text = text
            draft.first_word_at = draft.first_word_at or room.clock()
            room.signals.wake(draft.session_id, stored=False)

    def on_text(text: str) -> None:
        if text and draft.ready_at is None:
            draft.ready_at = room.clock()
            if samples is not None:
                ready_ms = milliseconds(draft.ready_at - turn.asked_at)
                held_ms = matched_wait(design, session.condition, ready_ms, samples) - ready_ms
                delay.seconds = min(held_ms / 1000, room.provider.tracer_timeout)
            if not delay.seconds:
                draft.first_word_at = draft.ready_at
        delay.show(text)

    delay, tutor = Delay(show), design.tutor(session.condition)
    if tutor.answer_guard:
        record = await take_turn(room.provider, tutor, conversation, lambda text: None)
        if record.reply:
            await retype(record.tutor_text, record.reply, on_text)
    else:
        record = await take_turn(room.provider, tutor, conversation, on_text)
    await asyncio.sleep(delay.seconds)
    return record


async def _store(
    room: Classroom, draft: Draft, design_id: int, record: TurnRecord
) -> Change | None:
    async with room.database.write() as db:
        key = {"session": draft.session_id, "turn": draft.turn}
        session = (await db.scalars(_LOCKED_SESSION, key)).one()
        turn = await db.scalar(_LOCKED_TURN, key)
        count_tokens(session, record)
        if turn is None or turn.attempt != draft.attempt or turn.reply_status != PENDING:
            return None  # The student was withdrawn, or another worker took the turn over.
        now = room.clock()
        summarise(turn, record)
        turn.lease_until, turn.replied_at = None, now
        if draft.ready_at:
            turn.ready_ms = milliseconds(draft.ready_at - turn.asked_at)
            turn.wait_ms = milliseconds((draft.first_word_at or now) - turn.asked_at)
        if record.ending in PASSING_FAULTS | LASTING_FAULTS and is_chatting(session, now):
            give_back(session, ran_since(session, turn.asked_at, turn.paused_before_ms, now))
        session.revision += 1
        turn.revision = session.revision
        attempt = Attempt(
            session_id=session.id,
            turn=turn.number,
            number=turn.attempt,
            design_id=design_id,
            asked_at=turn.asked_at,
            ended_at=now,
            wait_ms=turn.wait_ms,
            ready_ms=turn.ready_ms,
            record=record.model_copy(update={"ready_ms": turn.ready_ms}).model_dump(mode="json"),
        )
        db.add(attempt)
    facts = event(
        "reply",
        session=session.id,
        turn=turn.number,
        ending=turn.reply_status,
        wait_ms=turn.wait_ms,
    )
    log.info("A reply was stored.", extra=facts)
    return Change(session, turn)


def summarise(turn: Turn, record: TurnRecord) -> None:
    turn.reply_status = record.ending.value
    turn.tutor_text = record.tutor_text
    turn.model = record.reply.model if record.reply else None
    turn.giveaway = record.gave_away
    turn.held_back, turn.stood_in = len(record.held_back), record.stood_in
    if record.assessment:
        turn.tracer = record.assessment.tracer
        turn.features = record.assessment.features
        turn.justification = record.assessment.justification
        turn.tracer_fallback = record.assessment.fallback is not None
        if reading := record.assessment.reading:
            turn.tracer_unsure = reading.doubt is not None
        elif record.assessment.handed_over:
            turn.tracer_unsure = True
    if early := record.early:
        turn.early_hit = early.hit
        turn.wasted_tokens = early.wasted_prompt_tokens + early.wasted_completion_tokens
    if record.choice:
        turn.selector_fallback = record.choice.fallback is not None
    if record.selection:
        turn.intents = " ".join(record.selection.intents)
