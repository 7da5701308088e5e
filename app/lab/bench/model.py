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

MODEL = "bench"
FIRST_TOKEN_SECONDS = 0.4
TOKENS_A_SECOND = 80
ASSESSMENT_TOKENS = 60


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
        first_token = loop.time() + FIRST_TOKEN_SECONDS

        async def until_token(number: int) -> None:
            await asyncio.sleep(first_token + number / TOKENS_A_SECOND - loop.time())

        def usage(written: int) -> dict[str, int]:
            return {"prompt_tokens": call.size // CHARACTERS_A_TOKEN, "completion_tokens": written}

        if not call.is_streamed:
            await until_token(ASSESSMENT_TOKENS - 1)
            assessment = _assessment(call.body["messages"][-1]["content"])
            return call.whole(assessment, usage=usage(ASSESSMENT_TOKENS))
        await call.start_stream()
        for number, word in enumerate(self._words):
            await until_token(number)
            await call.send_word(word)
        return await call.end_stream(usage=usage(len(self._words)))


def _assessment(asked: str) -> str:
    features = next((held for text, held in script().messages.items() if text in asked), "")
    return json.dumps({"justification": script().justification, "features": [*features]})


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
