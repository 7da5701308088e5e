"""No message stays unanswered: when a worker dies, another takes up its pending replies.

An attempt's number stops a worker that was only late from overwriting its successor. A reply that
was cut off is written anew, and its first words are not kept.
"""

import logging
import time
from datetime import timedelta

from sqlalchemy import bindparam, select, update

from app.classroom import time_owed
from app.classroom.chat.replies import LEASE, new_attempt, start_reply
from app.classroom.chat.stored_replies import stop_replying
from app.classroom.seat import is_working
from app.classroom.worker.state import Draft, WorkerState
from app.clock import milliseconds
from app.db.tables import INTERRUPTED, PENDING, Session, Turn
from app.logs import event

log = logging.getLogger(__name__)

# A turn that itself brings the server down must not do so for ever.
MAX_ATTEMPTS_UNASKED = 4

_RENEW = (
    update(Turn)
    .where(Turn.session_id == bindparam("session"), Turn.number == bindparam("turn"))
    .where(Turn.attempt == bindparam("try"), Turn.reply_status == PENDING)
    .values(tutor_text=bindparam("text"), lease_until=bindparam("to"))
)


async def renew_leases(worker: WorkerState, drafts: list[Draft], lease: timedelta = LEASE) -> None:
    """This also saves the words so far, for a student whose page follows another worker."""
    if not drafts:
        return
    until, now = worker.clock() + lease, time.monotonic()
    rows = [
        {"session": draft.session_id, "turn": draft.turn, "try": draft.attempt}
        | {"text": draft.text, "to": until}
        for draft in sorted(drafts, key=lambda draft: draft.session_id)
    ]
    async with worker.database.write() as db:
        await (await db.connection()).execute(_RENEW, rows)
    for draft in drafts:
        draft.saved_at = now


async def take_up_dropped_replies(worker: WorkerState) -> None:
    async with worker.database.read() as db:
        turns = select(Session.id, Turn.number).join(Turn)
        dropped = (await db.execute(turns.where(Turn.lease_until <= worker.clock()))).all()
    for session_id, number in dropped:
        if session_id not in worker.drafts:
            await _take_up(worker, session_id, number)


async def _take_up(worker: WorkerState, session_id: str, number: int) -> None:
    draft = None
    async with worker.database.write() as db:
        session = await db.get_one(Session, session_id, with_for_update=True)
        turn = await db.get(Turn, (session_id, number), with_for_update=True)
        now = worker.clock()
        if turn is None or turn.lease_until is None or turn.lease_until > now:
            return
        if is_working(session, now) and turn.attempt < MAX_ATTEMPTS_UNASKED:
            facts = event("reply_taken_up", session=session_id, turn=number)
            log.warning("A reply that was dropped is being written again.", extra=facts)
            draft = new_attempt(session, turn, now)
            draft.delayed_ms = max(0, milliseconds(now - turn.asked_at))
            draft.asked_at -= draft.delayed_ms / 1000
        else:
            if is_working(session, now):
                time_owed.after_failure(session, turn, now)
            await stop_replying(db, session, now)
            session.revision += 1
            turn.reply_status, turn.lease_until, turn.revision = INTERRUPTED, None, session.revision
    if draft:
        start_reply(worker, draft)
    worker.signals.wake(session_id)
