"""A file of covariates or arms, for students who have their codes already."""

import asyncio

from fastapi import APIRouter, Request, Response

from app.db.events import Act
from app.db.tables import Study
from app.errors import UserError
from app.staff.classes.class_list import MAX_CLASS_LIST_BYTES
from app.staff.classes.covariate_columns import Wanted
from app.staff.classes.covariate_file import read_covariates
from app.staff.classes.covariates import Coverage, coverage_of, erase_values, store_file
from app.staff.studies.store import is_frozen, lock, protocol_in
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
    return _covered(request, study, coverage, notes)


@router.post("/studies/{slug}/covariates/erase")
async def erase_covariate(
    request: Request, worker: Worker, account: Researcher, slug: str, form: Submitted
) -> Response:
    async with worker.database.write() as db:
        study, act = await own_study(db, account, slug), Act(account, worker.clock())
        await lock(db, study)
        if is_frozen(study):
            raise UserError("This study has been opened, and its frozen design names these values.")
        notes = await erase_values(db, study, act, lambda name: name == form.text("name"))
        coverage = await coverage_of(db, study, Wanted.by(await protocol_in(db, study)))
    return _covered(request, study, coverage, notes)


def _covered(request: Request, study: Study, coverage: Coverage, notes: list[str]) -> Response:
    template, frozen = "staff/study/coverage.html", is_frozen(study)
    return page(request, template, study=study, frozen=frozen, coverage=coverage, notes=notes)
