"""The web application, put together."""

import contextlib
from collections.abc import AsyncIterator

from fastapi import Depends, FastAPI
from fastapi.routing import APIRoute

from app.classroom.probe import Probe
from app.classroom.worker.state import WorkerState
from app.classroom.worker.upkeep import keeping_up
from app.clock import Clock, utc_now
from app.db.database import Database
from app.files.scratch import tidy_data_folder
from app.llm.provider import Provider
from app.settings import Settings
from app.study.demo import demo_design
from app.tutor.turn import briefings
from app.web import assets, monitoring
from app.web.background import background, pass_on_signals
from app.web.failures import handle_failures
from app.web.protection import Protection, refuse_cross_site
from app.web.public_address import PublicAddress, check_prefix
from app.web.staff import lab, lab_control, moments, rating, scoring, sign_in, team
from app.web.staff.study import (
    classes,
    design,
    enrolment,
    erasure,
    ethics,
    overview,
    progress,
    results,
    running,
    sessions,
)
from app.web.staff.workbench import materials, solution_check, trial_chats
from app.web.student import chat, check, login, questionnaire
from app.web.teacher import approaches, board, controls, projector, students
from app.web.teacher import moments as class_moments

ROUTERS = (
    *(monitoring.router, assets.router),
    *(login.router, chat.router, questionnaire.router),
    *(sign_in.router, team.router, sessions.router, trial_chats.router, *materials.ROUTERS),
    *(overview.router, design.router, progress.router, running.router, ethics.router),
    *(enrolment.router, classes.router, erasure.router),
    *(
        solution_check.router,
        scoring.router,
        rating.router,
        results.router,
        lab.router,
        lab_control.router,
    ),
    *(check.router, board.router, controls.router, students.router, approaches.router),
    *(projector.router, moments.router, class_moments.router),
)


def create_app(settings: Settings, provider: Provider, clock: Clock = utc_now) -> FastAPI:
    """The database must be migrated already. The application closes `provider` when it stops."""

    @contextlib.asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        tidy_data_folder(settings.data_dir)
        worker = WorkerState(Database(settings), provider, clock, destination=settings.destination)
        app.state.worker = worker
        app.state.probe = Probe()
        pass_on_signals(worker)
        if settings.embedded:
            _warm_up(provider, settings)
        try:
            with _metrics(app, settings):
                async with (
                    keeping_up(worker, settings.stop_timeout),
                    background() as app.state.background,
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
    check_prefix(settings.public_url or "", [it.path for it in routes if isinstance(it, APIRoute)])


def _metrics(app: FastAPI, settings: Settings) -> contextlib.AbstractContextManager[None]:
    if not settings.metrics_token:
        return contextlib.nullcontext()
    from app.web.monitoring import Metrics  # A server that nobody scrapes saves the memory.

    app.state.metrics = metrics = Metrics()
    return metrics.counting()


def _warm_up(provider: Provider, settings: Settings) -> None:
    design = demo_design(settings)
    provider.expect(
        [
            briefing
            for problem in design.problems
            for condition in design.conditions
            for briefing in briefings(condition.tutor, problem, design.greeting)
        ]
    )
