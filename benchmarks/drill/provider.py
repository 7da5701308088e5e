"""A scripted provider with the scenario's faults. It notes all that it was asked, and said."""

import asyncio
import json
import math
import random
import re
import time
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from aiohttp import web

from app.lab.harness.model import ModelCall, ScriptedModel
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
    # When a tracer had been answered about that message. A reply may be started before that.
    traced_at: float
    whole: bool = False


@dataclass
class Record:
    replies: dict[int, Reply] = field(default_factory=dict)  # By the number in their first word.
    features: dict[Message, set[str]] = field(default_factory=lambda: defaultdict(set))
    # Those whose prompts held an earlier message that had been filtered.
    after_filtered: set[Message] = field(default_factory=set)
    reserved_tokens: Counter[int] = field(default_factory=Counter)  # By student.


class FaultyProvider(ScriptedModel):
    name = "drill"

    def __init__(self, scenario: Scenario, seed: int, faults: Counter[str]) -> None:
        self._scenario, self._random, self._faults = scenario, random.Random(seed), faults
        self.limit, self.record = MinuteLimit(scenario), Record()

    async def answer(self, call: ModelCall) -> web.StreamResponse:
        body = call.body
        prompt = "\n".join(message["content"] for message in body["messages"])
        student, turn = map(int, _MESSAGE.findall(prompt)[-1])
        reserved = len(prompt) // 4 + (body.get("max_completion_tokens") or body["max_tokens"])
        if seconds := self.limit.retry_after(reserved):
            self._faults["provider is at its limit"] += 1
            error = {"code": "rate_limit_exceeded", "message": "Rate limit reached."}
            return call.refusal(429, error, {"Retry-After": str(seconds)})
        self.record.reserved_tokens[student] += reserved
        if filtered := _FILTERED.findall(prompt):
            return call.refusal(*self._filter((student, turn), min(map(int, filtered))))

        fault = None
        if self._scenario.kills:
            [fault] = self._random.choices(list(_FAULTS), list(_FAULTS.values()))
        if fault and (call.is_streamed or fault != "provider cuts a stream"):
            self._faults[fault] += 1
        if fault == "provider fails":
            return call.refusal(self._random.choice((429, 500, 502, 503)), {"message": "Failed."})
        if call.is_streamed:
            return await self._stream(call, self._new_reply((student, turn), prompt), fault)
        return call.whole(await self._trace((student, turn), fault))

    def _filter(self, message: Message, first_filtered: int) -> tuple[int, Mapping[str, Any]]:
        student, turn = message
        if first_filtered < turn:
            self.record.after_filtered.add(message)
        status, error = (400, _AZURE) if student % 2 else (403, _OPENROUTER)
        self._faults[f"provider filters with {status}"] += 1
        return status, error

    async def _trace(self, message: Message, fault: str | None) -> str:
        stalls = fault == "provider stalls"
        await self._take_about(8 * TIMEOUT_SECONDS if stalls else self._scenario.tracer_seconds)
        feature = self._random.choice("acdfg")
        self.record.features[message].add(feature)
        for reply in self.record.replies.values():
            if reply.message == message:
                reply.traced_at = min(reply.traced_at, time.monotonic())
        return self._reasoning() + json.dumps({"justification": "Scripted.", "features": [feature]})

    def _new_reply(self, message: Message, prompt: str) -> Reply:
        number, (student, turn) = len(self.record.replies) + 1, message
        text = f"Reply{number} to pupil{student}-{turn}. What does $x_1 < 3$ tell you?"
        traced_at = time.monotonic() if message in self.record.features else math.inf
        self.record.replies[number] = Reply(
            message, text, bool(_STEERING.search(prompt)), traced_at
        )
        return self.record.replies[number]

    async def _stream(self, call: ModelCall, reply: Reply, fault: str | None) -> web.StreamResponse:
        # The closing tag comes in pieces, as its tokens do.
        words = re.findall(r"</|[^\s<]+\s*|<\s*", self._reasoning() + reply.text)
        breaks_at = self._random.randrange(len(words)) if fault else None
        await call.start_stream()
        await self._take_about(self._scenario.first_word_seconds)
        for place, word in enumerate(words):
            if place == breaks_at:
                await asyncio.sleep(2 * TIMEOUT_SECONDS if fault == "provider stalls" else 0)
                return call.hang_up()
            await call.send_word(word)
            await asyncio.sleep(0.06)
        reply.whole = True
        return await call.end_stream()

    def _reasoning(self) -> str:
        if not self._scenario.reasons:
            return ""
        self._faults["provider sends bare reasoning"] += 1
        return f"{REASONING_WORD} " * 12 + "</think>\n\n"

    async def _take_about(self, median_seconds: float) -> None:
        await asyncio.sleep(median_seconds * self._random.lognormvariate(0, 0.25))
