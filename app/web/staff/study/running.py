"""A study under way: its progress, limits, researchers, audit log and export, and erasing it."""

from fastapi import APIRouter, Request, Response

from app.db.events import Act, Kind
from app.db.loose_rows import erasing
from app.db.studies import is_demo, tokens_spent
from app.db.tables import Account, SchoolClass, StudyState
from app.downloads.jobs import zipped_export
from app.errors import UserError
from app.export.formats import FORMATS, described
from app.export.progress import progress_of
from app.staff.classes.store import own_classes
from app.staff.studies import limits, store
from app.staff.studies.erasure import erase_if_due, withdraw
from app.web.access import Researcher, Worker
from app.web.forms import Submitted
from app.web.pages import from_htmx, go_to, page, zip_file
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
    try:
        if not formats:
            raise UserError("Tick at least one format.")
        archive = await zipped_export(settings, study.slug, now, formats=formats, pilot=pilot)
    except UserError as error:
        chosen = {"ticked": formats, "pilot": pilot, "mistake": str(error)}
        return await _export_page(request, worker, account, slug, **chosen)
    async with worker.database.write() as db:
        Act(account, now).record(db, study.id, Kind.EXPORTED, described(formats, pilot))
    return zip_file(study.slug, now, archive)


async def _export_page(
    request: Request, worker: Worker, account: Account, slug: str, **refused: object
) -> Response:
    async with worker.database.read() as db:
        study = await own_study(db, account, slug)
        protocol = await store.protocol_in(db, study)
    values = {"formats": FORMATS, "ticked": FORMATS, "pilot": False, "mistake": ""} | refused
    values |= {"study": study, "protocol": protocol}
    return page(request, "staff/study/export.html", 422 if refused else 200, **values)


@router.get("/progress")
async def progress_page(
    request: Request, worker: Worker, account: Researcher, slug: str, pilot: bool | None = None
) -> Response:
    async with worker.database.snapshot() as db:
        study = await own_study(db, account, slug)
        if pilot is None:
            pilot = not store.is_frozen(study)
        now, of_study = worker.clock(), SchoolClass.study_id == study.id
        rehearsed = await progress_of(db, study.id, now, pilot, rehearsed=True) if pilot else None
        return page(
            request,
            f"staff/study/{'figures' if from_htmx(request) else 'progress'}.html",
            study=study,
            protocol=await store.protocol_in(db, study),
            demo=is_demo(study),
            pilot=pilot,
            live=study.state in (StudyState.OPEN, StudyState.PILOT),
            now=now,
            progress=await progress_of(db, study.id, now, pilot),
            rehearsed=rehearsed,
            classes=await own_classes(db, account, of_study, rehearsals=pilot),
            spent=await tokens_spent(db, study.id),
        )


@router.post("/withdraw")
async def withdraw_student(
    request: Request, worker: Worker, account: Researcher, slug: str, form: Submitted
) -> Response:
    async with erasing(worker.database, request.app.state.settings.data_dir) as db:
        study = await own_study(db, account, slug)
        await withdraw(db, study, form.text("code"), Act(account, worker.clock()))
    return go_to(request, f"/staff/studies/{slug}/classes?withdrawn", taken=True)


@router.post("/erase")
async def erase_study(request: Request, worker: Worker, account: Researcher, slug: str) -> Response:
    async with erasing(worker.database, request.app.state.settings.data_dir) as db:
        await erase_if_due(db, await own_study(db, account, slug), Act(account, worker.clock()))
    return go_to(request, f"/staff/studies/{slug}", taken=True)
