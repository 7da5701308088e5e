"""A study's results and its bundle. While it is open, seeing its outcomes is recorded."""

from fastapi import APIRouter, Request, Response

from app.classroom.worker.state import WorkerState
from app.db.events import Act, Kind
from app.db.tables import Account, Study, StudyState
from app.downloads.jobs import drawn_report, zipped_bundle
from app.export.formats import BUNDLE_FORMATS, described
from app.scoring.setup import scoring_of
from app.scoring.waiting import waiting_answers
from app.staff.studies import store
from app.study.amendments.pooling import in_versions
from app.web.access import Researcher, Worker
from app.web.forms import Submitted
from app.web.pages import page, zip_file
from app.web.protection import FIGURES_POLICY
from app.web.staff.owned import own_study
from app.web.staff.study.better_move import trials_run, why_not_yet

router = APIRouter(prefix="/staff/studies/{slug}")


@router.get("/results")
async def results_page(
    request: Request,
    worker: Worker,
    account: Researcher,
    slug: str,
    pilot: bool | None = None,
    model_scores: bool = False,
    acts: bool = False,
) -> Response:
    async with worker.database.read() as db:
        study = await own_study(db, account, slug)
        if pilot is None:
            pilot = not store.is_frozen(study)
        response = page(
            request,
            "staff/study/results.html",
            study=study,
            protocol=await store.protocol_in(db, study),
            pilot=pilot,
            model_scores=model_scores,
            acts=acts,
            model=(await scoring_of(db, study)).model,
            waiting=await waiting_answers(db, study, pilot, worker.clock()),
            guarded=_is_guarded(study, pilot),
        )
    response.headers["Content-Security-Policy"] = FIGURES_POLICY
    return response


@router.post("/results")
async def report(
    request: Request, worker: Worker, account: Researcher, slug: str, form: Submitted
) -> Response:
    study, pilot, model_scores = await _asked(worker, account, slug, form)
    guarded, shown = _is_guarded(study, pilot), bool(form.text("show_outcomes"))
    drawn = await drawn_report(
        request.app.state.settings,
        study.slug,
        worker.clock(),
        pilot=pilot,
        model_scores=model_scores,
        hidden=guarded and not shown,
        of_acts=bool(form.text("acts")),
    )
    if guarded and shown:
        async with worker.database.write() as db:
            Act(account, worker.clock()).record(db, study.id, Kind.OUTCOMES_SEEN, "on the page")
    async with worker.database.read() as db:
        trials = {} if form.text("acts") else await trials_run(db, study, pilot)
    return page(
        request,
        "staff/study/report.html",
        study=study,
        drawn=drawn,
        trials=trials,
        not_yet=why_not_yet(study, pilot),
        in_versions=in_versions,
    )


@router.post("/bundle")
async def bundle(
    request: Request, worker: Worker, account: Researcher, slug: str, form: Submitted
) -> Response:
    study, pilot, model_scores = await _asked(worker, account, slug, form)
    settings, now = request.app.state.settings, worker.clock()
    archive = await zipped_bundle(settings, study.slug, now, pilot=pilot, model_scores=model_scores)
    async with worker.database.write() as db:
        act = Act(account, now)
        act.record(db, study.id, Kind.EXPORTED, f"the bundle: {described(BUNDLE_FORMATS, pilot)}")
        if _is_guarded(study, pilot):
            act.record(db, study.id, Kind.OUTCOMES_SEEN, "in the bundle")
    return zip_file(f"{study.slug}-bundle", now, archive)


async def _asked(
    worker: WorkerState, account: Account, slug: str, form: Submitted
) -> tuple[Study, bool, bool]:
    async with worker.database.read() as db:
        study = await own_study(db, account, slug)
    return study, bool(form.text("pilot")), bool(form.text("model_scores"))


def _is_guarded(study: Study, pilot: bool) -> bool:
    """Whoever stops a study because of what they saw makes its p-values wrong."""
    return study.state == StudyState.OPEN and not pilot
