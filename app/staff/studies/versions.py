"""A frozen study's versions: what each changed, who met it, and what another will do."""

from dataclasses import dataclass
from functools import cached_property

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncSession

from app.db.lessons_taken import lessons_taken
from app.db.studies import current_version
from app.db.tables import DONE, LATER, DesignVersion, Run, Session, StepVisit, Study
from app.study.amendments.changes import changes
from app.study.amendments.words import change_in_words, foreseen
from app.study.design import Design


@dataclass(frozen=True)
class VersionSummary:
    stored: DesignVersion
    design: Design
    students: int
    before: Design | None

    @cached_property
    def changes(self) -> list[str]:
        """Only on request, since the design's form reads the versions at each edit."""
        return [*map(change_in_words, changes(self.before, self.design))] if self.before else []


@dataclass(frozen=True)
class Amendment:
    """One that is not saved yet."""

    version: int
    changes: list[str]
    consequences: list[str]


async def frozen_versions(db: AsyncSession, study: Study) -> list[VersionSummary]:
    """The frozen design, then its amendments."""
    real = select(func.count(Session.participant_id.distinct())).where(Session.run == Run.MAIN)
    began = real.where(Session.design_id == DesignVersion.id, Session.condition != "")
    # A later lesson may have no problem, and so no session of its own.
    visited = real.join(StepVisit, StepVisit.session_id == Session.id)
    visited = visited.where(StepVisit.design_id == DesignVersion.id)
    own = select(DesignVersion, began.scalar_subquery(), visited.scalar_subquery())
    own = own.where(DesignVersion.study_id == study.id, ~DesignVersion.draft)
    versions: list[VersionSummary] = []
    for stored, assigned, met in await db.execute(own.order_by(DesignVersion.version)):
        before, design = (
            versions[-1].design if versions else None,
            Design.model_validate(stored.body),
        )
        versions.append(VersionSummary(stored, design, met if design.lessons else assigned, before))
    return versions


async def amendment_to(db: AsyncSession, study: Study, amended: Design) -> Amendment | None:
    """None if it changes nothing."""
    versions = await frozen_versions(db, study)
    current, number = versions[-1].design, versions[-1].stored.version + 1
    if not (changed := changes(current, amended)):
        return None
    ran = {version.stored.version: version.design for version in versions if version.students}
    # A held post-test that nobody has begun will be the amended one.
    at_posttest = (StepVisit.step == "posttest") | Session.device.not_in([LATER, DONE])
    met = select(StepVisit.design_id).join(Session).where(at_posttest, Session.run == Run.MAIN)
    own = StepVisit.design_id.in_([version.stored.id for version in versions])
    taken = {*await db.scalars(met.where(own).distinct())}
    sat = {each.stored.version: each.design for each in versions if each.stored.id in taken}
    effects = foreseen(ran, sat, current, number, amended, await lessons_taken(db, study.id))
    return Amendment(number, [*map(change_in_words, changed)], effects)


async def renumber_previews(db: AsyncSession, study: Study) -> None:
    """Below 1, so that the frozen design is version 1. A pilot's are exported, and stay."""
    own = select(DesignVersion).filter_by(study_id=study.id)
    piloted = own.join(Session, Session.design_id == DesignVersion.id).where(
        Session.run == Run.PILOT
    )
    if await db.scalar(select(piloted.exists())) or not (
        last := await current_version(db, study.id)
    ):
        return
    highest = last.version
    for version in await db.scalars(own.order_by(DesignVersion.version)):
        version.version -= highest
        await db.flush()
