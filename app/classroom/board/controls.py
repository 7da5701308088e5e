"""A teacher runs a class's lesson: start, pause, end, more time, and a notice.

Two things are set apart. The entry says what a newcomer meets: the chat, a waiting room, or an end.
A pause stops the clocks of those who are in, whatever the entry is.
"""

import contextlib
from collections.abc import AsyncIterator, Sequence
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta

from sqlalchemy import exists, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from app.classroom import time_owed
from app.classroom.board.timekeeping import (
    REOPENS_WITHIN,
    cut_short,
    extend,
    has_time,
    ran_out_lately,
    run_clock,
    stop_clock,
)
from app.classroom.limits import is_over_budget
from app.classroom.worker.state import WorkerState
from app.db.events import Act, Kind
from app.db.receipts import is_repeat, receipt_for
from app.db.studies import current_version, lesson_of, lock_class
from app.db.tables import (
    Lesson,
    Participant,
    Rating,
    SchoolClass,
    Scoring,
    Session,
    SessionStatus,
    Study,
)
from app.errors import UserError
from app.safety.masking import masked
from app.study.codes import pseudonym

MAX_NOTICE_LENGTH = 300
MAX_MINUTES_AT_ONCE = 30
MAX_MINUTES_ADDED = 240

WAITING, RUNNING, PAUSED, ENDED = Lesson

# Each has its own name, so that Resume on a stale board cannot undo another teacher's End.
STEPS = {
    "hold": Kind.WAITING_ROOM_OPENED,
    "start": Kind.LESSON_STARTED,
    "pause": Kind.LESSON_PAUSED,
    "resume": Kind.LESSON_RESUMED,
    "end": Kind.LESSON_ENDED,
    "reopen": Kind.LESSON_STARTED,
}


@dataclass(frozen=True)
class LessonState:
    entry: Lesson  # Never PAUSED.
    paused: bool = False

    @property
    def lesson(self) -> Lesson:
        return PAUSED if self.paused and self.entry is RUNNING else self.entry


@dataclass(frozen=True)
class TimeAdded:
    minutes: int
    students: int
    in_all: int  # The minutes that each of them has been given by now, at least.
    is_repeat: bool = False


async def take_step(worker: WorkerState, class_id: str, name: str, act: Act) -> None:
    """Taking the same step twice changes nothing."""
    if name not in STEPS:
        raise UserError(f"A lesson has no such step. Give one of: {', '.join(STEPS)}.")
    async with _changing(worker, class_id) as (db, school_class, sessions):
        now = worker.clock()  # Not the act's time, since a login may have come before the lock.
        with_time = [session for session in sessions if has_time(session, now)]
        has_begun = any(not session.waiting for session in with_time)
        before = await _state_of(worker, db, school_class)
        after = _after(name, before, has_begun=has_begun)
        is_done = after == before and not (name == "end" and with_time)
        if await is_repeat(db, class_id, act) and not is_done:
            raise UserError(
                "Your earlier press got through, but the lesson has changed since. "
                "Press again if you still mean it."
            )
        if is_done:
            return
        school_class.lesson, school_class.lesson_at = after.lesson, now
        school_class.chats_paused = after.paused and after.entry is not RUNNING
        for session in with_time:
            if name == "end":
                design = await worker.designs.get(db, session.design_id)
                await time_owed.before_closing(db, session, now)
                cut_short(session, now, timedelta(minutes=design.minutes))
            else:
                _set_clock(session, after, now)
        if name == "end":
            await _post(db, school_class, sessions, "")
        act.record(db, school_class.study_id, STEPS[name], school_class.name, class_id)


