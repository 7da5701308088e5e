"""A new session: drawn into a problem and a condition, or on paper with neither."""

from collections.abc import Callable, Mapping
from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import InstrumentedAttribute

from app.classroom.seat import ABANDONED_AFTER
from app.db.studies import DesignCache
from app.db.tables import NOT_DRAWN, Participant, Run, Session, SessionStatus, Study, new_id
from app.study.design import Design
from app.study.randomisation import draw, next_position


async def assigned(
    db: AsyncSession,
    designs: DesignCache,
    study: Study,
    participant: Participant,
    design_id: int,
    run: Run,
    now: datetime,
) -> Session:
    """The caller holds the lock of the participant's class."""
    design = await designs.get(db, design_id)
    classmates = select(Session.design_id).join(Participant).where(Session.run == run)
    classmates = classmates.where(Participant.class_id == participant.class_id)

    async def drawn(
        stratum: str,
        place: InstrumentedAttribute[int],
        weights_of: Callable[[Design], Mapping[str, int]],
        problem: str | None = None,
    ) -> tuple[str, int]:
        earlier = classmates.add_columns(place).where(place != NOT_DRAWN)
        if problem:
            earlier = earlier.where(Session.problem == problem)
        position = 0
        if last := (await db.execute(earlier.order_by(place.desc()).limit(1))).first():
            before = weights_of(await designs.get(db, last[0]))
            position = next_position(last[1], before, weights_of(design))
        return draw(study.seed, stratum, weights_of(design), position), position

    # A pilot must not show the order of the study's own draws.
    stratum = participant.class_id if run is Run.MAIN else f"{run}/{participant.class_id}"
    problem, problem_draw = await drawn(
        stratum, Session.problem_draw, lambda design: design.problem_weights
    )
    condition, condition_draw = await drawn(
        f"{stratum}/{problem}",
        Session.condition_draw,
        lambda design: design.condition_weights,
        problem,
    )
    session = on_paper(participant, design_id, run, now)
    session.problem, session.problem_draw = problem, problem_draw
    session.condition, session.condition_draw = condition, condition_draw
    session.status, session.pretest_due = SessionStatus.ACTIVE, bool(design.pretest)
    session.posttest_design_id = design_id if design.posttest else None
    start_clock(session, design, now)
    return session


def on_paper(participant: Participant, design_id: int, run: Run, now: datetime) -> Session:
    return Session(
        id=new_id("s"),
        participant_id=participant.id,
        design_id=design_id,
        run=run,
        problem="",
        problem_draw=NOT_DRAWN,
        condition="",
        condition_draw=NOT_DRAWN,
        status=SessionStatus.DECLINED,
        started_at=now,
        deadline=now,
        revision=0,
    )


def start_clock(session: Session, design: Design, now: datetime) -> None:
    # The teacher may have changed or stopped the clock during the pre-test.
    changed = (session.added_ms or 0) - (session.cut_short_ms or 0)
    session.deadline = now + timedelta(minutes=design.minutes, milliseconds=changed)
    session.abandon_at = session.deadline + ABANDONED_AFTER
    if session.stopped_at:
        session.stopped_at = now
