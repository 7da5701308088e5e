"""How a study is going, counted from the export's own queries. It shows no outcome."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from sqlalchemy import (
    ColumnCollection,
    ColumnElement,
    SQLColumnExpression,
    case,
    exists,
    false,
    func,
    select,
)
from sqlalchemy.ext.asyncio import AsyncSession

from app.db.lessons_taken import lessons_taken
from app.db.status import status_at
from app.db.studies import current_version
from app.db.tables import (
    NOT_DRAWN,
    PENDING,
    UNANSWERED,
    UNSEEN,
    Assignment,
    DesignVersion,
    Participant,
    SchoolClass,
    Session,
    StepVisit,
    Study,
    StudyState,
)
from app.export import queries
from app.export.reply_status import NOT_FAILED, unsteered_warning
from app.llm.chat import Ending
from app.stats.percentiles import median_and_p95
from app.study.amendments.pooling import PooledArm, Pools
from app.study.design import Design

LONGEST_MS = 24 * 60 * 60 * 1000


@dataclass
class ConditionCounts:
    """Of one condition, or a crossover's order. The first five count students, as assigned."""

    statuses: Counter[str] = field(default_factory=Counter)
    problems: Counter[str] = field(default_factory=Counter)
    classes: Counter[str] = field(default_factory=Counter)
    began: Counter[str] = field(default_factory=Counter)  # By lesson.
    done: dict[tuple[str, str], int] = field(default_factory=dict)  # Of each step that it has.
    tokens: Counter[str] = field(default_factory=Counter)
    turns: int = 0
    shown: int = 0
    unsteered: int = 0  # Of those, the replies that were written though steering had failed.
    unseen: int = 0
    unanswered: int = 0
    tracer_fallbacks: int = 0
    failures: Counter[str] = field(default_factory=Counter)  # By each turn's last attempt.
    failed_attempts: int = 0  # With those that a later attempt made good.
    median_wait_ms: int | None = None
    p95_wait_ms: int | None = None
    median_ready_ms: int | None = None
    unknown_waits: int = 0
    held: int = 0
    fast_turns: int = 0
    unsure_turns: int = 0
    early_starts: int = 0
    early_hits: int = 0
    wasted_tokens: int = 0
    given_back_ms: int = 0
    in_outages: int = 0  # Students.
    lost_ms: int = 0


@dataclass(frozen=True)
class Progress:
    conditions: dict[str, ConditionCounts]
    arms: list[str]  # Those of them that students are assigned to.
    chats: list[str]  # Those whose tutor is a model.
    lessons: dict[str, list[str]]  # With their steps.
    unassigned: Counter[str]  # By status.
    unused_codes: int | None  # None unless a student who comes now would be counted here.

    @property
    def statuses(self) -> Counter[str]:
        return sum((it.statuses for it in self.conditions.values()), self.unassigned)

    @property
    def warning(self) -> str:
        tallies = self.conditions.items()
        return unsteered_warning({name: (tally.unsteered, tally.shown) for name, tally in tallies})


