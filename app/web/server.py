"""The web application, put together, and how it starts and stops."""

import asyncio
import contextlib
import signal
import threading
from collections.abc import AsyncIterator, Callable, Coroutine
from types import FrameType

from fastapi import Depends, FastAPI
from fastapi.routing import APIRoute

from app.classroom.probe import Probe
from app.classroom.worker.capacity import Capacity
from app.classroom.worker.state import WorkerState
from app.classroom.worker.upkeep import keeping_up
from app.clock import Clock, utc_now
from app.db.database import Database
from app.files.scratch import tidy_data_folder
from app.llm.provider import Provider
from app.safety.serving import local_reader
from app.settings import Settings
from app.study.demo import demo_design
from app.tutor.turn import expect_chat
from app.web import assets, figures, monitoring
from app.web.failures import handle_failures
from app.web.protection import Protection, PublicAddress, check_prefix, refuse_cross_site
from app.web.staff import (
    answer_review,
    lab,
    lab_control,
    manual,
    moments,
    open_answers,
    rating,
    scoring,
    second_factor,
    sign_in,
    team,
)
from app.web.staff.study import (
    better_move,
    checkup,
    classes,
    covariates,
    design,
    enrolment,
    outside_ids,
    overview,
    results,
    running,
    sessions,
)
from app.web.staff.workbench import materials, trial_chats
from app.web.student import chat, check, link, login, steps
from app.web.teacher import approaches, board, controls, projector
from app.web.teacher import moments as class_moments

ROUTERS = (
    *(chat.router, steps.router),  # Routes are tried in order, and these are asked for most.
    *(monitoring.router, assets.router, figures.router),
    *(login.router, link.router, second_factor.router),
    *(sign_in.router, team.router, sessions.router, trial_chats.router, *materials.ROUTERS),
    *(overview.router, design.router, running.router, enrolment.router, classes.router),
    *(scoring.router, rating.router, results.router, better_move.router),
    *(lab.router, lab_control.router, checkup.router, manual.router),
    *(answer_review.router, open_answers.router, outside_ids.router),
    *(check.router, board.router, controls.router, approaches.router),
    *(projector.router, moments.router, class_moments.router, covariates.router),
)


def create_app(settings: Settings, provider: Provider, clock: Clock = utc_now) -> FastAPI:
    """The database must be migrated already. The application closes `provider` when it stops."""

    @contextlib.asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        tidy_data_folder(settings.data_dir)
        worker = WorkerState(Database(settings), provider, clock, hosts=settings.hosts)
        worker.reader = local_reader(settings.safety_encoder)
        worker.capacity = Capacity(settings.max_chats)
        app.state.worker = worker
        app.state.probe = Probe()
        _pass_on_signals(worker)
        # With a further provider, nobody may ever want the embedded model's download.
        if settings.embedded and not settings.provider_names:
            _warm_up(provider, settings)
        try:
            with _metrics(app, settings):
                async with (
                    keeping_up(worker, settings.stop_timeout),
                    _background() as app.state.background,
                ):
                    yield
        finally:
            await provider.aclose()
            await worker.database.aclose()

    app = FastAPI(lifespan=lifespan, openapi_url=None, dependencies=[Depends(refuse_cross_site)])
    app.state.settings, app.state.clock = settings, clock
    app.add_middleware(Protection)
    app.add_middleware(monitoring.RequestLog)
    if settings.public_url:
        app.add_middleware(PublicAddress, url=settings.public_url)
    handle_failures(app)
    for router in ROUTERS:
        app.include_router(router)
    return app


def check_public_url(settings: Settings) -> None:
    routes = [route for router in ROUTERS for route in router.routes]
    paths = [route.path for route in routes if isinstance(route, APIRoute)]
    check_prefix(settings.public_url or "", paths)


def _metrics(app: FastAPI, settings: Settings) -> contextlib.AbstractContextManager[None]:
    if not settings.metrics_token:
        return contextlib.nullcontext()
    from app.web.metrics import Metrics  # A server that nobody scrapes saves the memory.

    app.state.metrics = metrics = Metrics()
    return metrics.counting()


def _warm_up(provider: Provider, settings: Settings) -> None:
    design = demo_design(settings)
    for problem in reversed(design.problems):  # The last that is expected is read first.
        for condition in design.chats:
            expect_chat(provider, condition.tutor, problem, design.greeting)


@contextlib.asynccontextmanager
async def _background() -> AsyncIterator[Callable[[Coroutine[None, None, None]], None]]:
    """For work that goes on after its request."""
    tasks: set[asyncio.Task[None]] = set()

    def start(work: Coroutine[None, None, None]) -> None:
        tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(tasks.discard)

    try:
        yield start
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


def _pass_on_signals(worker: WorkerState) -> None:
    # Uvicorn waits for open responses before it ends the lifespan, and a stream never ends alone.
    if threading.current_thread() is not threading.main_thread():
        return
    loop = asyncio.get_running_loop()
    uvicorns = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    heard = False

    def on_signal(number: int, frame: FrameType | None) -> None:
        nonlocal heard
        if not heard:
            heard = True
            loop.call_soon_threadsafe(worker.signals.close)
            if callable(handler := uvicorns[signal.Signals(number)]):
                handler(number, frame)
        # Not SIGTERM, which one of several workers gets from their parent after a Ctrl-C.
        elif number == signal.SIGINT:
            loop.call_soon_threadsafe(worker.hurried.set)

    for number in uvicorns:
        signal.signal(number, on_signal)
