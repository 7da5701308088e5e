"""A study under way: its limits, its researchers, its audit log and its export."""

from collections.abc import Collection

from fastapi import APIRouter, Request, Response

from app.db.events import Act, Kind
from app.db.tables import Account
from app.errors import UserError
from app.reports.download import zipped_export
from app.reports.formats import FORMATS, described
from app.staff import limits, studies
from app.web.access import Researcher, Room
from app.web.forms import Submitted
from app.web.pages import go_to, page, zip_file
from app.web.staff.owned import PageNumber, own_study
from app.web.stale import refuse_stale

router = APIRouter(prefix="/staff/studies/{slug}")

EVENTS_A_PAGE = 100


@router.post("/limits")
async def set_limits(
    request: Request, room: Room, account: Researcher, slug: str, form: Submitted
) -> Response:
    async with room.database.write() as db:
        study, act = await own_study(db, account, slug), Act(account, room.clock())
        await studies.lock(db, study)
        stored = limits.limits_of(await studies.protocol_in(db, study))
        refuse_stale(form, "The limits or prices", stored)
        await limits.set_limits(db, study, {key: form.text(key) for key in stored}, act)
    return go_to(request, f"/staff/studies/{slug}/progress", taken=True)


@router.post("/researchers")
async def set_researchers(
    request: Request, room: Room, account: Researcher, slug: str, form: Submitted
) -> Response:
    async with room.database.write() as db:
        study = await own_study(db, account, slug)
        await studies.lock(db, study)
        refuse_stale(form, "The study's researchers", await studies.researchers_of(db, study))
        await studies.set_researchers(db, study, form.all("member"), Act(account, room.clock()))
    return go_to(request, f"/staff/studies/{slug}", taken=True)


@router.get("/log")
async def log_page(
    request: Request, room: Room, account: Researcher, slug: str, number: PageNumber = 1
) -> Response:
    async with room.database.read() as db:
        study = await own_study(db, account, slug)
        events = await studies.audit_log(db, study, (number - 1) * EVENTS_A_PAGE, EVENTS_A_PAGE + 1)
        return page(
            request,
            "staff/study/log.html",
            study=study,
            protocol=await studies.protocol_in(db, study),
            events=events[:EVENTS_A_PAGE],
            more=len(events) > EVENTS_A_PAGE,
            number=number,
        )


@router.get("/export")
async def export_page(request: Request, room: Room, account: Researcher, slug: str) -> Response:
    return await _export_page(request, room, account, slug)


@router.post("/export")
async def download(
    request: Request, room: Room, account: Researcher, slug: str, form: Submitted
) -> Response:
    async with room.database.read() as db:
        study = await own_study(db, account, slug)
    formats, pilot, now = form.all("format"), bool(form.text("pilot")), room.clock()
    settings = request.app.state.settings
    if not formats:
        return await _export_page(
            request, room, account, slug, (), pilot, "Tick at least one format."
        )
    try:
        archive = await zipped_export(settings, study.slug, now, formats=formats, pilot=pilot)
    except UserError as error:
        return await _export_page(request, room, account, slug, formats, pilot, str(error))
    async with room.database.write() as db:
        Act(account, now).record(db, study.id, Kind.EXPORTED, described(formats, pilot))
    return zip_file(study.slug, now, archive)


async def _export_page(
    request: Request,
    room: Room,
    account: Account,
    slug: str,
    ticked: Collection[str] = FORMATS,
    pilot: bool = False,
    mistake: str = "",
) -> Response:
    async with room.database.read() as db:
        study = await own_study(db, account, slug)
        protocol = await studies.protocol_in(db, study)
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
