"""A scripted provider that fails, stalls and cuts its streams. It notes all that it said."""

import asyncio
import contextlib
import json
import random
import re
from collections import Counter, defaultdict
from collections.abc import AsyncIterator
from typing import Any

from aiohttp import web

TIMEOUT_SECONDS = 4
# Each message names its student and its number, so that one in the wrong place shows.
_MESSAGE = re.compile(r"pupil(\d+)-(\d+)")
_FAULTS = {"provider fails": 5, "provider stalls": 2, "provider cuts a stream": 5, None: 88}


class FaultyProvider:
    def __init__(self, seed: int, faults: Counter[str]) -> None:
        self._random, self._faults = random.Random(seed), faults
        self._calls = 0
        self.whole_replies: dict[tuple[int, int], set[str]] = defaultdict(set)
        self.conditions: dict[int, set[str]] = defaultdict(set)

    @contextlib.asynccontextmanager
    async def serving(self) -> AsyncIterator[str]:
        application = web.Application()
        application.router.add_post("/v1/chat/completions", self._complete)
        runner = web.AppRunner(application, handler_cancellation=True, shutdown_timeout=0.1)
        await runner.setup()
        try:
            await web.TCPSite(runner, "127.0.0.1", 0).start()
            yield f"http://127.0.0.1:{runner.addresses[0][1]}/v1"
        finally:
            await runner.cleanup()

    async def _complete(self, request: web.Request) -> web.StreamResponse:
        body = await request.json()
        [fault] = self._random.choices(list(_FAULTS), list(_FAULTS.values()))
        if fault and (body.get("stream") or fault != "provider cuts a stream"):
            self._faults[fault] += 1
        if fault == "provider fails":
            status = self._random.choice((429, 500, 502, 503))
            return web.json_response({"error": {"message": "Failed."}}, status=status)
        if body.get("stream"):
            return await self._reply(request, body, fault)
        await asyncio.sleep(2 * TIMEOUT_SECONDS if fault == "provider stalls" else 0.1)
        answer = {"justification": "Scripted.", "features": [self._random.choice("acdfg")]}
        choice = {"message": {"content": json.dumps(answer)}, "finish_reason": "stop"}
        return web.json_response({"model": "drill", "choices": [choice]})

    async def _reply(
        self, request: web.Request, body: dict[str, Any], fault: str | None
    ) -> web.StreamResponse:
        student, number = map(int, _MESSAGE.findall(body["messages"][-1]["content"])[-1])
        self.conditions[student].add(body["model"])
        self._calls += 1
        reply = f"Reply {self._calls} to pupil{student}-{number}. What does $x_1 < 3$ tell you?"
        words = re.findall(r"\S+ ?", reply)
        breaks_at = self._random.randrange(len(words)) if fault else None

        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})

        async def send(choice: dict[str, Any]) -> None:
            chunk = json.dumps({"model": "drill", "choices": [choice]})
            await response.write(f"data: {chunk}\n\n".encode())

        with contextlib.suppress(ConnectionError):
            await response.prepare(request)
            for place, word in enumerate(words):
                if place == breaks_at and request.transport:
                    await asyncio.sleep(2 * TIMEOUT_SECONDS if fault == "provider stalls" else 0)
                    raise ConnectionError
                await send({"delta": {"content": word}})
                await asyncio.sleep(0.06)
            self.whole_replies[student, number].add(reply)
            await send({"delta": {}, "finish_reason": "stop"})
            await response.write_eof(b"data: [DONE]\n\n")
            return response
        if request.transport:
            request.transport.abort()
        return response
