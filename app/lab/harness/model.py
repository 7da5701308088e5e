"""A server on loopback that speaks as OpenAI's does. A subclass scripts what it says, and when."""

import contextlib
import json
import socket
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Mapping
from functools import lru_cache
from typing import Any

from aiohttp import web


class ModelCall:
    """One request for a completion, and the ways to answer it."""

    def __init__(self, request: web.BaseRequest, body: bytes, model: str) -> None:
        self.request, self._model, self.size = request, model, len(body)
        self.body: dict[str, Any] = json.loads(body)
        self.is_streamed = bool(self.body.get("stream"))
        self._stream = web.StreamResponse(headers={"Content-Type": "text/event-stream"})

    def whole(self, text: str, finish: str | None = "stop", **more: Any) -> web.Response:
        choice = {"index": 0, "message": {"role": "assistant", "content": text}}
        choices = [choice | {"finish_reason": finish}]
        return web.json_response({"model": self._model, "choices": choices, **more})

    def refusal(
        self, status: int, error: Mapping[str, Any], headers: Mapping[str, str] | None = None
    ) -> web.Response:
        return web.json_response({"error": error}, status=status, headers=headers)

    async def start_stream(self, headers: Mapping[str, str] | None = None) -> None:
        self._stream.headers.update(headers or {})
        await self._stream.prepare(self.request)

    async def send_word(self, word: str) -> None:
        await self._stream.write(_word_chunk(self._model, word))

    async def send(self, chunk: Mapping[str, Any]) -> None:
        await self._stream.write(_event(chunk))

    async def end_stream(self, finish: str | None = "stop", **more: Any) -> web.StreamResponse:
        """`more`, such as the usage, gets a chunk of its own."""
        chunks = [_chunk(self._model, choices=[_choice({}, finish)])] if finish else []
        if more:
            chunks.append(_chunk(self._model, choices=[], **more))
        await self._stream.write_eof(b"".join(chunks) + b"data: [DONE]\n\n")
        return self._stream

    def hang_up(self) -> web.StreamResponse:
        if self.request.transport:
            self.request.transport.close()
        return self._stream


class ScriptedModel(ABC):
    name: str  # As its answers report it.

    @abstractmethod
    async def answer(self, call: ModelCall) -> web.StreamResponse:
        """It is cancelled if the caller hangs up."""

    async def handle(self, request: web.BaseRequest) -> web.StreamResponse:
        if request.method != "POST":
            raise web.HTTPNotFound
        call = ModelCall(request, await request.content.read(), self.name)
        try:
            return await self.answer(call)
        except ConnectionError:
            return call.hang_up()

    @contextlib.asynccontextmanager
    async def serving(self) -> AsyncIterator[str]:
        """Yields its address, as OPENAI_BASE_URL takes it."""
        server = web.Server(self.handle, access_log=None, handler_cancellation=True)
        await (runner := web.ServerRunner(server, shutdown_timeout=0.01)).setup()
        try:
            listener = socket.create_server(("127.0.0.1", 0))
            await web.SockSite(runner, listener, backlog=4096).start()
            yield f"http://127.0.0.1:{listener.getsockname()[1]}/v1"
        finally:
            await runner.cleanup()


@lru_cache(maxsize=1024)  # The benchmark's model shares the cores with the server that it times.
def _word_chunk(model: str, word: str) -> bytes:
    return _chunk(model, choices=[_choice({"content": word}, None)])


def _choice(delta: dict[str, str], finish: str | None) -> dict[str, Any]:
    return {"index": 0, "delta": delta, "finish_reason": finish}


def _chunk(model: str, **fields: Any) -> bytes:
    # With the fields that OpenAI repeats in every chunk, since the server must parse them.
    head = {"id": f"chatcmpl-{model}", "object": "chat.completion.chunk", "created": 0}
    return _event({**head, "model": model, **fields})


def _event(chunk: Mapping[str, Any]) -> bytes:
    return f"data: {json.dumps(chunk)}\n\n".encode()
