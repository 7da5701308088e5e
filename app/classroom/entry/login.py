"""Log a student in by code: ask for assent, send them to paper, or seat them."""

import contextlib
from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import Row, bindparam, exists, func, select
from sqlalchemy.ext.asyncio import AsyncSession

from app.classroom import time_owed
from app.classroom.board.timekeeping import run_clock
from app.classroom.entry.admission import is_over, lacks_its_tutor, require_capacity, run_of
from app.classroom.entry.assignment import assigned
from app.classroom.refusals import Reason, Refusal
from app.classroom.seat import SEAT_LASTS, Seat, is_working, set_device
from app.classroom.steps.leaving import give_up_lesson
from app.classroom.steps.lessons import lesson_to_join
from app.classroom.steps.moving import Mover, moving, new_session, new_visit, pose
from app.classroom.steps.position import Position, locked
from app.classroom.worker.state import WorkerState
from app.db.events import Kind, record_for
from app.db.login_limit import Caller, TooManyGuesses, try_at_pace
from app.db.studies import current_design_id, lesson_of
from app.db.tables import (
    DONE,
    LATER,
    LEFT,
    Lesson,
    Participant,
    Presence,
    Run,
    SchoolClass,
    Session,
    SessionStatus,
    Study,
    StudyState,
)
from app.study.codes import could_be_code, read_code
from app.study.design import Design
from app.study.languages import Audience
from app.study.randomisation import draw
from app.tokens import new_token
from app.tutor.turn import expect_chat

# From one address, which a whole school may share. Only what could be a code counts.
WRONG_CODES_AT_ONCE = 100
WRONG_CODES_A_MINUTE = 180

_HOLDER = (
    select(
        Participant, SchoolClass, Study, exists().where(Session.participant_id == Participant.id)
    )
    .select_from(Participant)
    .join(SchoolClass)
    .join(Study)
    .where(Participant.code == bindparam("code"))
)


@dataclass(frozen=True)
class CodeHolder:
    """All that a code's holder may see before they are seated. Seeing it stores nothing."""

    participant_id: str
    language: str
    audience: Audience
    assent: str
    may_agree: bool
    on_paper: bool
    is_newcomer: bool
    # Of the problem for a student who works on paper. Empty if the lesson has none.
    title: str
    statement: str


async def find_code_holder(worker: WorkerState, typed_code: str, caller: Caller) -> CodeHolder:
    if not (code := read_code(typed_code)):
        raise Refusal(Reason.NO_CODE)
    paces = caller.own_pace("codes")
    if could_be_code(code):
        name = f"codes from {caller.network}"
        paces.append(caller.shared_pace(name, WRONG_CODES_AT_ONCE, WRONG_CODES_A_MINUTE))

    async def look_up() -> Row[Participant, SchoolClass, Study, bool] | None:
        async with worker.database.quick_read() as db:
            return (await db.execute(_HOLDER, {"code": code})).first()

    try:
        found = await try_at_pace(worker.database, worker.clock, paces, look_up)
    except TooManyGuesses:
        raise Refusal(Reason.TOO_MANY_GUESSES) from None
    async with worker.database.quick_read() as db:
        if found:
            return await _code_holder(worker, db, *found)
        replaced = await db.scalar(select(exists().where(Participant.first_code == code)))
    raise Refusal(Reason.REPLACED_CODE if replaced else Reason.WRONG_CODE)


async def enter(worker: WorkerState, holder: CodeHolder, assent: bool | None) -> Seat:
    """Seat the student at this device. Any other device loses its seat."""
    # Before any lock, since many may keep trying. One who answers the consent page has been let
    # in, and one on paper needs no room.
    if holder.is_newcomer and assent is None and not holder.on_paper:
        require_capacity(worker)
    async with worker.database.write() as db:
        is_theirs = Participant.id == holder.participant_id
        own_class = select(SchoolClass).join(Participant).where(is_theirs)
        school_class = await db.scalar(own_class.with_for_update(of=SchoolClass))
        participant = await db.scalar(select(Participant).where(is_theirs))
        if school_class is None or participant is None:
            raise Refusal(Reason.WRONG_CODE)
        entered = await seat_participant(worker, db, school_class, participant, assent)
    return await welcome(worker, entered)


