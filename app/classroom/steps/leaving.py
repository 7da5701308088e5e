"""Close a student's step, with what they had put into it. The caller has locked their session."""

from collections.abc import Mapping
from datetime import datetime

from sqlalchemy import delete
from sqlalchemy.ext.asyncio import AsyncSession

from app.classroom import time_owed
from app.classroom.board.timekeeping import cut_short, has_time, run_clock
from app.classroom.chat.concerns import screen_answer
from app.classroom.steps.position import Position
from app.db.tables import Answer, SessionStatus
from app.files.decoding import storable


async def leave_step(
    db: AsyncSession, at: Position, now: datetime, status: SessionStatus = SessionStatus.FINISHED
) -> None:
    session, visit = at.session, at.visit
    if visit.kind == "problems":
        if session.status == SessionStatus.ACTIVE:
            await time_owed.time_out(db, session, now)
        visit.status, visit.ended_at = session.status, session.ended_at
    elif visit.status == SessionStatus.ACTIVE:
        run_clock(visit, now)
        visit.status, visit.ended_at = status, now
    visit.done_at, visit.draft = now, None
    session.revision += 1


async def give_up_lesson(db: AsyncSession, at: Position, now: datetime) -> None:
    """For a student who left it unfinished, and whose class has gone on to another."""
    session = at.session
    if session.problem and has_time(session, now):  # They never came to it, or it was paused.
        abandon_at = session.abandon_at
        cut_short(session, now)
        session.abandon_at = abandon_at
    await close_test(db, at, now)
    await leave_step(db, at, now, SessionStatus.ABANDONED)
    session.hand_up_at = None


async def close_test(db: AsyncSession, at: Position, now: datetime) -> None:
    """What was saved counts, unless the student's page still hands in more."""
    answers = answers_to(at, at.visit.draft or {})
    if any(answers.values()):
        await store_answers(db, at, answers, now)


def answers_to(at: Position, typed: Mapping[str, str]) -> dict[str, str]:
    # Never masked: a key is a value, and a value can look like a phone number.
    return {question.id: storable(typed.get(question.id, "")) for question in at.step.test}


async def store_answers(
    db: AsyncSession, at: Position, answers: Mapping[str, str], now: datetime
) -> bool:
    """Is one of them a concern?"""
    await db.execute(delete(Answer).filter_by(**at.filed_under))
    worrying = False
    for item, text in answers.items():
        db.add(Answer(item=item, text=text, **at.filed_under))
        worrying |= await screen_answer(db, at.session, text, text, now)
    return worrying
