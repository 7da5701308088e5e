"""Play an experiment's items that are not yet in its folder."""

import asyncio
import signal
from collections import deque
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from threading import current_thread, main_thread
from types import FrameType

from app.errors import UserError
from app.lab.runs.calls import CallLimit, Calls, RunCaller
from app.lab.runs.experiment import Experiment, Play, RunContext, RunItem
from app.lab.runs.folder import RunFolder
from app.lab.runs.providers import Providers
from app.lab.runs.records import Record, State, Status

USUAL_CONCURRENCY = 8
TICK_SECONDS = 0.5


@dataclass(frozen=True)
class RunLimits:
    """How a run is carried out. None of it is a setting, so a resumed run may change it."""

    concurrency: int | None = None
    limit: int | None = None  # Counts the items that are done already.
    # Asked each tick: how many calls may be under way now, given how many were asked for.
    allowed: Callable[[int], Awaitable[int]] | None = None


@dataclass(frozen=True)
class Watcher:
    status: Callable[[Status], None] = lambda status: None
    say: Callable[[str], None] = lambda words: None


def still_to_play(
    experiment: Experiment, folder: RunFolder, limit: int | None, *, with_failed: bool = False
) -> list[RunItem]:
    done = {it.id for it in folder.items if not (with_failed and it.failures)}
    left = [it for it in experiment.items() if it.id not in done]
    return left if limit is None else left[: max(0, limit - len(done))]


class Runner:
    """The folder must be held, and begun."""

    def __init__(
        self,
        experiment: Experiment,
        folder: RunFolder,
        providers: Providers,
        limits: RunLimits,
        watcher: Watcher,
    ) -> None:
        self._experiment, self._folder, self._providers = experiment, folder, providers
        self._limits, self._watcher = limits, watcher
        self._unstarted = deque(still_to_play(experiment, folder, limits.limit))
        self._failed = [bool(it.failures) for it in folder.items]  # For each finished item.
        self._concurrency = self._chosen_concurrency()
        self._call_limit = CallLimit(0)
        self._caller = RunCaller(
            providers,
            experiment.models,
            experiment.seed,
            self._call_limit,
            folder.calls,
            {it.id for it in self._unstarted},
        )
        self._stopped_because = ""
        status = folder.stored_status()
        assert status, "the run is not begun"
        self._status = status

    def stop(self, why: str = "It was asked to stop.") -> None:
        """Calls under way are dropped. Every finished one is kept."""
        self._stopped_because = self._stopped_because or why

    async def run(self) -> Status:
        """Its state says how it ended. It is not stored, since the report must come first."""
        with self._folder.items.growing(), self._folder.calls.growing():
            playing = asyncio.create_task(self._play_all())
            try:
                while not (playing.done() or self._stopped_because):
                    await self._tick()
                    await asyncio.wait([playing], timeout=TICK_SECONDS)
            finally:
                playing.cancel()
                await asyncio.wait([playing])
        if playing.cancelled():
            return self._counted(State.STOPPED, self._stopped_because)
        if fault := next(_faults(playing.exception()), None):
            if isinstance(fault, OSError):
                return self._counted(State.FAILED, f"{fault.strerror or fault}.")
            if not isinstance(fault, UserError):
                raise fault
            return self._counted(State.FAILED, str(fault))
        return self._counted(State.FINISHED)

    def _chosen_concurrency(self) -> int:
        if self._experiment.together:
            return self._limits.concurrency or max(1, len(self._unstarted))
        embedded = all(it.embedded for it in self._experiment.models.values())
        # Conversations that took turns would push each other out of the embedded model's cache.
        asked = 1 if embedded else self._limits.concurrency or USUAL_CONCURRENCY
        return min(asked, self._providers.settings.max_model_calls)

    async def _tick(self) -> None:
        if self._folder.should_stop:
            self.stop()
            return
        allowed = self._concurrency
        if self._limits.allowed:
            allowed = await self._limits.allowed(allowed)
        self._call_limit.resize(allowed)
        status = self._counted(State.RUNNING if allowed == self._concurrency else State.YIELDING)
        if status != self._status:
            self._status = await asyncio.to_thread(self._stored, status)
        self._watcher.status(status)

    def _stored(self, status: Status) -> Status:
        self._folder.calls.sync()
        self._folder.items.sync()
        return self._folder.keep(status)

    def _counted(self, state: State, why: str = "") -> Status:
        counts = {"done": len(self._failed), "with_failures": sum(self._failed)}
        return self._status.model_copy(
            update={"state": state, "why": why, "calls": self._caller.made, **counts}
        )

    async def _play_all(self) -> None:
        if not (items := [*self._unstarted]):
            return
        # So that a model that cannot be loaded is found out before another is paid.
        for role in {each.role for it in items for each in it.expected if not each.elsewhere}:
            self._providers.connect(self._experiment.models[role])
        context = RunContext(self._providers.settings, self._folder.path, items, self._watcher.say)
        # Spare items keep the limit on calls reached, also as the last ones finish.
        at_once = len(items) if self._experiment.together else 2 * self._concurrency - 1
        async with self._experiment.playing(context) as play, asyncio.TaskGroup() as players:
            for _ in range(min(at_once, len(items))):
                players.create_task(self._play_on(play))

    async def _play_on(self, play: Play) -> None:
        while self._unstarted:
            await self._play(play, self._unstarted.popleft(), age=len(self._unstarted))
            await asyncio.sleep(0)  # An item that makes no call must still let the run stop.

    async def _play(self, play: Play, item: RunItem, age: int) -> None:
        expected = sum(it.calls for it in item.expected)

        def place(asked: int) -> float:
            # The oldest goes first. At the end the longest does, so that none is left on its own.
            return -age if self._unstarted else asked - expected

        calls = Calls(self._caller, item.id, place)
        outcome = await play(item, calls)
        self._folder.items.add(
            Record(
                id=item.id,
                labels=item.labels,
                shown=outcome.shown,
                failures=tuple(outcome.failures),
                used=(*calls.used, *outcome.used_elsewhere),
                result=outcome.result.model_dump(mode="json"),
            )
        )
        self._failed.append(bool(outcome.failures))


async def until_it_ends(runner: Runner, providers: Providers) -> Status:
    """As a process's whole work: Ctrl-C and SIGTERM stop the run in good order."""

    def on_signal(number: int, frame: FrameType | None) -> None:
        runner.stop()
        signal.signal(number, before[signal.Signals(number)])  # A second one does not wait.

    heard = (signal.SIGINT, signal.SIGTERM) if current_thread() is main_thread() else ()
    before = {it: signal.signal(it, on_signal) for it in heard}
    try:
        return await runner.run()
    finally:
        await providers.aclose()
        for number, handler in before.items():
            signal.signal(number, handler)


def _faults(error: BaseException | None) -> Iterator[BaseException]:
    if isinstance(error, BaseExceptionGroup):
        for each in error.exceptions:
            yield from _faults(each)
    elif error:
        yield error
