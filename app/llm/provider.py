"""The one client for any OpenAI-compatible chat endpoint."""

import asyncio
import logging
import random
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import httpx2
import openai

from app.decoding import storable
from app.llm.answer import Answer
from app.llm.chat import PASSING_FAULTS, Call, Ending, Message, ModelSettings
from app.llm.faults import ADVICE, CONNECTION_FAILURES, Fault, classify, classify_body
from app.llm.parameters import optional_parameters, refused_parameter
from app.logs import event

log = logging.getLogger(__name__)

RETRY_PAUSES = (0.5, 1.0, 2.0)
# What the package raises, and what reading a body of the wrong shape does.
_FAILURES = (openai.APIError, TimeoutError, ValueError, TypeError, AttributeError, LookupError)


@dataclass
class _Progress:
    """A call so far. It outlives the deadline that may interrupt it."""

    prompt: Sequence[Message]
    settings: ModelSettings
    schema: dict[str, Any] | None
    on_text: Callable[[str], None] | None
    deadline: float
    refused: set[str]
    sent: dict[str, Any] = field(default_factory=dict)
    answer: Answer = field(default_factory=Answer)
    requests: int = 0
    rate_limited: int = 0
    first_token_at: float | None = None


class Provider:
    def __init__(
        self,
        base_url: str | None,
        api_key: str | None,
        *,
        reply_timeout: float,
        tracer_timeout: float,
        max_calls: int,
        use_proxy: bool = True,
    ) -> None:
        self.fast_tracer: Path | None = None  # Retrained weights, in place of the bundled ones.
        self.reply_timeout = reply_timeout
        self.tracer_timeout = tracer_timeout
        self._api_key = api_key
        # A new connection to a provider would add its handshakes to a student's wait.
        connections = httpx2.Limits(max_connections=max_calls + 1, keepalive_expiry=30)
        # Retries and deadlines are this class's alone. A local server needs no key, but the
        # package insists on one; and it would take an empty OPENAI_BASE_URL at its word.
        self._client = openai.AsyncOpenAI(
            base_url=base_url or "https://api.openai.com/v1",
            api_key=api_key or "none",
            max_retries=0,
            timeout=openai.Timeout(None, connect=10),
            http_client=openai.DefaultAioHttpClient(
                trust_env=use_proxy,
                limits=connections,
                event_hooks={"request": [self._refuse_elsewhere]},
            ),
        )
        self._queue = asyncio.Semaphore(max_calls)  # First come, first served.
        self._refused: dict[str, set[str]] = defaultdict(set)

    async def complete(
        self,
        prompt: Sequence[Message],
        settings: ModelSettings,
        *,
        timeout: float,
        schema: dict[str, Any] | None = None,
        on_text: Callable[[str], None] | None = None,
    ) -> Call:
        """Call the model. A failure is an `ending` of the record, never an exception.

        `timeout` covers the queue, every retry and the whole answer. With `on_text`, the answer
        streams, and `on_text` gets all of the text so far each time that it grows.
        """
        started = time.monotonic()
        known = self._refused[settings.name]
        progress = _Progress(prompt, settings, schema, on_text, started + timeout, set(known))
        try:
            async with asyncio.timeout(timeout):
                fault = await self._until_answered(progress)
        except TimeoutError as error:
            fault = None if progress.answer.finish_reason else classify(error)

        # Only a request that then worked proves that a parameter was the trouble.
        if fault is None and (newly_refused := progress.refused - known):
            known |= newly_refused
            log.warning(
                "%s refuses %s. Calls go on without it, and each turn's record says so.",
                settings.name,
                " and ".join(sorted(newly_refused)),
            )
        call = self._record(progress, fault, started)
        if call.ending is not Ending.COMPLETE:
            # The provider's own words may quote a student, so they stay out of the log.
            advice, facts = ADVICE.get(call.ending, ""), event("call_failed", ending=call.ending)
            log.warning("A model call ended as %s. %s", call.ending, advice, extra=facts)
        if call.prompt_cut:
            log.warning("The provider seems to cut long prompts. Raise its context length.")
        return call

    async def listed_models(self) -> dict[str, str | None]:
        """Each model's shutdown date, by name. Empty where the provider gives no list."""
        try:
            async with asyncio.timeout(self.tracer_timeout):
                listing: Any = await self._client.get("/models", cast_to=object)
            return {model["id"]: model.get("shutdown_date") for model in listing["data"]}
        except (*CONNECTION_FAILURES, *_FAILURES):
            return {}

    def expect(self, system_messages: Sequence[Message]) -> None:
        """A hint that prompts will soon start with these. Only the embedded model needs it."""

    async def aclose(self) -> None:
        await self._client.close()

    async def _refuse_elsewhere(self, request: httpx2.Request) -> None:
        """A redirect must not take students' words past the host that parents were told of."""
        url, given = request.url, self._client.base_url
        same = (url.scheme, url.port) == (given.scheme, given.port)
        upgraded = (given.scheme, url.scheme) == ("http", "https")
        if url.host != given.host or not (same or upgraded):
            raise httpx2.ConnectError("it redirects to another address, which is not followed")

    def _server_options(self, prompt: Sequence[Message]) -> dict[str, Any]:
        return {}

    async def _until_answered(self, progress: _Progress) -> Fault | None:
        pauses = iter(RETRY_PAUSES)
        while True:
            async with self._queue:
                fault = await self._request(progress)
            progress.rate_limited += bool(fault and fault.ending is Ending.RATE_LIMITED)
            # Once a student has seen words, only they may ask for different ones.
            if fault is None or (progress.on_text and progress.answer.received):
                return fault
            if fault.ending is Ending.REJECTED and fault.status in (400, 422):
                if parameter := refused_parameter(fault.detail, progress.sent):
                    progress.refused.add(parameter)
                    continue
                return fault
            backoff = next(pauses, None)
            if fault.ending not in PASSING_FAULTS or backoff is None:
                return fault
            pause = max(backoff, fault.retry_after) + random.uniform(0, backoff / 2)
            if time.monotonic() + pause >= progress.deadline:
                return fault
            await asyncio.sleep(pause)

    async def _request(self, progress: _Progress) -> Fault | None:
        progress.requests += 1
        progress.answer = answer = Answer()
        stream = progress.on_text is not None
        progress.sent = {
            "model": progress.settings.name,
            "stream": stream,
            **optional_parameters(progress.settings, progress.schema, stream, progress.refused),
            **self._server_options(progress.prompt),
        }
        messages = [{"role": it.role, "content": it.content} for it in progress.prompt]
        body = {**progress.sent, "messages": messages}
        try:
            if progress.on_text:
                await self._stream(body, progress, progress.on_text)
            else:
                whole: Any = await self._client.post("/chat/completions", body=body, cast_to=object)
                if whole.get("error"):
                    return classify_body(whole["error"])
                answer.add(whole)
                # A response that parses arrived whole, whether or not it says so.
                if answer.received:
                    answer.finish_reason = answer.finish_reason or "stop"
        except CONNECTION_FAILURES as error:
            if not answer.received:
                return classify(error)
        except _FAILURES as error:
            return classify(error)
        if answer.ending is Ending.CUT:
            return Fault(Ending.CUT, "the answer ended with no finish_reason")
        return None

    async def _stream(
        self, body: dict[str, Any], progress: _Progress, on_text: Callable[[str], None]
    ) -> None:
        # Plain dictionaries, because compatible servers stray from the package's typed chunks.
        chunks = await self._client.post(
            "/chat/completions",
            body=body,
            cast_to=object,
            stream=True,
            stream_cls=openai.AsyncStream[object],
        )
        answer = progress.answer
        async with chunks:
            async for chunk in chunks:
                before = len(answer.received)
                answer.add(chunk)
                if answer.too_long:
                    return
                if len(answer.received) > before:
                    progress.first_token_at = progress.first_token_at or time.monotonic()
                    on_text(answer.text)

    def _record(self, progress: _Progress, fault: Fault | None, started: float) -> Call:
        answer, first = progress.answer, progress.first_token_at
        error = None
        if fault:
            error = fault.detail.replace(self._api_key, "[key]") if self._api_key else fault.detail
            error = storable(error[:500])
        # No tokenizer averages seven characters a token over a long prompt of prose.
        length = sum(len(message.content) for message in progress.prompt)
        return Call(
            prompt=tuple(progress.prompt),
            sent=progress.sent,
            refused=tuple(sorted(progress.refused)),
            text=answer.text,
            ending=fault.ending if fault else answer.ending,
            error=error,
            model=answer.model,
            prompt_tokens=answer.prompt_tokens,
            completion_tokens=answer.completion_tokens,
            prompt_cut=length > 14_000 and 0 < (answer.prompt_tokens or 0) < length / 7,
            requests=progress.requests,
            rate_limited=progress.rate_limited,
            first_token_ms=None if first is None else round((first - started) * 1000),
            total_ms=round((time.monotonic() - started) * 1000),
        )
