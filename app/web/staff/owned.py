"""Find a study, class or student for a member of staff. Another's is as if it did not exist."""

from typing import Annotated

from fastapi import Depends, HTTPException, Query
from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from app.classroom.worker.state import WorkerState
from app.db.tables import Account, Participant, Role, SchoolClass, Study
from app.files.decoding import storable
from app.staff.classes.store import ClassSummary, own_classes
from app.staff.studies.store import is_own
from app.web.access import Author, Worker

PageNumber = Annotated[int, Query(alias="page", ge=1, le=1_000_000)]


async def own_study(db: AsyncSession, account: Account, slug: str) -> Study:
    study = await db.scalar(select(Study).where(Study.slug == storable(slug), is_own(account)))
    if study is None or account.role != Role.RESEARCHER:
        raise HTTPException(404, "You have no study of that name.")
    return study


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
