"""A study's progress: who has come, and how the tutor is doing."""

from fastapi import APIRouter, Request, Response

from app.db.studies import is_demo, tokens_spent
from app.db.tables import SchoolClass, StudyState
from app.export.progress import progress_of
from app.staff.classes.store import own_classes
from app.staff.studies import store
from app.web.access import Researcher, Worker
from app.web.pages import from_htmx, page
from app.web.staff.owned import own_study

router = APIRouter(prefix="/staff/studies/{slug}")


@router.get("/progress")
async def progress_page(
    request: Request, worker: Worker, account: Researcher, slug: str, pilot: bool | None = None
) -> Response:
    async with worker.database.snapshot() as db:
        study = await own_study(db, account, slug)
        pilot = not store.is_frozen(study) if pilot is None else pilot
        return page(
            request,
            f"staff/study/{'figures' if from_htmx(request) else 'progress'}.html",
            study=study,
            protocol=await store.protocol_in(db, study),
            demo=is_demo(study),
            pilot=pilot,
            live=study.state in (StudyState.OPEN, StudyState.PILOT),
            now=worker.clock(),
            progress=await progress_of(db, study.id, worker.clock(), pilot),
            rehearsed=await progress_of(db, study.id, worker.clock(), pilot, rehearsed=True)
            if pilot
            else None,
            classes=await own_classes(
                db, account, SchoolClass.study_id == study.id, rehearsals=pilot
            ),
            spent=await tokens_spent(db, study.id),
        )
