"""The one client for any OpenAI-compatible chat endpoint."""

import asyncio
import contextlib
import logging
import random
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from app.files.decoding import storable
from app.llm.asker import Asker, current_asker
from app.llm.call_queue import CallQueue
from app.llm.call_state import CallState
from app.llm.chat import (
    PASSING_FAULTS,
    Call,
    Ending,
    Message,
    ModelSettings,
    estimated_tokens,
    with_one_system_message,
)
from app.llm.client import Client, chunks_of, whole_answer
from app.llm.endpoint import Endpoint
from app.llm.fair_share import FairShare
from app.llm.faults import (
    CONNECTION_FAILURES,
    NOT_AS_FROZEN,
    ErrorAnswer,
    Fault,
    advice_on,
    classify,
)
from app.llm.parameters import (
    Learned,
    is_about_reasoning,
    optional_parameters,
    role_key,
    turns_reasoning_off,
)
from app.llm.readiness import Readiness, Stage
from app.llm.reasoning import ReasoningWatch
from app.llm.stated_limits import StatedLimits, limits_in
from app.logs import event

log = logging.getLogger(__name__)

RETRY_PAUSES = (0.5, 1.0, 2.0)
# The most that a student's turn waits, in all, for the queue, its share and rate limits.
MAX_WAIT_SECONDS = 240
"""Seconds that a turn waits in the queue and under a rate limit. It then ends as `rate_limited`."""
OUT_SECONDS = 120
# With so many calls in flight, the rest of an answer is passed on in steps of this length.
MANY_CALLS, STEP_SECONDS = 20, 0.15
CANCELLED = "StratL stopped waiting for the rest of the answer"
# With what reading a body of the wrong shape raises.
_FAILURES = (ErrorAnswer, TimeoutError, ValueError, TypeError, AttributeError, LookupError)


