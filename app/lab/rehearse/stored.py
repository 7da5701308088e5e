"""What the server has stored of a simulated student."""

from collections import Counter, defaultdict

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncSession

from app.db.records import records_of
from app.db.tables import (
    DONE,
    AnswerAttempt,
    Assignment,
    HintTaken,
    Session,
    StepVisit,
    Turn,
    WrittenWorking,
)
from app.lab.rehearse.visit import Outlook, Seen, StoredTurn, Visit, Work
from app.study.design import Design


async def visit_of(
    db: AsyncSession, design: Design, participant_id: str, seen: Seen, outlook: Outlook
) -> Visit:
    if (assignment := await db.get(Assignment, participant_id)) is None:
        return Visit(seen=seen, outlook=outlook)
    theirs = select(Session).filter_by(participant_id=participant_id).order_by(Session.number)
    sessions = (await db.scalars(theirs)).all()
    steps = select(StepVisit.lesson, StepVisit.step).filter_by(participant_id=participant_id)
    taken = {(lesson, step) for lesson, step in await db.execute(steps)}
    way = [(each.lesson, each.step.id) for each in design.way_of(assignment.arm)]
    return Visit(
        seen=seen,
        outlook=outlook,
        arm=assignment.arm,
        done=sessions[-1].device == DONE,
        missed=tuple("/".join(step) for step in way if step not in taken),
        works=tuple([await work_in(db, session) for session in sessions if session.problem]),
    )


async def work_in(db: AsyncSession, session: Session) -> Work:
    counts: Counter[object] = Counter()
    for table in (AnswerAttempt, HintTaken, WrittenWorking):
        own = select(func.count()).where(table.session_id == session.id)
        counts[table] = await db.scalar(own) or 0
    return Work(
        session_id=session.id,
        **{key: getattr(session, key) for key in ("lesson", "step", "condition", "problem")},
        turns=await _turns_in(db, session.id),
        answers=counts[AnswerAttempt],
        hints=counts[HintTaken],
        has_working=bool(counts[WrittenWorking]),
    )


async def messages_before(db: AsyncSession, session: Session) -> int:
    earlier = select(func.count()).select_from(Turn).join(Session)
    own = Session.participant_id == session.participant_id
    return await db.scalar(earlier.where(own, Session.number < session.number)) or 0


async def _turns_in(db: AsyncSession, session_id: str) -> tuple[StoredTurn, ...]:
    attempts = defaultdict(list)
    for number, _, record in await records_of(db, session_id):
        attempts[number].append(record)
    sent = select(Turn).filter_by(session_id=session_id).order_by(Turn.number)
    return tuple(
        StoredTurn(
            number=turn.number,
            text=turn.student_text,
            sent_at=turn.sent_at,
            status=turn.reply_status,
            attempts=tuple(attempts[turn.number]),
        )
        for turn in await db.scalars(sent)
    )
