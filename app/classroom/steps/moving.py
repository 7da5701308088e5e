"""Move a student on: to the next problem, the next step, the next lesson, or out for today.

Nothing else moves them. They pass a closed step only when their page next asks, so that no test's
clock starts while they are away. A session is made as its lesson begins, so that one who leaves in
a pre-test still has a row, with their condition.
"""

import contextlib
from collections.abc import AsyncIterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from sqlalchemy import exists, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from app.classroom.board.timekeeping import cut_short, start_clock, stop_clock
from app.classroom.entry.admission import obstacle_to
from app.classroom.entry.assignment import ProblemDraw, problem_drawn
from app.classroom.refusals import Reason, Refusal
from app.classroom.seat import ABANDONED_AFTER, Seat, set_device
from app.classroom.steps.leaving import leave_step
from app.classroom.steps.lessons import LessonAhead, lesson_ahead, lesson_to_join
from app.classroom.steps.position import Position, position_of
from app.classroom.worker.state import WorkerState
from app.clock import milliseconds
from app.db.studies import current_design_id, lesson_of
from app.db.tables import (
    DONE,
    LATER,
    NOT_DRAWN,
    Assignment,
    Lesson,
    Participant,
    Presence,
    Run,
    SchoolClass,
    Session,
    SessionStatus,
    StepVisit,
    new_id,
)
from app.study.design import THEN
from app.study.steps import Step

ACTIVE, FINISHED = SessionStatus.ACTIVE, SessionStatus.FINISHED


