"""A study under way: its progress and limits, its audit log, its export and its ethics pack."""

from fastapi import APIRouter, Request, Response

from app.content.mistakes import Mistakes, checked
from app.db.events import Act, Kind
from app.db.studies import is_demo, tokens_spent
from app.db.tables import SchoolClass, StudyState
from app.errors import UserError
from app.reports.download import zipped_export
from app.reports.formats import FORMATS, described
from app.reports.progress import progress_of
from app.staff import studies
from app.staff.classes import own_classes
from app.staff.lifecycle import sound_design
from app.staff.scoring.setup import raters_of
from app.staff.team import accounts
from app.study.languages import day_in, translator
from app.study.protocol import LIMITS, Protocol
from app.web.access import Researcher, Room
from app.web.forms import Submitted
from app.web.pages import from_htmx, go_to, page, zip_file
from app.web.staff.owned import PageNumber, own_study

router = APIRouter(prefix="/staff/studies/{slug}")

EVENTS_A_PAGE = 100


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
            classes=await own_classes(
                db, account, SchoolClass.study_id == study.id, rehearsals=pilot
            ),
            spent=await tokens_spent(db, study.id),
        )


@router.post("/limits")
async def set_limits(
    request: Request, room: Room, account: Researcher, slug: str, form: Submitted
) -> Response:
    async with room.database.write() as db:
        study, act = await own_study(db, account, slug), Act(account, room.clock())
        await studies.lock(db, study)
        written = (await studies.protocol_in(db, study)).written()
        try:
            protocol = checked(Protocol, written | {key: form.text(key) for key in LIMITS})
        except Mistakes as mistakes:
            raise UserError(str(mistakes)) from None
        design = await sound_design(db, study, request.app.state.settings)
        await studies.change(db, study, protocol, design, act)
    return go_to(request, f"/staff/studies/{slug}/progress", taken=True)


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


@router.get("/ethics")
async def ethics_pack(request: Request, room: Room, account: Researcher, slug: str) -> Response:
    async with room.database.read() as db:
        study = await own_study(db, account, slug)
        design = await sound_design(db, study, request.app.state.settings)
        members = await studies.researchers_of(db, study)
        classes = await own_classes(db, account, SchoolClass.study_id == study.id)
        return page(
            request,
            "staff/study/ethics.html",
            study=study,
            protocol=await studies.protocol_in(db, study),
            design=design,
            frozen=studies.takes_amendments(study),
            provider=design.provider or room.destination,
            researchers=[it.username for it in await accounts(db) if it.id in members],
            teachers=sorted({teacher.username for it in classes for teacher in it.teachers}),
            raters=[it.username for it in await raters_of(db, study)],
            translate=translator(design.language),
            until=design.keep_until and day_in(design.language, design.keep_until),
            database="SQLite" if room.database.is_sqlite else "Postgres",
        )


@router.get("/export")
async def export_page(request: Request, room: Room, account: Researcher, slug: str) -> Response:
    async with room.database.read() as db:
        study = await own_study(db, account, slug)
        protocol = await studies.protocol_in(db, study)
    return page(request, "staff/study/export.html", study=study, protocol=protocol, formats=FORMATS)


@router.post("/export")
async def download(
    request: Request, room: Room, account: Researcher, slug: str, form: Submitted
) -> Response:
    async with room.database.read() as db:
        study = await own_study(db, account, slug)
    formats, pilot, now = form.all("format"), bool(form.text("pilot")), room.clock()
    settings = request.app.state.settings
    archive = await zipped_export(settings, study.slug, now, formats=formats, pilot=pilot)
    async with room.database.write() as db:
        Act(account, now).record(db, study.id, Kind.EXPORTED, described(formats, pilot))
    return zip_file(study.slug, now, archive)
