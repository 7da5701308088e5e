"""A study under way: its limits, its researchers, its audit log and its export."""

from collections.abc import Collection

from fastapi import APIRouter, Request, Response

from app.db.events import Act, Kind
from app.db.tables import Account
from app.downloads.jobs import zipped_export
from app.errors import UserError
from app.export.formats import FORMATS, described
from app.staff.studies import limits, store
from app.web.access import Researcher, Worker
from app.web.forms import Submitted
from app.web.pages import go_to, page, zip_file
from app.web.staff.owned import PageNumber, own_study
from app.web.stale_forms import refuse_stale

router = APIRouter(prefix="/staff/studies/{slug}")

EVENTS_A_PAGE = 100


@router.post("/limits")
async def set_limits(
    request: Request, worker: Worker, account: Researcher, slug: str, form: Submitted
) -> Response:
    async with worker.database.write() as db:
        study, act = await own_study(db, account, slug), Act(account, worker.clock())
        await store.lock(db, study)
        stored = limits.limits_of(await store.protocol_in(db, study))
        refuse_stale(form, "The limits or prices", stored)
        await limits.set_limits(db, study, {key: form.text(key) for key in stored}, act)
    return go_to(request, f"/staff/studies/{slug}/progress", taken=True)


@router.post("/researchers")
async def set_researchers(
    request: Request, worker: Worker, account: Researcher, slug: str, form: Submitted
) -> Response:
    async with worker.database.write() as db:
        study = await own_study(db, account, slug)
        await store.lock(db, study)
        refuse_stale(form, "The study's researchers", await store.researchers_of(db, study))
        await store.set_researchers(db, study, form.all("member"), Act(account, worker.clock()))
    return go_to(request, f"/staff/studies/{slug}", taken=True)


@router.get("/log")
async def log_page(
    request: Request, worker: Worker, account: Researcher, slug: str, number: PageNumber = 1
) -> Response:
    async with worker.database.read() as db:
        study = await own_study(db, account, slug)
        events = await store.audit_log(db, study, (number - 1) * EVENTS_A_PAGE, EVENTS_A_PAGE + 1)
        return page(
            request,
            "staff/study/log.html",
            study=study,
            protocol=await store.protocol_in(db, study),
            events=events[:EVENTS_A_PAGE],
            more=len(events) > EVENTS_A_PAGE,
            number=number,
        )


@router.get("/export")
async def export_page(request: Request, worker: Worker, account: Researcher, slug: str) -> Response:
    return await _export_page(request, worker, account, slug)


@router.post("/export")
async def download(
    request: Request, worker: Worker, account: Researcher, slug: str, form: Submitted
) -> Response:
    async with worker.database.read() as db:
        study = await own_study(db, account, slug)
    formats, pilot, now = form.all("format"), bool(form.text("pilot")), worker.clock()
    settings = request.app.state.settings
    if not formats:
        return await _export_page(
            request, worker, account, slug, (), pilot, "Tick at least one format."
        )
    try:
        archive = await zipped_export(settings, study.slug, now, formats=formats, pilot=pilot)
    except UserError as error:
        return await _export_page(request, worker, account, slug, formats, pilot, str(error))
    async with worker.database.write() as db:
        Act(account, now).record(db, study.id, Kind.EXPORTED, described(formats, pilot))
    return zip_file(study.slug, now, archive)


async def _export_page(
    request: Request,
    worker: Worker,
    account: Account,
    slug: str,
    ticked: Collection[str] = FORMATS,
    pilot: bool = False,
    mistake: str = "",
) -> Response:
    async with worker.database.read() as db:
        study = await own_study(db, account, slug)
        protocol = await store.protocol_in(db, study)
    return page(
        request,
        "staff/study/export.html",
        422 if mistake else 200,
        study=study,
        protocol=protocol,
        formats=FORMATS,
        ticked=ticked,
        pilot=pilot,
        mistake=mistake,
    )
