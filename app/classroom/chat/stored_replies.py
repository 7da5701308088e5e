"""Store a reply that has ended: its turn's summary, its record, and the time that it took."""

import logging
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import undefer

from app.classroom import time_owed
from app.classroom.chat.flags import raise_concern
from app.classroom.limits import count_tokens
from app.classroom.seat import is_working
from app.classroom.worker.signals import SessionChange
from app.classroom.worker.state import Draft, WorkerState
from app.db.among import among
from app.db.records import packed
from app.db.tables import PENDING, UNSEEN, Attempt, Session, SessionStatus, Turn
from app.llm.chat import Ending
from app.logs import event
from app.safety.distress import Distress
from app.sketch.strokes import with_labels
from app.tutor.record import TurnRecord

log = logging.getLogger(__name__)

# Between batches, on a crowded worker. The student is reading, so nobody waits for them.
CROWDED_APART_SECONDS = 0.25

Locked = tuple[Session | None, Turn | None]

_BEING_ANSWERED = (
    select(Session, Turn)
    .options(undefer(Session.last_prompts))
    .join(Turn, (Turn.session_id == Session.id) & (Turn.reply_status == PENDING))
    .where(among(Session.id, "sessions"))
    .with_for_update(skip_locked=True)
)


async def store_reply(
    worker: WorkerState, draft: Draft, design_id: int, record: TurnRecord
) -> SessionChange | None:
    async def lock(db: AsyncSession) -> Locked:
        whole = [undefer(Session.last_prompts)]
        session = await db.get(Session, draft.session_id, options=whole, with_for_update=True)
        return session, await db.get(Turn, (draft.session_id, draft.turn), with_for_update=True)

    async def store(db: AsyncSession, locked: Locked) -> SessionChange | None:
        session, turn = locked
        if session is None:
            return None  # The study was erased.
        count_tokens(session, record)
        ours = (draft.turn, draft.attempt, PENDING)
        if turn is None or (turn.number, turn.attempt, turn.reply_status) != ours:
            return None  # The student was withdrawn, or another worker took the turn over.
        await _end_the_turn(db, session, turn, draft, record, now := worker.clock())
        attempt = Attempt(
            session_id=session.id,
            turn=turn.number,
            number=turn.attempt,
            design_id=design_id,
            asked_at=turn.asked_at,
            ended_at=now,
            wait_ms=turn.wait_ms,
            ready_ms=turn.ready_ms,
            delayed_ms=draft.delayed_ms,
            record=packed(record.model_copy(update={"ready_ms": turn.ready_ms}), session),
        )
        db.add(attempt)
        return SessionChange(session, turn)

    await worker.heartbeat.catch_up()
    apart = worker.crowding * CROWDED_APART_SECONDS
    change = await worker.batches(_lock_many).write(draft.session_id, lock, store, apart)
    if change:
        facts = event(
            "reply",
            session=draft.session_id,
            turn=draft.turn,
            ending=change.turn.reply_status,
            wait_ms=change.turn.wait_ms,
        )
        log.info("A reply was stored.", extra=facts)
    return change


async def _lock_many(db: AsyncSession, session_ids: list[str]) -> dict[str, Locked]:
    rows = await db.execute(_BEING_ANSWERED, {"sessions": session_ids})
    return {session.id: (session, turn) for session, turn in rows}


async def _end_the_turn(
    db: AsyncSession, session: Session, turn: Turn, draft: Draft, record: TurnRecord, now: datetime
) -> None:
    summarise(turn, record)
    turn.lease_until, turn.replied_at = None, now
    if draft.ready_ms is not None:
        turn.ready_ms = draft.ready_ms
        turn.wait_ms = draft.waited_ms() if draft.wait_ms is None else draft.wait_ms
    turn.filtered |= record.ending is Ending.CONTENT_FILTER
    await _end_the_wait(db, session, turn, draft, now)
    if record.self_harm and not turn.worrying:
        turn.worrying = True
        words = with_labels(turn.student_text, turn.sketch)
        await raise_concern(db, session, Distress.SELF_HARM, words, now)
    session.revision += 1
    turn.revision = session.revision


async def _end_the_wait(
    db: AsyncSession, session: Session, turn: Turn, draft: Draft, now: datetime
) -> None:
    is_whole = turn.reply_status == Ending.COMPLETE
    if is_working(session, now):
        if is_whole:
            waited_ms, delayed_ms = turn.wait_ms or 0, draft.delayed_ms
            time_owed.after_reply(session, turn, now, waited_ms=waited_ms, delayed_ms=delayed_ms)
        else:
            time_owed.after_failure(session, turn, now)
    elif not is_whole:
        turn.tutor_text = ""  # Nobody saw how far it got. The attempt's record has that.
    await stop_replying(db, session, now)
    if is_whole and not is_working(session, now):
        turn.reply_status = UNSEEN


async def stop_replying(db: AsyncSession, session: Session, now: datetime) -> None:
    """The reply may have been all that held the chat open."""
    session.replying = False
    if session.status == SessionStatus.ACTIVE and not is_working(session, now):
        await time_owed.time_out(db, session, now)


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
    if (early := record.early) and not early.gave_way:
        turn.early_hit = early.hit
        turn.wasted_tokens = early.wasted_prompt_tokens + early.wasted_completion_tokens
    if record.choice:
        turn.selector_fallback = record.choice.fallback is not None
    if record.selection:
        turn.intents = " ".join(record.selection.intents)
        turn.draws = (turn.draws or {}) | dict(record.selection.draws) or None
