"""Step 1: say which features hold of the student's latest message."""

import asyncio
import json
import logging
from collections.abc import Callable, Coroutine, Iterable
from functools import partial
from typing import Any, Self

from app.content.problem import Problem
from app.errors import UserError
from app.files.decoding import storable
from app.frozen import Frozen, off_unless_given
from app.llm.chat import Call, Message, PromptImage
from app.llm.provider import Provider
from app.text.figures import with_descriptions
from app.tutor.answers import (
    USUAL_TOKENS,
    justified_list,
    last_answer,
    until_readable,
    with_reminder,
)
from app.tutor.conversation import Conversation
from app.tutor.drawings import pictures_of, told
from app.tutor.fast.reading import FastReading
from app.tutor.fast.serving import local_tracer, unknown_features
from app.tutor.features_first import StreamedAnswer, reason_in
from app.tutor.prompt_tags import defused, for_the_tracer, marked
from app.tutor.recall import ask_with_what_fits
from app.tutor.strategies.strategy import Strategy
from app.tutor.tutor import Prompts, Steering, TracerName, default_prompts

log = logging.getLogger(__name__)

SHORT_MEMORY_EXCHANGES = 3
# After the reply's last word. Only one condition has this pause, so it must be too short to notice.
REASON_GRACE_SECONDS = 0.2


class Assessment(Frozen):
    tracer: TracerName
    """The tracer whose features these are: `full`, after a hand-over."""
    features: str = ""
    """Their letters."""
    justification: str = ""
    """The tracer's reason."""
    fallback: str | None = None
    """Why tracing failed, if it did. The turn then fails too. Release 0.1 went on unsteered."""
    call: Call | None = None
    """The tracer's call. The fast tracer makes none."""
    reading: FastReading | None = off_unless_given(None)
    """The fast tracer's, also if it handed over."""
    handed_over: bool = off_unless_given(False)
    """The fast tracer was unsure, and left the turn to a model."""
    earlier_calls: tuple[Call, ...] = off_unless_given(())
    """Calls that came to nothing, and were made again."""


class LateReason:
    """The rest of a features-first answer. Leaving its `async with` ends the tracer's call."""

    def __init__(self) -> None:
        self._coming: tuple[StreamedAnswer, asyncio.Task[Assessment]] | None = None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._coming and (task := self._coming[1]).cancel():
            await asyncio.wait([task])

    def follow(
        self, answer: StreamedAnswer, asking: Coroutine[Any, Any, Assessment]
    ) -> asyncio.Task[Assessment]:
        self._coming = answer, asyncio.create_task(asking)
        return self._coming[1]

    async def added_to(self, assessment: Assessment | None) -> Assessment | None:
        """With its call, and as much of its reason as comes within the grace."""
        if not self._coming:
            return assessment
        answer, task = self._coming
        answer.end_within(REASON_GRACE_SECONDS)
        return await task


async def trace(
    provider: Provider,
    steering: Steering,
    prompts: Prompts,
    conversation: Conversation,
    before_calling: Callable[[FastReading | None], None] | None = None,
    reason: LateReason | None = None,
) -> Assessment:
    """`before_calling` is told when a model is about to be asked, which will take a while.

    With `reason`, a features-first tracer may return its features alone, and leave the rest there.
    """
    assert steering.tracer, "this steering has no tracer"
    if steering.tracer == "features-first":
        return await _features_first(
            provider, steering, prompts, conversation, before_calling, reason
        )
    if steering.tracer != "fast":
        if before_calling:
            before_calling(None)
        return await _ask_model(provider, steering, prompts, conversation)

    strategy = steering.strategy
    reading = await read_locally(provider, strategy, conversation)
    # With no reading at all, the full tracer is better than a turn that fails.
    is_seen = bool(pictures_of(conversation.drawing))  # But never by the fast tracer.
    if reading is None or (steering.hand_over and (reading.doubt or is_seen)):
        if before_calling:
            before_calling(reading)
        full = steering.model_copy(update={"tracer": "full"})
        assessment = await _ask_model(provider, full, prompts, conversation)
        return assessment.model_copy(update={"reading": reading, "handed_over": True})
    return Assessment(
        tracer="fast",
        features=with_implications(strategy, conversation.problem, reading.features),
        justification=reading.justification,
        reading=reading,
    )


async def _features_first(
    provider: Provider,
    steering: Steering,
    prompts: Prompts,
    conversation: Conversation,
    before_calling: Callable[[FastReading | None], None] | None,
    reason: LateReason | None,
) -> Assessment:
    answer = StreamedAnswer(steering.strategy)
    asking = _ask_model(provider, steering, prompts, conversation, answer)
    # The embedded model takes one call at a time, so a reply would only queue behind this one.
    if reason is None or steering.brief_tracer:
        return await asking
    whole = reason.follow(answer, asking)
    if before_calling:  # Only now, so that the tracer's call is the turn's first.
        before_calling(None)
    either: list[asyncio.Future[Any]] = [answer.features, whole]
    await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
    if whole.done():
        return whole.result()
    features = with_implications(steering.strategy, conversation.problem, answer.features.result())
    return Assessment(tracer="features-first", features=features)


