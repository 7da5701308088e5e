"""A study's progress: who has come, and how the tutor is doing."""

from fastapi import APIRouter, Request, Response

from app.db.studies import is_demo, tokens_spent
from app.db.tables import SchoolClass, StudyState
from app.reports.progress import progress_of
from app.staff import studies
from app.staff.classes import own_classes
from app.web.access import Researcher, Room
from app.web.pages import from_htmx, page
from app.web.staff.owned import own_study

router = APIRouter(prefix="/staff/studies/{slug}")


@router.get("/progress")
async def progress_page(
    request: Request, room: Room, account: Researcher, slug: str, pilot: bool | None = None
) -> Response:
    async with room.database.snapshot() as db:
        study = await own_study(db, account, slug)
        pilot = not studies.is_frozen(study) if pilot is None else pilot
        return page(
            request,
            f"staff/study/{'figures' if from_htmx(request) else 'progress'}.html",
            study=study,
            protocol=await studies.protocol_in(db, study),
            demo=is_demo(study),
            pilot=pilot,
            live=study.state in (StudyState.OPEN, StudyState.PILOT),
            now=room.clock(),
            progress=await progress_of(db, study.id, room.clock(), pilot),
            rehearsed=await progress_of(db, study.id, room.clock(), pilot, rehearsed=True)
            if pilot
            else None,
            classes=await own_classes(
                db, account, SchoolClass.study_id == study.id, rehearsals=pilot
            ),
            spent=await tokens_spent(db, study.id),
        )