@dataclass
class Mover:
    """For one transaction, which holds the locks of the class and of the student's session."""

    worker: WorkerState
    db: AsyncSession
    school_class: SchoolClass
    at: Position
    now: datetime

    async def catch_up(self) -> None:
        """Past whatever has closed since the student last asked."""
        while not self.at.visit.done_at and self.at.is_due_to_move(self.now):
            await self.go_on()

    async def go_on(self, to: Step | None = None) -> None:
        """From a step that is over, or that the student has done."""
        at = self.at
        following = None if at.visit.next_place is None else at.plan.steps[at.visit.next_place]
        # Answers to the questionnaire from which more time took them back.
        kept = at.visit.draft if at.visit.kind == "problems" else None
        await leave_step(self.db, at, self.now)
        if step := to or following:
            await self._begin(self._this_lesson, step)
            if kept and step is following:
                self.at.visit.draft, self.at.visit.typed_at = kept, at.visit.typed_at
            return
        await self._end_lesson()
        try:
            await self.start(await self.next_lesson())
        except Refusal as refusal:
            out = DONE if refusal.reason is Reason.USED_CODE else LATER
            await set_device(self.db, self.at.session, out)

    async def next_lesson(self) -> LessonAhead:
        """For one whose last lesson is behind them. It refuses with why they cannot have it."""
        db, session, visit, had = self.db, self.at.session, self.at.visit, self.at.design
        arm = (await db.get_one(Assignment, session.participant_id)).arm
        design_id, design, done = visit.design_id, had, visit.lesson_number
        # The short form gains no lesson: to hold a post-test that they have taken would repeat it.
        if session.run == Run.MAIN and (had.lessons or done + 1 < len(had.schedule)):
            latest_id = await current_design_id(db, self.school_class.study_id)
            latest = await self.worker.designs.get(db, latest_id)
            if not latest.lessons or latest.condition_weights.keys() >= {*arm.split(THEN)}:
                design_id, design = latest_id, latest
        if len(design.schedule) < len(had.schedule):  # Their post-test is no longer held.
            owed = {step.id for step in had.schedule[done + 1].steps}
            lesson = lesson_ahead(design_id, design, done, arm)
            if steps := [step for step in lesson.steps if step.id in owed]:
                return replace(lesson, steps=steps)
        if done + 1 >= len(design.schedule):
            raise Refusal(Reason.USED_CODE)
        if (number := lesson_to_join(design, self.school_class, session.run, done)) <= done:
            raise Refusal(Reason.LATER)
        lesson = lesson_ahead(design_id, design, number, arm)
        if reason := await obstacle_to(self.worker, db, self.school_class, lesson):
            raise Refusal(reason)
        return lesson

    async def note_handed_in(self) -> None:
        """A later step is done, so the problems before it take no more, and were not abandoned."""
        own = Session.participant_id == self.at.session.participant_id
        before = own & (Session.lesson == self.at.visit.lesson) & Session.begun_at.is_not(None)
        await self.db.execute(
            update(Session)
            .where(before, Session.left_at.is_(None))
            .values(left_at=self.now, abandon_at=None)
        )

    async def start(self, lesson: LessonAhead) -> None:
        if step := lesson.problems_step:
            await self._new_session(lesson, step)
        await self._begin(lesson, lesson.steps[0])

    async def next_problem(self, problem: str, *, was_paused: bool) -> None:
        """It has the time that is left of the step's."""
        last, step, visit = self.at.session, self.at.step, self.at.visit
        session = await self._new_session(self._this_lesson, step, ProblemDraw(problem))
        session.allowed_ms = max(0, milliseconds(last.deadline - self.now))
        self._begin_problem(session, visit)
        if was_paused:
            stop_clock(session, self.now, waiting=True)

    @property
    def _this_lesson(self) -> LessonAhead:
        at, visit = self.at, self.at.visit
        return LessonAhead(
            visit.design_id, at.design, visit.lesson_number, visit.condition, at.steps
        )

    async def _end_lesson(self) -> None:
        session = self.at.session
        await self.note_handed_in()
        if not session.problem:
            session.status, session.ended_at, session.abandon_at = FINISHED, self.now, None
        session.hand_up_at, session.notice = None, ""

    async def _begin(self, lesson: LessonAhead, step: Step) -> None:
        session = self.at.session
        is_ready = session.upcoming and (session.lesson, session.step) == (lesson.plan.id, step.id)
        if step.problems and not is_ready:
            session = await self._new_session(lesson, step)
        visit = new_visit(session, lesson, step, self.at.visit.number + 1, self.now)
        self.at = Position(session, visit, lesson.design)
        await self.arrive()

    async def arrive(self) -> None:
        """At a step whose visit is made, and not yet stored."""
        at, now, school_class = self.at, self.now, self.school_class
        visit, lesson = at.visit, lesson_of(school_class, at.design)
        is_paused = lesson is Lesson.PAUSED or school_class.chats_paused
        # A waiting room holds a student once, before the lesson's first step that has a clock.
        waits = lesson is Lesson.WAITING and not await self._has_had_a_clock()
        if visit.kind == "problems":
            if at.plan.key_of(at.step) in school_class.passed:
                cut_short(at.session, now)
            self._begin_problem(at.session, visit)
        elif visit.kind == "teacher" and self._class_has_gone_on():
            visit.status, visit.ended_at = FINISHED, now
        if at.clock.status == ACTIVE and (is_paused or (waits and at.is_timed)):
            stop_clock(at.clock, now, waiting=at.is_timed)
        if waits:
            school_class.lesson = lesson  # So that no amendment takes away the Start button.
        at.session.notice = school_class.notice
        self.db.add(visit)
        await self.db.flush()

    def _class_has_gone_on(self) -> bool:
        at, school_class = self.at, self.school_class
        is_behind = at.visit.lesson_number < school_class.open_lesson
        return is_behind or at.plan.key_of(at.step) in school_class.passed

    def _begin_problem(self, session: Session, visit: StepVisit) -> None:
        session.begun_at, session.visit_number = self.now, visit.number
        start_clock(session, self.now)

    async def _has_had_a_clock(self) -> bool:
        visit = self.at.visit
        own = (StepVisit.participant_id == visit.participant_id) & (
            StepVisit.lesson == visit.lesson
        )
        timed = StepVisit.timed | (StepVisit.kind == "problems")
        return bool(await self.db.scalar(select(exists().where(own, timed))))

    async def _new_session(
        self, lesson: LessonAhead, step: Step, given: ProblemDraw | None = None
    ) -> Session:
        """It takes over the seat. One that has had no problem yet is used for this one."""
        db, last = self.db, self.at.session
        given = given or await problem_drawn(
            db, self.worker.designs, self.school_class, Run(last.run), lesson, step
        )
        session = last
        if last.problem:
            session = new_session(last.participant_id, last.run, self.now, last.number + 1)
            for carried in ("device", "seat_until", "simulated", "hand_up_at", "notice"):
                setattr(session, carried, getattr(last, carried))
            last.is_current, last.hand_up_at, last.notice = False, None, ""
            last.revision += 1
        pose(session, lesson, step, given, self.now)
        db.add(session)
        await db.flush()
        await db.merge(Presence(session_id=session.id, seen_at=self.now, typed_at=self.now))
        self.at.session = session
        return session


