"""One turn: trace, select, steer, reply."""

import time
from collections.abc import Callable

from app.content.problem import Problem
from app.llm.chat import Ending, Message
from app.llm.provider import Provider
from app.tutor.conversation import Conversation
from app.tutor.early import Intents
from app.tutor.fast.reading import Reading
from app.tutor.record import TurnRecord
from app.tutor.reply import Reply
from app.tutor.select import Selection, select
from app.tutor.selector import Choice, choose
from app.tutor.steer import tutor_briefing
from app.tutor.strategy import Strategy
from app.tutor.trace import read_locally, trace, tracer_briefing, with_implications
from app.tutor.tutor import Steering, Tutor

__all__ = ["TurnRecord", "briefings", "next_intents", "take_turn"]


async def take_turn(
    provider: Provider, tutor: Tutor, conversation: Conversation, on_text: Callable[[str], None]
) -> TurnRecord:
    """Answer the student's latest message. `on_text` gets the reply so far, as it grows.

    Under an answer guard, it gets the reply once: whole, and only after it has been checked.
    """
    steering, reply = tutor.steering, Reply(provider, tutor, conversation)
    assessment = choice = selection = select_ms = None

    def start_early(reading: Reading | None) -> None:
        if steering and steering.start_early:
            reply.early.start(lambda: _guess(provider, steering.strategy, conversation, reading))

    with reply.early:
        # 1. Trace: which features hold of the student's message?
        if steering and steering.tracer:
            assessment = await trace(provider, steering, tutor.prompts, conversation, start_early)
        features = assessment.features if assessment else ""

        # 2. Select: which intents follow from those features, and from the last turn's intents?
        if steering:
            started = time.perf_counter()
            choice, selection = await next_intents(provider, steering, conversation, features)
            select_ms = round((time.perf_counter() - started) * 1000, 3)
        intents = selection.intents if selection else ()

        # 3. Steer: the model replies, with each intent's instruction in its prompt.
        outcome, early_start = await reply.steered_by(intents, on_text)

    empty = outcome.reply.ending is Ending.COMPLETE and not outcome.text
    return TurnRecord(
        student_text=conversation.message,
        assessment=assessment,
        choice=choice,
        selection=selection,
        select_ms=select_ms,
        placement=steering.placement if steering else None,
        reply=outcome.reply,
        tutor_text=outcome.text,
        ending=Ending.EMPTY if empty else outcome.reply.ending,
        early=early_start,
        giveaways=outcome.giveaways,
        held_back=outcome.held_back,
    )


async def next_intents(
    provider: Provider, steering: Steering, conversation: Conversation, features: str
) -> tuple[Choice | None, Selection]:
    strategy = steering.strategy
    current = _current_intents(strategy, conversation)
    if not steering.selector:
        return None, select(strategy, current, set(features))
    choice = await choose(provider, steering.selector, strategy, current, features)
    return choice, Selection(previous=tuple(sorted(current)), intents=choice.intents)


def briefings(tutor: Tutor, problem: Problem, greeting: str) -> list[Message]:
    """How each of a turn's prompts starts, for a provider that can prepare."""
    starts = [tutor_briefing(tutor, problem, greeting)]
    if tutor.steering and tutor.steering.may_call_tracer_model:
        starts.insert(0, tracer_briefing(tutor.steering, tutor.prompts, problem))
    return starts


async def _guess(
    provider: Provider, strategy: Strategy, conversation: Conversation, reading: Reading | None
) -> Intents:
    """From the fast tracer's features or, failing that, those of the last message."""
    reading = reading or await read_locally(provider, strategy, conversation)
    last = conversation.earlier[-1].features if conversation.earlier else None
    likely = reading.features if reading else last or ""
    features = with_implications(strategy, conversation.problem, likely)
    return select(strategy, _current_intents(strategy, conversation), set(features)).intents


def _current_intents(strategy: Strategy, conversation: Conversation) -> set[str]:
    # The intents of a reply that failed never reached the student, so the graph has not moved.
    answered = [exchange for exchange in conversation.earlier if exchange.reply is not None]
    return set(answered[-1].intents if answered else strategy.start)
