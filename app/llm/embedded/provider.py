"""The provider that calls the embedded model, and has it read prompts ahead."""

import asyncio
import contextlib
import time
from collections.abc import Sequence
from typing import Any

from rich.console import Console
from rich.progress import Progress

from app.errors import UserError
from app.llm.call_state import CallState
from app.llm.chat import Ending, Message, ModelSettings
from app.llm.embedded.known import is_known
from app.llm.embedded.process import ModelProcess
from app.llm.embedded.weights import ready_weights
from app.llm.faults import CONNECTION_FAILURES, EMBEDDED_DOWN, NOT_EMBEDDED_HERE, ErrorAnswer, Fault
from app.llm.provider import Provider
from app.llm.readiness import Readiness, Stage

POLL_SECONDS = 0.1
MOST_READ_AHEAD = 8

Prompt = tuple[Message, ...]


class EmbeddedModel(Provider):
    """Two cores read a long prompt in a minute, so this reads what it can while nobody waits.

    The model's process starts when it is first needed, and a call waits for it.
    """

    def __init__(self, model: str, *, reply_timeout: float, tracer_timeout: float) -> None:
        ready_weights(model)  # A name that can be no model is refused at once.
        self._process = ModelProcess(model)
        super().__init__(
            "http://127.0.0.1/v1",
            self._process.key,
            reply_timeout=reply_timeout,
            tracer_timeout=tracer_timeout,
            max_calls=1,
        )
        self._reasoning.all_plain = is_known(model)
        self._earlier: dict[str, EmbeddedModel] = {}  # That studies were frozen on, by name.
        self._ahead: list[Prompt] = []  # Most urgent first.
        self._reading: asyncio.Task[None] | None = None
        self._calls = 0

    @property
    def readiness(self) -> Readiness:
        models = (self, *self._earlier.values())
        running = [it._process.readiness for it in models if it._process.is_started]
        if unready := [each for each in running if each.stage is not Stage.READY]:
            return unready[0]
        is_warming = any(len(prompt) == 1 for it in models for prompt in it._ahead)
        return Readiness(Stage.WARMING if is_warming else Stage.READY)

    def wait_until_ready(self) -> None:
        """For a command, which shows the progress itself, and stops if the model cannot run."""
        self._process.start()
        with Progress(console=Console(stderr=True), transient=True) as bar:
            task = bar.add_task("", visible=False)
            while (now := self._process.readiness).stage not in (Stage.READY, Stage.FAILED):
                words = f"{now.stage.capitalize()} the model"
                shown = bool(now.total)
                bar.update(task, description=words, completed=now.percent, visible=shown)
                time.sleep(POLL_SECONDS)
        if now.stage is Stage.FAILED:
            self._process.close()
            raise UserError(now.cause)

    def at(self, settings: ModelSettings) -> Provider:
        name = settings.name
        if settings.provider or name == self._process.model:
            return super().at(settings)
        if name not in self._earlier and _can_run(name):
            self._earlier[name] = EmbeddedModel(
                name, reply_timeout=self.reply_timeout, tracer_timeout=self.tracer_timeout
            )
        return self._earlier.get(name, self)

    def expect(self, model: ModelSettings, start: Sequence[Message]) -> None:
        if (serving := self.at(model)) is not self:
            serving.expect(model, start)
        elif model.name == self._process.model and not model.provider:
            others = [prompt for prompt in self._ahead if prompt != tuple(start)]
            self._ahead = [tuple(start), *others][:MOST_READ_AHEAD]
            self._process.start()
            self._read_ahead()

    async def until_idle(self) -> None:
        """Until all that was expected has been read."""
        while self._ahead:
            await asyncio.sleep(POLL_SECONDS)

    def forget_expected(self) -> None:
        self._ahead = []

    async def listed_models(self) -> dict[str, str | None]:
        return {}

    async def aclose(self) -> None:
        if self._reading:
            self._reading.cancel()
            await asyncio.wait([self._reading])
        for earlier in self._earlier.values():
            await earlier.aclose()
        await super().aclose()
        self._process.close()

    async def _request(self, progress: CallState) -> Fault | None:
        # llama.cpp would answer to any name, and the record would then mislead.
        if progress.settings.name != self._process.model:
            return Fault(Ending.REJECTED, NOT_EMBEDDED_HERE)
        self._calls += 1
        try:
            if self._reading:
                self._reading.cancel()
            if not await self._is_up():
                return Fault(Ending.UNREACHABLE, EMBEDDED_DOWN)
            prompt = tuple(progress.prompt)
            self._ahead = [start for start in self._ahead if start != prompt[: len(start)]]
            return await super()._request(progress)
        finally:
            self._calls -= 1
            self._read_ahead()

    async def _is_up(self) -> bool:
        """Waits while it starts."""
        self._process.start()
        while not (address := self._process.address):
            if self._process.readiness.stage is Stage.FAILED:
                return False
            await asyncio.sleep(POLL_SECONDS)
        self._client.base_url = f"{address}/v1"
        return True

    def _read_ahead(self) -> None:
        is_reading = self._reading and not (self._reading.done() or self._reading.cancelling())
        if self._ahead and not self._calls and not is_reading:
            self._reading = asyncio.create_task(self._read_all_ahead())

    async def _read_all_ahead(self) -> None:
        """A call cancels this. What has been read by then stays cached."""
        await asyncio.sleep(POLL_SECONDS)  # A turn's next call may be on its way.
        while self._ahead:
            if not await self._is_up():
                await asyncio.sleep(1)
                continue
            start = self._ahead[0]
            messages = [*(message.as_sent() for message in start), {"role": "user", "content": ""}]
            body: dict[str, Any] = {"messages": messages, "max_tokens": 1}
            # A real call will meet the same fault, and record it.
            with contextlib.suppress(ErrorAnswer, *CONNECTION_FAILURES):
                async with self._client.ask("/chat/completions", body) as response:
                    await response.read()
            self._ahead = [other for other in self._ahead if other != start]


def _can_run(name: str) -> bool:
    """A design may come from anywhere, so it can have only a known model fetched."""
    with contextlib.suppress(UserError, OSError):
        return is_known(name) or ready_weights(name) is not None
    return False
