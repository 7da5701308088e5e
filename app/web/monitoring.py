"""What whoever runs the server watches: its health, its requests and its metrics.

Metrics are the log's events, counted. None is by condition, study or student.
"""

import contextlib
import logging
import os
import time
from collections.abc import Iterator

from fastapi import APIRouter, Depends, Request, Response
from prometheus_client import (
    CONTENT_TYPE_PLAIN_0_0_4,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    generate_latest,
)
from psutil import Process
from sqlalchemy import func, select
from sqlalchemy.exc import SQLAlchemyError
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.classroom.worker.state import WorkerState
from app.db.tables import Session, SessionStatus, Turn
from app.logs import OWN, event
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


_WAITS = (0.25, 0.5, 1, 2, 4, 8, 15, 30, 60)
_ACTIVE = select(func.count()).where(Session.status == SessionStatus.ACTIVE)
_PENDING = select(func.count()).where(Turn.lease_until.is_not(None))


class Metrics(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        # Any worker may answer a scrape, so each one's counts are series of their own.
        self._worker = str(os.getpid())
        self._registry = registry = CollectorRegistry()

        def counter(name: str, meaning: str, *labels: str) -> Counter:
            return Counter(f"stratl_{name}", meaning, ["worker", *labels], registry=registry)

        def gauge(name: str, meaning: str, *labels: str) -> Gauge:
            return Gauge(f"stratl_{name}", meaning, labels, registry=registry)

        self._requests = counter("requests", "Requests answered.", "method", "route", "status")
        self._replies = counter("replies", "Replies stored, by how they ended.", "ending")
        self._events = counter("events", "Other events in the log.", "event", "level")
        self._durations = Histogram(
            "stratl_request_seconds", "Until a response begins.", ["worker"], registry=registry
        )
        self._waits = Histogram(
            "stratl_reply_wait_seconds",
            "From a student's message to the reply's first word.",
            ["worker"],
            registry=registry,
            buckets=_WAITS,
        )
        self._memory = gauge("memory_bytes", "A worker's resident memory.", "worker")
        self._up = gauge("database_up", "1 if the database answers.")
        self._full = gauge("disk_full", "1 if a write has just failed for lack of room.")
        self._active = gauge("active_sessions", "Sessions under way, on all servers.")
        self._pending = gauge("pending_replies", "Replies not yet stored, on all servers.")

    @contextlib.contextmanager
    def counting(self) -> Iterator[None]:
        own = logging.getLogger(OWN)
        level = own.level
        own.setLevel(logging.INFO)  # What is printed has a level of its own.
        own.addHandler(self)
        try:
            yield
        finally:
            own.removeHandler(self)
            own.setLevel(level)

    def emit(self, record: logging.LogRecord) -> None:
        facts, worker = getattr(record, "facts", {}), self._worker
        match getattr(record, "event", record.name):
            case "request":
                labels = (facts["method"], facts["route"], facts["status"])
                self._requests.labels(worker, *labels).inc()
                self._durations.labels(worker).observe(facts["ms"] / 1000)
            case "reply":
                self._replies.labels(worker, facts["ending"]).inc()
                if facts["wait_ms"] is not None:
                    self._waits.labels(worker).observe(facts["wait_ms"] / 1000)
            case name:
                self._events.labels(worker, name, record.levelname.lower()).inc()

    async def page(self, worker: WorkerState) -> Response:
        try:
            async with worker.database.glance() as db:
                self._active.set(await db.scalar(_ACTIVE) or 0)
                self._pending.set(await db.scalar(_PENDING) or 0)
            self._up.set(1)
        except SQLAlchemyError:
            self._up.set(0)
        self._full.set(worker.database.is_full)
        self._memory.labels(self._worker).set(Process().memory_info().rss)
        return Response(generate_latest(self._registry), media_type=CONTENT_TYPE_PLAIN_0_0_4)
