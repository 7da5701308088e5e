"""One turn: trace, select, steer, reply."""

import time
from collections.abc import Callable

from app.content.problem import Problem
from app.llm.asker import current_asker
from app.llm.chat import Ending, Message
from app.llm.provider import Provider
from app.tutor.conversation import Conversation
from app.tutor.early_start import Intents
from app.tutor.fast.reading import FastReading
from app.tutor.record import TurnRecord
from app.tutor.reply import Reply
from app.tutor.select import Selection, select
from app.tutor.selector import Choice, choose
from app.tutor.steer import tutor_briefing
from app.tutor.strategies.strategy import Strategy
from app.tutor.trace import Assessment, read_locally, trace, tracer_briefing, with_implications
from app.tutor.tutor import Steering, Tutor

# A student pastes if their messages reach both: in all, and on average.
PASTED_CHARACTERS, PASTED_A_MESSAGE = 4000, 600


async def take_turn(
    provider: Provider, tutor: Tutor, conversation: Conversation, on_text: Callable[[str], None]
) -> TurnRecord:
    """Answer the student's latest message. `on_text` gets the reply so far, as it grows.

    Under an answer guard, it gets the reply once: whole, and only after it has been checked.
    A turn that cannot be steered as designed fails, and has no reply.
    """
    if asker := current_asker.get():
        asker.pastes = _pastes(conversation)
    steering, reply = tutor.steering, Reply(provider, tutor, conversation)
    assessment: Assessment | None = None
    choice: Choice | None = None
    selection = select_ms = None

    def start_early(reading: FastReading | None) -> None:
        if steering and steering.start_early:
            reply.early.start(lambda: _guess(provider, steering.strategy, conversation, reading))

    def failed(why: str) -> TurnRecord:
        return TurnRecord(
            student_text=conversation.message,
            assessment=assessment,
            choice=choice,
            selection=None,
            select_ms=None,
            placement=None,
            reply=None,
            tutor_text="",
            ending=Ending(why),
            early=reply.early.drop(),
        )

    with reply.early:
        # 1. Trace: which features hold of the student's message?
        if steering and steering.tracer:
            assessment = await trace(provider, steering, tutor.prompts, conversation, start_early)
            if assessment.fallback:
                return failed(assessment.fallback)
        features = assessment.features if assessment else ""

        # 2. Select: which intents follow from those features, and from the last turn's intents?
        if steering:
            started = time.perf_counter()
            choice, selection = await next_intents(provider, steering, conversation, features)
            select_ms = round((time.perf_counter() - started) * 1000, 3)
            if choice and choice.fallback:
                return failed(choice.fallback)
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
        earlier_calls=tuple(reply.earlier_calls),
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
    provider: Provider, strategy: Strategy, conversation: Conversation, reading: FastReading | None
) -> Intents:
    """From the fast tracer's features or, failing that, those of the last message."""
    reading = reading or await read_locally(provider, strategy, conversation)
    last = conversation.earlier[-1].features if conversation.earlier else None
    likely = reading.features if reading else last or ""
    features = with_implications(strategy, conversation.problem, likely)
    return select(strategy, _current_intents(strategy, conversation), set(features)).intents


def _pastes(conversation: Conversation) -> bool:
    lengths = [len(conversation.message), *(len(past.student) for past in conversation.recalled)]
    return sum(lengths) >= max(PASTED_CHARACTERS, PASTED_A_MESSAGE * len(lengths))


def _current_intents(strategy: Strategy, conversation: Conversation) -> set[str]:
    # The intents of a reply that failed never reached the student, so the graph has not moved.
    answered = [exchange for exchange in conversation.earlier if exchange.reply is not None]
    return set(answered[-1].intents if answered else strategy.start)
