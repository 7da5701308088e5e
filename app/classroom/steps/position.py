"""Where a student is: their current session, and the step that they last came to."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, Row, select
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import aliased

from app.classroom.refusals import Reason, Refusal
from app.classroom.seat import ABANDONED_AFTER, Seat
from app.db.status import LAST_VISIT, is_in_time
from app.db.studies import DesignCache
from app.db.tables import Participant, Session, SessionStatus, StepVisit
from app.study.design import Design
from app.study.steps import LessonPlan, Step

_SEATED = aliased(Session)
_CURRENT = select(Session, StepVisit).outerjoin(StepVisit, LAST_VISIT).where(Session.is_current)


@dataclass
class Position:
    session: Session
    visit: StepVisit
    design: Design  # The visit's.

    @property
    def plan(self) -> LessonPlan:
        return self.design.schedule[self.visit.lesson_number]

    @property
    def steps(self) -> list[Step]:
        """This student's, in this lesson."""
        return self.plan.steps_for(self.visit.condition)

    @property
    def step(self) -> Step:
        return self.plan.steps[self.visit.place]

    @property
    def clock(self) -> Session | StepVisit:
        return self.session if self.visit.kind == "problems" else self.visit

    @property
    def is_timed(self) -> bool:
        return self.clock.timed

    @property
    def next_problem(self) -> str | None:
        """Of a step that gives them all."""
        problems = self.step.problem_ids if self.step.give == "all" else []
        later = problems[problems.index(self.session.problem) + 1 :] if problems else []
        return later[0] if later else None

    @property
    def filed_under(self) -> dict[str, str]:
        """The key of its answers."""
        visit = self.visit
        return {"session_id": visit.session_id, "lesson": visit.lesson, "step": visit.step}

    def was_left(self, now: datetime) -> bool:
        """Their time ran out long ago, or their clock was stopped that long ago."""
        last = self.clock.stopped_at or max(self.session.deadline, self.visit.deadline)
        return now > last + ABANDONED_AFTER

    def is_closed(self, now: datetime) -> bool:
        """By its clock, by the teacher, or by Finish."""
        if self.is_timed:
            return not is_in_time(self.clock, now)
        return self.visit.status != SessionStatus.ACTIVE

    def is_due_to_move(self, now: datetime) -> bool:
        """A closed test is still handed in, and so are last problems that ran out of time.

        The student's device may hold words that the server has not got.
        """
        if self.visit.kind in ("test", "questionnaire") or not self.is_closed(now):
            return False
        ran_out = self.visit.kind == "problems" and self.session.status != SessionStatus.FINISHED
        return self.visit.next_place is not None or not ran_out


async def position_of(
    db: AsyncSession, designs: DesignCache, seat: Seat, *, lock: bool = False
) -> Position:
    """The seat may name an earlier session of the student's. To lock, first lock their class."""
    whose = select(_SEATED.participant_id).where(_SEATED.id == seat.session_id).scalar_subquery()
    theirs = Session.participant_id == whose
    rows = await locked(db, theirs) if lock else (await db.execute(_CURRENT.where(theirs))).all()
    session, visit = rows[0] if rows else (None, None)
    session = seat.check(session)
    if visit is None:
        raise Refusal(Reason.SEAT_ENDED)
    return Position(session, visit, await designs.get(db, visit.design_id))


async def position_held(
    db: AsyncSession, designs: DesignCache, participant_id: str
) -> Position | None:
    """For staff. None for one who has no step, as on paper."""
    found = (await db.execute(_CURRENT.where(Session.participant_id == participant_id))).first()
    if found is None or found.StepVisit is None:
        return None
    return Position(*found, await designs.get(db, found.StepVisit.design_id))


async def in_a_lesson(db: AsyncSession, designs: DesignCache, class_id: str) -> list[Position]:
    """A class's students who have begun one and not finished it. It locks their sessions."""
    in_class = Session.participant_id.in_(select(Participant.id).filter_by(class_id=class_id))
    return [
        Position(session, visit, await designs.get(db, visit.design_id))
        for session, visit in await locked(db, in_class)
        if visit and not visit.done_at
    ]


async def locked(db: AsyncSession, whose: ColumnElement[bool]) -> Sequence[Row[Session, StepVisit]]:
    """Current sessions, each with its last visit, which one on paper lacks.

    It takes two statements, since a join is not read again after waiting for a lock.
    """
    ids = select(Session.id).where(Session.is_current, whose).order_by(Session.id)
    await db.execute(ids.with_for_update(of=Session))
    return (await db.execute(_CURRENT.where(whose))).all()
