"""A teacher runs a class's lesson: start, pause, end, more time, and a notice."""

import contextlib
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import exists, select
from sqlalchemy.ext.asyncio import AsyncSession

from app.classroom.room import Classroom
from app.classroom.timekeeping import (
    REOPENS_WITHIN,
    cut_short,
    extend,
    has_time,
    ran_out_lately,
    run_clock,
    stop_clock,
)
from app.db.events import Act, Kind
from app.db.studies import current_version, lesson_of, lock_class
from app.db.tables import (
    Lesson,
    Participant,
    Rating,
    SchoolClass,
    Scoring,
    Session,
    SessionStatus,
)
from app.errors import UserError
from app.study.masking import masked
from app.study.pseudonyms import pseudonym

MAX_NOTICE_LENGTH = 300
MAX_MINUTES_AT_ONCE = 30
MAX_MINUTES_ADDED = 240

WAITING, RUNNING, PAUSED, ENDED = Lesson


@dataclass(frozen=True)
class Step:
    after: tuple[Lesson, ...]
    leads_to: Lesson
    kind: Kind


# Each has its own name, so that Resume on a stale board cannot undo another teacher's End.
STEPS = {
    "hold": Step((RUNNING, ENDED), WAITING, Kind.WAITING_ROOM_OPENED),
    "start": Step((WAITING,), RUNNING, Kind.LESSON_STARTED),
    "pause": Step((RUNNING,), PAUSED, Kind.LESSON_PAUSED),
    "resume": Step((PAUSED,), RUNNING, Kind.LESSON_RESUMED),
    "end": Step((RUNNING, PAUSED), ENDED, Kind.LESSON_ENDED),
    "reopen": Step((ENDED,), RUNNING, Kind.LESSON_STARTED),
}


async def take_step(room: Classroom, class_id: str, name: str, act: Act) -> None:
    """Taking the same step twice changes nothing."""
    if (step := STEPS.get(name)) is None:
        raise UserError(f"A lesson has no such step. Give one of: {', '.join(STEPS)}.")
    async with _changing(room, class_id) as (db, school_class, sessions):
        version = await current_version(db, school_class.study_id)
        design = await room.designs.get(db, version.id) if version else None
        lesson = lesson_of(school_class, design)
        if lesson is step.leads_to:
            return
        if lesson not in step.after:
            raise UserError(f"Nothing was changed, because the lesson is now {lesson}.")
        now = room.clock()  # Not the act's time, since a login may have come before the lock.
        school_class.lesson, school_class.lesson_at = step.leads_to, now
        for session in (it for it in sessions if has_time(it, now)):
            if step.leads_to is RUNNING:
                run_clock(session, now)
            elif step.leads_to is ENDED:
                own = await room.designs.get(db, session.design_id)
                cut_short(session, now, timedelta(minutes=own.minutes))
            elif step.leads_to is PAUSED or session.pretest_due:
                stop_clock(session, now, waiting=session.pretest_due)
        if step.leads_to is ENDED:
            _post(school_class, sessions, "")
        act.record(db, school_class.study_id, step.kind, school_class.name, class_id)


async def add_time(
    room: Classroom, class_id: str, minutes: int | None, act: Act, only: Participant | None = None
) -> int:
    """Returns how many students got it. It opens again a chat whose time has just run out."""
    if minutes is None or not 1 <= minutes <= MAX_MINUTES_AT_ONCE:
        raise UserError(f"Add 1 to {MAX_MINUTES_AT_ONCE} minutes at a time.")
    async with _changing(room, class_id) as (db, school_class, sessions):
        now, more = room.clock(), timedelta(minutes=minutes)
        meant = [it for it in sessions if only is None or it.participant_id == only.id]
        over = [it for it in meant if ran_out_lately(it, now)]
        scored = await _being_scored(db, school_class, over, act)
        given = [it for it in meant if has_time(it, now) or (it in over and it.id not in scored)]
        if not given:
            raise UserError(
                f"No time was added: {'they have no' if only else 'nobody has a'} chat to go on "
                f"with. A chat opens again for {REOPENS_WITHIN.seconds // 60} minutes after its "
                "time ran out, until its questionnaire is in or its scoring has begun."
            )
        if max(it.added_ms for it in given) / 60_000 + minutes > MAX_MINUTES_ADDED:
            raise UserError(f"A student may be given {MAX_MINUTES_ADDED} minutes more in all.")
        for session in given:
            extend(session, more, now)
            if school_class.lesson == PAUSED or (
                school_class.lesson == WAITING and session.pretest_due
            ):
                stop_clock(session, now, waiting=session.pretest_due)
        if school_class.lesson == ENDED:
            school_class.lesson, school_class.lesson_at = RUNNING, now
        whom = pseudonym(only.number) if only else f"all ({len(given)})"
        detail, one = (
            f"{minutes} min for {whom} in {school_class.name}",
            given[0].id if only else None,
        )
        act.record(db, school_class.study_id, Kind.TIME_ADDED, detail, class_id, one)
    return len(given)


async def set_notice(room: Classroom, class_id: str, typed: str, act: Act) -> None:
    """It stays on students' pages until the next one. An empty one takes it down."""
    text = " ".join(typed.split())
    if len(text) > MAX_NOTICE_LENGTH:
        raise UserError(f"A notice may have {MAX_NOTICE_LENGTH} characters. This has {len(text)}.")
    async with _changing(room, class_id) as (db, school_class, sessions):
        if (text := masked(text)) != school_class.notice:
            _post(school_class, sessions, text)
            act.record(db, school_class.study_id, Kind.NOTICE_SET, text, class_id)


def _post(school_class: SchoolClass, sessions: Sequence[Session], text: str) -> None:
    school_class.notice = text
    for session in sessions:
        session.notice = text


async def _being_scored(
    db: AsyncSession, school_class: SchoolClass, over: Sequence[Session], act: Act
) -> set[str]:
    """A transcript must not grow under its rater."""
    ids = {session.id for session in over}
    by_model = exists().where(
        Scoring.study_id == school_class.study_id, Scoring.model_until > act.at
    )
    if not ids or await db.scalar(select(by_model)):
        return ids
    return set(await db.scalars(select(Rating.session_id).where(Rating.session_id.in_(ids))))


@contextlib.asynccontextmanager
async def _changing(
    room: Classroom, class_id: str
) -> AsyncIterator[tuple[AsyncSession, SchoolClass, Sequence[Session]]]:
    """The class, and the sessions that may yet show a chat. Their pages are told afterwards."""
    unanswered = (
        select(Session)
        .join(Participant)
        .where(Participant.class_id == class_id, Session.answered_at.is_(None))
        .where(Session.status.in_([SessionStatus.ACTIVE, SessionStatus.TIMED_OUT]))
        .order_by(Session.id)
        .with_for_update(of=Session)
    )
    async with room.database.write() as db:
        school_class = await lock_class(db, class_id)
        sessions = (await db.scalars(unanswered)).all()
        yield db, school_class, sessions
        school_class.revision += 1
        for session in sessions:
            session.revision += 1
    for session in sessions:
        room.signals.wake(session.id)