async def progress_of(
    db: AsyncSession, study_id: int, now: datetime, pilot: bool, *, rehearsed: bool = False
) -> Progress:
    """Of the study itself, or of its pilot alone: the real students, or the `rehearsed` ones."""
    rows = queries.sessions(study_id, now, pilot).order_by(None).subquery()
    session, own = rows.c, rows.c.pilot == int(pilot)
    if pilot:
        own &= func.coalesce(session.simulated, false()) == rehearsed
    study = await db.get_one(Study, study_id)
    frozen = study.state in (StudyState.OPEN, StudyState.CLOSED)
    is_current = not rehearsed and (study.state == StudyState.PILOT if pilot else frozen)
    versions = {*await db.scalars(select(session.design_version).where(own).distinct())}
    theirs = Assignment.participant_id.in_(select(session.participant_id).where(own))
    assigned = select(DesignVersion.version).join_from(Assignment, DesignVersion).where(theirs)
    versions.update(await db.scalars(assigned.distinct()))
    if is_current and (current := await current_version(db, study_id)):
        versions.add(current.version)
    tallies: dict[str, ConditionCounts] = defaultdict(ConditionCounts)
    pools = await _pools_of(db, study_id, versions, pilot)
    pooled = _pooled(session.design_version, session.condition, pools.arms)
    session = select(rows, pooled.label("arm")).where(own).subquery().c
    for arm, steps in _steps_by_arm(pools).items():
        tallies[arm].done = dict.fromkeys(steps, 0)
    await _count_students(db, session, now, pools, tallies)
    arms = sorted(tallies.keys() - {""})
    chats = sorted(arm.label for arm in pools.arms if arm.facts.tutor == "chat")
    tallies.update((label, tallies[label]) for label in chats)

    sums = (func.sum(Session.prompt_tokens), func.sum(Session.completion_tokens))
    # The export gives a session's tokens only once its chat is over.
    tokens = select(session.arm, *sums).where(Session.id == session.session_id)
    for condition, read, written in await db.execute(tokens.group_by(session.arm)):
        tallies[condition or ""].tokens.update(read=read or 0, written=written or 0)

    times = select(
        session.arm,
        func.sum(session.given_back_ms).filter(session.given_back_ms > 0),
        func.count(session.participant_id.distinct()).filter(
            (session.outage_ms > 0) | (session.lost_ms > 0)
        ),
        func.sum(session.lost_ms),
    )
    for condition, given_back, in_outages, lost in await db.execute(times.group_by(session.arm)):
        tally = tallies[condition or ""]
        tally.given_back_ms, tally.in_outages, tally.lost_ms = (
            given_back or 0,
            in_outages,
            lost or 0,
        )

    turn = queries.turns(study_id, pilot).order_by(None).subquery().c
    turns = select(session.arm).where(turn.session_id == session.session_id)
    kind = (turn.reply_status, turn.tracer_fallback, turn.selector_fallback)
    retried = func.sum(turn.attempts - 1).filter(turn.attempts > 0)
    counted = turns.add_columns(*kind, func.count(), retried)
    for condition, status, untraced, unpicked, count, retries in await db.execute(
        counted.group_by(session.arm, *kind)
    ):
        tally, failed = tallies[condition], status not in (PENDING, *NOT_FAILED)
        tally.turns += count
        if status == Ending.COMPLETE:
            tally.shown += count
            tally.unsteered += count if untraced or unpicked else 0
        elif status == UNSEEN:
            tally.unseen += count
        elif status == UNANSWERED:
            tally.unanswered += count
        tally.tracer_fallbacks += count * untraced
        tally.failed_attempts += (retries or 0) + count * failed
        tally.failures.update({status: count} if failed else {})

    speeding = (turn.tracer_unsure, turn.early_hit)
    held = func.count().filter(turn.wait_ms > turn.ready_ms)
    counted = turns.add_columns(*speeding, func.count(), held, func.sum(turn.wasted_tokens))
    for condition, unsure, hit, count, held_back, wasted in await db.execute(
        counted.group_by(session.arm, *speeding)
    ):
        tally = tallies[condition]
        tally.held += held_back
        tally.fast_turns += count * (unsure is not None)
        tally.unsure_turns += count * bool(unsure)
        tally.early_starts += count * (hit is not None)
        tally.early_hits += count * bool(hit)
        tally.wasted_tokens += wasted or 0

    for condition, waits in (await _waits(db, turns, turn.wait_ms)).items():
        tally = tallies[condition]
        known = [wait for wait in waits.elements() if is_known(wait)]
        tally.median_wait_ms, tally.p95_wait_ms = median_and_p95(known)
        tally.unknown_waits = waits.total() - len(known)
    for condition, waits in (await _waits(db, turns, turn.ready_ms)).items():
        tallies[condition].median_ready_ms, _ = median_and_p95(filter(is_known, waits.elements()))
    unassigned = tallies.pop("", ConditionCounts()).statuses
    unused = await _unused_codes(db, study_id) if is_current else None
    lessons = _lessons(pools, tallies.values())
    return Progress(dict(sorted(tallies.items())), arms, chats, lessons, unassigned, unused)


