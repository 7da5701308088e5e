"""Take a student's message. It is stored before anything else happens."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import bindparam, select
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import load_only

from app.classroom.concerns import raise_concern
from app.classroom.history import Past, history
from app.classroom.limits import MINUTE, give_back, is_over_budget, is_too_fast, study_of
from app.classroom.refusals import Reason, Refusal
from app.classroom.replies import Asked, new_attempt, start_reply
from app.classroom.room import Classroom, Draft
from app.classroom.seat import Seat, require_running
from app.classroom.signals import Change
from app.classroom.timekeeping import ran_since
from app.db.events import Kind, record_for
from app.db.tables import OVER_BUDGET, PENDING, DesignVersion, Session, Study, Turn
from app.decoding import storable
from app.llm.chat import Ending
from app.study.circling import circling
from app.study.distress import distress_in
from app.study.masking import masked
from app.tutor.conversation import MAX_MESSAGE_LENGTH as MAX_MESSAGE_LENGTH

MAX_TURNS = 200


_SESSION_AND_LIMITS = (
    select(Session, Study)
    .options(load_only(Study.token_budget, Study.messages_a_minute, raiseload=True))
    .join(DesignVersion, DesignVersion.id == Session.design_id)
    .join(Study, Study.id == DesignVersion.study_id)
    .where(Session.id == bindparam("session"))
    .with_for_update(of=Session)
)


async def send_message(room: Classroom, seat: Seat, send_id: str, typed: str) -> Change | None:
    """Sending the same text with the same `send_id` again changes nothing."""
    typed = _checked(typed)
    distress = distress_in(typed)
    async with room.database.write() as db:
        session, study = await _locked(db, seat)
        now, so_far = room.clock(), await history(db, session.id)
        design = await room.designs.get(db, session.design_id)
        text = masked(typed, design.problem(session.problem).statement)
        earlier = next((it.student_text for it in so_far if it.send_id == send_id), None)
        if earlier == text:
            return None
        require_running(session, now)
        last = so_far[-1] if so_far else None
        if last and last.reply_status == PENDING:
            raise Refusal(Reason.TUTOR_BUSY)
        if last and last.number >= MAX_TURNS:
            raise Refusal(Reason.TOO_MANY_MESSAGES)
        number = last.number + 1 if last else 1
        turn = Turn(
            session_id=session.id,
            number=number,
            # Other text under a used id is a new message, and must not be lost.
            send_id=send_id if earlier is None else f"{send_id}/{number}",
            student_text=text,
            sent_at=now,
            attempt=0,
            worrying=distress is not None,
            circling=circling([*(past.student_text for past in so_far), text]),
        )
        outcome = await _ask(db, study, session, turn, so_far, now)
        if distress and not isinstance(outcome, Refusal):
            raise_concern(db, session, distress, text, now)
    return _carry_out(room, outcome, Asked(Change(session, turn), so_far))


async def try_again(room: Classroom, seat: Seat) -> Change | None:
    """Ask again for the last reply, if it failed. It stays the same turn."""
    async with room.database.write() as db:
        session, study = await _locked(db, seat)
        now, so_far = room.clock(), await history(db, session.id)
        require_running(session, now)
        if not so_far or so_far[-1].reply_status in (PENDING, Ending.COMPLETE):
            return None
        turn = await db.get_one(Turn, (session.id, so_far[-1].number))
        outcome = await _ask(db, study, session, turn, so_far, now)
    return _carry_out(room, outcome, Asked(Change(session, turn), so_far))


async def _locked(db: AsyncSession, seat: Seat) -> tuple[Session, Study]:
    found = (await db.execute(_SESSION_AND_LIMITS, {"session": seat.session_id})).first()
    if found:
        return seat.check(found.Session), found.Study
    # It is gone, or the demo moved it to a new design while this waited for the lock.
    session = await seat.session(db, lock=True)
    return session, await study_of(db, session)


async def _ask(
    db: AsyncSession,
    study: Study,
    session: Session,
    turn: Turn,
    so_far: Sequence[Past],
    now: datetime,
) -> Draft | Refusal | None:
    """Past the study's budget, the message is kept and no reply is begun."""
    # The count that the limit needs cannot be higher than this one, which takes no query.
    at_most = sum(past.attempt for past in so_far if past.asked_at > now - MINUTE)
    if at_most >= (study.messages_a_minute or 0) and await is_too_fast(db, study, session, now):
        return Refusal(Reason.TOO_FAST)  # Not raised, which would undo its record.
    over_budget = await is_over_budget(db, study)
    if so_far and (last := so_far[-1]).reply_status == OVER_BUDGET:
        give_back(session, ran_since(session, last.asked_at, last.paused_before_ms, now))
    elif over_budget:
        record_for(db, session, Kind.OVER_BUDGET, now)
    turn.asked_at, turn.paused_before_ms = now, session.paused_ms
    draft = new_attempt(session, turn, now)
    db.add(turn)
    if over_budget:
        turn.reply_status, turn.lease_until = OVER_BUDGET, None
    return None if over_budget else draft


def _carry_out(room: Classroom, outcome: Draft | Refusal | None, asked: Asked) -> Change:
    if isinstance(outcome, Refusal):
        raise outcome
    if outcome:
        start_reply(room, outcome, asked)
    else:
        room.signals.wake(asked.change.session.id)
    return asked.change


def _checked(typed: str) -> str:
    # A form sends each line break as two characters.
    text = storable(typed.replace("\r\n", "\n"))
    if not text.strip():
        raise Refusal(Reason.EMPTY_MESSAGE)
    if len(text) > MAX_MESSAGE_LENGTH:
        raise Refusal(Reason.LONG_MESSAGE)
    return text
