"""Will a lesson of this study work? The page for what `stratl doctor` finds."""

import asyncio
import hashlib

from fastapi import APIRouter, Request, Response

from app.classroom.checkup import check_study, to_check
from app.classroom.model_checkup import USUAL_CLASS, Finding, StudyToCheck
from app.classroom.recent_checkups import LONGEST, Checkup, RecentCheckups
from app.errors import UserError
from app.llm.provider import Provider
from app.settings import Settings
from app.staff.studies import store
from app.study.fast_version import changed_fast_tracer
from app.study.hosts import models_by_host
from app.web.access import Researcher, Worker
from app.web.pages import go_to, page
from app.web.staff.owned import own_study

router = APIRouter(prefix="/staff/studies/{slug}/checkup")


@router.get("")
async def checkup_page(
    request: Request, worker: Worker, account: Researcher, slug: str
) -> Response:
    settings: Settings = request.app.state.settings
    async with worker.database.read() as db:
        study = await own_study(db, account, slug)
        protocol = await store.protocol_in(db, study)
        try:
            planned, mistake = await to_check(db, study, settings), ""
        except UserError as error:
            planned, mistake = None, str(error)
    last = await asyncio.to_thread(RecentCheckups(settings.data_dir).last, study.key)
    return page(
        request,
        "staff/study/checkup.html",
        study=study,
        protocol=protocol,
        mistake=mistake,
        sent_to=models_by_host(planned.design, worker.hosts) if planned else {},
        class_size=planned and planned.class_size,
        usual_class=USUAL_CLASS,
        last=last,
        running=last and last.is_running(worker.clock()),
        outdated=last and planned and last.of != _fingerprint(planned, settings),
    )


@router.post("")
async def start_checkup(
    request: Request, worker: Worker, account: Researcher, slug: str
) -> Response:
    settings: Settings = request.app.state.settings
    async with worker.database.read() as db:
        study = await own_study(db, account, slug)
        planned = await to_check(db, study, settings)
    recent, of = RecentCheckups(settings.data_dir), _fingerprint(planned, settings)
    if begun := await asyncio.to_thread(recent.begin, study.key, of, worker.clock()):
        request.app.state.background(_check(worker.provider, settings, planned, begun))
    return go_to(request, f"/staff/studies/{slug}/checkup", taken=True)


async def _check(
    provider: Provider, settings: Settings, planned: StudyToCheck, begun: Checkup
) -> None:
    findings = [Finding("model", "failed", "The check broke off before its end. Try it again.")]
    try:
        async with asyncio.timeout(LONGEST.total_seconds()):
            findings = await check_study(provider, settings, planned)
    finally:  # Also as the server stops, when nothing more can be awaited.
        RecentCheckups(settings.data_dir).finish(begun, findings)


def _fingerprint(planned: StudyToCheck, settings: Settings) -> str:
    tried = planned.design.hash(), planned.class_size, settings.hosts
    tracer = changed_fast_tracer(planned.design.tutors.values(), settings.fast_tracer)
    return hashlib.sha256(f"{tried!r}{tracer}".encode()).hexdigest()