def new_session(participant_id: str, run: str, now: datetime, number: int = 1) -> Session:
    """With no condition and no problem, as for a student who works on paper."""
    return Session(
        id=new_id("s"),
        participant_id=participant_id,
        number=number,
        run=run,
        problem="",
        problem_draw=NOT_DRAWN,
        condition="",
        status=SessionStatus.DECLINED,
        started_at=now,
        deadline=now,
        revision=1 if number > 1 else 0,
    )


def pose(
    session: Session, lesson: LessonAhead, step: Step | None, given: ProblemDraw, now: datetime
) -> None:
    """Its clock starts only when the student comes to its step."""
    session.design_id, session.condition = lesson.design_id, lesson.condition
    session.lesson, session.step = lesson.plan.id, step.id if step else ""
    session.tutor = lesson.design.tutor_kind(lesson.condition)
    session.problem, session.problem_stratum, session.problem_draw = given
    session.status, session.started_at, session.ended_at = ACTIVE, now, None
    session.allowed_ms = (step.minutes or 0) * 60_000 if step else 0
    session.deadline = now + timedelta(milliseconds=session.allowed_ms)
    session.abandon_at = session.deadline + ABANDONED_AFTER


def new_visit(
    session: Session, lesson: LessonAhead, step: Step, number: int, now: datetime
) -> StepVisit:
    later = lesson.steps[lesson.steps.index(step) + 1 :]
    minutes = step.minutes if step.test else None
    return StepVisit(
        participant_id=session.participant_id,
        number=number,
        session_id=session.id,
        design_id=lesson.design_id,
        lesson_number=lesson.number,
        lesson=lesson.plan.id,
        step=step.id,
        kind=step.kind,
        condition=lesson.condition,
        place=lesson.plan.steps.index(step),
        next_place=lesson.plan.steps.index(later[0]) if later else None,
        timed=bool(minutes),
        status=ACTIVE,
        started_at=now,
        deadline=now + timedelta(minutes=minutes or 0),
    )


@contextlib.asynccontextmanager
async def moving(worker: WorkerState, seat: Seat) -> AsyncIterator[Mover]:
    """A teacher's acts take the class's lock too, so none can miss a student who is moving."""
    async with worker.database.write() as db:
        own = (
            select(SchoolClass).join(Participant).join(Session).where(Session.id == seat.session_id)
        )
        if (school_class := await db.scalar(own.with_for_update(of=SchoolClass))) is None:
            raise Refusal(Reason.SEAT_ENDED)
        at = await position_of(db, worker.designs, seat, lock=True)
        began_in = at.session.id
        mover = Mover(worker, db, school_class, at, worker.clock())
        yield mover
    for session_id in {began_in, mover.at.session.id}:
        worker.signals.wake(session_id)


@contextlib.asynccontextmanager
async def at_step(
    worker: WorkerState, seat: Seat, kind: str, visit_number: int | None
) -> AsyncIterator[Mover]:
    """For what a step's page sends. A page that was left open cannot act on a later step."""
    async with moving(worker, seat) as mover:
        await mover.catch_up()
        visit = mover.at.visit
        if visit.done_at or visit.kind != kind or visit_number not in (None, visit.number):
            raise Refusal(Reason.OTHER_STEP)
        yield mover


async def read_on(worker: WorkerState, seat: Seat, visit_number: int) -> None:
    """Continue, on a page or on last problems whose time ran out."""
    async with moving(worker, seat) as mover:
        at = mover.at
        may_go = at.visit.kind == "page" or (
            at.visit.kind == "problems" and at.is_closed(mover.now)
        )
        if may_go and at.visit.number == visit_number:
            await mover.note_handed_in()
            await mover.go_on()


async def skip_to(worker: WorkerState, seat: Seat, step_id: str) -> None:
    """In a preview: to a later step of this lesson, or else past its end."""
    async with moving(worker, seat) as mover:
        at = mover.at
        if at.session.run != Run.PREVIEW:
            raise Refusal(Reason.OTHER_STEP)
        if at.session.status == ACTIVE and at.session.step != step_id and at.session.problem:
            at.session.status, at.session.ended_at = FINISHED, mover.now
        later = at.steps[at.steps.index(at.step) + 1 :]
        if (step := next((step for step in later if step.id == step_id), None)) is None:
            at.visit.next_place = None
        await mover.go_on(step)
