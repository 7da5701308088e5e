"""Whom the calls of a task are made for, and how long the provider has kept them waiting."""

import contextlib
import time
from collections.abc import Iterator
from contextvars import ContextVar
from dataclasses import dataclass, field


@dataclass(eq=False)
class Asker:
    """One attempt at one student's turn."""

    name: str  # It stays on this server.
    asked_at: float = field(default_factory=time.monotonic)
    # In the queue. The turn's first call takes it, and its later calls keep it.
    place: float | None = None
    pastes: bool = False  # The student's messages are far longer than anyone types.
    _lost: list[tuple[float, float]] = field(default_factory=list)
    _waiting_since: list[float] = field(default_factory=list)

    @property
    def delayed_ms(self) -> int:
        """So far: in the queue, under a rate limit, and on requests that came to nothing."""
        now, total, counted_until = time.monotonic(), 0.0, 0.0
        for start, end in sorted([*self._lost, *((since, now) for since in self._waiting_since)]):
            total += max(0, end - max(start, counted_until))
            counted_until = max(counted_until, end)
        return int(total * 1000)

    def lost_since(self, start: float) -> None:
        self._lost.append((start, time.monotonic()))

    @contextlib.contextmanager
    def waiting(self) -> Iterator[None]:
        self._waiting_since.append(start := time.monotonic())
        try:
            yield
        finally:
            self._waiting_since.remove(start)
            self.lost_since(start)


current_asker: ContextVar[Asker | None] = ContextVar("asker", default=None)


@contextlib.contextmanager
def asking_for(name: str) -> Iterator[Asker]:
    """Around one attempt at a turn."""
    token = current_asker.set(asker := Asker(name))
    try:
        yield asker
    finally:
        current_asker.reset(token)
