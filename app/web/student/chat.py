"""The chat page, and what its form, its stream and its polling ask for."""

import asyncio
import contextlib
import secrets
import time
from collections.abc import AsyncIterator
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Form, Header, Query, Request, Response
from fastapi.sse import format_sse_event

from app.classroom.chat.closing import finish
from app.classroom.chat.messages import IncomingMessage, send_message, set_hand, try_again
from app.classroom.chat.view import ChatView, follow_chat, view_chat
from app.classroom.entry.login import check_seat
from app.classroom.refusals import Reason, Refusal
from app.classroom.seat import Seat
from app.classroom.steps.view import CHAT, view_step
from app.classroom.worker.signals import SessionChange
from app.classroom.worker.state import WorkerState
from app.db.database import UNAVAILABLE
from app.web.access import Student, Worker
from app.web.failures import ELSEWHERE
from app.web.pages import event_stream, from_htmx, go_to, page, render
from app.web.student.steps import step_page

router = APIRouter(prefix="/chat")

Revision = Annotated[int, Query(ge=0, lt=2**31)]
Typed = Annotated[str, Form()]
Shown = Annotated[int | None, Query(ge=0, lt=2**31)]


async def _now() -> float:
    return time.monotonic()


# Asked for before `Worker`, which may itself have to wait.
Arrival = Annotated[float, Depends(_now)]


async def _heard(worker: Worker, seat: Student, shown: Shown = None) -> None:
    """The page says how far it has got with each request, also with one that sends it away."""
    if shown is not None:
        await _require_known(worker, seat)
        worker.attendance.note_shown(seat, shown)


async def _for_a_page(request: Request) -> None:
    """Typed into another tab, a part of the chat would show with no script to guard it."""
    if request.headers.get("accept", "").startswith("text/html,application/xhtml"):
        raise Refusal(Reason.OTHER_STEP)


_HEARD, _FOR_A_PAGE = Depends(_heard), Depends(_for_a_page)


@router.get("")
async def chat_page(request: Request, worker: Worker, seat: Student) -> Response:
    return await _whole_page(request, worker, seat)


@router.post("/messages")
async def send(
    request: Request,
    arrived_at: Arrival,
    worker: Worker,
    seat: Student,
    send_id: Annotated[str, Form(pattern=r"^[A-Za-z0-9_-]{1,64}$")],
    text: Typed = "",
    promised: Typed = "",
    instead_of: Typed = "",
    sketch: Typed = "",
    after: Revision = 0,
) -> Response:
    sent = IncomingMessage(send_id, text, bool(promised), instead_of.split(), arrived_at, sketch)
    try:
        change = await send_message(worker, seat, sent)
    except Refusal as refusal:
        return await _refused(request, worker, seat, refusal, text, promised=sent.promised)
    worker.attendance.note(seat, worker.clock(), typing=True)
    await asyncio.sleep(worker.seconds_for_calls)
    try:
        return await _after_action(request, worker, seat, after, change)
    except Refusal as refusal:
        return go_to(request, ELSEWHERE[refusal.reason], taken=True)


@router.post("/retry")
async def retry(
    request: Request, arrived_at: Arrival, worker: Worker, seat: Student, after: Revision = 0
) -> Response:
    try:
        change = await try_again(worker, seat, arrived_at)
    except Refusal as refusal:
        return await _refused(request, worker, seat, refusal)
    return await _after_action(request, worker, seat, after, change)


@router.post("/hand")
async def ask_teacher(
    request: Request, worker: Worker, seat: Student, down: Typed = "", after: Revision = 0
) -> Response:
    await set_hand(worker, seat, up=not down)
    return await _after_action(request, worker, seat, after, None)


@router.post("/here")
async def still_here(
    worker: Worker, seat: Student, typing: bool = False, shown: Shown = None
) -> Response:
    """A stream cannot tell the server that it has died, so the page says that it has not."""
    await _require_known(worker, seat)
    worker.attendance.note(seat, worker.clock(), typing=typing)
    await _heard(worker, seat, shown)
    return Response(status_code=204)


