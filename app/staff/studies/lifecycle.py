"""A study's states: a draft, a pilot, open and closed. A preview works in any of them."""

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from app.db.events import Act, Kind
from app.db.studies import add_class, add_participants, add_version, classes_of
from app.db.tables import Lesson, SchoolClass, Study, StudyState, new_id
from app.errors import UserError
from app.files.mistakes import Mistakes
from app.settings import Settings
from app.staff.classes.store import hold_posttest
from app.staff.studies.store import design_now, is_frozen, lock, require_confirmation, try_out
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
    await try_out(db, study, await sound_design(db, study, settings), act)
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
        require_confirmation(design, embedded_confirmed)
        if study.state == StudyState.DRAFT:  # In a pilot, a student may be logging in just now.
            await renumber_previews(db, study)
        (await add_version(db, study, design, act.at)).author = act.actor
        for school_class in await classes_of(db, study):
            hold_posttest(db, school_class, act)
            if school_class.lesson in (Lesson.RUNNING, Lesson.ENDED):  # From a pilot.
                school_class.lesson = None
    study.state = StudyState.OPEN
    act.record(db, study.id, Kind.OPENED, design.hash())
    return design.hash()


async def close_study(db: AsyncSession, study: Study, act: Act) -> None:
    """No new student may start, and those at work may finish. A pilot becomes a draft again."""
    await lock(db, study)
    if study.state in (StudyState.OPEN, StudyState.PILOT):
        act.record(db, study.id, Kind.CLOSED, "" if is_frozen(study) else "the pilot")
        study.state = StudyState.CLOSED if is_frozen(study) else StudyState.DRAFT


async def preview_code(db: AsyncSession, study: Study, settings: Settings, act: Act) -> str:
    """For one walk through the real pages. It has consent, and its post-test is not held back."""
    await lock(db, study)
    if not is_frozen(study):
        await try_out(db, study, await sound_design(db, study, settings), act)
    own = select(SchoolClass).where(SchoolClass.study_id == study.id, SchoolClass.preview)
    previews = await db.scalar(own) or await add_class(db, study, "Previews", act.at)
    previews.preview, previews.posttest_released_at = True, act.at
    (participant,) = await add_participants(db, previews, [new_id("p")], act.at)
    participant.guardian_consent = True
    return participant.code
