"""A file of covariates or arms, for students who have their codes already."""

import asyncio

from fastapi import APIRouter, Request, Response

from app.db.events import Act
from app.staff.classes.class_list import MAX_CLASS_LIST_BYTES
from app.staff.classes.covariate_columns import Wanted
from app.staff.classes.covariate_file import read_covariates
from app.staff.classes.covariates import coverage_of, store_file
from app.staff.studies.store import protocol_in
from app.web.access import Researcher, Worker
from app.web.forms import Submitted
from app.web.pages import page
from app.web.staff.owned import own_study

router = APIRouter(prefix="/staff")


@router.post("/studies/{slug}/covariates")
async def add_covariates(
    request: Request, worker: Worker, account: Researcher, slug: str, form: Submitted
) -> Response:
    async with worker.database.read() as db:
        wanted = Wanted.by(await protocol_in(db, await own_study(db, account, slug)))
    data, source = await form.upload(MAX_CLASS_LIST_BYTES)
    file = await asyncio.to_thread(read_covariates, data, source, wanted, {})
    async with worker.database.write() as db:
        study, act = await own_study(db, account, slug), Act(account, worker.clock())
        notes = await store_file(db, study, file, act, clear=bool(form.text("clear")))
        coverage = await coverage_of(db, study, wanted)
    return page(request, "staff/study/coverage.html", coverage=coverage, notes=notes)