@router.post("/finish")
async def finish_chat(
    request: Request, worker: Worker, seat: Student, shown: Shown = None
) -> Response:
    await finish(worker, seat, shown)
    return go_to(request, "/step", taken=True)


@router.get("/updates", dependencies=[_FOR_A_PAGE, _HEARD])
async def updates(request: Request, worker: Worker, seat: Student, after: Revision = 0) -> Response:
    response = _update(request, worker, seat, await view_chat(worker, seat, after))
    # A page whose reply cannot be stored sends nothing that could fail.
    if worker.database.is_full:
        response.headers["StratL-Disk"] = "full"
    return response


@router.get("/stream", dependencies=[_FOR_A_PAGE])
async def stream(
    request: Request,
    worker: Worker,
    seat: Student,
    after: Revision = 0,
    last_event_id: Annotated[int | None, Header(ge=0, lt=2**31)] = None,
) -> Response:
    # FastAPI's own way of yielding events costs two more tasks a stream, for a ping that we have.
    return event_stream(_events(request, worker, seat, last_event_id or after))


async def _events(
    request: Request, worker: WorkerState, seat: Seat, after: int
) -> AsyncIterator[bytes]:
    changes, revision = follow_chat(worker, seat, after), None
    try:
        async with contextlib.aclosing(changes):
            async for view in changes:
                if view is None:
                    # An event, because a comment would never reach the page's watchdog.
                    yield format_sse_event(event="heartbeat", data_str="")
                else:
                    only_words = view.revision == revision and view.writing
                    values, revision = _values(worker, view), view.revision
                    html = render(request, "student/update.html", only_words=only_words, **values)
                    yield format_sse_event(id=str(view.revision), data_str=html)
    except (Refusal, *UNAVAILABLE):
        # The page then polls, and that answer sends it on to the right place.
        yield format_sse_event(event="ended", data_str="")


async def _refused(
    request: Request,
    worker: WorkerState,
    seat: Seat,
    refusal: Refusal,
    draft: str = "",
    *,
    promised: bool = False,
) -> Response:
    if refusal.reason in ELSEWHERE:
        raise refusal
    statuses = {Reason.TUTOR_BUSY: 409, Reason.PAUSED: 409, Reason.TOO_FAST: 429}
    status = statuses.get(refusal.reason, 422)
    why = {"reason": refusal.reason, "support": refusal.support}
    if from_htmx(request):
        return page(request, "student/refused.html", status, promised=promised, **why)
    return await _whole_page(request, worker, seat, status, draft=draft, **why)


async def _require_known(worker: WorkerState, seat: Seat) -> None:
    if not worker.attendance.knows(seat):
        await check_seat(worker, seat)


async def _after_action(
    request: Request, worker: WorkerState, seat: Seat, after: int, change: SessionChange | None
) -> Response:
    if from_htmx(request):
        return _update(request, worker, seat, await view_chat(worker, seat, after, change))
    return go_to(request, "/chat")


def _update(request: Request, worker: WorkerState, seat: Seat, view: ChatView) -> Response:
    # An answer may be lost on its way, so a page that says how far it has got is believed instead.
    if "shown" not in request.query_params:
        worker.attendance.note_shown(seat, view.revision)
    return page(request, "student/update.html", only_words=False, **_values(worker, view))


async def _whole_page(
    request: Request, worker: WorkerState, seat: Seat, status: int = 200, **refused: str
) -> Response:
    step = await view_step(worker, seat)
    if step.page != CHAT:
        return go_to(request, f"/{step.page}")
    seat = Seat(step.session_id, seat.token)
    view = await view_chat(worker, seat)
    values = {"draft": "", "reason": None, "support": ""} | refused | _values(worker, view)
    worker.attendance.note_shown(seat, view.revision)
    send_id = secrets.token_hex(12)
    return step_page(request, worker, seat, step, status, send_id=send_id, **values)


def _values(worker: WorkerState, view: ChatView) -> dict[str, Any]:
    left = view.deadline - (view.stopped_at or worker.heartbeat.lesson_time())
    return {"chat": view, "seconds_left": max(0, left.total_seconds())}
