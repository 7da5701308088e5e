"""Step 1: say which features hold of the student's latest message."""

import asyncio
import json
import logging
from collections.abc import Callable, Iterable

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
from app.tutor.prompt_tags import defused, for_the_tracer, marked
from app.tutor.recall import ask_with_what_fits
from app.tutor.strategies.strategy import Strategy
from app.tutor.tutor import Prompts, Steering, TracerName

log = logging.getLogger(__name__)

SHORT_MEMORY_EXCHANGES = 3


class Assessment(Frozen):
    tracer: TracerName  # The one whose features these are: `full`, after a hand-over.
    features: str = ""
    justification: str = ""
    # Why tracing failed, if it did. The turn then fails too. Release 0.1 went on unsteered.
    fallback: str | None = None
    call: Call | None = None  # The fast tracer calls no model.
    # The fast tracer's, also if it handed over.
    reading: FastReading | None = off_unless_given(None)
    handed_over: bool = off_unless_given(False)
    earlier_calls: tuple[Call, ...] = off_unless_given(())  # That came to nothing.


async def trace(
    provider: Provider,
    steering: Steering,
    prompts: Prompts,
    conversation: Conversation,
    before_calling: Callable[[FastReading | None], None] | None = None,
) -> Assessment:
    """`before_calling` is told when a model is about to be asked, which will take a while."""
    assert steering.tracer, "this steering has no tracer"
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
    provider: Provider, steering: Steering, prompts: Prompts, conversation: Conversation
) -> Assessment:
    assert steering.tracer
    strategy = steering.strategy
    schema = justified_list(
        "features", strategy.features, brief=steering.brief_tracer, justified=_justifies(steering)
    )

    async def ask(unreadable: bool) -> list[Call]:
        async def about(recalled: Conversation) -> Call:
            prompt = _prompt(steering, prompts, recalled)
            return await provider.complete(
                with_reminder(prompt) if unreadable else prompt,
                steering.tracer_model,
                timeout=provider.at(steering.tracer_model).tracer_timeout,
                schema=schema,
                usual_tokens=USUAL_TOKENS,
            )

        return await ask_with_what_fits("tracer", conversation, about)

    asked = await until_readable(ask, lambda text: _read_answer(strategy, text))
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
    justified, features = _justifies(steering), steering.strategy.features
    lines = (f"{letter}: {feature.description}" for letter, feature in features.items())
    parts = [
        prompts.tracer,
        "The student:\n" + "\n".join(lines),
        f"Problem:\n{problem.statement}",
        f"Reference solution:\n{problem.solution}",
        prompts.tracer_answer if justified else prompts.tracer_answer_without_justification,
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
            reason = {"justification": defused(exchange.justification)}
            answer = {**(reason if _justifies(steering) else {}), "features": [*exchange.features]}
            prompt.append(Message(role="user", content="\n".join(unassessed), pictures=pictures))
            prompt.append(Message(role="assistant", content=json.dumps(answer, ensure_ascii=False)))
            unassessed, pictures = [], ()
    return [*prompt, Message(role="user", content="\n".join(unassessed), pictures=pictures)]


def _justifies(steering: Steering) -> bool:
    return steering.tracer != "no-justification"


def _read_answer(strategy: Strategy, text: str) -> tuple[frozenset[str], str]:
    answer = last_answer(text, "features")
    written = answer.get("features")
    if not isinstance(written, str | list) or not all(isinstance(word, str) for word in written):
        raise ValueError("the features are missing, or are not letters")
    return strategy.read_features(written), storable(str(answer.get("justification") or ""))
