"""Log a student in by code, and assign them the first time."""

from collections import Counter
from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from app.classroom.guessing import is_guessing, note_wrong_code
from app.classroom.refusals import Reason, Refusal
from app.classroom.room import Classroom
from app.classroom.seat import Seat
from app.db.studies import OPEN, current_design_id
from app.db.tables import Participant, SchoolClass, Session, SessionStatus, Study, new_id
from app.study.codes import read_code
from app.study.randomisation import draw
from app.tokens import new_token
from app.tutor.turn import briefings


async def log_in(room: Classroom, typed_code: str, address: str) -> Seat:
    """Seat the student at this device. Any other device loses its seat."""
    code, now = read_code(typed_code), room.clock()
    if not code:
        raise Refusal(Reason.NO_CODE)
    async with room.database.read() as db:
        if await is_guessing(db, address, now):
            raise Refusal(Reason.TOO_MANY_GUESSES)
        participant = await db.scalar(select(Participant).where(Participant.code == code))
    if participant is None:
        async with room.database.write() as db:
            await note_wrong_code(db, address, code, now)
        raise Refusal(Reason.WRONG_CODE)

    async with room.database.write() as db:
        # The class's lock makes simultaneous logins take their draws one at a time.
        school_class = await db.get_one(SchoolClass, participant.class_id, with_for_update=True)
        own = select(Session).where(Session.participant_id == participant.id).with_for_update()
        session = await db.scalar(own) or await _assign(room, db, participant, school_class, now)
        if session.answered_at:
            raise Refusal(Reason.USED_CODE)
        seat = Seat(session.id, new_token())
        session.device = seat.device
        session.revision += 1
        design = await room.designs.get(db, session.design_id)
    room.signals.wake(session.id)
    tutor, problem = design.tutor(session.condition), design.problem(session.problem)
    room.provider.expect(briefings(tutor, problem, design.greeting))
    return seat


async def check_seat(room: Classroom, seat: Seat) -> None:
    async with room.database.read() as db:
        await seat.session(db)


async def is_seated(room: Classroom, seat: Seat) -> bool:
    try:
        await check_seat(room, seat)
    except Refusal:
        return False
    return True


async def _assign(
    room: Classroom,
    db: AsyncSession,
    participant: Participant,
    school_class: SchoolClass,
    now: datetime,
) -> Session:
    study = await db.get_one(Study, school_class.study_id)
    if study.state != OPEN:
        raise Refusal(Reason.STUDY_CLOSED)
    design_id = await current_design_id(db, study.id)
    design = await room.designs.get(db, design_id)
    classmates = select(Session.problem).join(Participant)
    arrived = Counter(await db.scalars(classmates.where(Participant.class_id == school_class.id)))

    problems = {problem.id: 1 for problem in design.problems}
    problem = draw(study.seed, school_class.id, problems, arrived.total())
    conditions = {condition.name: condition.weight for condition in design.conditions}
    session = Session(
        id=new_id("s"),
        participant_id=participant.id,
        design_id=design_id,
        problem=problem,
        problem_draw=arrived.total(),
        condition=draw(study.seed, f"{school_class.id}/{problem}", conditions, arrived[problem]),
        condition_draw=arrived[problem],
        status=SessionStatus.ACTIVE,
        started_at=now,
        deadline=now + timedelta(minutes=design.minutes),
        revision=0,
    )
    db.add(session)
    return session
