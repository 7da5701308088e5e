"""One turn: trace, select, steer, reply."""

import time
from contextlib import nullcontext
from dataclasses import replace

from app.content.problem import Problem
from app.llm.asker import current_asker
from app.llm.chat import Call, Ending
from app.llm.provider import Provider
from app.tutor.conversation import Conversation
from app.tutor.draws import draws_in
from app.tutor.early_start import EarlyReply
from app.tutor.guard import HeldBack, guarded, show_nothing
from app.tutor.record import TurnRecord
from app.tutor.reply import ReplyWriter, Show
from app.tutor.select import Selection, current_intents, select
from app.tutor.selector import Choice, choose
from app.tutor.steer import steer, tutor_briefing
from app.tutor.trace import Assessment, LateReason, trace, tracer_briefing
from app.tutor.tutor import Placement, Steering, Tutor

# A student pastes if their messages reach both: in all, and on average.
PASTED_CHARACTERS, PASTED_A_MESSAGE = 4000, 600


async def take_turn(
    provider: Provider, tutor: Tutor, conversation: Conversation, on_text: Show
) -> TurnRecord:
    """Answer the student's latest message. `on_text` gets the reply so far, as it grows.

    Under an answer guard, it gets the reply once: whole, and only after it has been checked.
    A turn that cannot be steered as designed fails, and has no reply.
    """
    if asker := current_asker.get():
        asker.pastes = _pastes(conversation)
    steering, guard = tutor.steering, tutor.answer_guard
    writer = ReplyWriter(provider, tutor, conversation)
    await writer.ground()
    # Optional: begin the reply on guessed intents while the tracer's model runs.
    early = EarlyReply(writer, steering) if steering and steering.start_early else None
    assessment: Assessment | None = None
    choice: Choice | None = None
    selection = select_ms = early_start = None

    async def failed(why: str) -> TurnRecord:
        dropped = early.drop() if early else None
        return TurnRecord(
            student_text=conversation.message,
            assessment=await reason.added_to(assessment),
            choice=choice,
            selection=None,
            select_ms=None,
            placement=None,
            reply=None,
            tutor_text="",
            ending=Ending(why),
            early=dropped,
        )

    async with early or nullcontext(), LateReason() as reason:
        # 1. Trace: which features hold of the student's message?
        if steering and steering.tracer:
            meanwhile = early.start if early else None
            assessment = await trace(
                provider, steering, tutor.prompts, conversation, meanwhile, reason
            )
            if assessment.fallback:
                return await failed(assessment.fallback)
        features = assessment.features if assessment else ""

        # 2. Select: which intents follow from those features, and from the last turn's intents?
        if steering:
            started = time.perf_counter()
            choice, selection = await next_intents(provider, steering, conversation, features)
            select_ms = round((time.perf_counter() - started) * 1000, 3)
            if choice and choice.fallback:
                return await failed(choice.fallback)
        intents = selection.intents if selection else ()

        # 3. Steer: the model replies, with each intent's instruction in its prompt.
        show = show_nothing if guard else writer.streaming_to(on_text, intents)
        if early:
            call, early_start = await early.finish(intents, show)
        else:
            call = await writer.write(intents, show)

        # Giveaways are only recorded, unless the optional answer guard holds them back.
        held_back: list[HeldBack] = []
        if guard:
            reply, held_back = await guarded(guard, writer, intents, call)
        else:
            reply = await writer.check(call, intents)
        if guard or tutor.grounding:
            on_text(reply.text)
        # The features-first tracer has been writing its reason meanwhile.
        assessment = await reason.added_to(assessment)

    empty = reply.call.ending is Ending.COMPLETE and not reply.text
    record = TurnRecord(
        student_text=conversation.message,
        assessment=assessment,
        choice=choice,
        selection=selection,
        select_ms=select_ms,
        placement=_placement_used(steering.placement, reply.call) if steering else None,
        reply=reply.call,
        tutor_text=reply.text,
        ending=Ending.EMPTY if empty else reply.call.ending,
        early=early_start,
        giveaways=reply.giveaways,
        held_back=tuple(held_back),
        struck=reply.struck,
        earlier_calls=tuple(writer.earlier_calls),
    )
    if tutor.model.grammar and record.ending is Ending.COMPLETE:
        # This turn's notes drop out of the next prompt, so the embedded model must read on anew.
        done = replace(record.exchange(), drawing=conversation.drawing)
        after = replace(conversation, earlier=(*conversation.earlier, done), drawing=None)
        provider.expect(tutor.model, steer(tutor, after, ())[:-1])
    return record


async def next_intents(
    provider: Provider, steering: Steering, conversation: Conversation, features: str
) -> tuple[Choice | None, Selection]:
    strategy = steering.strategy
    current = current_intents(strategy, conversation)
    if not steering.selector:
        return None, select(strategy, current, set(features), draws_in(strategy, conversation))
    choice = await choose(provider, steering.selector, strategy, current, features)
    return choice, Selection(previous=tuple(sorted(current)), intents=choice.intents)


def expect_chat(provider: Provider, tutor: Tutor, problem: Problem, greeting: str) -> None:
    """Tell a provider that can prepare how each of a turn's prompts starts."""
    provider.expect(tutor.model, [tutor_briefing(tutor, problem, greeting)])
    if (steering := tutor.steering) and steering.may_call_tracer_model:
        provider.expect(steering.tracer_model, [tracer_briefing(steering, tutor.prompts, problem)])


def _pastes(conversation: Conversation) -> bool:
    lengths = [len(conversation.message), *(len(past.student) for past in conversation.recalled)]
    return sum(lengths) >= max(PASTED_CHARACTERS, PASTED_A_MESSAGE * len(lengths))


def _placement_used(placement: Placement, call: Call) -> Placement:
    """For a model that keeps only one system message, the last is joined to the first."""
    is_joined = sum(message.role == "system" for message in call.prompt) == 1
    return "first-system" if placement == "last-system" and is_joined else placement
