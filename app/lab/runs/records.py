"""What a run's folder stores of its items, and of its own state."""

from collections.abc import Mapping
from datetime import datetime
from enum import StrEnum
from typing import Any, NamedTuple

from pydantic import Field, ValidationError

from app.errors import UserError
from app.files.fields import Format
from app.files.mistakes import Shape
from app.frozen import Frozen

# For a million tokens read, and a million written. By model, where "" stands for any.
Prices = Mapping[str, tuple[float, float]]


def price_of(model: str, prices: Prices) -> tuple[float, float] | None:
    return prices.get(model) or prices.get("")


class Failure(Frozen):
    """A call or a judgment that gave nothing usable. It is counted, and is never a score."""

    role: str
    """Whose call it was."""
    step: str
    """What it was for, such as tracing or scoring."""
    why: str
    """What went wrong."""


class Used(Frozen):
    role: str
    """Whose calls they were."""
    model: str
    """The model, as it was asked for."""
    calls: int
    """How many were made."""
    read: int
    """Tokens read."""
    written: int
    """Tokens written."""


class Record(Frozen):
    """One line of items.jsonl."""

    format: Format = 1
    id: str
    """The item's name in its run."""
    labels: dict[str, str]
    """Its place in the design, such as its condition and its problem."""
    shown: dict[str, str]
    """What the list of items shows of it."""
    failures: tuple[Failure, ...]
    """Its calls and judgments that gave nothing usable."""
    used: tuple[Used, ...]
    """Its calls and tokens, by role."""
    result: dict[str, Any]
    """All that happened in it, in its experiment's own form."""

    def result_as(self, shape: type[Shape]) -> Shape:
        try:
            return shape.model_validate(self.result)
        except ValidationError:
            raise UserError(
                f"In items.jsonl, the line of {self.id[:200]!r} is damaged, or is from a later "
                "version of StratL. Remove it, and the run will make it again."
            ) from None


class State(StrEnum):
    STARTING = "starting"
    RUNNING = "running"
    YIELDING = "yielding"  # To a live lesson.
    FINISHED = "finished"
    STOPPED = "stopped"
    FAILED = "failed"  # By a fault that someone must mend, which `why` names.

    @property
    def is_under_way(self) -> bool:
        return self in (State.STARTING, State.RUNNING, State.YIELDING)


class StudyTried(NamedTuple):
    slug: str
    key: str  # Empty for a demo that the run's own server has yet to make.


class Status(Frozen):
    """All that a list of runs needs, in a file that stays small."""

    format: Format = 1
    experiment: str
    title: str
    item_is: str
    models: dict[str, str]
    study: str = ""  # Whose design it tries. Only that study's researchers see the run.
    study_key: str = ""  # The slug may pass to another study. Older runs have none.
    private: bool = False  # It quotes real students, so no staff page shows it.
    prices: dict[str, tuple[float, float]] = Field(default_factory=dict)
    started_by: str = ""
    on_the_server: bool = False  # A staff page started it this time, and not a command.
    started_at: datetime
    updated_at: datetime
    state: State = State.STARTING
    why: str = ""
    total: int
    done: int = 0
    with_failures: int = 0
    calls: int = 0  # Made since it last started.
