"""All that a student's page may know of their step. It names no condition, and no step's id."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from sqlalchemy import exists, select
from sqlalchemy.ext.asyncio import AsyncSession

from app.classroom.refusals import Reason, Refusal
from app.classroom.seat import Seat
from app.classroom.steps.answers import ShownQuestion, option_orders, shown_draft, shown_questions
from app.classroom.steps.minimum import StillOwed, still_owed
from app.classroom.steps.moving import moving
from app.classroom.steps.position import Position, position_of
from app.classroom.steps.work import WorkView, view_work
from app.classroom.worker.state import WorkerState
from app.clock import milliseconds
from app.db.tables import Concern, Lesson, Participant, Run, Session, SessionStatus
from app.files.decoding import storable
from app.maths.reading import ReadValue, as_read
from app.study.codes import pseudonym
from app.study.questionnaire import Item
from app.study.steps import StepKind

# By the page that shows it.
PAGE, PROBLEM, CHAT, WAIT = "page", "problem", "chat", "wait"
PRETEST, POSTTEST, QUESTIONNAIRE = "pretest", "posttest", "questionnaire"


@dataclass(frozen=True)
class StepState:
    """What changes while the page is open."""

    lesson: Lesson
    seconds_left: float | None  # None if it has no clock.
    is_closed: bool
    notice: str
    notice_number: int
    hand_up: bool


@dataclass(frozen=True)
class Trail:
    """Where the student is, and what comes next."""

    steps: Sequence[tuple[StepKind, str]]  # This lesson's, each with its title if it has one.
    step: int  # From 1, as are the others.
    lesson: int
    lessons: int
    problem: int = 0
    problems: int = 0
    # In a preview alone: the ids of the later steps.
    skips: Sequence[str] | None = None


@dataclass(frozen=True)
class StepView:
    page: str
    owner: str  # Their first session, by which a tab and a device know them throughout.
    pseudonym: str
    session_id: str
    visit: int
    state: StepState
    trail: Trail
    title: str = ""
    text: str = ""
    questions: Sequence[ShownQuestion] = ()
    draft: Mapping[str, str] = field(default_factory=dict)
    typed_ago_ms: int | None = None  # Of the draft or the work, if any is stored.
    items: Sequence[Item] = ()
    work: WorkView | None = None
    owed: StillOwed | None = None
    follows_chat: bool = False
    follows_time_out: bool = False
    support: str = ""  # The study's message, if worrying words came too late for their page.


def page_of(at: Position) -> str:
    """A test is a pre-test until the study has had problems."""
    match at.visit.kind:
        case "problems":
            return CHAT if at.session.tutor == "chat" else PROBLEM
        case "test":
            return PRETEST if at.session.number == 1 and at.session.upcoming else POSTTEST
    return {"page": PAGE, "teacher": WAIT}.get(at.visit.kind, QUESTIONNAIRE)


async def view_step(worker: WorkerState, seat: Seat) -> StepView:
    """It first moves the student past what has closed, so a clock starts only as its page shows."""
    while True:
        async with worker.database.read() as db:
            at, now = await position_of(db, worker.designs, seat), worker.heartbeat.lesson_time()
            if at.visit.done_at:
                raise Refusal(Reason.SEAT_ENDED)
            if not at.is_due_to_move(now):
                return await _view(worker, db, at, now)
        async with moving(worker, seat) as mover:
            mover.now = max(mover.now, now)
            await mover.catch_up()


async def texts_on_page(worker: WorkerState, seat: Seat) -> list[str]:
    """The researcher's own, which may name figures. It moves nobody, and so starts no clock."""
    async with worker.database.read() as db:
        at, now = await position_of(db, worker.designs, seat), worker.heartbeat.lesson_time()
        if at.visit.done_at or at.is_due_to_move(now):
            return []
        view = await _view(worker, db, at, now)
        texts = [view.text, *(view.work.hints if view.work else ())]
        if view.work and view.page == CHAT:
            texts.append((await worker.designs.get(db, at.session.design_id)).greeting)
    return texts + [text for asked in view.questions for text in (asked.text, *asked.options)]