async def _count_students(
    db: AsyncSession,
    session: ColumnCollection[str, Any],
    now: datetime,
    pools: Pools,
    tallies: Mapping[str, ConditionCounts],
) -> None:
    """Each is counted once, as they were assigned, and with their latest session's status."""
    assigned = _pooled(DesignVersion.version, Assignment.arm, pools.arms)
    arm = case((session.condition.is_not(None), assigned))
    student = (
        select(session.participant_id, session.class_id, func.coalesce(arm, "").label("arm"))
        .outerjoin(Assignment, Assignment.participant_id == session.participant_id)
        .outerjoin(DesignVersion, DesignVersion.id == Assignment.design_id)
        .where(func.coalesce(session.session_number, 1) == 1)
        .subquery()
        .c
    )
    theirs = Session.participant_id == student.participant_id
    latest = (
        select(student.arm, student.class_id, status_at(now).label("status"))
        .where(theirs, Session.is_current)
        .subquery()
        .c
    )
    cell = (latest.arm, latest.class_id, latest.status)
    for name, class_id, status, count in await db.execute(
        select(*cell, func.count()).group_by(*cell)
    ):
        tallies[name].statuses[status] += count
        tallies[name].classes[class_id] += count

    students = func.count(student.participant_id.distinct())
    drawn = select(student.arm, Session.problem, students).where(
        theirs, Session.problem_draw != NOT_DRAWN
    )
    for name, problem, count in await db.execute(drawn.group_by(student.arm, Session.problem)):
        tallies[name].problems[problem] = count

    lesson = (student.arm, StepVisit.lesson)
    visits = select(*lesson, students).where(StepVisit.participant_id == student.participant_id)
    for name, lesson_id, count in await db.execute(visits.group_by(*lesson)):
        tallies[name].began[lesson_id] = count
    done = visits.add_columns(StepVisit.step).where(_is_done(now))
    for name, lesson_id, count, step in await db.execute(done.group_by(*lesson, StepVisit.step)):
        tallies[name].done[lesson_id, step] = count


def _is_done(now: datetime) -> ColumnElement[bool]:
    """Of a visit. As in steps.csv, problems have the status of their last session."""
    of_step = (
        (Session.participant_id == StepVisit.participant_id)
        & (Session.lesson == StepVisit.lesson)
        & (Session.step == StepVisit.step)
    )
    last = select(status_at(now)).where(of_step).order_by(Session.number.desc()).limit(1)
    reached = exists().where(of_step, queries.REACHED)
    problems = reached & last.scalar_subquery().in_(queries.HANDED_IN)
    other = StepVisit.status.in_(queries.HANDED_IN)
    return case((StepVisit.kind == "problems", problems), else_=other)


def _steps_by_arm(pools: Pools) -> dict[str, list[tuple[str, str]]]:
    steps: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for version, design in pools.designs.items():
        for arm in design.arm_weights:
            steps[pools.labels.get((version, arm.lower()), arm)] += (
                (met.lesson, met.step.id) for met in design.way_of(arm)
            )
    return steps


def _lessons(pools: Pools, tallies: Iterable[ConditionCounts]) -> dict[str, list[str]]:
    """In the latest version's order, and then what only others have."""
    plans = (plan for design in reversed(pools.designs.values()) for plan in design.schedule)
    planned = [(plan.id, step.id) for plan in plans for step in plan.steps]
    lessons = defaultdict(list)
    for lesson, step in dict.fromkeys(
        [*planned, *(key for tally in tallies for key in tally.done)]
    ):
        lessons[lesson].append(step)
    return dict(lessons)


async def _pools_of(db: AsyncSession, study_id: int, versions: Iterable[int], pilot: bool) -> Pools:
    """As the report has them: a renamed arm is one, and a changed one is two."""
    stored = select(DesignVersion.version, DesignVersion.body).filter_by(study_id=study_id)
    found = await db.execute(stored.where(DesignVersion.version.in_(versions)))
    designs = {version: Design.model_validate(body) for version, body in found}
    return Pools(designs, taken=await lessons_taken(db, study_id, pilot))


def _pooled(
    under: SQLColumnExpression[int], drawn: SQLColumnExpression[str], arms: Sequence[PooledArm]
) -> SQLColumnExpression[str]:
    relabelled = [
        ((under == version) & (drawn == name), arm.label)
        for arm in arms
        for version, name in arm.names.items()
        if name != arm.label
    ]
    return case(*relabelled, else_=drawn) if relabelled else drawn


async def _unused_codes(db: AsyncSession, study_id: int) -> int:
    codes = select(func.count()).join_from(Participant, SchoolClass)
    codes = codes.where(SchoolClass.study_id == study_id, ~SchoolClass.preview)
    used = exists().where(Session.participant_id == Participant.id)
    usable = ~SchoolClass.simulated & ~used & Participant.withdrawn_at.is_(None)
    return await db.scalar(codes.where(usable)) or 0


async def _waits(
    db: AsyncSession, turns: queries.Query, wait: ColumnElement[int]
) -> dict[str, Counter[int]]:
    counted = turns.add_columns(wait, func.count()).where(wait.is_not(None))
    waits: dict[str, Counter[int]] = defaultdict(Counter)
    for condition, ms, count in await db.execute(counted.group_by(*turns.selected_columns, wait)):
        waits[condition][ms] = count
    return waits


def is_known(ms: float) -> bool:
    """A stored span that no lesson could have means that the server's clock was set meanwhile."""
    return 0 <= ms <= LONGEST_MS
