"""How far a model on this machine is from its first answer."""

from enum import StrEnum
from typing import NamedTuple


class Stage(StrEnum):
    FETCHING = "fetching"
    CONVERTING = "converting"
    LOADING = "loading"
    WARMING = "warming"  # It answers, but slowly: it is still reading the problems.
    READY = "ready"
    FAILED = "failed"


class Readiness(NamedTuple):
    stage: Stage
    done: int = 0
    total: int = 0  # In bytes, while it is fetched. 0 if the stage has no measure.
    cause: str = ""  # Of a failure. It may name a path, so it is for staff alone.

    @property
    def percent(self) -> int | None:
        return min(100 * self.done // self.total, 100) if self.total else None
