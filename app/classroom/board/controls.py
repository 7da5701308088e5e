"""A teacher runs a class's lesson: start, pause, end, more time, and a notice.

Two things are set apart. The entry says what a newcomer meets: the chat, a waiting room, or an end.
A pause stops the clocks of those who are in, whatever the entry is. End and more time are for one
step, since quick students may be at the next.
"""

import contextlib
from collections.abc import AsyncIterator, Sequence
from dataclasses import asdict, dataclass, replace
from datetime import datetime, timedelta

from sqlalchemy import exists, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from app.classroom.board.class_steps import (
    StepEnding,
    busiest_step,
    clocks_at,
    may_get_time,
    step_of,
    take_back,
)
from app.classroom.board.timekeeping import (
    REOPENS_WITHIN,
    StepClock,
    extend,
    has_time,
    run_clock,
    stop_clock,
)
from app.classroom.limits import is_over_budget
from app.classroom.steps.position import Position, in_a_lesson
from app.classroom.worker.state import WorkerState
from app.db.events import Act, Kind
from app.db.receipts import is_repeat, receipt_for
from app.db.studies import current_design_id, current_version, lesson_of, lock_class
from app.db.tables import (
    Lesson,
    Participant,
    Rating,
    SchoolClass,
    Scoring,
    Session,
    Study,
)
from app.errors import UserError
from app.safety.masking import masked
from app.study.codes import pseudonym
from app.study.design_words import not_blind_words

MAX_NOTICE_LENGTH = 300
"""Characters in a teacher's notice."""
MAX_MINUTES_AT_ONCE = 30
"""Minutes that a teacher can add at one press."""
MAX_MINUTES_ADDED = 240
"""Minutes that a teacher can add for one student, in all."""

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
    step: str = ""  # Its name, in a study that has named steps.


async def take_step(
    worker: WorkerState, class_id: str, name: str, act: Act, of: str | None = None
) -> None:
    """Taking the same step twice changes nothing. `of` is the key of the step that is to end."""
    if name not in STEPS:
        raise UserError(f"A lesson has no such step. Give one of: {', '.join(STEPS)}.")
    async with _changing(worker, class_id) as (db, school_class, students):
        now = worker.clock()  # Not the act's time, since a login may have come before the lock.
        has_begun = bool(of) or any(
            not at.is_closed(now) and at.is_timed and not at.clock.waiting for at in students
        )
        before = await _state_of(worker, db, school_class)
        ending = StepEnding(students, of, school_class, now) if name == "end" else None
        after = before
        if ending is None or ending.ends_the_lesson:
            after = _after(name, before, has_begun=has_begun)
        if ending and ending.has_a_clock_after:
            after = replace(after, paused=before.paused)
        is_done = after == before and not (ending and ending.changes_anything)
        if await is_repeat(db, class_id, act) and not is_done:
            raise UserError(
                "Your earlier press got through, but the lesson has changed since. "
                "Press again if you still mean it."
            )
        if is_done:
            return
        school_class.lesson, school_class.lesson_at = after.lesson, now
        school_class.chats_paused = after.paused and after.entry is not RUNNING
        if ending:
            await ending.carry_out(db)
        elif before.entry is ENDED and after.entry is not ENDED:
            await _give_problems_again(worker, db, school_class)
        for at in students:
            # One who left an earlier lesson stays stopped until they are back.
            is_away = at.visit.lesson_number < school_class.open_lesson and at.was_left(now)
            if not at.is_closed(now) and not (is_away and at.design.lessons):
                _set_clock(at.clock, after, now)
        kind, detail = STEPS[name], school_class.name
        if ending and ending.step and not ending.ends_the_lesson:
            kind, detail = Kind.STEP_ENDED, f"{ending.step.id} in {detail}"
        elif ending:
            await _post(db, school_class, students, "")
        act.record(db, school_class.study_id, kind, detail, class_id)


