"""Get a student back in: a new slip for a lost one, or another device for one that failed."""

from app.classroom.board.panel import session_of
from app.classroom.seat import LEFT
from app.classroom.worker.state import WorkerState
from app.db.events import Act, Kind
from app.db.receipts import is_repeat
from app.db.studies import lock_class, unused_codes
from app.db.tables import Participant
from app.study.codes import pseudonym


async def replace_slip(worker: WorkerState, whose: Participant, act: Act) -> str:
    """The new code. The old one logs nobody in, and a device that is in stays in."""
    async with worker.database.write() as db:
        school_class = await lock_class(db, whose.class_id)
        participant = await db.get_one(Participant, whose.id)
        if await is_repeat(db, school_class.id, act):
            return participant.code
        participant.first_code = participant.first_code or participant.code
        (participant.code,) = await unused_codes(db, 1)
        detail = f"{pseudonym(participant.number)} in {school_class.name}"
        act.record(db, school_class.study_id, Kind.SLIP_REPLACED, detail, school_class.id)
    return participant.code


async def release_device(worker: WorkerState, whose: Participant, act: Act) -> str:
    """Sign the student's device out. Returns the code to type on the next one."""
    async with worker.database.write() as db:
        school_class = await lock_class(db, whose.class_id)
        participant = await db.get_one(Participant, whose.id)
        if await is_repeat(db, school_class.id, act):  # They may be on the next one by now.
            return participant.code
        session = await session_of(db, participant, lock=True)
        if seated := session if session and session.device else None:
            # After the questionnaire, having no device would read as "come back another day".
            seated.device = LEFT if seated.answered_at else None
            seated.revision += 1
        detail = f"{pseudonym(participant.number)} in {school_class.name}"
        kind, session_id = Kind.DEVICE_RELEASED, seated.id if seated else None
        act.record(db, school_class.study_id, kind, detail, school_class.id, session_id)
    if seated:
        worker.signals.wake(seated.id)
    return participant.code
