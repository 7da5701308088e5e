"""A scripted provider with the scenario's faults. It notes all that it was asked, and said."""

import asyncio
import contextlib
import json
import random
import re
from collections import Counter, defaultdict
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from typing import Any

from aiohttp import web

from benchmarks.drill.minute_limit import MinuteLimit
from benchmarks.drill.scenarios import Scenario

TIMEOUT_SECONDS = 4
FILTERED_WORD = "forbidden-word"
# Every word of the reasoning, so that any part of it shows. It opens as no known reasoning does.
REASONING_WORD = "musing"

# Each message names its student and its number, so that one in the wrong place shows.
_MESSAGE = re.compile(r"pupil(\d+)-(\d+)")
_FILTERED = re.compile(rf"pupil\d+-(\d+) {FILTERED_WORD}")
_STEERING = re.compile(r"<teaching_notes>\n.+\n- .+</teaching_notes>", re.DOTALL)
_FAULTS = {"provider fails": 5, "provider stalls": 2, "provider cuts a stream": 5, None: 88}
_AZURE = {
    "code": "content_filter",
    "message": "The response was filtered due to the prompt triggering a policy.",
    "innererror": {
        "code": "ResponsibleAIPolicyViolation",
        "content_filter_result": {"violence": {"filtered": True, "severity": "medium"}},
    },
}
_OPENROUTER = {
    "code": 403,
    "message": 'This model requires moderation. Your input was flagged for "violence".',
    "metadata": {"reasons": ["violence"], "flagged_input": FILTERED_WORD},
}

Message = tuple[int, int]  # The student's number, and the turn's.


@dataclass
class Reply:
    message: Message
    text: str
    steered: bool  # Its own prompt held steering.
    traced: bool  # By then, a tracer had been answered about that message.
    whole: bool = False


@dataclass
class Record:
    replies: dict[int, Reply] = field(default_factory=dict)  # By the number in their first word.
    features: dict[Message, set[str]] = field(default_factory=lambda: defaultdict(set))
    # Those whose prompts held an earlier message that had been filtered.
    after_filtered: set[Message] = field(default_factory=set)
    reserved_tokens: Counter[int] = field(default_factory=Counter)  # By student.


class FaultyProvider:
    def __init__(self, scenario: Scenario, seed: int, faults: Counter[str]) -> None:
        self._scenario, self._random, self._faults = scenario, random.Random(seed), faults
        self.limit, self.record = MinuteLimit(scenario), Record()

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
        prompt = "\n".join(message["content"] for message in body["messages"])
        student, turn = map(int, _MESSAGE.findall(prompt)[-1])
        reserved = len(prompt) // 4 + (body.get("max_completion_tokens") or body["max_tokens"])
        if seconds := self.limit.retry_after(reserved):
            self._faults["provider is at its limit"] += 1
            error = {"code": "rate_limit_exceeded", "message": "Rate limit reached."}
            headers = {"Retry-After": str(seconds)}
            return web.json_response({"error": error}, status=429, headers=headers)
        self.record.reserved_tokens[student] += reserved
        if filtered := _FILTERED.findall(prompt):
            return self._filter((student, turn), min(map(int, filtered)))

        fault = None
        if self._scenario.kills:
            [fault] = self._random.choices(list(_FAULTS), list(_FAULTS.values()))
        if fault and (body.get("stream") or fault != "provider cuts a stream"):
            self._faults[fault] += 1
        if fault == "provider fails":
            status = self._random.choice((429, 500, 502, 503))
            return web.json_response({"error": {"message": "Failed."}}, status=status)
        if body.get("stream"):
            return await self._stream(request, self._new_reply((student, turn), prompt), fault)
        return await self._trace((student, turn), fault)

    def _filter(self, message: Message, first_filtered: int) -> web.Response:
        student, turn = message
        if first_filtered < turn:
            self.record.after_filtered.add(message)
        status, error = (400, _AZURE) if student % 2 else (403, _OPENROUTER)
        self._faults[f"provider filters with {status}"] += 1
        return web.json_response({"error": error}, status=status)

    async def _trace(self, message: Message, fault: str | None) -> web.Response:
        stalls = fault == "provider stalls"
        await self._take_about(8 * TIMEOUT_SECONDS if stalls else self._scenario.tracer_seconds)
        feature = self._random.choice("acdfg")
        self.record.features[message].add(feature)
        answer = json.dumps({"justification": "Scripted.", "features": [feature]})
        choice = {"message": {"content": self._reasoning() + answer}, "finish_reason": "stop"}
        return web.json_response({"model": "drill", "choices": [choice]})

    def _new_reply(self, message: Message, prompt: str) -> Reply:
        number, (student, turn) = len(self.record.replies) + 1, message
        text = f"Reply{number} to pupil{student}-{turn}. What does $x_1 < 3$ tell you?"
        steered, traced = bool(_STEERING.search(prompt)), message in self.record.features
        self.record.replies[number] = Reply(message, text, steered, traced)
        return self.record.replies[number]

    async def _stream(
        self, request: web.Request, reply: Reply, fault: str | None
    ) -> web.StreamResponse:
        # The closing tag comes in pieces, as its tokens do.
        words = re.findall(r"</|[^\s<]+\s*|<\s*", self._reasoning() + reply.text)
        breaks_at = self._random.randrange(len(words)) if fault else None

        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})

        async def send(choice: dict[str, Any]) -> None:
            chunk = json.dumps({"model": "drill", "choices": [choice]})
            await response.write(f"data: {chunk}\n\n".encode())

        with contextlib.suppress(ConnectionError):
            await response.prepare(request)
            await self._take_about(self._scenario.first_word_seconds)
            for place, word in enumerate(words):
                if place == breaks_at and request.transport:
                    await asyncio.sleep(2 * TIMEOUT_SECONDS if fault == "provider stalls" else 0)
                    raise ConnectionError
                await send({"delta": {"content": word}})
                await asyncio.sleep(0.06)
            reply.whole = True
            await send({"delta": {}, "finish_reason": "stop"})
            await response.write_eof(b"data: [DONE]\n\n")
            return response
        if request.transport:
            request.transport.abort()
        return response

    def _reasoning(self) -> str:
        if not self._scenario.reasons:
            return ""
        self._faults["provider sends bare reasoning"] += 1
        return f"{REASONING_WORD} " * 12 + "</think>\n\n"

    async def _take_about(self, median_seconds: float) -> None:
        await asyncio.sleep(median_seconds * self._random.lognormvariate(0, 0.25))