class Provider:
    def __init__(
        self,
        base_url: str | None,
        api_key: str | None,
        *,
        reply_timeout: float,
        tracer_timeout: float,
        max_calls: int,
        headers: Mapping[str, str] | None = None,
    ) -> None:
        self.fast_tracer: Path | None = None  # Retrained weights, in place of the bundled ones.
        self.reply_timeout = reply_timeout
        self.tracer_timeout = tracer_timeout
        # The further providers of the settings, by name and host. Each has its own queue.
        self.others: dict[tuple[str, str], Provider] = {}
        self.place = ("", "")  # Its own key there, if it is one of those.
        self.stated_limits: dict[str, StatedLimits] = {}  # By model, from its last answer.
        self._api_key, self._endpoint = api_key, Endpoint.at(base_url)
        self._client = Client(self._endpoint, api_key, headers or {}, max_calls + 1)
        self._queue = CallQueue(max_calls)
        self._shares = FairShare()
        self._reasoning = ReasoningWatch()
        self._learned: dict[int, Learned] = defaultdict(Learned)
        self._told_of: set[tuple[str, str]] = set()
        self._out_until = 0.0

    @property
    def is_out(self) -> bool:
        """It has just refused its key, or found its quota spent."""
        return time.monotonic() < self._out_until

    @property
    def readiness(self) -> Readiness:
        return Readiness(Stage.READY)

    def wait_until_ready(self) -> None:
        """Only the embedded model has to start."""

    def at(self, settings: ModelSettings) -> "Provider":
        """The provider that serves a model. This one does, unless the model names another."""
        return self.others.get((settings.provider, settings.host), self)

    def is_limiting(self, settings: ModelSettings) -> bool:
        """A call to that model would now wait, or be paced after a rate limit."""
        return self.at(settings)._queue.is_pressed(settings.name)

    async def complete(
        self,
        prompt: Sequence[Message],
        settings: ModelSettings,
        *,
        timeout: float,
        schema: dict[str, Any] | None = None,
        on_text: Callable[[str], None] | None = None,
        usual_tokens: int | None = None,
        on_cancel: Callable[[Call], None] | None = None,
    ) -> Call:
        """Call the model. A failure is an `ending` of the record, never an exception.

        `timeout` covers every retry and the whole answer. It also covers the queue and rate
        limits, except in a student's turn (see `asker.py`). With `on_text`, the answer streams, and
        `on_text` gets all of the text so far each time that it grows, once it cannot be bare
        reasoning. `usual_tokens` are asked for first, then `settings.max_tokens` if need be.
        If the call is cancelled, `on_cancel` gets its record so far.
        """
        if (serving := self.at(settings)) is not self:
            return await serving.complete(
                prompt,
                settings,
                timeout=timeout,
                schema=schema,
                on_text=on_text,
                usual_tokens=usual_tokens,
                on_cancel=on_cancel,
            )
        if self._endpoint.dialect.one_system_message or settings.is_gemini:
            prompt = with_one_system_message(prompt)
        started, asker = time.monotonic(), current_asker.get()
        progress = CallState(
            prompt,
            settings,
            schema,
            on_text,
            usual_tokens,
            learned=self._learned[role_key(settings, schema)],
            asker=asker or Asker(""),
            patient=asker is not None,
            seconds_left=timeout,
        )
        fault: Fault | None = Fault(Ending.REJECTED, NOT_AS_FROZEN)
        if not settings.provider or (settings.provider, settings.host) == self.place:
            try:
                fault = await self._until_answered(progress)
            except asyncio.CancelledError:
                if on_cancel:
                    cut = None if progress.answer.finish_reason else Fault(Ending.CUT, CANCELLED)
                    on_cancel(self._record(progress, cut, started))
                raise
        if fault is None:
            progress.learned.takes_switches |= turns_reasoning_off(progress.sent, settings)
            for name in sorted(progress.learned.worked_without(progress.named, progress.unnamed)):
                self._tell_of_refusal(settings.name, name)
        call = self._record(progress, fault, started)
        if call.ending in (Ending.COMPLETE, Ending.BAD_KEY, Ending.QUOTA):
            self._out_until = (
                0 if call.ending is Ending.COMPLETE else time.monotonic() + OUT_SECONDS
            )
        if call.ending is not Ending.COMPLETE:
            # The provider's own words may quote a student, so they stay out of the log.
            advice = advice_on(call.ending, call.error, settings.provider)
            facts = event("call_failed", ending=call.ending)
            log.warning("A model call ended as %s. %s", call.ending, advice, extra=facts)
        if call.prompt_cut:
            log.warning("The provider seems to cut long prompts. Raise its context length.")
        return call

    async def listed_models(self) -> dict[str, str | None]:
        """Each model's shutdown date, by name. Empty where the provider gives no list."""
        try:
            async with asyncio.timeout(self.tracer_timeout), self._client.ask("/models") as got:
                listing = await whole_answer(got)
            return {model["id"]: model.get("shutdown_date") for model in listing["data"]}
        except (*CONNECTION_FAILURES, *_FAILURES):
            return {}

    def expect(self, model: ModelSettings, start: Sequence[Message]) -> None:
        """A hint that a prompt will soon start so. Only the embedded model needs it."""

    async def aclose(self) -> None:
        for other in self.others.values():
            await other.aclose()
        await self._client.aclose()

    def _tell_of_refusal(self, model: str, parameter: str) -> None:
        # Several ways to turn reasoning off are sent, so most servers refuse some.
        is_news = "=" in parameter or not is_about_reasoning(parameter)  # As is a higher effort.
        if (model, parameter) not in self._told_of and is_news:
            self._told_of.add((model, parameter))
            words = "%s refuses %s. Calls of that kind go on without it, and their records say so."
            log.warning(words, model, parameter)

    async def _until_answered(self, progress: CallState) -> Fault | None:
        asker, pauses = progress.asker, iter(RETRY_PAUSES)
        follows_up = asker.place is not None
        if asker.place is None:
            asker.place = self._place_for(progress)
        if asker.place > time.monotonic():
            # Even before any limit is met, since a minute that is spent stalls the whole class.
            with asker.waiting():
                await asyncio.sleep(asker.place - time.monotonic())
        while True:
            try:
                fault = await self._queued(progress, asker.place, follows_up)
            except TimeoutError:
                if self._queue.limits[progress.settings.name].is_pacing(time.monotonic()):
                    return Fault(Ending.RATE_LIMITED, "the rate limit did not lift in time")
                return Fault(Ending.TIMEOUT, "no free slot before the deadline")
            follows_up = False
            again = progress.ask_for_more_tokens(fault)
            if again or (fault and not progress.shown):  # What was passed on may be in use.
                asker.lost_since(progress.sent_at)
            if again:
                continue
            # Once a student has seen words, only they may ask for different ones.
            if fault is None or progress.shown:
                return fault
            if progress.give_up_a_parameter(fault):
                continue
            if fault.ending is Ending.RATE_LIMITED:
                tired = not progress.patient and next(pauses, None) is None
                if tired or fault.retry_after >= min(_may_wait(progress), MAX_WAIT_SECONDS):
                    return fault
                continue
            backoff = next(pauses, None)
            if fault.ending not in PASSING_FAULTS or backoff is None:
                return fault
            pause = max(backoff, fault.retry_after) + random.uniform(0, backoff / 2)
            if pause >= progress.seconds_left:
                return fault
            progress.seconds_left -= pause
            with asker.waiting():
                await asyncio.sleep(pause)

    def _place_for(self, progress: CallState) -> float:
        """When the student asked, or later if they are past their share."""
        asker, now = progress.asker, time.monotonic()
        if not progress.patient:
            return now
        reserved = estimated_tokens(progress.prompt, "")[0] + (progress.tokens_to_ask_for() or 0)
        pressed = self._queue.limits[progress.settings.name].is_pacing(now)
        due = self._shares.due(asker.name, reserved, now, pastes=asker.pastes, at_the_limit=pressed)
        return due if due > now else asker.asked_at

    async def _queued(self, progress: CallState, place: float, follows_up: bool) -> Fault | None:
        """One request. Raises `TimeoutError` if its turn does not come in time."""
        model, queued_at = progress.settings.name, time.monotonic()
        limit, may_wait = self._queue.limits[model], _may_wait(progress)
        if limit.lifts_at > queued_at + max(may_wait, 0):
            raise TimeoutError
        with self._queue.slot(model, place, follows_up=follows_up) as free:
            if not free.done():
                with progress.asker.waiting():
                    await asyncio.wait_for(free, may_wait)
            progress.sent_at = free.result()
            if not progress.patient:
                progress.seconds_left -= progress.sent_at - queued_at
            try:
                async with asyncio.timeout(progress.seconds_left):
                    fault = await self._request(progress)
            except TimeoutError as error:
                fault = None if progress.answer.finish_reason else classify(error)
            now = time.monotonic()
            limited = fault is not None and fault.ending is Ending.RATE_LIMITED
            progress.rate_limited += limited
            if not (limited and progress.patient):
                progress.seconds_left -= now - progress.sent_at
            # Before the slot is free, or the next in the queue would meet the limit too.
            if not limited:
                limit.accepted(progress.sent_at)
            elif fault and fault.retry_after < MAX_WAIT_SECONDS:
                limit.met(progress.sent_at, now, fault.retry_after, RETRY_PAUSES[0])
        complete = not fault and progress.answer.ending is Ending.COMPLETE
        # A schema may leave no room for reasoning, and a bare question may call for none.
        like_a_reply = not progress.schema and len(progress.prompt) > 1
        self._reasoning.note(model, progress.answer.text, whole_reply=complete and like_a_reply)
        if complete and progress.schema:
            self._reasoning.note_json(model)
        if complete:
            progress.pass_on()
        return fault

    async def _request(self, progress: CallState) -> Fault | None:
        progress.begin_request()
        answer, stream = progress.answer, progress.on_text is not None
        progress.sent = {
            "model": progress.settings.name,
            "stream": stream,
            **optional_parameters(
                progress.settings,
                progress.schema,
                stream,
                progress.max_tokens,
                progress.refused,
                self._endpoint.dialect,
            ),
        }
        messages = [message.as_sent() for message in progress.prompt]
        body = {**progress.sent, "messages": messages}
        model = progress.settings.name
        try:
            async with self._client.ask(self._endpoint.chat_path(model), body) as response:
                self.stated_limits[model] = limits_in(response.headers)
                if stream:
                    async with contextlib.aclosing(chunks_of(response)) as chunks:
                        await self._stream(chunks, progress)
                else:
                    answer.add(await whole_answer(response))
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
        if answer.ending is Ending.PROVIDER_ERROR:  # Such as DeepSeek's, when it is overloaded.
            return Fault(Ending.PROVIDER_ERROR, f"the answer ended as {answer.finish_reason}")
        return None

    async def _stream(self, chunks: AsyncIterator[Any], progress: CallState) -> None:
        answer, model, is_json = progress.answer, progress.settings.name, bool(progress.schema)
        not_before = 0.0
        async for chunk in chunks:
            before = len(answer.received)
            answer.add(chunk)
            if answer.too_long or answer.flagged:
                return
            if len(answer.received) == before or (now := time.monotonic()) < not_before:
                continue
            if progress.first_token_at is None:
                progress.first_token_at = now
                self._queue.limits[model].accepted(progress.sent_at)
            if progress.passed_on or not self._reasoning.may_be_reasoning(
                model, answer.text, is_json=is_json
            ):
                progress.pass_on()
                is_well_begun = now > progress.first_token_at + STEP_SECONDS
                if is_well_begun and not is_json and self._queue.in_flight >= MANY_CALLS:
                    not_before = now + STEP_SECONDS

    def _record(self, progress: CallState, fault: Fault | None, started: float) -> Call:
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
            flagged=tuple(sorted(answer.flagged | (fault.flagged if fault else set()))),
            withheld=bool(progress.on_text and answer.received and not progress.passed_on),
            reasoning_shown=progress.reasoning_shown,
            discarded_tokens=progress.discarded_tokens,
            reasoning_tokens=answer.reasoning_tokens,
            first_token_ms=None if first is None else round((first - started) * 1000),
            total_ms=round((time.monotonic() - started) * 1000),
        )


def _may_wait(progress: CallState) -> float:
    if progress.patient:
        return MAX_WAIT_SECONDS - progress.asker.delayed_ms / 1000
    return progress.seconds_left
