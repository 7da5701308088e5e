"""Under which versions of a study's design its students took each lesson."""

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import aliased

from app.db.tables import Assignment, DesignVersion, Run, Session, StepVisit
from app.study.amendments.courses import Taken


async def lessons_taken(db: AsyncSession, study_id: int, pilot: bool = False) -> set[Taken]:
    drew, met = aliased(DesignVersion), aliased(DesignVersion)
    taken = (
        select(drew.version, StepVisit.lesson, met.version)
        .select_from(StepVisit)
        .join(Session, Session.id == StepVisit.session_id)
        .join(Assignment, Assignment.participant_id == StepVisit.participant_id)
        .join(drew, drew.id == Assignment.design_id)
        .join(met, met.id == StepVisit.design_id)
        .where(met.study_id == study_id, Session.run == (Run.PILOT if pilot else Run.MAIN))
    )
    return {Taken(*row) for row in await db.execute(taken.distinct())}
