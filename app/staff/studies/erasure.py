"""Erase students' data: one student's on withdrawal, and a study's once its date is past."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, delete, exists, func, null, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from app.db.decisions import forget_unused_decisions
from app.db.events import Act, Kind
from app.db.loose_rows import BULK, leaves_bulk
from app.db.retention import is_past_its_date
from app.db.studies import lock_class
from app.db.tables import (
    Answer,
    AnswerAttempt,
    Assignment,
    Attempt,
    ClassTeacher,
    Concern,
    DesignVersion,
    Event,
    FinalScore,
    HintTaken,
    Joiner,
    Mark,
    MarkDecision,
    Member,
    MomentMark,
    OpenRating,
    Participant,
    Presence,
    Rater,
    Rating,
    Response,
    Run,
    SchoolClass,
    Scoring,
    Session,
    SessionStatus,
    StepVisit,
    Study,
    Turn,
    UnreadWords,
    WrittenWorking,
)
from app.db.tables.approaches import Approach, Gathering, Quote
from app.db.tables.board import ProjectorLink, Receipt
from app.errors import UserError
from app.staff.classes.store import holder_of
from app.staff.studies.lifecycle import close_study
from app.staff.studies.store import is_frozen, lock

# Every table that holds something of a session, each before those that it refers to.
OF_A_SESSION = (
    FinalScore,
    Mark,
    Rating,
    OpenRating,
    Quote,
    MomentMark,
    Attempt,
    Turn,
    Response,
    Answer,
    WrittenWorking,
    AnswerAttempt,
    HintTaken,
    Event,
    Concern,
    UnreadWords,
    Presence,
)


async def withdraw(db: AsyncSession, study: Study, typed: str, act: Act) -> None:
    """Their sessions and the times of their steps stay, for the participant flow."""
    participant = await holder_of(db, study, typed)
    await lock(db, study)  # As a decision on their words does.
    await lock_class(db, participant.class_id)  # As a login does.
    if participant.withdrawn_at:
        return
    participant.withdrawn_at, participant.covariates = act.at, None
    await db.execute(
        update(Joiner).filter_by(participant_id=participant.id).values(outside_id=None)
    )
    own = Session.participant_id == participant.id
    for session in (await db.scalars(select(Session).where(own).with_for_update())).all():
        # Any title of an approach to their problem may have been taken from their words.
        theirs = select(Gathering.id).filter_by(class_id=participant.class_id)
        theirs = theirs.filter_by(run=session.run, problem=session.problem)
        titled = update(Approach).where(Approach.gathering_id.in_(theirs))
        await db.execute(titled.values(title="", renamed=False))
        session.status, session.device, session.notice = SessionStatus.WITHDRAWN, None, ""
        session.last_prompts = None
        session.revision += 1
    await _erase_sessions_contents(db, own)
    await forget_unused_decisions(db, study.id)
    await db.execute(
        update(StepVisit)
        .filter_by(participant_id=participant.id, done_at=None)
        .values(status=SessionStatus.WITHDRAWN, ended_at=act.at, done_at=act.at, draft=null())
    )
    act.record(db, study.id, Kind.WITHDRAWN, "one student", participant.class_id)


async def past_their_date(db: AsyncSession, act: Act) -> Sequence[tuple[Study, int]]:
    """Each study that still holds what it should not, with its number of codes."""
    holding = select(Study, func.count()).select_from(Study).join(SchoolClass).join(Participant)
    found = await db.execute(holding.group_by(Study.id).order_by(Study.slug))
    return [(study, codes) for study, codes in found if is_past_its_date(study, act.at)]


async def erase_if_due(db: AsyncSession, study: Study, act: Act) -> None:
    """The date may have been amended since whoever asks was shown it."""
    await lock(db, study)
    if not is_past_its_date(study, act.at):
        raise UserError(
            f"{study.slug} is not past its date now, so nothing was erased. "
            "Someone may have amended the date."
        )
    await erase_students(db, study, act)


async def erase_students(db: AsyncSession, study: Study, act: Act) -> None:
    """The design and the audit log stay."""
    await close_study(db, study, act)
    classes = select(SchoolClass.id).where(SchoolClass.study_id == study.id)
    enrolled = Participant.class_id.in_(classes)
    students = select(Participant.id).where(enrolled)
    own = Session.participant_id.in_(students)
    await _erase_sessions_contents(db, own, but=BULK if leaves_bulk(db) else ())
    await db.execute(delete(MarkDecision).filter_by(study_id=study.id))
    gathered = Gathering.class_id.in_(classes)
    gatherings = select(Gathering.id).where(gathered)
    await db.execute(delete(Approach).where(Approach.gathering_id.in_(gatherings)))
    await db.execute(delete(Gathering).where(gathered))
    for of_a_student in (StepVisit, Assignment, Session, Joiner):
        await db.execute(delete(of_a_student).where(of_a_student.participant_id.in_(students)))
    await db.execute(delete(Participant).where(enrolled))
    for table in (ProjectorLink, Receipt):
        await db.execute(delete(table).where(table.class_id.in_(classes)))
    await db.execute(update(SchoolClass).filter_by(study_id=study.id).values(notice=""))
    study.erased_at = act.at
    act.record(db, study.id, Kind.ERASED)


async def delete_draft(db: AsyncSession, study: Study, act: Act) -> None:
    await lock(db, study)
    versions = select(DesignVersion.id).where(DesignVersion.study_id == study.id)
    piloted = exists().where(Session.design_id.in_(versions), Session.run != Run.PREVIEW)
    if is_frozen(study) or await db.scalar(select(piloted.where(~Session.simulated))):
        raise UserError("Only a draft that no student has used can be deleted.")
    await erase_students(db, study, act)
    classes = select(SchoolClass.id).where(SchoolClass.study_id == study.id)
    await db.execute(delete(ClassTeacher).where(ClassTeacher.class_id.in_(classes)))
    for table in (Event, SchoolClass, DesignVersion, Member, Rater, Scoring):
        await db.execute(delete(table).where(table.study_id == study.id))
    await db.delete(study)


async def _erase_sessions_contents(
    db: AsyncSession, which: ColumnElement[bool], but: Sequence[str] = ()
) -> None:
    sessions = select(Session.id).where(which)
    # Who read their words stays in the audit log.
    read = update(Event).filter_by(kind=Kind.TRANSCRIPT_OPENED).values(session_id=None)
    await db.execute(read.where(Event.session_id.in_(sessions)))
    for table in OF_A_SESSION:
        if table.__tablename__ not in but:
            await db.execute(delete(table).where(table.session_id.in_(sessions)))
