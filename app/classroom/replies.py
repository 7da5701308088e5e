"""Write a reply and store it, apart from any request, so that a closed tab loses nothing."""

import asyncio
import logging
from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.exc import OperationalError

from app.classroom.limits import count_tokens, give_back
from app.classroom.room import Classroom, Draft
from app.classroom.seat import is_chatting
from app.clock import milliseconds
from app.db.tables import PENDING, Attempt, Session, Turn
from app.llm.chat import LASTING_FAULTS, PASSING_FAULTS, Ending
from app.tutor.conversation import Conversation, Exchange
from app.tutor.turn import TurnRecord, take_turn

log = logging.getLogger(__name__)

LEASE = timedelta(seconds=6)
# Seconds between tries to store a reply, which cover a restart of the database.
STORING_PAUSES = (1, 2, 4, 8, 15)


def new_attempt(session: Session, turn: Turn, now: datetime) -> Draft:
    """Mark the turn as this worker's to answer. Call `start_reply` once that is committed."""
    session.revision += 1
    turn.revision = session.revision
    turn.attempt += 1
    turn.lease_until = now + LEASE
    turn.reply_status, turn.tutor_text = PENDING, ""
    turn.tracer_fallback = turn.selector_fallback = False
    turn.features = turn.justification = turn.tracer = turn.intents = turn.model = None
    turn.wait_ms = turn.replied_at = None
    return Draft(session.id, turn.number, turn.attempt)


def start_reply(room: Classroom, draft: Draft) -> None:
    room.drafts[draft.session_id] = draft
    task = asyncio.create_task(_reply(room, draft))
    room.writing.add(task)
    task.add_done_callback(room.writing.discard)
    room.signals.wake(draft.session_id)


async def _reply(room: Classroom, draft: Draft) -> None:
    try:
        design_id, record = await _write(room, draft)
        for pause in (*STORING_PAUSES, None):
            try:
                await _store(room, draft, design_id, record)
                break
            except OperationalError:
                if pause is None:
                    raise
                await asyncio.sleep(pause)
    except Exception:
        # The lease now runs out, and the turn is taken up again.
        log.exception("Turn %s of session %s was interrupted.", draft.turn, draft.session_id)
    finally:
        if room.drafts.get(draft.session_id) is draft:
            del room.drafts[draft.session_id]
        room.signals.wake(draft.session_id)


async def _write(room: Classroom, draft: Draft) -> tuple[int, TurnRecord]:
    async with room.database.read() as db:
        session = await db.get_one(Session, draft.session_id)
        design = await room.designs.get(db, session.design_id)
        so_far = (Turn.session_id == session.id) & (Turn.number <= draft.turn)
        *earlier, latest = await db.scalars(select(Turn).where(so_far).order_by(Turn.number))
    conversation = Conversation(
        problem=design.problem(session.problem),
        greeting=design.greeting,
        earlier=tuple(map(_exchange, earlier)),
        message=latest.student_text,
    )

    def on_text(text: str) -> None:
        if text != draft.text:
            draft.text = text
            draft.first_word_at = draft.first_word_at or room.clock()
            room.signals.wake(draft.session_id, stored=False)

    tutor = design.tutor(session.condition)
    return session.design_id, await take_turn(room.provider, tutor, conversation, on_text)


def _exchange(turn: Turn) -> Exchange:
    return Exchange(
        student=turn.student_text,
        reply=turn.tutor_text if turn.reply_status == Ending.COMPLETE else None,
        features=None if turn.tracer_fallback else turn.features,
        justification=turn.justification or "",
        intents=tuple((turn.intents or "").split()),
    )


async def _store(room: Classroom, draft: Draft, design_id: int, record: TurnRecord) -> None:
    async with room.database.write() as db:
        session = await db.get_one(Session, draft.session_id, with_for_update=True)
        turn = await db.get(Turn, (draft.session_id, draft.turn), with_for_update=True)
        count_tokens(session, record)
        if turn is None or turn.attempt != draft.attempt or turn.reply_status != PENDING:
            return  # The student was withdrawn, or another worker took the turn over.
        now = room.clock()
        _summarise(turn, record)
        turn.lease_until, turn.replied_at = None, now
        if draft.first_word_at:
            turn.wait_ms = milliseconds(draft.first_word_at - turn.asked_at)
        if record.ending in PASSING_FAULTS | LASTING_FAULTS and is_chatting(session, now):
            give_back(session, now - turn.asked_at)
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
            record=record.model_dump(mode="json"),
        )
        db.add(attempt)


def _summarise(turn: Turn, record: TurnRecord) -> None:
    turn.reply_status = record.ending.value
    turn.tutor_text = record.tutor_text
    turn.model = record.reply.model
    if record.assessment:
        turn.tracer = record.assessment.tracer
        turn.features = record.assessment.features
        turn.justification = record.assessment.justification
        turn.tracer_fallback = record.assessment.fallback is not None
    if record.choice:
        turn.selector_fallback = record.choice.fallback is not None
    if record.selection:
        turn.intents = " ".join(record.selection.intents)
