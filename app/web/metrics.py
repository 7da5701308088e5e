"""The log's events, counted for Prometheus.

`GET /metrics` gives Prometheus metrics to whoever sends `Authorization: Bearer` and
`STRATL_METRICS_TOKEN`. None is by condition, study or student. Counts are each worker's own, and a
scrape reaches one worker, so for exact rates run one worker on each port. `GET /healthz` needs no
token, and answers 200 when the server is ready and can reach its database.
"""

import contextlib
import logging
import os
from collections.abc import Iterator

from fastapi import Response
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

from app.classroom.worker.state import WorkerState
from app.db.tables import Session, SessionStatus, Turn
from app.logs import OWN

_WAITS = (0.25, 0.5, 1, 2, 4, 8, 15, 30, 60)
_ACTIVE = select(func.count()).where(Session.status == SessionStatus.ACTIVE)
_PENDING = select(func.count()).where(Turn.lease_until.is_not(None))


class Metrics(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        # Any worker may answer a scrape, so each one's counts are series of their own.
        self._worker = str(os.getpid())
        self.registry = registry = CollectorRegistry()

        def counter(name: str, meaning: str, *labels: str) -> Counter:
            return Counter(f"stratl_{name}", meaning, ["worker", *labels], registry=registry)

        def gauge(name: str, meaning: str, *labels: str) -> Gauge:
            return Gauge(f"stratl_{name}", meaning, labels, registry=registry)

        self._requests = counter("requests", "Requests answered.", "method", "route", "status")
        self._replies = counter("replies", "Replies stored, by how they ended.", "ending")
        self._events = counter("events", "Other events in the log.", "event", "level")
        self._durations = Histogram(
            "stratl_request_seconds", "Time until a response begins.", ["worker"], registry=registry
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
            async with worker.database.quick_read() as db:
                self._active.set(await db.scalar(_ACTIVE) or 0)
                self._pending.set(await db.scalar(_PENDING) or 0)
            self._up.set(1)
        except SQLAlchemyError:
            self._up.set(0)
        self._full.set(worker.database.is_full)
        self._memory.labels(self._worker).set(Process().memory_info().rss)
        return Response(generate_latest(self.registry), media_type=CONTENT_TYPE_PLAIN_0_0_4)
