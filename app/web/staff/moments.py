"""A researcher reads all of a study's marked turns, and downloads them as a set of moments."""

import asyncio
import io
import zipfile
from collections import Counter
from datetime import date

from fastapi import APIRouter, Request, Response

from app.db.events import Act
from app.db.reading_log import note_lines_read
from app.db.tables import SchoolClass
from app.moments.agreement import agreement_in_words
from app.moments.gather import moments_of, record_export
from app.moments.moment_set import MomentSet
from app.moments.votes import (
    MARKED_A_PAGE,
    first_marks,
    last_reading,
    left_out_in_words,
    marked_in_study,
    record_reading,
    sessions_on_page,
)
from app.staff.studies.store import protocol_in
from app.staff.studies.transcripts import TURNS_A_PAGE
from app.web.access import Researcher, Worker
from app.web.forms import Submitted
from app.web.pages import go_to, page, zip_file
from app.web.staff.owned import PageNumber, own_study

router = APIRouter(prefix="/staff/studies/{slug}/moments")


@router.get("")
async def moments_page(
    request: Request, worker: Worker, account: Researcher, slug: str, number: PageNumber = 1
) -> Response:
    async with worker.database.snapshot() as db:
        study = await own_study(db, account, slug)
        protocol, marked = await protocol_in(db, study), await marked_in_study(db, study)
        first = await first_marks(db, SchoolClass.study_id == study.id)
        read_at = await last_reading(db, study, account)
    shown = sessions_on_page(marked, number)
    await note_lines_read(worker.database, Act(account, worker.clock()), shown, "in Moments")
    return page(
        request,
        "staff/study/moments.html",
        study=study,
        protocol=protocol,
        marked=marked,
        read_at=read_at,
        hidden=sum(not turn.is_shown_to(account, read_at) for turn in marked),
        needs=Counter(turn.majority for turn in marked if not turn.left_out(pilot=False)),
        with_pilot=sum(not turn.left_out(pilot=True) for turn in marked),
        left_out=left_out_in_words(marked, pilot=False),
        agreement=agreement_in_words(first),
        number=number,
        marked_a_page=MARKED_A_PAGE,
        turns_a_page=TURNS_A_PAGE,
    )


@router.post("/read")
async def show_marks(request: Request, worker: Worker, account: Researcher, slug: str) -> Response:
    async with worker.database.write() as db:
        record_reading(db, await own_study(db, account, slug), Act(account, worker.clock()))
    return go_to(request, f"/staff/studies/{slug}/moments", taken=True)


@router.post("")
async def download_moments(
    worker: Worker, account: Researcher, slug: str, form: Submitted
) -> Response:
    pilot, now = bool(form.text("pilot")), worker.clock()
    async with worker.database.snapshot() as db:
        study = await own_study(db, account, slug)
        found = await moments_of(db, worker.designs, study, pilot=pilot)
    archive = await asyncio.to_thread(_zipped, found, now.date())
    async with worker.database.write() as db:
        record_export(db, study, pilot, Act(account, now))
    return zip_file(f"{study.slug}-moments", now, archive)


def _zipped(found: MomentSet, today: date) -> io.BytesIO:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as files:
        for name, data in found.files(today).items():
            files.writestr(name, data)
    return archive
