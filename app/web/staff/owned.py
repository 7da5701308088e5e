"""Find a member of staff's study, rating, class or student. Another's is as if there were none."""

from typing import Annotated, TypeVar

from fastapi import Depends, HTTPException, Query
from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from app.classroom.worker.state import WorkerState
from app.db.tables import (
    Account,
    DesignVersion,
    OpenRating,
    Participant,
    Rater,
    Rating,
    Role,
    SchoolClass,
    Session,
    Study,
)
from app.files.decoding import storable
from app.scoring.setup import studies_to_score
from app.staff.classes.store import ClassSummary, own_classes
from app.staff.studies.store import is_own
from app.web.access import Author, Worker

PageNumber = Annotated[int, Query(alias="page", ge=1, le=1_000_000)]
AnyRating = TypeVar("AnyRating", Rating, OpenRating)


async def own_study(db: AsyncSession, account: Account, slug: str) -> Study:
    study = await db.scalar(select(Study).where(Study.slug == storable(slug), is_own(account)))
    if study is None or account.role != Role.RESEARCHER:
        raise HTTPException(404, "You have no study of that name.")
    return study


async def study_to_score(db: AsyncSession, rater: Account, key: str) -> Study:
    for study in await studies_to_score(db, rater):
        if study.key == key:
            return study
    raise HTTPException(404, "You are not a rater of this study.")


async def own_rating(
    db: AsyncSession, rater: Account, table: type[AnyRating], rating_id: str, lock: bool = False
) -> tuple[AnyRating, Study]:
    """With `lock`, another rater's marks and a withdrawal come wholly before or after."""
    named = table.id == storable(rating_id)
    if lock:
        rated = select(table.session_id).where(named).scalar_subquery()
        await db.execute(select(Session.id).where(Session.id == rated).with_for_update())
    own = (
        select(table, Study)
        .join_from(table, Session)
        .join(DesignVersion, DesignVersion.id == Session.design_id)
        .join(Study)
        .join(Rater, (Rater.study_id == Study.id) & (Rater.account_id == rater.id))
        .where(named, table.account_id == rater.id)
    )
    for rating, study in await db.execute(own):
        return rating, study
    raise HTTPException(404, "This is not yours to score, or is no longer kept.")


async def own_class(db: AsyncSession, account: Account, class_id: str) -> ClassSummary:
    named = SchoolClass.id == storable(class_id)
    for summary in await own_classes(db, account, named, rehearsals=True):
        return summary
    raise HTTPException(404, "You have no such class.")


async def require_own_class(worker: WorkerState, account: Account, class_id: str) -> None:
    async with worker.database.quick_read() as db:
        await own_class(db, account, class_id)


async def own_student(
    worker: Worker, account: Author, class_id: str, participant_id: str
) -> tuple[SchoolClass, Participant]:
    async with worker.database.quick_read() as db:
        summary = await own_class(db, account, class_id)
        participant = await db.get(Participant, storable(participant_id))
    if participant is None or participant.class_id != class_id:
        raise HTTPException(404, "This class has no such student.")
    return summary.school_class, participant


# The student that a path names, and their class.
OwnStudent = Annotated[tuple[SchoolClass, Participant], Depends(own_student)]
