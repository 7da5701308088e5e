"""The key from outside ids to participants. It stays apart from the data, and its use is logged."""

import csv
import io

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from app.db.events import Act, Kind
from app.db.status import CURRENT_SESSION
from app.db.tables import DONE, Assignment, Joiner, Participant, Run, SchoolClass, Session, Study
from app.errors import UserError
from app.staff.classes.store import holder_of

KEY_COLUMNS = {
    "outside_id": "The id that they came with.",
    "participant_id": "Their id in the export.",
    "joined_at": "When they began, in UTC.",
    "finished": "1 once they have done the last step of the last lesson.",
    "pilot": "1 if they came in a pilot.",
}


async def key_file(db: AsyncSession, study: Study, act: Act) -> str:
    """CSV. It tells no condition, so whoever pays participants may have it."""
    known = select(Joiner.outside_id, Participant.id, Assignment.assigned_at, Session)
    known = known.select_from(Joiner).join(Participant).join(Session, CURRENT_SESSION)
    known = known.join(Assignment, Assignment.participant_id == Participant.id)
    classes = select(SchoolClass.id).filter_by(study_id=study.id, by_link=True)
    if not await db.scalar(classes):
        raise UserError(f"{study.slug} has had no open link, so it has no outside ids.")
    known = known.where(Joiner.class_id.in_(classes), Joiner.outside_id.is_not(None))
    rows = (await db.execute(known.order_by(Assignment.assigned_at, Participant.id))).all()
    writer = csv.writer(text := io.StringIO())
    writer.writerow(KEY_COLUMNS)
    for outside_id, participant_id, joined_at, session in rows:
        flags = int(session.device == DONE), int(session.run != Run.MAIN)
        writer.writerow((outside_id, participant_id, f"{joined_at:%Y-%m-%dT%H:%M:%SZ}", *flags))
    act.record(db, study.id, Kind.OUTSIDE_IDS_READ, f"the key, with {len(rows):,}")
    return text.getvalue()


async def code_to_carry_on(db: AsyncSession, study: Study, typed: str, act: Act) -> str:
    """For one who has lost their browser. Whoever is sent it can read their chat."""
    participant = await holder_of(db, study, typed)
    if participant.withdrawn_at:
        raise UserError("That participant was withdrawn.")
    act.record(db, study.id, Kind.OUTSIDE_IDS_READ, "one, to let them carry on in another browser")
    return participant.code
