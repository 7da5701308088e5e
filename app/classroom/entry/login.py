"""Log a student in by code: ask for assent, send them to paper, or seat them."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Row, exists, select
from sqlalchemy.ext.asyncio import AsyncSession

from app.classroom import time_owed
from app.classroom.board.timekeeping import stop_clock
from app.classroom.entry.assignment import assigned, on_paper
from app.classroom.entry.pre_post_tests import is_posttest_released
from app.classroom.limits import is_over_budget
from app.classroom.refusals import Reason, Refusal
from app.classroom.seat import ABANDONED_AFTER, LEFT, SEAT_LASTS, Seat, Stage, is_chatting, stage_of
from app.classroom.worker.state import WorkerState
from app.db.events import Kind, record_for
from app.db.login_limit import Caller, TooManyGuesses, try_at_pace
from app.db.retention import is_past_its_date
from app.db.status import may_come_back_for_posttest
from app.db.studies import current_design_id, lesson_of
from app.db.tables import (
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
from app.study.randomisation import draw
from app.tokens import new_token
from app.tutor.turn import briefings

# From one address, which a whole school may share. Only what could be a code counts.
WRONG_CODES_AT_ONCE = 100
WRONG_CODES_A_MINUTE = 180


@dataclass(frozen=True)
class CodeHolder:
    """All that a code's holder may see before they are seated. Seeing it stores nothing."""

    participant_id: str
    language: str
    assent: str
    may_agree: bool
    on_paper: bool
    # Of the problem for a student who works on paper.
    title: str
    statement: str


async def find_code_holder(worker: WorkerState, typed_code: str, caller: Caller) -> CodeHolder:
    if not (code := read_code(typed_code)):
        raise Refusal(Reason.NO_CODE)
    paces = caller.own_pace("codes")
    if could_be_code(code):
        name = f"codes from {caller.network}"
        paces.append(caller.shared_pace(name, WRONG_CODES_AT_ONCE, WRONG_CODES_A_MINUTE))

    async def look_up() -> Row[Participant, SchoolClass, Study] | None:
        query = select(Participant, SchoolClass, Study).select_from(Participant)
        query = query.join(SchoolClass).join(Study).where(Participant.code == code)
        async with worker.database.quick_read() as db:
            return (await db.execute(query)).first()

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
    if entered := await _entered(worker, holder, assent):
        seat, session = entered
        worker.signals.wake(session.id)
        design = await worker.design(session.design_id)
        tutor, problem = design.tutor(session.condition), design.problem(session.problem)
        worker.provider.expect(briefings(tutor, problem, design.greeting))
        return seat
    raise Refusal(Reason.ON_PAPER)


async def _entered(
    worker: WorkerState, holder: CodeHolder, assent: bool | None
) -> tuple[Seat, Session] | None:
    """None for a student who works on paper."""
    async with worker.database.write() as db:
        now, is_theirs = worker.clock(), Participant.id == holder.participant_id
        # The class's lock makes simultaneous logins take their draws one at a time.
        own_class = select(SchoolClass).join(Participant).where(is_theirs)
        school_class = await db.scalar(own_class.with_for_update(of=SchoolClass))
        participant = await db.scalar(select(Participant).where(is_theirs))
        if school_class is None or participant is None:
            raise Refusal(Reason.WRONG_CODE)
        if participant.withdrawn_at:
            participant.came_withdrawn = True
            return None
        study = await db.get_one(Study, school_class.study_id)
        own = select(Session).where(Session.participant_id == participant.id).with_for_update()
        session = await db.scalar(own)
        if session and session.status != SessionStatus.DECLINED:
            if assent is False:  # They have agreed on another device since this page was shown.
                raise Refusal(Reason.MOVED)
            await _check_return(worker, db, study, school_class, session, now)
        else:
            if session:  # A consent form may come late, and a student may think again.
                await db.delete(session)
                await db.flush()
            session = await _begin(worker, db, study, school_class, participant, assent)
        if session.status == SessionStatus.DECLINED:
            return None
        # A device that the teacher signed out has left none behind.
        moved = session.device or (session.revision and not session.answered_at)
        moved = moved and session.device != LEFT
        record_for(db, session, Kind.MOVED_DEVICE if moved else Kind.LOGGED_IN, now)
        seat = Seat(session.id, new_token())
        session.device, session.seat_until = seat.device, now + SEAT_LASTS
        session.revision += 1
        if is_chatting(session, now):
            time_owed.nothing_lost(session)
        await db.merge(Presence(session_id=session.id, seen_at=now, typed_at=now))
    return seat, session


async def check_seat(worker: WorkerState, seat: Seat) -> None:
    async with worker.database.read() as db:
        await seat.session(db)