async def welcome(worker: WorkerState, entered: tuple[Seat, Session] | None) -> Seat:
    """Once what `seat_participant` did is committed."""
    if entered is None:
        raise Refusal(Reason.ON_PAPER)
    seat, session = entered
    worker.signals.wake(session.id)
    if session.problem and session.tutor == "chat":
        design = await worker.design(session.design_id)
        tutor, problem = design.tutor(session.condition), design.problem(session.problem)
        expect_chat(worker.provider, tutor, problem, design.greeting)
    return seat


async def seat_participant(
    worker: WorkerState,
    db: AsyncSession,
    school_class: SchoolClass,
    participant: Participant,
    assent: bool | None,
    *,
    is_same_device: bool = False,
) -> tuple[Seat, Session] | None:
    """None for one who does not take part.

    The caller holds the class's lock, so simultaneous logins take their draws one at a time.
    """
    now = worker.clock()
    if participant.withdrawn_at:
        participant.came_withdrawn = True
        return None
    study = await db.get_one(Study, school_class.study_id)
    found = await locked(db, Session.participant_id == participant.id)
    session, visit = found[0] if found else (None, None)
    if session and visit:
        if assent is False:  # They have agreed on another device since this page was shown.
            raise Refusal(Reason.MOVED)
        has_moved = not is_same_device and session.device not in (LEFT, LATER, DONE)
        at = Position(session, visit, await worker.designs.get(db, visit.design_id))
        await _come_back(mover := Mover(worker, db, school_class, at, now), study)
        session = mover.at.session
    else:
        if session:  # A consent form may come late, and a student may think again.
            await db.delete(session)
            await db.flush()
        has_moved = False
        session = await _begin(worker, db, study, school_class, participant, assent)
    if session.status == SessionStatus.DECLINED:
        return None
    record_for(db, session, Kind.MOVED_DEVICE if has_moved else Kind.LOGGED_IN, now)
    seat = Seat(session.id, new_token())
    await set_device(db, session, seat.device, now + SEAT_LASTS)
    if is_working(session, now):
        time_owed.nothing_lost(session)
    await db.merge(Presence(session_id=session.id, seen_at=now, typed_at=now))
    return seat, session


async def check_seat(worker: WorkerState, seat: Seat) -> None:
    async with worker.database.read() as db:
        await seat.session(db)


async def leave(worker: WorkerState, seat: Seat, owner: str) -> bool:
    """Give up the seat without finishing. The clock runs on, and the code seats them again.

    False if the seat is not `owner`'s, as when their tab was left open.
    """
    try:
        async with moving(worker, seat) as mover:
            session = mover.at.session
            theirs = select(Session.id).filter_by(participant_id=session.participant_id)
            if owner and owner not in (await mover.db.scalars(theirs)).all():
                return False
            await set_device(mover.db, session, LEFT)
            record_for(mover.db, session, Kind.SIGNED_OUT, mover.now)
    except Refusal:  # They have lost it already.
        pass
    return True


async def still_at_work(worker: WorkerState, session_ids: Collection[str]) -> list[str]:
    """Those whose unsent words a device should go on keeping."""
    is_out = func.coalesce(Session.device, "").in_([LATER, DONE])
    working = select(Session.id).where(Session.id.in_(session_ids), ~is_out)
    async with worker.database.quick_read() as db:
        return list(await db.scalars(working.where(Session.status != SessionStatus.WITHDRAWN)))


