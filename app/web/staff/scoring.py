"""A researcher sets up a study's scoring, watches the agreement, and has a model score too."""

from fastapi import APIRouter, Request, Response

from app.db.events import Act
from app.db.tables import Run, SchoolClass
from app.scoring import setup
from app.scoring.desk import blind_title
from app.scoring.model_run import MAX_MODEL_NAME, ModelRater, is_running, start_run, stop_run
from app.scoring.progress import scoring_progress
from app.scoring.queue import rota_of
from app.scoring.reliability_words import scoring_section
from app.staff.accounts.team import possible_raters, raters_of
from app.staff.classes.store import own_classes
from app.staff.studies import store
from app.web.access import Researcher, Worker
from app.web.forms import Submitted
from app.web.pages import from_htmx, go_to, page
from app.web.staff.owned import own_study
from app.web.stale_forms import refuse_stale

router = APIRouter(prefix="/staff/studies/{slug}/scoring")


@router.get("")
async def scoring_page(
    request: Request, worker: Worker, account: Researcher, slug: str, pilot: bool | None = None
) -> Response:
    async with worker.database.snapshot() as db:
        study, now = await own_study(db, account, slug), worker.clock()
        if pilot is None:
            pilot = not store.is_frozen(study)
        scoring, raters = await setup.scoring_of(db, study), await raters_of(db, study)
        rota = await rota_of(db, study, now)
        entries = [entry for entry in rota.values() if (entry.run == Run.PILOT) == pilot]
        waiting = [entry for entry in entries if entry.needs]
        progress = await scoring_progress(db, study.id, now, pilot, scoring.model)
        return page(
            request,
            f"staff/study/{'scoring_figures' if from_htmx(request) else 'scoring'}.html",
            study=study,
            protocol=await store.protocol_in(db, study),
            pilot=pilot,
            scoring=scoring,
            raters=raters,
            blind_title=blind_title(study),
            choices=await setup.choices_of(db, study),
            possible=await possible_raters(db),
            entries=entries,
            classes=await own_classes(db, account, SchoolClass.study_id == study.id),
            # Each needs someone who has not read it yet, and the study has no such rater.
            stuck=[entry for entry in waiting if not any(map(entry.is_open_to, raters))],
            progress=progress,
            agreement=scoring_section(progress.reliability),
            running=is_running(scoring, now),
            model=scoring.model or request.app.state.settings.model_name,
            max_model_name=MAX_MODEL_NAME,
            destination=worker.destination,
        )


@router.post("")
async def set_scoring(
    request: Request, worker: Worker, account: Researcher, slug: str, form: Submitted
) -> Response:
    async with worker.database.write() as db:
        study = await own_study(db, account, slug)
        await store.lock(db, study)
        refuse_stale(form, "The raters or their settings", await setup.choices_of(db, study))
        await setup.set_scoring(
            db,
            study,
            Act(account, worker.clock()),
            raters=form.all("rater"),
            twice_percent=form.number("twice_percent"),
            label_turns=bool(form.text("label_turns")),
            with_pilot=bool(form.text("with_pilot")),
        )
    return go_to(request, f"/staff/studies/{slug}/scoring", taken=True)


@router.post("/model")
async def score_by_model(
    request: Request, worker: Worker, account: Researcher, slug: str, form: Submitted
) -> Response:
    run, settings = None, request.app.state.settings
    async with worker.database.write() as db:
        study, act = await own_study(db, account, slug), Act(account, worker.clock())
        if form.text("stop"):
            await stop_run(db, study, act)
        else:
            run = await start_run(db, study, settings, form.text("model"), act)
    if run:
        rater = ModelRater(worker.database, worker.provider, worker.clock, run)
        request.app.state.background(rater.score())
    return go_to(request, f"/staff/studies/{slug}/scoring", taken=True)
