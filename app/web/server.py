"""The web application, put together."""

import asyncio
import contextlib
import signal
import threading
from collections.abc import AsyncIterator, Callable
from types import FrameType

from fastapi import APIRouter, Depends, FastAPI
from sqlalchemy import select

from app.classroom.probe import Probe
from app.classroom.room import Classroom
from app.classroom.upkeep import keeping_up
from app.clock import Clock, utc_now
from app.db.database import Database
from app.llm.provider import Provider
from app.settings import Settings
from app.study.demo import demo_design
from app.tutor.turn import briefings
from app.web import assets
from app.web.access import Room, anyone
from app.web.background import background
from app.web.failures import handle_failures
from app.web.protection import Protection, refuse_cross_site
from app.web.staff import (
    classes,
    design,
    enrolment,
    lab,
    lab_control,
    materials,
    moments,
    rating,
    results,
    running,
    scoring,
    sessions,
    sign_in,
    solution_check,
    studies,
    team,
    trials,
)
from app.web.student import chat, check, login, questionnaire
from app.web.teacher import approaches, board, door, lesson, students
from app.web.teacher import moments as class_moments

health = APIRouter(dependencies=[Depends(anyone)])


@health.api_route("/healthz", methods=["GET", "HEAD"])
async def healthz(room: Room) -> dict[str, str]:
    async with room.database.read() as db:
        await db.execute(select(1))
    return {"status": "ok"}


ROUTERS = (
    *(health, assets.router),
    *(login.router, chat.router, questionnaire.router),
    *(sign_in.router, team.router, sessions.router, trials.router, *materials.ROUTERS),
    *(studies.router, design.router, running.router, enrolment.router, classes.router),
    *(
        solution_check.router,
        scoring.router,
        rating.router,
        results.router,
        lab.router,
        lab_control.router,
    ),
    *(check.router, door.router, board.router, lesson.router, students.router, approaches.router),
    *(moments.router, class_moments.router),
)


def create_app(settings: Settings, provider: Provider, clock: Clock = utc_now) -> FastAPI:
    """The database must be migrated already. The application closes `provider` when it stops."""

    @contextlib.asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        room = Classroom(Database(settings), provider, clock, destination=settings.destination)
        app.state.classroom = room
        app.state.probe = Probe()
        _before_stopping(room.signals.close)
        if settings.embedded:
            _warm_up(provider, settings)
        try:
            async with keeping_up(room), background() as app.state.background:
                yield
        finally:
            await provider.aclose()
            await room.database.aclose()

    app = FastAPI(lifespan=lifespan, openapi_url=None, dependencies=[Depends(refuse_cross_site)])
    app.state.settings = settings
    app.add_middleware(Protection)
    handle_failures(app)
    for router in ROUTERS:
        app.include_router(router)
    return app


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


def _before_stopping(action: Callable[[], None]) -> None:
    # Uvicorn waits for open responses before it ends the lifespan, and a stream never ends alone.
    if threading.current_thread() is not threading.main_thread():
        return
    loop = asyncio.get_running_loop()
    uvicorns = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}

    def on_signal(number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(action)
        if callable(handler := uvicorns[signal.Signals(number)]):
            handler(number, frame)

    for number in uvicorns:
        signal.signal(number, on_signal)
