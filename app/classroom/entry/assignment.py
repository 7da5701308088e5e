"""Draw a student's arm, and their problem where a step gives one of several.

The caller holds the lock of the student's class, so simultaneous logins take turns.
"""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from app.classroom.refusals import Reason, Refusal
from app.classroom.steps.lessons import LessonAhead, lesson_ahead
from app.db.studies import CLASSES, DesignCache, classes_of
from app.db.tables import NOT_DRAWN, Assignment, Participant, Run, SchoolClass, Session, Study
from app.study.design import Design
from app.study.randomisation import draw, next_position
from app.study.steps import Step
from app.study.strata import stratum_label


class ProblemDraw(NamedTuple):
    problem: str
    stratum: str = ""
    position: int = NOT_DRAWN


async def assigned(
    db: AsyncSession,
    designs: DesignCache,
    school_class: SchoolClass,
    participant: Participant,
    run: Run,
    design_id: int,
    lesson_number: int,
    now: datetime,
) -> tuple[LessonAhead, ProblemDraw]:
    """It adds their assignment, and returns their lesson and its first problem, if it has one."""
    design, study = await designs.get(db, design_id), await db.get_one(Study, school_class.study_id)
    made = Assignment(participant_id=participant.id, design_id=design_id, assigned_at=now)
    problem = None
    # A rehearsal's one class, and previews, try every arm.
    is_real = not (school_class.simulated or school_class.preview)
    if school_class.preview and participant.allocation in design.arm_weights:
        made.arm = participant.allocation
    elif is_real and design.assign_by == "list":
        if participant.allocation not in design.arm_weights:
            raise Refusal(Reason.NOT_ALLOCATED)
        made.arm = participant.allocation
    elif is_real and design.assign_by == "class":
        await _as_their_class(db, study, school_class, run, design, made)
    else:
        stratum = _of_class(school_class, run)
        if design.stratify_by:
            stratum += f"/{await _covariates_label(db, study, participant, design)}"
        if lesson_number == 0 and (step := step_drawn_first(design)):
            problem = await _drawn_problem(db, designs, study.seed, stratum, step)
            stratum += f"/{problem.problem}"
        made.stratum, made.position = stratum, await _next_in(db, designs, stratum, design)
        made.arm = draw(study.seed, stratum, design.arm_weights, made.position)
    db.add(made)
    lesson = lesson_ahead(design_id, design, lesson_number, made.arm)
    if problem is None and (step := lesson.problems_step):
        problem = await problem_drawn(db, designs, school_class, run, lesson, step)
    return lesson, problem or ProblemDraw("")


async def problem_drawn(
    db: AsyncSession,
    designs: DesignCache,
    school_class: SchoolClass,
    run: Run,
    lesson: LessonAhead,
    step: Step,
) -> ProblemDraw:
    """The step's first. A drawn one is balanced within the class and the condition."""
    if step.give == "all":
        return ProblemDraw(step.problem_ids[0])
    stratum = f"{_of_class(school_class, run)}/{lesson.plan.id}/{step.id}/{lesson.condition}"
    study = await db.get_one(Study, school_class.study_id)
    return await _drawn_problem(db, designs, study.seed, stratum, step)


def _of_class(school_class: SchoolClass, run: Run) -> str:
    # A pilot must not show the order of the study's own draws.
    return school_class.id if run is Run.MAIN else f"{run}/{school_class.id}"


def step_drawn_first(design: Design) -> Step | None:
    """Where the whole study has one problem for each student, arms are balanced within it."""
    steps = [step for plan in design.schedule for step in plan.steps if step.problems]
    if len(steps) == 1 and design.schedule[0].has_problems:
        return steps[0] if steps[0].give == "one" and not steps[0].only else None
    return None


async def _drawn_problem(
    db: AsyncSession, designs: DesignCache, seed: str, stratum: str, step: Step
) -> ProblemDraw:
    weights, position = dict.fromkeys(step.problem_ids, 1), 0
    earlier = select(Session).where(Session.problem_stratum == stratum)
    if last := await db.scalar(earlier.order_by(Session.problem_draw.desc()).limit(1)):
        had = (await designs.get(db, last.design_id)).step(last.lesson, last.step, last.condition)
        position = next_position(last.problem_draw, dict.fromkeys(had.problem_ids, 1), weights)
    return ProblemDraw(draw(seed, stratum, weights, position), stratum, position)


async def _next_in(db: AsyncSession, designs: DesignCache, stratum: str, design: Design) -> int:
    earlier = select(Assignment).where(Assignment.stratum == stratum)
    if (last := await db.scalar(earlier.order_by(Assignment.position.desc()).limit(1))) is None:
        return 0
    before = (await designs.get(db, last.design_id)).arm_weights
    return next_position(last.position or 0, before, design.arm_weights)


async def _covariates_label(
    db: AsyncSession, study: Study, participant: Participant, design: Design
) -> str:
    in_class = select(Participant.covariates).where(Participant.class_id == participant.class_id)
    classmates = [covariates or {} for covariates in await db.scalars(in_class)]
    return stratum_label(study.seed, design.stratify_by, participant.covariates or {}, classmates)


async def _as_their_class(
    db: AsyncSession,
    study: Study,
    school_class: SchoolClass,
    run: Run,
    design: Design,
    made: Assignment,
) -> None:
    if run is Run.MAIN:
        assert school_class.arm, "it was drawn as the study opened, or as it was added"
        assert school_class.arm_design_id
        made.arm, made.design_id = school_class.arm, school_class.arm_design_id
        made.stratum, made.position = CLASSES, school_class.arm_position
    else:
        made.stratum = f"{run}/{CLASSES}"
        made.position = [*await classes_of(db, study)].index(school_class)
        made.arm = draw(study.seed, made.stratum, design.arm_weights, made.position, repeats=1)
