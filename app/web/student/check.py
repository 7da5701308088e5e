"""The page that tells whether a device, its network and the server are ready for a lesson."""

import asyncio
from collections.abc import AsyncIterator

from fastapi import APIRouter, Depends, Request, Response
from fastapi.sse import format_sse_event

from app.classroom.probe import Answering, running_designs
from app.web.access import Worker, anyone
from app.web.cookies import cookie, keep_cookie
from app.web.pages import event_stream, page

router = APIRouter(prefix="/check", dependencies=[Depends(anyone)])

_COOKIE = "stratl_check"
_COOKIE_SECONDS = 600
# Longer than the page waits, so a proxy that holds a stream until its end is caught.
_STREAM_SECONDS = 5


@router.get("")
async def check_page(request: Request) -> Response:
    response = page(request, "student/check.html")
    keep_cookie(request, response, _COOKIE, "1", _COOKIE_SECONDS)
    return response


@router.get("/echo")
async def echo(request: Request) -> dict[str, bool]:
    return {"cookie": bool(cookie(request, _COOKIE))}


@router.get("/stream")
async def check_stream() -> Response:
    async def events() -> AsyncIterator[bytes]:
        yield format_sse_event(event="heartbeat", data_str="")
        await asyncio.sleep(_STREAM_SECONDS)

    return event_stream(events())


@router.get("/model")
async def model_readiness(request: Request) -> Response:
    return page(request, "readiness.html")


@router.get("/server")
async def check_server(request: Request, worker: Worker) -> dict[str, Answering]:
    """A database that fails gives 503, as on any page."""
    state, designs = request.app.state, await running_designs(worker)
    calls_own = [design.calls_own_provider for design in designs if design.chats]
    if state.settings.embedded and (any(calls_own) or not calls_own):
        return {"tutor": Answering.DEMO}
    return {"tutor": await state.probe.answering(worker, designs)}
