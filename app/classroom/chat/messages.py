"""Take a student's message, which is stored before anything else happens, or raised hand."""

import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import partial
from typing import NamedTuple

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import load_only

from app.classroom import time_owed
from app.classroom.board.circling import circling
from app.classroom.chat.concerns import screened_if_refused
from app.classroom.chat.flags import raise_concern
from app.classroom.chat.history import Past, histories, history
from app.classroom.chat.replies import Committed, new_attempt, start_reply
from app.classroom.chat.unread import put_by, put_by_turn
from app.classroom.limits import MINUTE, is_too_fast, study_of
from app.classroom.refusals import Reason, Refusal
from app.classroom.seat import Seat, is_working, require_running
from app.classroom.sketches import drawn_about, sketch_to_store, worrying_labels
from app.classroom.worker.signals import SessionChange
from app.classroom.worker.state import Draft, WorkerState
from app.db.among import among
from app.db.events import Kind, record_for
from app.db.tables import OVER_BUDGET, UNANSWERED, DesignVersion, Event, Session, Study, Turn
from app.files.decoding import storable
from app.safety.distress import Distress, distress_in
from app.sketch.strokes import with_labels
from app.tutor.conversation import MAX_MESSAGE_LENGTH

MAX_TURNS = 200
"""Turns in one chat."""
MAX_AFTER_CLOSING = 3
"""Messages that are still kept after a chat has closed."""
# For each session. Past it the button still works, since nobody may be refused help.
MAX_HANDS_RECORDED = 100

# Between batches, on a crowded worker. Students wait for this.
CROWDED_APART_SECONDS = 0.03

_SESSIONS_AND_LIMITS = (
    select(Session, Study)
    .options(load_only(Study.token_budget, Study.messages_a_minute, raiseload=True))
    .join(DesignVersion, DesignVersion.id == Session.design_id)
    .join(Study, Study.id == DesignVersion.study_id)
    .where(among(Session.id, "sessions"))
    .with_for_update(of=Session, skip_locked=True)
)


class _Chat(NamedTuple):
    session: Session  # It is locked.
    study: Study
    so_far: list[Past]


@dataclass(frozen=True)
class IncomingMessage:
    send_id: str
    text: str
    # The page has told the student that it will be sent, so it is kept also if the chat has closed.
    promised: bool = False
    # The ids of this message before the student changed it. One of them may have arrived.
    instead_of: Collection[str] = ()
    arrived_at: float = field(default_factory=time.monotonic)
    sketch: str = ""


async def send_message(
    worker: WorkerState, seat: Seat, sent: IncomingMessage
) -> SessionChange | None:
    """Sending the same text with the same `send_id` again changes nothing."""
    labels = worrying_labels(sent.sketch)
    async with screened_if_refused(worker, seat, [sent.text, *labels]):
        typed = _checked(sent.text)
        distress = next(filter(None, map(distress_in, [typed, *labels])), None)
        taken = await worker.batches(_lock_many).write(
            seat.session_id,
            partial(_lock, seat),
            partial(_take, worker, seat, sent, typed, distress),
            worker.crowding * CROWDED_APART_SECONDS,
        )
        return _carry_out(worker, *taken, sent.arrived_at) if taken else None


async def _take(
    worker: WorkerState,
    seat: Seat,
    sent: IncomingMessage,
    typed: str,
    distress: Distress | None,
    db: AsyncSession,
    chat: _Chat,
) -> tuple[Draft | Refusal | None, Committed] | None:
    session, so_far, now = seat.check(chat.session), chat.so_far, worker.clock()
    design = await worker.designs.get(db, session.design_id)
    as_stored = partial(design.as_stored, problem_id=session.problem)
    text, sketch = as_stored(typed), ""
    if sent.sketch:
        sketch = sketch_to_store(sent.sketch, drawn_about(design, session), as_stored)
    if not (text.strip() or sketch):
        raise Refusal(Reason.EMPTY_MESSAGE)
    stored = {(past.send_id.partition("/")[0], past.student_text, past.sketch) for past in so_far}
    if (sent.send_id, text, sketch) in stored:
        return None
    ids = {past.send_id for past in so_far}
    is_late = sent.promised and _has_just_closed(session, now)
    if not is_late and not ids.isdisjoint(sent.instead_of):
        if distress:
            await raise_concern(db, session, distress, with_labels(text, sketch), now)
        else:
            await put_by(worker, db, session, [with_labels(text, sketch)])
        return None
    _require_may_send(session, so_far, now, is_late=is_late)
    number = so_far[-1].number + 1 if so_far else 1
    worded = (past.student_text for past in so_far if not past.sketch)
    turn = Turn(
        session_id=session.id,
        number=number,
        # Other text under a used id is a new message, and must not be lost.
        send_id=f"{sent.send_id}/{number}" if sent.send_id in ids else sent.send_id,
        student_text=text,
        sketch=sketch,
        sent_at=now - timedelta(seconds=time.monotonic() - sent.arrived_at),
        attempt=0,
        given_back_ms=0,
        worrying=distress is not None,
        # A sketch is an attempt, whatever is said with it.
        circling=None if sketch else circling([*worded, text]),
    )
    outcome = None
    if is_late:
        _keep_unanswered(db, session, turn, now)
    else:
        outcome = await _ask(worker, db, chat, turn, now)
    if not isinstance(outcome, Refusal):
        put_by_turn(worker, db, turn, so_far[-1] if so_far else None)
        if distress:
            await raise_concern(db, session, distress, with_labels(text, sketch), now)
    return outcome, Committed(SessionChange(session, turn), so_far)


