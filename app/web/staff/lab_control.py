"""The lab's runs: start, stop, resume and delete them, or hand one to raters."""

import asyncio
from typing import TYPE_CHECKING

from fastapi import APIRouter, Request, Response

from app.classroom.worker.state import WorkerState
from app.db.events import Act
from app.db.figures import pictures_named_in, store_figures
from app.db.tables import Account
from app.errors import UserError
from app.files.mistakes import Mistakes
from app.lab.runs.cost import estimate, read_prices
from app.lab.runs.figures import keep_figures, kept_figures
from app.lab.runs.model_swap import with_models_swapped
from app.lab.runs.providers import Providers
from app.lab.runs.records import Prices, StudyTried
from app.lab.simulate import paper
from app.lab.staff_runs.launch import reserve, run_in_subprocess
from app.lab.students.persona import MAX_MISCONCEPTION, PLAIN, bundled_personas
from app.settings import EMBEDDED
from app.staff.materials import store
from app.staff.materials.kinds import CONDITION_KIND, PROBLEM_KIND
from app.staff.studies import store as studies
from app.text.figures import figures_within
from app.web.access import Researcher, Worker
from app.web.forms import Fields, Submitted
from app.web.pages import go_to, page
from app.web.staff.lab import may_delete, own_run, registry_of
from app.web.staff.owned import own_study

if TYPE_CHECKING:
    from app.lab.simulate.experiment import Simulation

router = APIRouter(prefix="/staff/lab")


@router.get("/-/new")
async def new_run_page(
    request: Request, worker: Worker, account: Researcher, study: str = ""
) -> Response:
    async with worker.database.read() as db:
        own = await studies.own_studies(db, account)
        titles = {
            each.slug: f"{(await studies.protocol_in(db, each)).title} ({each.slug})"
            for each in own
        }
        conditions = await store.names(db, CONDITION_KIND)
        problems = await store.names(db, PROBLEM_KIND)
    settings = request.app.state.settings
    return page(
        request,
        "staff/lab/new.html",
        study=study if study in titles else "",
        studies={"": paper.simulated_study().title, **titles},
        conditions=conditions,
        problems=problems,
        personas=bundled_personas(),
        plain=PLAIN,
        paper=paper,
        model=settings.model_name,
        providers=Providers(settings).names,
        max_misconception=MAX_MISCONCEPTION,
    )


@router.post("/-/new")
async def start_run(
    request: Request, worker: Worker, account: Researcher, form: Submitted
) -> Response:
    """The first press gives the estimate, and the second starts."""
    simulation, study, prices = await _simulation(request, worker, account, form)
    if not form.text("start"):
        items = await asyncio.to_thread(simulation.items)
        bill = await asyncio.to_thread(estimate, simulation, items, prices)
        return page(request, "staff/lab/estimate.html", run=simulation, count=len(items), bill=bill)
    registry, by = registry_of(request), account.username
    folder = await asyncio.to_thread(
        reserve, registry, simulation, prices=prices, study=study, started_by=by
    )
    async with worker.database.read() as db:
        pictures = await pictures_named_in(db, simulation.model_dump())
    await asyncio.to_thread(keep_figures, folder, pictures)
    request.app.state.background(run_in_subprocess(request.app.state.settings, folder))
    return go_to(request, f"/staff/lab/{folder.path.name}", taken=True)


@router.post("/{name}/stop")
async def stop_run(request: Request, worker: Worker, account: Researcher, name: str) -> Response:
    folder, _ = await own_run(request, worker, account, name)
    folder.ask_to_stop()
    return go_to(request, f"/staff/lab/{name}", taken=True)


