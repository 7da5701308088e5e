"""Take a student's message. It is stored before anything else happens."""

from datetime import datetime

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from app.classroom.limits import give_back, is_over_budget, is_too_fast, study_of
from app.classroom.refusals import Reason, Refusal
from app.classroom.replies import new_attempt, start_reply
from app.classroom.room import Classroom, Draft
from app.classroom.seat import Seat, require_chatting
from app.db.events import Kind, record_for
from app.db.tables import OVER_BUDGET, PENDING, Session, Turn
from app.decoding import storable
from app.llm.chat import Ending
from app.study.masking import masked

MAX_MESSAGE_LENGTH = 2000
MAX_TURNS = 200


async def send_message(room: Classroom, seat: Seat, send_id: str, typed: str) -> None:
    """Sending the same text with the same `send_id` again changes nothing."""
    typed = _checked(typed)
    async with room.database.write() as db:
        session, now = await seat.session(db, lock=True), room.clock()
        design = await room.designs.get(db, session.design_id)
        text = masked(typed, design.problem(session.problem).statement)
        same_send = (Turn.session_id == session.id) & (Turn.send_id == send_id)
        earlier = await db.scalar(select(Turn.student_text).where(same_send))
        if earlier == text:
            return
        require_chatting(session, now)
        last = await _last_turn(db, session.id)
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
        )
        outcome = await _ask(db, session, turn, last, now)
    _carry_out(room, seat, outcome)


async def try_again(room: Classroom, seat: Seat) -> None:
    """Ask again for the last reply, if it failed. It stays the same turn."""
    async with room.database.write() as db:
        session, now = await seat.session(db, lock=True), room.clock()
        require_chatting(session, now)
        turn = await _last_turn(db, session.id)
        if turn is None or turn.reply_status in (PENDING, Ending.COMPLETE):
            return
        outcome = await _ask(db, session, turn, turn, now)
    _carry_out(room, seat, outcome)


async def _ask(
    db: AsyncSession, session: Session, turn: Turn, last: Turn | None, now: datetime
) -> Draft | Refusal | None:
    """Past the study's budget, the message is kept and no reply is begun."""
    study = await study_of(db, session)
    if await is_too_fast(db, study, session, now):
        return Refusal(Reason.TOO_FAST)  # Not raised, which would undo its record.
    over_budget = await is_over_budget(db, study)
    if last and last.reply_status == OVER_BUDGET:
        give_back(session, now - last.asked_at)
    elif over_budget:
        record_for(db, session, Kind.OVER_BUDGET, now)
    turn.asked_at = now
    draft = new_attempt(session, turn, now)
    db.add(turn)
    if over_budget:
        turn.reply_status, turn.lease_until = OVER_BUDGET, None
    return None if over_budget else draft


def _carry_out(room: Classroom, seat: Seat, outcome: Draft | Refusal | None) -> None:
    if isinstance(outcome, Refusal):
        raise outcome
    if outcome:
        start_reply(room, outcome)
    else:
        room.signals.wake(seat.session_id)


def _checked(typed: str) -> str:
    # A form sends each line break as two characters.
    text = storable(typed.replace("\r\n", "\n"))
    if not text.strip():
        raise Refusal(Reason.EMPTY_MESSAGE)
    if len(text) > MAX_MESSAGE_LENGTH:
        raise Refusal(Reason.LONG_MESSAGE)
    return text


async def _last_turn(db: AsyncSession, session_id: str) -> Turn | None:
    turns = select(Turn).where(Turn.session_id == session_id)
    return await db.scalar(turns.order_by(Turn.number.desc()).limit(1))
