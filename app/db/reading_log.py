"""The audit log's record of who read students' words. A page writes it before it shows them."""

from collections.abc import Collection
from datetime import timedelta

from sqlalchemy import select

from app.db.database import Database
from app.db.events import Act, Kind
from app.db.tables import Event, Participant, SchoolClass, Session
from app.study.codes import pseudonym

# An open panel is read again with each message. Within this time, that is one opening.
ONE_OPENING = timedelta(minutes=2)
_WHOSE = (
    select(Session.id, Participant.number, SchoolClass)
    .select_from(Session)
    .join(Participant)
    .join(SchoolClass)
)


async def note_transcript_read(
    database: Database, act: Act, session_id: str, *, blind: str = ""
) -> None:
    """`blind` stands for the student where the reader must not learn whose it is.

    A researcher who scores also reads the log.
    """
    async with database.quick_read() as db:
        found = (await db.execute(_WHOSE.where(Session.id == session_id))).first()
    if found:
        _, number, school_class = found
        await note_student_read(database, act, school_class, number, session_id, blind=blind)


async def note_student_read(
    database: Database,
    act: Act,
    school_class: SchoolClass,
    number: int,
    session_id: str,
    *,
    blind: str = "",
) -> None:
    """The same, where the student's class and number are at hand."""
    detail = blind or f"{pseudonym(number)} in {school_class.name}"
    about = school_class.id, session_id
    await _note(database, act, school_class.study_id, Kind.TRANSCRIPT_OPENED, detail, *about)


async def note_lines_read(
    database: Database, act: Act, session_ids: Collection[str], where: str
) -> None:
    """Of a page that shows a line each from many transcripts. It keeps no search's words."""
    async with database.quick_read() as db:
        rows = await db.execute(_WHOSE.where(Session.id.in_(session_ids)))
        studies = [school_class.study_id for *_, school_class in rows]
    for study_id in sorted({*studies}):
        detail = f"from {studies.count(study_id)} of its transcripts, {where}"
        await _note(database, act, study_id, Kind.LINES_READ, detail)


async def _note(
    database: Database,
    act: Act,
    study_id: int,
    kind: Kind,
    detail: str,
    class_id: str | None = None,
    session_id: str | None = None,
) -> None:
    same = select(Event.id).filter_by(study_id=study_id, session_id=session_id, kind=kind)
    same = same.filter_by(actor=act.actor, detail=detail)
    async with database.quick_read() as db:
        if await db.scalar(same.where(Event.at > act.at - ONE_OPENING).limit(1)):
            return
    async with database.write() as db:
        act.record(db, study_id, kind, detail, class_id, session_id)