@router.post("/{name}/resume")
async def resume_run(
    request: Request, worker: Worker, account: Researcher, name: str, form: Submitted
) -> Response:
    folder, _ = await own_run(request, worker, account, name)
    experiment = await asyncio.to_thread(folder.experiment_to_resume)
    # Each of the form's models follows the name that it had.
    typed = dict(zip(form.all("was"), form.all("model"), strict=False))
    if typed:
        if not typed.keys() <= {*await asyncio.to_thread(folder.models_to_swap)}:
            raise UserError("This run has changed since you opened this page. Reload it.")
        providers = Providers(request.app.state.settings)
        experiment = await asyncio.to_thread(with_models_swapped, experiment, typed, providers)
    registry, by = registry_of(request), account.username
    await asyncio.to_thread(reserve, registry, experiment, folder, started_by=by, prices={})
    retry = bool(typed or form.text("retry_failed"))
    request.app.state.background(
        run_in_subprocess(request.app.state.settings, folder, retry_failed=retry)
    )
    return go_to(request, f"/staff/lab/{name}", taken=True)


@router.post("/{name}/delete")
async def delete_run(request: Request, worker: Worker, account: Researcher, name: str) -> Response:
    _, status = await own_run(request, worker, account, name)
    if status.state.is_under_way:
        raise UserError("Stop the run first.")
    if not may_delete(status, account):
        raise UserError(f"Only {status.started_by}, who started this run, can delete it.")
    await asyncio.to_thread(registry_of(request).remove, name)
    return go_to(request, "/staff/lab", taken=True)


@router.post("/{name}/raters")
async def to_raters(request: Request, worker: Worker, account: Researcher, name: str) -> Response:
    from app.lab.simulate.raters import make_study, read_for_raters

    folder, _ = await own_run(request, worker, account, name)
    run, chats = await asyncio.to_thread(read_for_raters, folder)
    pictures = await asyncio.to_thread(kept_figures, folder, figures_within(run.model_dump()))
    async with worker.database.write() as db:
        await store_figures(db, pictures)
        study = await make_study(db, run, chats, Act(account, worker.clock()))
    return go_to(request, f"/staff/studies/{study.slug}/scoring", taken=True)


async def _simulation(
    request: Request, worker: WorkerState, account: Account, form: Fields
) -> "tuple[Simulation, StudyTried | None, Prices]":
    from app.lab.simulate.setup import SimulationOptions, as_it_runs, prices_in, simulation_of

    settings, protocol, frozen = request.app.state.settings, paper.simulated_study(), None
    tried = None
    async with worker.database.read() as db:
        if slug := form.text("study"):
            study = await own_study(db, account, slug)
            protocol, frozen = await as_it_runs(db, study, settings)
            tried = StudyTried(study.slug, study.key)
        library = await store.library(db)
    numbers = {key: form.number(key) for key in ("conversations", "turns", "seed")}
    if blank := next((key for key, value in numbers.items() if value is None), None):
        raise UserError(f"{blank.capitalize()}: write a whole number.")
    choices = SimulationOptions(
        conditions=form.all("conditions"),
        problems=form.all("problems"),
        personas=[
            persona for persona in bundled_personas() if persona.name in form.all("personas")
        ],
        misconception=form.text("misconception"),
        conversations=numbers["conversations"] or 0,
        turns=numbers["turns"] or 0,
        seed=numbers["seed"] or 0,
        tutor_model=form.text("tutor_model"),
        student_model=form.text("student_model"),
        judge_model=form.text("judge_model"),
    )
    providers = Providers(settings)
    for model in map(
        providers.find, (choices.tutor_model, choices.student_model, choices.judge_model)
    ):
        # Any other name would have the server fetch a model, or read a file.
        if model.embedded and model != providers.find(f"@{EMBEDDED}"):
            raise UserError("Of embedded models, this page can use only the server's own.")
    try:
        run = await asyncio.to_thread(simulation_of, protocol, frozen, library, choices, providers)
    except Mistakes as mistakes:
        raise UserError(str(mistakes)) from None
    own = {} if choices.tutor_model else prices_in(protocol, run)
    return run, tried, {**own, **read_prices(filter(str.strip, form.text("price").split(";")))}