async def _code_holder(
    worker: WorkerState,
    db: AsyncSession,
    participant: Participant,
    school_class: SchoolClass,
    study: Study,
    has_come: bool,
) -> CodeHolder:
    if study.state == StudyState.DRAFT and run_of(study, school_class) is None:
        raise Refusal(Reason.STUDY_CLOSED, (study.protocol or {}).get("language", "en"))
    design = await worker.designs.get(db, await current_design_id(db, study.id))
    # Apart from the class's draws, which must not depend on who stays out.
    lesson = design.schedule[lesson_to_join(design, school_class, Run.MAIN)]
    posed = {problem: 1 for step in lesson.steps for problem in step.problem_ids}
    paper = design.problem(draw(study.seed, participant.id, posed, 0)) if posed else None
    paper = paper if design.audience == "students" else None  # An adult is free to go.
    allowed = not participant.withdrawn_at and _has_consent(participant, design)
    return CodeHolder(
        participant_id=participant.id,
        language=design.language,
        audience=design.audience,
        assent=design.assent,
        may_agree=allowed and bool(design.assent),
        on_paper=not allowed or participant.assent is False,
        is_newcomer=not has_come,
        title=paper.title if paper else "",
        statement=paper.statement if paper else "",
    )


def _has_consent(participant: Participant, design: Design) -> bool:
    return bool(participant.guardian_consent) or not design.guardian_consent


async def _come_back(mover: Mover, study: Study) -> None:
    """To their step. One who has been away while their class went on joins it."""
    at, school_class, now = mover.at, mover.school_class, mover.now
    session, visit = at.session, at.visit
    if visit.done_at:
        following = await mover.next_lesson()
        require_capacity(mover.worker)
        await mover.start(following)
        return
    # A tablet that fails in mid-lesson must strand nobody, whatever has closed or opened since.
    if not at.was_left(now):
        return
    if is_over(study, school_class, now):
        raise Refusal(Reason.STUDY_OVER)
    lesson = None
    with contextlib.suppress(Refusal):
        lesson = await mover.next_lesson()
    if (
        lesson
        and session.run != Run.PREVIEW
        and lesson.number > visit.lesson_number + lesson.plan.catch_up
    ):
        require_capacity(mover.worker)
        await give_up_lesson(mover.db, at, now)
        await mover.start(lesson)
        return
    if run_of(study, school_class) is None:
        left = at.steps[at.steps.index(at.step) + at.is_closed(now) :]
        left += lesson.steps if lesson else []
        # One who came by a link is paid at the end.
        is_owed = school_class.by_link or any(step.test for step in left)
        if any(step.problems for step in left) or not is_owed:
            raise Refusal(Reason.STUDY_CLOSED)
    if at.design.lessons and visit.lesson_number < school_class.open_lesson:
        run_clock(at.clock, now)  # It was stopped in a lesson that they now catch up on.


async def _begin(
    worker: WorkerState,
    db: AsyncSession,
    study: Study,
    school_class: SchoolClass,
    participant: Participant,
    assent: bool | None,
) -> Session:
    if is_over(study, school_class, worker.clock()):
        raise Refusal(Reason.STUDY_OVER)
    if (run := run_of(study, school_class)) is None:
        raise Refusal(Reason.STUDY_CLOSED)
    design_id, now = await current_design_id(db, study.id), worker.clock()
    design = await worker.designs.get(db, design_id)
    if lesson_of(school_class, design) is Lesson.ENDED:
        raise Refusal(Reason.LESSON_ENDED)
    has_consent = _has_consent(participant, design)
    if has_consent and design.assent:
        if assent is None and participant.assent is None:
            raise Refusal(Reason.ASSENT_NEEDED)
        participant.assent = participant.assent if assent is None else assent
    session = new_session(participant.id, run, now)
    session.design_id, session.simulated = design_id, school_class.simulated
    if not has_consent or participant.assent is False:
        db.add(session)
        return session
    number = lesson_to_join(design, school_class, run)
    if design.schedule[number].has_problems and await lacks_its_tutor(worker, db, study, design):
        raise Refusal(Reason.CANNOT_START)
    lesson, problem = await assigned(
        db, worker.designs, school_class, participant, run, design_id, number, now
    )
    pose(session, lesson, lesson.problems_step, problem, now)
    db.add(session)
    await db.flush()
    visit = new_visit(session, lesson, lesson.steps[0], 1, now)
    await Mover(worker, db, school_class, Position(session, visit, design), now).arrive()
    return session