async def leave(worker: WorkerState, seat: Seat) -> None:
    """Give up the seat without finishing. The clock runs on, and the code seats them again."""
    async with worker.database.write() as db:
        session = await db.get(Session, seat.session_id, with_for_update=True)
        if session is None or session.device != seat.device:
            return
        session.device = LEFT
        session.revision += 1
        record_for(db, session, Kind.SIGNED_OUT, worker.clock())
    worker.signals.wake(seat.session_id)


async def still_at_work(worker: WorkerState, session_ids: Collection[str]) -> list[str]:
    """Those whose unsent words a device should go on keeping."""
    signed_out_for_today = Session.answered_at.is_not(None) & Session.device.is_(None)
    working = select(Session.id).where(Session.id.in_(session_ids), ~signed_out_for_today)
    async with worker.database.quick_read() as db:
        return list(await db.scalars(working.where(Session.status != SessionStatus.WITHDRAWN)))


async def _code_holder(
    worker: WorkerState,
    db: AsyncSession,
    participant: Participant,
    school_class: SchoolClass,
    study: Study,
) -> CodeHolder:
    if study.state == StudyState.DRAFT and _run(study, school_class) is None:
        raise Refusal(Reason.STUDY_CLOSED, (study.protocol or {}).get("language", "en"))
    design = await worker.designs.get(db, await current_design_id(db, study.id))
    # Apart from the class's draws, which must not depend on who stays out.
    paper = design.problem(draw(study.seed, participant.id, design.problem_weights, 0))
    allowed = not participant.withdrawn_at and _has_consent(participant, design)
    return CodeHolder(
        participant_id=participant.id,
        language=design.language,
        assent=design.assent,
        may_agree=allowed and bool(design.assent),
        on_paper=not allowed or participant.assent is False,
        title=paper.title,
        statement=paper.statement,
    )


def _has_consent(participant: Participant, design: Design) -> bool:
    return bool(participant.guardian_consent) or not design.guardian_consent


def _run(study: Study, school_class: SchoolClass) -> Run | None:
    if school_class.preview:
        return Run.PREVIEW
    if school_class.simulated:
        return Run.PILOT
    return {StudyState.OPEN: Run.MAIN, StudyState.PILOT: Run.PILOT}.get(StudyState(study.state))


def _is_over(study: Study, school_class: SchoolClass, now: datetime) -> bool:
    """The date is a promise about children's data, which a preview and a rehearsal do not make."""
    return is_past_its_date(study, now) and not (school_class.preview or school_class.simulated)


async def _check_return(
    worker: WorkerState,
    db: AsyncSession,
    study: Study,
    school_class: SchoolClass,
    session: Session,
    now: datetime,
) -> None:
    stage, is_late = stage_of(session, now), now > session.deadline + ABANDONED_AFTER
    if stage is Stage.DONE:
        raise Refusal(Reason.USED_CODE)
    if is_late and _is_over(study, school_class, now):
        raise Refusal(Reason.STUDY_OVER)
    # Closing a study must not strand one who owes a post-test, or whose tablet fails in mid-lesson.
    may_take_posttest = await is_posttest_released(worker, db, session)
    if stage is Stage.POSTTEST and not may_take_posttest:
        raise Refusal(Reason.POSTTEST_LATER)
    is_owed = may_take_posttest and may_come_back_for_posttest(session, now)
    if _run(study, school_class) is None and is_late and not is_owed:
        raise Refusal(Reason.STUDY_CLOSED)


async def _begin(
    worker: WorkerState,
    db: AsyncSession,
    study: Study,
    school_class: SchoolClass,
    participant: Participant,
    assent: bool | None,
) -> Session:
    if _is_over(study, school_class, worker.clock()):
        raise Refusal(Reason.STUDY_OVER)
    if (run := _run(study, school_class)) is None:
        raise Refusal(Reason.STUDY_CLOSED)
    design_id, now = await current_design_id(db, study.id), worker.clock()
    design = await worker.designs.get(db, design_id)
    if (lesson := lesson_of(school_class, design)) is Lesson.ENDED:
        raise Refusal(Reason.LESSON_ENDED)
    has_consent = _has_consent(participant, design)
    if has_consent and design.assent:
        if assent is None and participant.assent is None:
            raise Refusal(Reason.ASSENT_NEEDED)
        participant.assent = participant.assent if assent is None else assent
    if not has_consent or participant.assent is False:
        session = on_paper(participant, design_id, run, now)
    elif not worker.serves(design) or await is_over_budget(db, study):
        # A lesson cannot be run twice, so the code is kept for when the tutor can answer.
        raise Refusal(Reason.CANNOT_START)
    else:
        session = await assigned(db, worker.designs, study, participant, design_id, run, now)
        session.notice = school_class.notice
        if lesson is not Lesson.RUNNING:
            school_class.lesson = lesson  # So that no amendment takes away the Start button.
            stop_clock(session, now, waiting=True)
    session.simulated = school_class.simulated
    db.add(session)
    await db.flush()
    return session
