"""What an experiment gives the runner: its items, how to play one, and how to show it.

To add one, make a package in `app/lab/` with an `Experiment` in `experiment.py` and `findings_of`
in `findings.py`, and name it here. Its command gets the shared options from `@asking()`, and gives
it to `carry_out`. The staff pages need no change.
"""

import importlib
from abc import abstractmethod
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar

from app.errors import UserError
from app.frozen import Frozen
from app.lab.results.findings import MOST_TRANSCRIPTS, Findings, Transcript
from app.lab.runs.calls import Calls
from app.lab.runs.providers import ModelAt
from app.lab.runs.records import Failure, Prices, Record, Used
from app.settings import Settings

# By its name in a run's settings: an experiment's package, and its class in `experiment.py` there.
# Beside that, `findings.py` has `findings_of`. Each is imported only when it is needed.
_EXPERIMENTS = {
    "simulate": ("simulate", "Simulation"),
    "tracers": ("tracers", "TracerTest"),
    "rehearse": ("rehearse", "Rehearsal"),
    "moments": ("moments", "Replays"),
    "judge": ("moments.check", "JudgeCheck"),
    "duet": ("duet", "Duets"),
    "acts": ("acts", "Tagging"),
}


@dataclass(frozen=True)
class CallEstimate:
    """The calls that one item should make in one role, with the tokens of them all."""

    role: str
    calls: int
    read: int
    written: int
    model: str = ""  # If it is not the role's own, as a condition's tracer may not be.
    elsewhere: bool = False  # A server makes them, so this process needs no such model.
    supposes: str = ""  # A sentence for whoever reads the estimate.


@dataclass(frozen=True)
class RunItem:
    id: str
    labels: dict[str, str]  # Its place in the design, such as its condition and its problem.
    expected: Sequence[CallEstimate] = ()


@dataclass(frozen=True)
class ItemOutcome:
    result: Frozen
    failures: Sequence[Failure] = ()
    # A few of its figures in words, for the list of transcripts.
    shown: dict[str, str] = field(default_factory=dict)
    used_elsewhere: Sequence[Used] = ()


@dataclass(frozen=True)
class RunContext:
    settings: Settings
    folder: Path
    items: Sequence[RunItem]  # Those still to play.
    say: Callable[[str], None]  # To whoever watches the run.


Play = Callable[[RunItem, Calls], Awaitable[ItemOutcome]]


class Experiment(Frozen):
    """Its fields are a run's settings. They are whole, so no edit to a file changes a run."""

    name: ClassVar[str]
    item_is: ClassVar[str]  # What to call one, such as "conversation".
    # All its items are played at once, as a class's students are.
    together: ClassVar[bool] = False
    most_transcripts: ClassVar[int] = MOST_TRANSCRIPTS  # In report.html.

    seed: int
    models: dict[str, ModelAt]  # By role.

    @property
    @abstractmethod
    def title(self) -> str: ...

    @property
    def quotes_students(self) -> bool:
        """Real ones. Such a run is as private as an export, so no staff page lists it."""
        return False

    def has_work_in(self, folder: Path) -> bool:
        """Unfinished, and kept apart from its calls, so that other settings would throw it away."""
        return False

    def has_label_from(self, model: str) -> bool:
        """Its results go by that model's name, so no other may take the model's place."""
        return False

    @abstractmethod
    def items(self) -> list[RunItem]:
        """In the order of play, so the first few should be a fair sample."""

    @abstractmethod
    def playing(self, context: RunContext) -> AbstractAsyncContextManager[Play]:
        """Given the same answers, an item must make the same calls: a resumed one replays them."""

    @abstractmethod
    def transcript(self, record: Record) -> Transcript | None:
        """None if there is nothing to read."""

    def has_transcript(self, record: Record) -> bool:
        """Without making it, since a report lists far more than it shows."""
        return True


def experiment_named(name: str) -> type[Experiment]:
    if name not in _EXPERIMENTS:
        raise UserError(f"This version of StratL has no experiment {name[:80]!r}.")
    package, kind = _EXPERIMENTS[name]
    module = importlib.import_module(f"app.lab.{package}.experiment")
    found: type[Experiment] = getattr(module, kind)
    return found


def findings_in(experiment: Experiment, records: Iterable[Record], prices: Prices) -> Findings:
    """Of any number of finished items, also none. `records` can be read once."""
    module = importlib.import_module(f"app.lab.{_EXPERIMENTS[experiment.name][0]}.findings")
    found: Findings = module.findings_of(experiment, records, prices)
    return found