async def step_state(worker: WorkerState, seat: Seat, visit_number: int) -> StepState:
    """For a page that is open. It is refused once the student belongs on another."""
    async with worker.database.quick_read() as db:
        at, now = await position_of(db, worker.designs, seat), worker.heartbeat.lesson_time()
    if (at.session.id, at.visit.number) != (seat.session_id, visit_number) or at.is_due_to_move(
        now
    ):
        raise Refusal(Reason.OTHER_STEP)
    return _state(at, now)


async def view_reading(worker: WorkerState, seat: Seat, answer: str) -> ReadValue | None:
    """Of what is in a box for a value. It is not told which box, and stores nothing."""
    async with worker.database.quick_read() as db:
        at = await position_of(db, worker.designs, seat)
    return await asyncio.to_thread(as_read, storable(answer), at.design.language)


async def known_as(db: AsyncSession, session_id: str) -> tuple[str, str]:
    """Their first session's id, and their pseudonym."""
    whose = select(Session.participant_id).where(Session.id == session_id).correlate(None)
    first = select(Session.id, Participant.number).join(Participant).where(Session.number == 1)
    owner, number = (await db.execute(first.where(Participant.id.in_(whose)))).one()
    return owner, pseudonym(number)


def _state(at: Position, now: datetime) -> StepState:
    clock, session = at.clock, at.session
    lesson = Lesson.PAUSED if clock.stopped_at else Lesson.RUNNING
    left = max(0, (clock.deadline - (clock.stopped_at or now)).total_seconds())
    return StepState(
        lesson=Lesson.WAITING if clock.waiting else lesson,
        seconds_left=left if at.is_timed else None,
        is_closed=at.is_closed(now),
        notice=session.notice,
        notice_number=session.notice_number,
        hand_up=session.hand_up_at is not None,
    )


def _ago(moment: datetime | None, now: datetime) -> int | None:
    return milliseconds(now - moment) if moment else None


def _trail(at: Position) -> Trail:
    steps, step = at.steps, at.step
    number, problems = steps.index(step) + 1, step.problem_ids if step.give == "all" else []
    return Trail(
        steps=[(each.kind, each.title) for each in steps],
        step=number,
        lesson=at.visit.lesson_number + 1,
        lessons=len(at.design.schedule),
        problem=problems.index(at.session.problem) + 1 if problems else 0,
        problems=len(problems),
        skips=[each.id for each in steps[number:]] if at.session.run == Run.PREVIEW else None,
    )


async def _view(worker: WorkerState, db: AsyncSession, at: Position, now: datetime) -> StepView:
    session, visit, step, state = at.session, at.visit, at.step, _state(at, now)
    shared = (*await known_as(db, session.id), session.id, visit.number, state, _trail(at))
    # Whoever came early must not get longer with a problem or a test.
    if state.lesson is Lesson.WAITING:
        return StepView(page_of(at), *shared)
    if step.problems and not state.is_closed:
        design = await worker.designs.get(db, session.design_id)
        problem, work = design.problem(session.problem), await view_work(db, design, session)
        posed, ago = (problem.title, problem.statement), _ago(work.typed_at, now)
        owed = await still_owed(db, at, now)
        return StepView(page_of(at), *shared, *posed, typed_ago_ms=ago, work=work, owed=owed)
    follows = session.visit_number in (visit.number, visit.number - 1)
    follows = follows and not session.left_at and session.lesson == visit.lesson
    late = Concern.raised_at >= (session.ended_at or session.deadline)
    worrying = select(exists().where(Concern.session_id == session.id, late))
    orders = await option_orders(db, at)
    return StepView(
        PAGE if step.problems else page_of(at),
        *shared,
        title="" if step.problems else step.title,
        text=step.page or step.teacher,
        questions=shown_questions(at, orders),
        draft=shown_draft(at, orders),
        typed_ago_ms=_ago(visit.typed_at, now),
        items=step.questionnaire,
        follows_chat=follows and session.tutor == "chat",
        follows_time_out=follows and session.status != SessionStatus.FINISHED,
        support=at.design.support if follows and await db.scalar(worrying) else "",
    )
