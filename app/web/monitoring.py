"""What whoever runs the server watches: its health, its requests and its metrics."""

import logging
import time

from fastapi import APIRouter, Depends, Request, Response
from sqlalchemy import select
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.logs import event
from app.web.access import Worker, anyone, monitor

log = logging.getLogger(__name__)
router = APIRouter()

_METHODS = ("GET", "HEAD", "POST")


@router.api_route("/healthz", methods=["GET", "HEAD"], dependencies=[Depends(anyone)])
async def healthz(worker: Worker) -> dict[str, str]:
    async with worker.database.read() as db:
        await db.execute(select(1))
    return {"status": "ok"}


@router.get("/metrics", dependencies=[Depends(monitor)])
async def metrics(request: Request, worker: Worker) -> Response:
    response: Response = await request.app.state.metrics.page(worker)
    return response


class RequestLog:
    """By route, and never by path, since a path may hold a one-time link."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not log.isEnabledFor(logging.INFO):
            await self.app(scope, receive, send)
            return
        started, noted = time.perf_counter(), False

        def note(status: int) -> None:
            nonlocal noted
            noted = True
            facts = event(
                "request",
                method=scope["method"] if scope["method"] in _METHODS else "other",
                route=getattr(scope.get("route"), "path", "unknown"),
                status=status,
                ms=round((time.perf_counter() - started) * 1000, 1),
                account=getattr(scope.get("state", {}).get("account"), "id", None),
            )
            log.info("A request was answered.", extra=facts)

        async def send_and_note(message: Message) -> None:
            if message["type"] == "http.response.start":
                note(message["status"])
            await send(message)

        try:
            await self.app(scope, receive, send_and_note)
        except Exception:
            if not noted:  # A stream may fail long after it was answered.
                note(500)
            raise