async def add_time(
    worker: WorkerState,
    class_id: str,
    minutes: int | None,
    act: Act,
    only: Participant | None = None,
) -> TimeAdded:
    """It opens again a chat whose time has just run out, and lets no newcomer in."""
    if minutes is None or not 1 <= minutes <= MAX_MINUTES_AT_ONCE:
        raise UserError(f"Add 1 to {MAX_MINUTES_AT_ONCE} minutes at a time.")
    async with _changing(worker, class_id) as (db, school_class, sessions):
        receipt = await receipt_for(db, class_id, act)
        if receipt.repeats:
            return TimeAdded(**receipt.outcome | {"is_repeat": True})
        now, state = worker.clock(), await _state_of(worker, db, school_class)
        meant = [session for session in sessions if not only or session.participant_id == only.id]
        over = [session for session in meant if ran_out_lately(session, now)]
        scored = await _being_scored(db, school_class, over, act)
        given = [session for session in meant if has_time(session, now)]
        given += [session for session in over if session.id not in scored]
        if not given:
            raise UserError(
                f"No time was added: {'they have no' if only else 'nobody has a'} chat to go on "
                f"with. A chat opens again for {REOPENS_WITHIN.seconds // 60} minutes after its "
                "time ran out, until its questionnaire is in or its scoring has begun."
            )
        if max(session.added_ms for session in given) / 60_000 + minutes > MAX_MINUTES_ADDED:
            raise UserError(f"A student may be given {MAX_MINUTES_ADDED} minutes more in all.")
        for session in given:
            extend(session, timedelta(minutes=minutes), now)
            _set_clock(session, state, now)
        if state.entry is ENDED:
            school_class.lesson_at = now  # Nobody was idle while their chat was shut.
        whom = pseudonym(only.number) if only else f"all ({len(given)})"
        detail = f"{minutes} min for {whom} in {school_class.name}"
        session_id = given[0].id if only else None
        act.record(db, school_class.study_id, Kind.TIME_ADDED, detail, class_id, session_id)
        in_all = min(session.added_ms for session in given) // 60_000
        added = TimeAdded(minutes, len(given), in_all)
        receipt.outcome = asdict(added)
    return added


async def set_notice(worker: WorkerState, class_id: str, typed: str, act: Act) -> None:
    """It stays on students' pages until the next one. An empty one takes it down."""
    text = " ".join(typed.split())
    if len(text) > MAX_NOTICE_LENGTH:
        raise UserError(f"A notice may have {MAX_NOTICE_LENGTH} characters. This has {len(text)}.")
    async with _changing(worker, class_id) as (db, school_class, sessions):
        if not await is_repeat(db, class_id, act) and (text or school_class.notice):
            await _post(db, school_class, sessions, text)
            act.record(db, school_class.study_id, Kind.NOTICE_SET, masked(text), class_id)


def _after(step: str, state: LessonState, *, has_begun: bool) -> LessonState:
    """`has_begun`: somebody is past the waiting room, and has time left."""
    has_clocks = state.entry is RUNNING or has_begun or state.paused
    match step:
        case "hold":
            return LessonState(WAITING, state.paused)
        case "start" if state.entry is not ENDED and not state.paused:
            return LessonState(RUNNING)
        case "reopen" if state.entry is not WAITING:
            return LessonState(RUNNING, state.paused)
        case "pause" | "resume" if has_clocks:
            return LessonState(state.entry, paused=step == "pause")
        case "end" if has_clocks or state.entry is ENDED:
            return LessonState(ENDED)
    now = PAUSED if state.paused else state.entry
    raise UserError(f"Nothing was changed, because the lesson is now {now}.")


async def _state_of(
    worker: WorkerState, db: AsyncSession, school_class: SchoolClass
) -> LessonState:
    version = await current_version(db, school_class.study_id)
    lesson = lesson_of(school_class, await worker.designs.get(db, version.id) if version else None)
    if lesson is PAUSED:
        return LessonState(RUNNING, paused=True)
    return LessonState(lesson, school_class.chats_paused)


def _set_clock(session: Session, state: LessonState, now: datetime) -> None:
    is_newcomer = session.waiting or session.pretest_due
    if state.paused or (state.entry is WAITING and is_newcomer):
        stop_clock(session, now, waiting=session.pretest_due)
    else:
        run_clock(session, now)


async def _post(
    db: AsyncSession, school_class: SchoolClass, sessions: Sequence[Session], text: str
) -> None:
    # A notice is stored as it was typed, so no copy may outlast it.
    students = select(Participant.id).where(Participant.class_id == school_class.id)
    copies = update(Session).where(Session.participant_id.in_(students), Session.notice != "")
    await db.execute(copies.values(notice=""))
    school_class.notice = text
    for session in sessions:
        session.notice = text
        session.notice_number += 1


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
    worker: WorkerState, class_id: str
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
    async with worker.database.write() as db:
        school_class = await lock_class(db, class_id)
        sessions = (await db.scalars(unanswered)).all()
        yield db, school_class, sessions
        school_class.revision += 1
        for session in sessions:
            session.revision += 1
    for session in sessions:
        worker.signals.wake(session.id)


async def obstacle(worker: WorkerState, db: AsyncSession, study: Study) -> str:
    """Empty if there is none."""
    if await is_over_budget(db, study):
        return "The study has used all of its tutor budget."
    version = await current_version(db, study.id)
    if version and not worker.serves(await worker.designs.get(db, version.id)):
        return "This server is set to another AI provider than the study's."
    return ""