async def add_time(
    worker: WorkerState,
    class_id: str,
    minutes: int | None,
    act: Act,
    only: Participant | None = None,
    of: str | None = None,
) -> TimeAdded:
    """It opens again a step whose time has just run out, and lets no newcomer in."""
    if minutes is None or not 1 <= minutes <= MAX_MINUTES_AT_ONCE:
        raise UserError(f"Add 1 to {MAX_MINUTES_AT_ONCE} minutes at a time.")
    async with _changing(worker, class_id) as (db, school_class, students):
        receipt = await receipt_for(db, class_id, act)
        if receipt.repeats:
            return replace(TimeAdded(**receipt.outcome), is_repeat=True)
        now, state = worker.clock(), await _state_of(worker, db, school_class)
        meant = [at for at in students if not only or at.visit.participant_id == only.id]
        key = of or busiest_step(meant, now, or_just_over=True)
        given = [(at, clock) for at, clock in clocks_at(meant, key) if may_get_time(clock, now)]
        over = [
            at.session for at, clock in given if clock is at.session and not has_time(clock, now)
        ]
        scored = await _being_scored(db, school_class, over, act)
        given = [
            (at, clock) for at, clock in given if clock is at.visit or at.session.id not in scored
        ]
        if not given:
            raise UserError(
                f"No time was added: {'they have no' if only else 'nobody has a'} chat or timed "
                f"step to go on with. One opens again for {REOPENS_WITHIN.seconds // 60} minutes "
                "after its time ran out, until the student has gone on or its scoring has begun."
            )
        if max(clock.added_ms for _, clock in given) / 60_000 + minutes > MAX_MINUTES_ADDED:
            raise UserError(f"A student may be given {MAX_MINUTES_ADDED} minutes more in all.")
        found = step_of(meant, key)
        name = found[1].name if found and found[0].design.lessons else ""
        if not only:  # Whoever comes to it now has it after all.
            school_class.passed = [passed for passed in school_class.passed if passed != key]
        for at, clock in given:
            extend(clock, timedelta(minutes=minutes), now)
            if clock is at.session:
                await take_back(db, at)
            if not clock.upcoming:
                _set_clock(clock, state, now)
        if state.entry is ENDED:
            school_class.lesson_at = now  # Nobody was idle while their chat was shut.
        whom = pseudonym(only.number) if only else f"all ({len(given)})"
        detail = f"{minutes} min for {whom} in {school_class.name}" + (
            f", at {name}" if name else ""
        )
        session_id = given[0][0].session.id if only else None
        act.record(db, school_class.study_id, Kind.TIME_ADDED, detail, class_id, session_id)
        in_all = min(clock.added_ms for _, clock in given) // 60_000
        added = TimeAdded(minutes, len(given), in_all, step=name)
        receipt.outcome = asdict(added)
    return added


async def set_notice(worker: WorkerState, class_id: str, typed: str, act: Act) -> None:
    """It stays on students' pages until the next one. An empty one takes it down."""
    text = " ".join(typed.split())
    if len(text) > MAX_NOTICE_LENGTH:
        raise UserError(f"A notice may have {MAX_NOTICE_LENGTH} characters. This has {len(text)}.")
    async with _changing(worker, class_id) as (db, school_class, students):
        if not await is_repeat(db, class_id, act) and (text or school_class.notice):
            await _post(db, school_class, students, text)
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


async def _give_problems_again(
    worker: WorkerState, db: AsyncSession, school_class: SchoolClass
) -> None:
    """Latecomers who are let in get the problems that were ended for the others."""
    design = await worker.designs.get(db, await current_design_id(db, school_class.study_id))
    ended = {plan.key_of(step) for plan in design.schedule for step in plan.steps if step.problems}
    school_class.passed = [key for key in school_class.passed if key not in ended]


def _set_clock(clock: StepClock, state: LessonState, now: datetime) -> None:
    if state.paused or (state.entry is WAITING and clock.waiting):
        stop_clock(clock, now, waiting=False)
    else:
        run_clock(clock, now)


async def _post(
    db: AsyncSession, school_class: SchoolClass, students: Sequence[Position], text: str
) -> None:
    # A notice is stored as it was typed, so no copy may outlast it.
    in_class = select(Participant.id).where(Participant.class_id == school_class.id)
    copies = update(Session).where(Session.participant_id.in_(in_class), Session.notice != "")
    await db.execute(copies.values(notice=""))
    school_class.notice = text
    for at in students:
        at.session.notice = text
        at.session.notice_number += 1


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
) -> AsyncIterator[tuple[AsyncSession, SchoolClass, Sequence[Position]]]:
    """The class, and its students who are in a lesson. Their pages are told afterwards."""
    async with worker.database.write() as db:
        school_class = await lock_class(db, class_id)
        students = await in_a_lesson(db, worker.designs, class_id)
        yield db, school_class, students
        school_class.revision += 1
        for at in students:
            at.session.revision += 1
    for at in students:
        worker.signals.wake(at.session.id)


async def obstacle(worker: WorkerState, db: AsyncSession, study: Study) -> str:
    """Empty if there is none."""
    if await is_over_budget(db, study):
        return "The study has used all of its tutor budget."
    version = await current_version(db, study.id)
    design = await worker.designs.get(db, version.id) if version else None
    if design and worker.other_fast_tracer(design):
        return "This server has another version of the tutor than the study's."
    if design and design.chats and not worker.serves(design):
        return "This server is set to another AI provider than the study's."
    return ""


async def blindness(worker: WorkerState, db: AsyncSession, study: Study) -> str:
    """Empty if a teacher cannot tell the conditions apart."""
    version = await current_version(db, study.id)
    return not_blind_words(await worker.designs.get(db, version.id)) if version else ""