async def try_again(worker: WorkerState, seat: Seat, arrived_at: float) -> SessionChange | None:
    """Ask again for the last reply, if it failed. It stays the same turn."""
    async with worker.database.write() as db:
        chat = await _lock(seat, db)
        session, so_far, now = chat.session, chat.so_far, worker.clock()
        require_running(session, now)
        if not so_far or session.replying or so_far[-1].answered:
            return None
        turn = await db.get_one(Turn, (session.id, so_far[-1].number))
        outcome = await _ask(worker, db, chat, turn, now)
    return _carry_out(worker, outcome, Committed(SessionChange(session, turn), so_far), arrived_at)


def _has_just_closed(session: Session, now: datetime) -> bool:
    had_a_chat = session.tutor == "chat" and not session.upcoming
    return had_a_chat and not session.left_at and not is_working(session, now)


def _require_may_send(
    session: Session, so_far: Sequence[Past], now: datetime, *, is_late: bool
) -> None:
    if is_late:
        latest = [past.reply_status for past in so_far[-MAX_AFTER_CLOSING:]]
        if latest.count(UNANSWERED) == MAX_AFTER_CLOSING:
            raise Refusal(Reason.OTHER_STEP)
    else:
        require_running(session, now)
        if session.replying:
            raise Refusal(Reason.TUTOR_BUSY)
    if len(so_far) >= MAX_TURNS:
        raise Refusal(Reason.TOO_MANY_MESSAGES)


def _keep_unanswered(db: AsyncSession, session: Session, turn: Turn, now: datetime) -> None:
    session.revision += 1
    turn.revision, turn.reply_status = session.revision, UNANSWERED
    time_owed.start_waiting(session, turn, now)
    db.add(turn)


async def _lock(seat: Seat, db: AsyncSession) -> _Chat:
    session = await seat.session(db, lock=True)
    return _Chat(session, await study_of(db, session), await history(db, session.id))


async def _lock_many(db: AsyncSession, session_ids: list[str]) -> dict[str, _Chat]:
    rows = (await db.execute(_SESSIONS_AND_LIMITS, {"sessions": session_ids})).all()
    so_far = await histories(db, [session.id for session, _ in rows])
    return {session.id: _Chat(session, study, so_far[session.id]) for session, study in rows}


async def _ask(
    worker: WorkerState, db: AsyncSession, chat: _Chat, turn: Turn, now: datetime
) -> Draft | Refusal | None:
    """Past the study's budget, the message is kept and no reply is begun."""
    session, study, so_far = chat
    # The count that the limit needs cannot be higher than this one, which takes no query.
    at_most = sum(past.attempt for past in so_far if past.asked_at > now - MINUTE)
    if at_most >= (study.messages_a_minute or 0) and await is_too_fast(db, study, session, now):
        return Refusal(Reason.TOO_FAST)  # Not raised, which would undo its record.
    over_budget = await worker.spending.is_over_budget(db, study)
    last = so_far[-1] if so_far else None
    if last and not last.answered and last.reply_status != UNANSWERED:
        time_owed.on_asking_again(session, await db.get_one(Turn, (session.id, last.number)), now)
    if over_budget and not (last and last.reply_status == OVER_BUDGET):
        record_for(db, session, Kind.OVER_BUDGET, now)
    time_owed.start_waiting(session, turn, now)
    time_owed.nothing_lost(session)
    draft = new_attempt(session, turn, now)
    db.add(turn)
    if over_budget:
        turn.reply_status, turn.lease_until, session.replying = OVER_BUDGET, None, False
    return None if over_budget else draft


def _carry_out(
    worker: WorkerState, outcome: Draft | Refusal | None, asked: Committed, arrived_at: float
) -> SessionChange:
    if isinstance(outcome, Refusal):
        raise outcome
    if outcome:
        outcome.asked_at = arrived_at
        outcome.delayed_ms = outcome.waited_ms()
        worker.capacity.note_turn(outcome.delayed_ms / 1000)
        start_reply(worker, outcome, asked)
    else:
        worker.signals.wake(asked.change.session.id)
    return asked.change


def _checked(typed: str) -> str:
    # A form sends each line break as two characters.
    text = storable(typed.replace("\r\n", "\n"))
    if len(text) > MAX_MESSAGE_LENGTH:
        raise Refusal(Reason.LONG_MESSAGE)
    return text


async def set_hand(worker: WorkerState, seat: Seat, *, up: bool) -> None:
    """Asking twice keeps the student's place in the queue."""
    async with worker.database.write() as db:
        session, now = await seat.session(db, lock=True), worker.clock()
        if not session.is_current:
            raise Refusal(Reason.OTHER_STEP)
        if up == bool(session.hand_up_at):
            return
        session.hand_up_at = now if up else None
        session.revision += 1
        kind = Kind.HAND_RAISED if up else Kind.HAND_LOWERED
        earlier = select(func.count()).where(Event.session_id == session.id, Event.kind == kind)
        if (await db.scalar(earlier) or 0) < MAX_HANDS_RECORDED:
            record_for(db, session, kind, now)
    worker.signals.wake(seat.session_id)
