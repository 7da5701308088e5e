"""A study's states: a draft, a pilot, open and closed. A preview works in any of them.

A preview is a real session in a hidden class, so it cannot drift from what students get.
"""

from math import gcd

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from app.db.events import Act, Kind
from app.db.studies import (
    add_class,
    add_participants,
    add_version,
    classes_of,
    draw_classes,
    give_link_its_class,
)
from app.db.tables import Lesson, Participant, SchoolClass, Study, StudyState, new_id
from app.errors import UserError
from app.files.mistakes import MistakeAt, Mistakes, suggestion
from app.files.yaml_documents import parse_yaml
from app.settings import Settings
from app.staff.classes.covariate_columns import Wanted
from app.staff.classes.covariates import erase_values
from app.staff.studies.store import (
    design_now,
    is_frozen,
    lock,
    protocol_in,
    require_confirmation,
    try_out,
)
from app.staff.studies.versions import renumber_previews
from app.study.design import Design


async def sound_design(db: AsyncSession, study: Study, settings: Settings) -> Design:
    """What a draft names may have been changed or deleted since it was saved."""
    try:
        return await design_now(db, study, settings)
    except Mistakes as mistakes:
        raise UserError(f"First mend the study's design. {mistakes}") from None


async def start_pilot(db: AsyncSession, study: Study, settings: Settings, act: Act) -> None:
    await lock(db, study)
    if is_frozen(study):
        raise UserError("A study that has been opened cannot be piloted. Pilot a copy of it.")
    await try_out(db, study, design := await sound_design(db, study, settings), act)
    await give_link_its_class(db, study, design, act.at)
    study.state = StudyState.PILOT
    act.record(db, study.id, Kind.PILOTED)


async def open_study(
    db: AsyncSession,
    study: Study,
    settings: Settings,
    act: Act,
    *,
    embedded_confirmed: bool = False,
    seen: str | None = None,
) -> str:
    """The first time, this freezes the design. `seen` is the hash that the researcher was shown."""
    await lock(db, study)
    design = await sound_design(db, study, settings)
    if study.state == StudyState.OPEN:
        return design.hash()
    if design.keep_until and design.keep_until < act.at.date():
        raise UserError(f"The date to keep the data until, {design.keep_until}, is past.")
    if not is_frozen(study):
        if seen not in (None, design.hash()):
            raise UserError(
                "The design has changed since this page was loaded. Look it over again."
            )
        await _require_assignable(db, study, design)
        require_confirmation(design, embedded_confirmed)
        if study.state == StudyState.DRAFT:  # In a pilot, a student may be logging in just now.
            await renumber_previews(db, study)
        (await add_version(db, study, design, act.at)).author = act.actor
        for school_class in await classes_of(db, study):
            # Whatever a pilot left.
            school_class.open_lesson, school_class.lesson_opened_at = 0, None
            school_class.passed = []
            if school_class.lesson in (Lesson.RUNNING, Lesson.ENDED):
                school_class.lesson = None
        await draw_classes(db, study)
        await give_link_its_class(db, study, design, act.at)
        # A draft may have asked for more than the families are now told of.
        named = Wanted.by(await protocol_in(db, study)).names
        await erase_values(db, study, act, lambda name: name not in named)
    study.state = StudyState.OPEN
    act.record(db, study.id, Kind.OPENED, design.hash())
    return design.hash()


async def close_study(db: AsyncSession, study: Study, act: Act) -> None:
    """No new student may start, and those at work may finish. A pilot becomes a draft again."""
    await lock(db, study)
    if study.state in (StudyState.OPEN, StudyState.PILOT):
        act.record(db, study.id, Kind.CLOSED, "" if is_frozen(study) else "the pilot")
        study.state = StudyState.CLOSED if is_frozen(study) else StudyState.DRAFT


async def preview_code(
    db: AsyncSession, study: Study, settings: Settings, act: Act, arm: str = ""
) -> str:
    """For one walk through the real pages. It has consent, and no lesson is held back."""
    await lock(db, study)
    design = await sound_design(db, study, settings)
    if arm and arm not in design.arm_weights:
        raise UserError(
            f"This study has no arm {arm[:80]!r}; {suggestion(arm, design.arm_weights)}"
        )
    if not is_frozen(study):
        await try_out(db, study, design, act)
    own = select(SchoolClass).where(SchoolClass.study_id == study.id, SchoolClass.preview)
    previews = await db.scalar(own) or await add_class(db, study, "Previews", act.at, preview=True)
    (participant,) = await add_participants(db, previews, [new_id("p")], act.at)
    participant.guardian_consent, participant.allocation = True, arm or None
    return participant.code


async def _require_assignable(db: AsyncSession, study: Study, design: Design) -> None:
    """The mistake is given by its line in the file that `stratl study show` prints."""
    classes, arms, found = await classes_of(db, study), design.arm_weights, []
    enrolled = Participant.class_id.in_([each.id for each in classes])
    students = (await db.scalars(select(Participant).where(enrolled))).all()
    needed = sum(arms.values()) // gcd(*arms.values())
    if design.assign_by == "class" and len(classes) < needed:
        cause = f"its arms need at least {needed} classes, and this study has {len(classes)}"
        advice = "Add its classes before you open it, since they are drawn together"
        found.append(MistakeAt(("assign_by",), f"assign_by: {cause}. {advice}."))
    if design.assign_by == "list" and students and not any(each.allocation for each in students):
        cause = "no student has an arm yet. Import the list first."
        found.append(MistakeAt(("assign_by",), f"assign_by: {cause}"))
    for name in design.stratify_by:
        if students and not any(name in (each.covariates or {}) for each in students):
            cause = f"no student has a value for {name!r} yet. Import it first."
            found.append(MistakeAt(("stratify_by",), f"stratify_by: {cause}"))
    if found:
        file = (await protocol_in(db, study)).as_file()
        raise parse_yaml(file, f"{study.slug}.yaml").refusal(found)
