"""What the benchmark's students say, and its model, which is paced like a hosted one.

Run as a program, it serves that model and prints its address.
"""

import asyncio
import contextlib
import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from aiohttp import web

from app.errors import UserError
from app.files.reading import read_yaml
from app.frozen import Frozen
from app.lab.harness.model import ModelCall, ScriptedModel
from app.lab.harness.server import Server
from app.llm.chat import CHARACTERS_A_TOKEN
from app.loop import PYTHON_MODULE, run
from app.study.waits import ASSESSMENT, FEATURES, FIRST_TOKEN_MS, TOKENS_A_SECOND

MODEL = "bench"


class Script(Frozen):
    problem: str
    reply: str
    justification: str
    messages: dict[str, str]  # With their features.


@cache
def script() -> Script:
    return read_yaml(Path(__file__).with_name("script.yaml"), Script)


class PacedModel(ScriptedModel):
    name = MODEL

    def __init__(self) -> None:
        self._words = [f"{word} " for word in script().reply.split()]

    async def answer(self, call: ModelCall) -> web.StreamResponse:
        loop = asyncio.get_running_loop()
        first_token = loop.time() + FIRST_TOKEN_MS / 1000

        async def until_token(number: int) -> None:
            await asyncio.sleep(first_token + number / TOKENS_A_SECOND - loop.time())

        def usage(written: int) -> dict[str, int]:
            return {"prompt_tokens": call.size // CHARACTERS_A_TOKEN, "completion_tokens": written}

        tokens = self._words
        if "response_format" in call.body or not call.is_streamed:
            features = _features_in(call.body["messages"][-1]["content"])
            reason = {"justification": script().justification}
            if not call.is_streamed:
                await until_token(ASSESSMENT - 1)
                return call.whole(json.dumps(reason | features), usage=usage(ASSESSMENT))
            start, comma, rest = json.dumps(features | reason).partition("],")
            tokens = _cut(start + comma, FEATURES) + _cut(rest, ASSESSMENT - FEATURES)
        await call.start_stream()
        for number, token in enumerate(tokens):
            await until_token(number)
            await call.send_word(token)
        return await call.end_stream(usage=usage(len(tokens)))


def _features_in(asked: str) -> dict[str, list[str]]:
    features = next((held for text, held in script().messages.items() if text in asked), "")
    return {"features": [*features]}


def _cut(text: str, count: int) -> list[str]:
    return [text[len(text) * n // count : len(text) * (n + 1) // count] for n in range(count)]


@contextlib.contextmanager
def model_process() -> Iterator[tuple[Server, str]]:
    """With its address, as OPENAI_BASE_URL takes it."""
    with Server([*PYTHON_MODULE, __name__]) as server:
        if not server.wait_until_ready():
            raise UserError(f"The benchmark's server ({__name__}) did not start.")
        yield server, f"{server.url}/v1"


async def _serve() -> None:
    async with PacedModel().serving() as url:
        print(url, flush=True)
        await asyncio.Event().wait()


if __name__ == "__main__":
    run(_serve())