async def read_locally(
    provider: Provider, strategy: Strategy, conversation: Conversation
) -> FastReading | None:
    """None if the fast tracer fails, cannot be loaded in time, or does not know the features."""
    if unknown_features(strategy):
        return None
    try:
        async with asyncio.timeout(provider.tracer_timeout):
            return await local_tracer(provider.fast_tracer).read(conversation)
    except (UserError, TimeoutError):
        return None
    except Exception as error:  # No message may cost its student the reply.
        log.error("The fast tracer failed on a message: %s.", type(error).__name__)
        return None


def with_implications(strategy: Strategy, problem: Problem, found: Iterable[str]) -> str:
    features = {letter for letter in found if letter in strategy.features}
    features |= {
        rule.then
        for rule in strategy.implications
        if rule.problem_kind == problem.kind and strategy.tests[rule.when](features)
    }
    return "".join(sorted(features))


async def _ask_model(
    provider: Provider,
    steering: Steering,
    prompts: Prompts,
    conversation: Conversation,
    streamed: StreamedAnswer | None = None,
) -> Assessment:
    assert steering.tracer
    strategy = steering.strategy
    schema = justified_list(
        "features", strategy.features, brief=steering.brief_tracer, order=_keys(steering)
    )

    async def ask(unreadable: bool) -> list[Call]:
        async def about(recalled: Conversation) -> Call:
            prompt = _prompt(steering, prompts, recalled)
            complete = partial(
                provider.complete,
                with_reminder(prompt) if unreadable else prompt,
                steering.tracer_model,
                timeout=provider.at(steering.tracer_model).tracer_timeout,
                schema=schema,
                usual_tokens=USUAL_TOKENS,
            )
            return await (streamed.read(complete) if streamed else complete())

        return await ask_with_what_fits("tracer", conversation, about)

    def is_in_use() -> bool:
        return streamed is not None and streamed.features.done()

    def read(text: str) -> tuple[frozenset[str], str]:
        if streamed and is_in_use():
            return streamed.features.result(), reason_in(text)
        return _read_answer(strategy, text)

    asked = await until_readable(ask, read, is_in_use)
    features, justification = "", ""
    if asked.answer:
        found, justification = asked.answer
        features = with_implications(strategy, conversation.problem, found)
    return Assessment(
        tracer=steering.tracer,
        features=features,
        justification=justification,
        fallback=asked.failure.value if asked.failure else None,
        call=asked.calls[-1],
        earlier_calls=tuple(asked.calls[:-1]),
    )


def tracer_briefing(steering: Steering, prompts: Prompts, problem: Problem) -> Message:
    """The first message of the tracer's prompt, which is the same on every turn."""
    features = steering.strategy.features
    lines = (f"{letter}: {feature.description}" for letter, feature in features.items())
    parts = [
        prompts.tracer,
        "The student:\n" + "\n".join(lines),
        f"Problem:\n{problem.statement}",
        f"Reference solution:\n{problem.solution}",
        _form_of_answer(steering, prompts),
    ]
    content = with_descriptions("\n\n".join(part.strip() for part in parts))
    return Message(role="system", content=content)


def _prompt(steering: Steering, prompts: Prompts, conversation: Conversation) -> list[Message]:
    """The conversation, with the tracer's own earlier assessments as its side of it."""
    exchanges = [*conversation.recalled, conversation.latest]
    greeting = with_descriptions(conversation.greeting)
    tutor_said = [greeting, *(exchange.reply for exchange in conversation.recalled)]
    remembered = SHORT_MEMORY_EXCHANGES if steering.tracer == "short-memory" else len(exchanges)

    prompt = [tracer_briefing(steering, prompts, conversation.problem)]
    unassessed: list[str] = []
    pictures: tuple[PromptImage, ...] = ()
    for tutor_text, exchange in list(zip(tutor_said, exchanges, strict=True))[-remembered:]:
        if tutor_text:
            unassessed.append(marked("tutor", for_the_tracer(tutor_text)))
        said = for_the_tracer(exchange.student)
        if exchange.drawing:
            said = f"{said}\n{told(exchange.drawing, to_the_tutor=False)}".strip()
            pictures += pictures_of(exchange.drawing)
        unassessed.append(marked("student", said))
        if exchange.features is not None:
            parts = {
                "justification": defused(exchange.justification),
                "features": [*exchange.features],
            }
            answer = {key: parts[key] for key in _keys(steering)}
            prompt.append(Message(role="user", content="\n".join(unassessed), pictures=pictures))
            prompt.append(Message(role="assistant", content=json.dumps(answer, ensure_ascii=False)))
            unassessed, pictures = [], ()
    return [*prompt, Message(role="user", content="\n".join(unassessed), pictures=pictures)]


def _keys(steering: Steering) -> tuple[str, ...]:
    """Of the tracer's answer, in order."""
    match steering.tracer:
        case "no-justification":
            return ("features",)
        case "features-first":
            return "features", "justification"
    return "justification", "features"


def _form_of_answer(steering: Steering, prompts: Prompts) -> str:
    match steering.tracer:
        case "no-justification":
            return prompts.tracer_answer_without_justification
        case "features-first":
            usual = default_prompts(steering.tracer)
            return prompts.tracer_answer_features_first or usual.tracer_answer_features_first
    return prompts.tracer_answer


def _read_answer(strategy: Strategy, text: str) -> tuple[frozenset[str], str]:
    answer = last_answer(text, "features")
    written = answer.get("features")
    if not isinstance(written, str | list) or not all(isinstance(word, str) for word in written):
        raise ValueError("the features are missing, or are not letters")
    return strategy.read_features(written), storable(str(answer.get("justification") or ""))
