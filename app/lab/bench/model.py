"""A scripted model server on loopback, paced like a hosted one. It prints its address."""

import asyncio
import json
import socket
from typing import Any

from aiohttp import web

from app.lab.bench.script import ASSESSMENT_TOKENS, FIRST_TOKEN_SECONDS, TOKENS_A_SECOND, script
from app.llm.chat import CHARACTERS_A_TOKEN
from app.loop import run

MODEL = "bench"


def _chunk(**fields: Any) -> bytes:
    # With the fields that OpenAI repeats in every chunk, since the server must parse them.
    head = {"id": "chatcmpl-bench", "object": "chat.completion.chunk", "created": 0, "model": MODEL}
    return f"data: {json.dumps(head | fields)}\n\n".encode()


_TOKENS = [
    _chunk(choices=[{"index": 0, "delta": {"content": f"{word} "}, "finish_reason": None}])
    for word in script().reply.split()
]


async def _complete(request: web.Request) -> web.StreamResponse:
    loop = asyncio.get_running_loop()
    first_token = loop.time() + FIRST_TOKEN_SECONDS
    body = await request.json()

    async def until_token(number: int) -> None:
        await asyncio.sleep(first_token + number / TOKENS_A_SECOND - loop.time())

    def usage(written: int) -> dict[str, int]:
        read = (request.content_length or 0) // CHARACTERS_A_TOKEN
        return {"prompt_tokens": read, "completion_tokens": written}

    if not body.get("stream"):
        await until_token(ASSESSMENT_TOKENS - 1)
        message = {"role": "assistant", "content": _assessment(body["messages"][-1]["content"])}
        choices = [{"index": 0, "message": message, "finish_reason": "stop"}]
        answer = {"model": MODEL, "choices": choices, "usage": usage(ASSESSMENT_TOKENS)}
        return web.json_response(answer)

    response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
    await response.prepare(request)
    for number, token in enumerate(_TOKENS):
        await until_token(number)
        await response.write(token)
    ending = _chunk(choices=[{"index": 0, "delta": {}, "finish_reason": "stop"}])
    await response.write(ending + _chunk(choices=[], usage=usage(len(_TOKENS))))
    await response.write_eof(b"data: [DONE]\n\n")
    return response


def _assessment(asked: str) -> str:
    features = next((it for text, it in script().messages.items() if text in asked), "")
    return json.dumps({"justification": script().justification, "features": [*features]})


async def _serve() -> None:
    application = web.Application(client_max_size=1 << 24)
    application.router.add_post("/v1/chat/completions", _complete)
    runner = web.AppRunner(application, access_log=None, handler_cancellation=True)
    await runner.setup()
    listener = socket.create_server(("127.0.0.1", 0))
    await web.SockSite(runner, listener, backlog=4096).start()
    print(f"http://127.0.0.1:{listener.getsockname()[1]}/v1", flush=True)
    await asyncio.Event().wait()


if __name__ == "__main__":
    run(_serve())
