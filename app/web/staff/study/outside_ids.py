"""Those who came by a study's link: the key to their outside ids, and a way back in for one."""

from fastapi import APIRouter, Request, Response

from app.db.events import Act
from app.staff.studies.outside_ids import code_to_carry_on, key_file
from app.staff.studies.store import protocol_in
from app.study.codes import printed
from app.web.access import Researcher, Worker
from app.web.forms import Submitted
from app.web.pages import address_of, page
from app.web.staff.owned import own_study

router = APIRouter(prefix="/staff/studies/{slug}")


@router.post("/key")
async def download_key(worker: Worker, account: Researcher, slug: str) -> Response:
    async with worker.database.write() as db:
        study = await own_study(db, account, slug)
        text = await key_file(db, study, Act(account, worker.clock()))
    headers = {"Content-Disposition": f'attachment; filename="{study.slug}-outside-ids.csv"'}
    return Response(text, headers=headers, media_type="text/csv")


@router.post("/carry-on")
async def carry_on(
    request: Request, worker: Worker, account: Researcher, slug: str, form: Submitted
) -> Response:
    async with worker.database.write() as db:
        study, act = await own_study(db, account, slug), Act(account, worker.clock())
        code = await code_to_carry_on(db, study, form.text("outside_id"), act)
        protocol = await protocol_in(db, study)
    words = f"lang={protocol.language}&audience={protocol.audience}"
    address = address_of(request, f"/?{words}#{printed(code)}")
    return page(request, "staff/study/carry_on.html", address=address)
