"""Whom the calls of a task are made for, and how long the provider has kept them waiting."""

import contextlib
from collections.abc import Iterator
from contextvars import ContextVar
from dataclasses import dataclass


@dataclass(eq=False)
class Asker:
    name: str  # It stays on this server.
    # So far: in the queue, under a rate limit, and on requests that then had to be made again.
    delayed_ms: int = 0


current_asker: ContextVar[Asker | None] = ContextVar("asker", default=None)


@contextlib.contextmanager
def asking_for(name: str) -> Iterator[Asker]:
    """Around one attempt at a turn."""
    token = current_asker.set(asker := Asker(name))
    try:
        yield asker
    finally:
        current_asker.reset(token)
