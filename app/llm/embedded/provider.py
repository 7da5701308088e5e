"""Start the embedded model's process, and give a provider that calls it."""

import asyncio
import contextlib
import json
import secrets
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import openai

from app.errors import UserError
from app.llm.chat import Message
from app.llm.embedded.weights import fetch_weights
from app.llm.faults import CONNECTION_FAILURES
from app.llm.provider import Provider
from app.loop import PYTHON_MODULE

# A slot keeps one prompt cached: the tracer's and the tutor's, for each of two problems.
SLOTS = 4
# Characters read in one step of warming. A student's call waits for one step at most.
WARMING_STEP = 300


class EmbeddedModel(Provider):
    """Two cores read a long prompt in half a minute, so this keeps prompts' starts cached."""

    def __init__(self, model: str, *, reply_timeout: float, tracer_timeout: float) -> None:
        key = secrets.token_hex(16)
        self._process, address = _start_server(fetch_weights(model), key)
        super().__init__(
            f"{address}/v1",
            key,
            reply_timeout=reply_timeout,
            tracer_timeout=tracer_timeout,
            max_calls=1,
        )
        self._reasoning.all_plain = "smollm2" in model.lower()
        self._slots: dict[str, int] = {}  # By system message, least recently used first.
        self._to_warm: dict[str, int] = {}  # Characters read so far, most urgent first.
        self._warming: asyncio.Task[None] | None = None

    def expect(self, system_messages: Sequence[Message]) -> None:
        urgent = {
            message.content: self._to_warm.get(message.content, 0)
            for message in system_messages
            if message.content in self._to_warm or message.content not in self._slots
        }
        self._to_warm = urgent | self._to_warm
        if self._warming is None or self._warming.done():
            self._warming = asyncio.create_task(self._warm())

    async def aclose(self) -> None:
        if self._warming:
            self._warming.cancel()
            await asyncio.wait([self._warming])
        await super().aclose()
        self._process.kill()
        self._process.communicate()

    def _server_options(self, prompt: Sequence[Message]) -> dict[str, Any]:
        # Warming this slot any further would push the conversation out of it.
        self._to_warm.pop(prompt[0].content, None)
        return {"id_slot": self._slot_for(prompt[0].content)}

    def _slot_for(self, system_message: str) -> int:
        slot = self._slots.pop(system_message, len(self._slots))
        if slot == SLOTS:
            slot = self._slots.pop(next(iter(self._slots)))
        self._slots[system_message] = slot
        return slot

    async def _warm(self) -> None:
        while True:
            with self._queue.slot("", time.monotonic()) as free:
                await free
                if not self._to_warm:
                    return
                text = next(iter(self._to_warm))
                self._to_warm[text] = read = self._to_warm[text] + WARMING_STEP
                if read >= len(text):
                    del self._to_warm[text]
                body = {
                    "messages": [
                        {"role": "system", "content": text[:read]},
                        {"role": "user", "content": "."},
                    ],
                    "max_tokens": 1,
                    "id_slot": self._slot_for(text),
                }
                # A real call will meet the same fault, and record it.
                with contextlib.suppress(openai.APIError, *CONNECTION_FAILURES):
                    await self._client.post("/chat/completions", body=body, cast_to=object)


def _start_server(weights: Path, key: str) -> tuple[subprocess.Popen[str], str]:
    process = subprocess.Popen(
        [*PYTHON_MODULE, "app.llm.embedded.llama_server"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,  # Its errors can quote a prompt.
        text=True,
        start_new_session=True,  # Ctrl-C must let a reply finish first.
    )
    assert process.stdin
    assert process.stdout
    options = {"path": str(weights), "name": weights.stem, "key": key, "slots": SLOTS}
    print(json.dumps(options), file=process.stdin, flush=True)
    for line in process.stdout:
        if line.startswith("http://"):
            return process, line.strip()
        if line.startswith("ImportError: "):
            process.communicate()
            raise UserError(
                f"The embedded model cannot run here: {line.partition(': ')[2].strip()}\n"
                "On Linux it needs OpenMP (the package libgomp1, or libgomp). Install that, or "
                "set OPENAI_API_KEY to use a provider."
            )
    process.communicate()
    raise UserError(
        f"The embedded model did not load from {weights}. Check that it is a whole GGUF chat "
        "model, and that there is enough free memory for it."
    )
