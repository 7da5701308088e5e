"""A researcher sets up a study's scoring, watches the agreement, and has a model score too."""

import asyncio

from fastapi import APIRouter, Request, Response

from app.db.events import Act
from app.db.tables import Run, SchoolClass
from app.export.versions import versions_of
from app.scoring import setup
from app.scoring.desk import blind_title
from app.scoring.guess import guesses_owed
from app.scoring.model_run import MAX_MODEL_NAME, ModelRater, is_running, start_run, stop_run
from app.scoring.open_answers import agreement_by_question, open_rota
from app.scoring.progress import scoring_progress
from app.scoring.queue import rota_of
from app.scoring.reliability_words import open_answers_section, scoring_section
from app.scoring.waiting import waiting_answers
from app.staff.accounts.team import possible_raters, raters_of
from app.staff.classes.store import own_classes
from app.staff.studies import store
from app.web.access import Researcher, Worker
from app.web.forms import Submitted
from app.web.pages import from_htmx, go_to, page
from app.web.staff.owned import own_study
from app.web.staff.rating import to_next_transcript
from app.web.stale_forms import refuse_stale

router = APIRouter(prefix="/staff/studies/{slug}/scoring")
_AS_TOLD = "that model's provider, if the ethics pack names it"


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
        progress = await scoring_progress(db, study.id, now, pilot, scoring.model)
        protocol, versions = (
            await store.protocol_in(db, study),
            await versions_of(db, study.id, pilot=True),
        )
        given = await open_rota(db, study, versions)
        open_answers = [answer for answer in given if (answer.entry.run == Run.PILOT) == pilot]
        on_points = await asyncio.to_thread(agreement_by_question, open_answers)
        to_score = entries + [answer.entry for answer in open_answers]
        return page(
            request,
            f"staff/study/{'scoring_figures' if from_htmx(request) else 'scoring'}.html",
            study=study,
            protocol=protocol,
            pilot=pilot,
            scoring=scoring,
            raters=raters,
            blind_title=blind_title(study),
            choices=await setup.choices_of(db, study),
            possible=await possible_raters(db),
            entries=entries,
            classes=await own_classes(db, account, SchoolClass.study_id == study.id),
            stuck=[entry for entry in entries if entry.is_stuck(raters)],
            waiting=await waiting_answers(db, study, pilot, now),
            open_entries=[answer.entry for answer in open_answers],
            open_stuck=sum(answer.entry.is_stuck(raters) for answer in open_answers),
            open_agreement=open_answers_section(on_points) if on_points else None,
            is_scored=bool(to_score) and all(entry.has_score for entry in to_score),
            transcripts_wait=any(entry.waits_for(account) for entry in rota.values())
            or bool(await guesses_owed(db, study, account)),
            open_answers_wait=any(answer.entry.waits_for(account) for answer in given),
            progress=progress,
            agreement=scoring_section(progress.reliability, protocol.score_name),
            running=is_running(scoring, now),
            model=scoring.model or request.app.state.settings.model_name,
            max_model_name=MAX_MODEL_NAME,
            destination=worker.hosts[""] if len(worker.hosts) == 1 else _AS_TOLD,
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


@router.post("/myself")
async def score_myself(
    request: Request, worker: Worker, account: Researcher, slug: str
) -> Response:
    async with worker.database.write() as db:
        study = await own_study(db, account, slug)
        await setup.join_raters(db, study, account, Act(account, worker.clock()))
    return await to_next_transcript(request, worker, study, account)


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
