"""A researcher withdraws a student, or erases a study that is past its date."""

from fastapi import APIRouter, Request, Response

from app.db.events import Act
from app.db.leftovers import erase_leftovers
from app.staff.studies.erasure import erase_if_due, withdraw
from app.web.access import Researcher, Worker
from app.web.forms import Submitted
from app.web.pages import go_to
from app.web.staff.owned import own_study

router = APIRouter(prefix="/staff/studies/{slug}")


@router.post("/withdraw")
async def withdraw_student(
    request: Request, worker: Worker, account: Researcher, slug: str, form: Submitted
) -> Response:
    async with worker.database.write() as db:
        study = await own_study(db, account, slug)
        await withdraw(db, study, form.text("code"), Act(account, worker.clock()))
    await erase_leftovers(worker.database, request.app.state.settings.data_dir)
    return go_to(request, f"/staff/studies/{slug}/classes?withdrawn", taken=True)


@router.post("/erase")
async def erase_study(request: Request, worker: Worker, account: Researcher, slug: str) -> Response:
    async with worker.database.write() as db:
        await erase_if_due(db, await own_study(db, account, slug), Act(account, worker.clock()))
    await erase_leftovers(worker.database, request.app.state.settings.data_dir)
    return go_to(request, f"/staff/studies/{slug}", taken=True)
