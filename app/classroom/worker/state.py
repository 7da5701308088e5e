"""What one worker needs in order to serve lessons. None of it is needed after a restart.

A crowded worker works in larger steps. That goes by the worker, and never by the condition.
"""

import asyncio
import sys
import time
from dataclasses import dataclass, field
from typing import Any

from app.classroom.board.watches import Watches
from app.classroom.chat.equal_waits import RecentWaits
from app.classroom.chat.presence import Attendance
from app.classroom.limits import RecentSpending
from app.classroom.worker.batches import Batches, Held, LockMany
from app.classroom.worker.capacity import Capacity
from app.classroom.worker.outages import Heartbeat
from app.classroom.worker.signals import Signals
from app.clock import Clock
from app.db.database import Database
from app.db.studies import DesignCache
from app.llm.provider import Provider
from app.safety.serving import LocalReader
from app.study.design import Design
from app.study.fast_version import changed_fast_tracer
from app.study.hosts import Hosts, moved_hosts

CROWD = 60  # Replies under way at once.


@dataclass(eq=False)
class Draft:
    """One attempt at a reply, while this worker writes it."""

    session_id: str
    turn: int
    attempt: int
    text: str = ""
    saved_at: float = field(default_factory=time.monotonic)  # When its lease was last set.
    # Waits are timed on the monotonic clock, since the system's may be set in the middle of one.
    asked_at: float = field(default_factory=time.monotonic)
    wait_ms: int | None = None
    ready_ms: int | None = None  # Less, if the reply is held back.
    delayed_ms: int = 0  # The part of that in which no model was at work on it.

    def waited_ms(self) -> int:
        return round((time.monotonic() - self.asked_at) * 1000)


@dataclass
class WorkerState:
    database: Database
    provider: Provider
    clock: Clock
    designs: DesignCache = field(default_factory=DesignCache)
    signals: Signals = field(default_factory=Signals)
    # By session, which has one pending reply at most.
    drafts: dict[str, Draft] = field(default_factory=dict)
    writing: set[asyncio.Task[None]] = field(default_factory=set)
    # Where each provider is. No study starts a student on another than parents were told of.
    hosts: Hosts = field(default_factory=lambda: {"": ""})
    # By session: what other workers are writing, and when they last said so.
    relayed: dict[str, tuple[float, Draft]] = field(default_factory=dict)
    waits: RecentWaits = field(default_factory=RecentWaits)
    spending: RecentSpending = field(default_factory=RecentSpending)
    capacity: Capacity = field(default_factory=lambda: Capacity(sys.maxsize))
    attendance: Attendance = field(default_factory=Attendance)
    watches: Watches = field(default_factory=Watches)
    reader: LocalReader = field(default_factory=lambda: LocalReader("off"))  # For the safety flag.
    screening: set[asyncio.Task[bool]] = field(default_factory=set)
    searching: asyncio.Lock = field(default_factory=asyncio.Lock)  # Of transcripts.
    hurried: asyncio.Event = field(default_factory=asyncio.Event)  # Stop without waiting.

    def __post_init__(self) -> None:
        self.heartbeat = Heartbeat(self.database, self.clock, self.signals)
        self.clock = self.heartbeat.stored_time
        self._batches: dict[LockMany[Any], Batches[Any]] = {}

    @property
    def crowding(self) -> float:
        """From 0 to 1. The more replies are under way, the more is done in fewer, larger steps."""
        return min(1, len(self.drafts) / CROWD)

    @property
    def seconds_for_calls(self) -> float:
        """When a class sends together, its model calls go out before any page shows a message."""
        return 0.1 if self.crowding > 0.25 else 0

    def batches(self, lock_many: LockMany[Held]) -> Batches[Held]:
        """For the kind of write that locks so."""
        if lock_many not in self._batches:
            self._batches[lock_many] = Batches(self.database, lock_many)
        return self._batches[lock_many]

    async def until_written(self) -> None:
        for batches in [*self._batches.values()]:
            await batches.until_written()

    def serves(self, design: Design) -> bool:
        """Its providers are those that parents were told of, and its fast tracer is its own."""
        return not (moved_hosts(design, self.hosts) or self.other_fast_tracer(design))

    def other_fast_tracer(self, design: Design) -> str:
        return changed_fast_tracer(design.tutors.values(), self.provider.fast_tracer)

    async def design(self, design_id: int) -> Design:
        """For a caller that holds no connection."""
        if design := self.designs.known(design_id):
            return design
        async with self.database.quick_read() as db:
            return await self.designs.get(db, design_id)
