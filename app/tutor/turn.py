"""One turn: trace, select, steer, reply."""

import time
from collections.abc import Callable, Sequence
from typing import Literal

from app.content.problem import Problem
from app.frozen import Frozen, off_unless_given
from app.llm.chat import Call, Ending, Message
from app.llm.provider import Provider
from app.tutor.conversation import Conversation, Exchange
from app.tutor.early import EarlyReply, EarlyStart, Intents, Show
from app.tutor.fast.reading import Reading
from app.tutor.giveaway.found import Giveaway
from app.tutor.guard import HeldBack, checked, guarded
from app.tutor.marking import for_the_student
from app.tutor.select import Selection, select
from app.tutor.selector import Choice, choose
from app.tutor.steer import steer, steering_notes, tutor_briefing
from app.tutor.strategy import Strategy
from app.tutor.trace import Assessment, read_locally, trace, tracer_briefing, with_implications
from app.tutor.tutor import Placement, Steering, Tutor


class TurnRecord(Frozen):
    """All that happened in a turn. The steps that its tutor skips are None."""

    format: int = 1
    student_text: str
    assessment: Assessment | None
    choice: Choice | None = None
    selection: Selection | None
    select_ms: float | None
    placement: Placement | None
    reply: Call
    tutor_text: str
    ending: Ending
    early: EarlyStart | None = off_unless_given(None)
    # In a lesson: from Send until the first word was ready, before any holding back.
    ready_ms: int | None = off_unless_given(None)
    # What the detector finds in `tutor_text`.
    giveaways: tuple[Giveaway, ...] = off_unless_given(())
    held_back: tuple[HeldBack, ...] = off_unless_given(())

    @property
    def gave_away(self) -> Literal["answer", "step", "nothing"] | None:
        """The most that a complete reply did."""
        if self.ending is not Ending.COMPLETE:
            return None
        kinds = {it.kind for it in self.giveaways}
        return "answer" if "answer" in kinds else "step" if kinds else "nothing"

    @property
    def stood_in(self) -> bool:
        """Whether every try was held back, so that `tutor_text` is one of the guard's own."""
        return bool(self.held_back) and self.held_back[-1].call == self.reply

    @property
    def calls(self) -> dict[str, Call]:
        """By whose they are, in the order in which they were made."""
        steps = {"tracer": self.assessment, "selector": self.choice}
        made = {name: step.call for name, step in steps.items() if step and step.call}
        earlier = self.held_back[:-1] if self.stood_in else self.held_back
        tries = {f"tutor, try {number}": it.call for number, it in enumerate(earlier, start=1)}
        return made | tries | {"tutor": self.reply}

    def exchange(self) -> Exchange:
        """This turn, as later ones remember it."""
        traced = self.assessment if self.assessment and not self.assessment.fallback else None
        return Exchange(
            student=self.student_text,
            reply=self.tutor_text if self.ending is Ending.COMPLETE else None,
            features=traced.features if traced else None,
            justification=traced.justification if traced else "",
            intents=self.selection.intents if self.selection else (),
        )


async def take_turn(
    provider: Provider, tutor: Tutor, conversation: Conversation, on_text: Callable[[str], None]
) -> TurnRecord:
    """Answer the student's latest message. `on_text` gets the reply so far, as it grows.

    Under an answer guard, it gets the reply once: whole, and only after it has been checked.
    """
    steering, guard = tutor.steering, tutor.answer_guard
    assessment = choice = selection = select_ms = None

    async def write(prompt: Sequence[Message], show: Show) -> Call:
        timeout = provider.reply_timeout
        return await provider.complete(prompt, tutor.model, timeout=timeout, on_text=show)

    def start_early(reading: Reading | None) -> None:
        if steering and steering.start_early:
            early.start(lambda: _guess(provider, steering.strategy, conversation, reading))

    with EarlyReply(lambda intents: steer(tutor, conversation, intents), write) as early:
        if steering:
            if steering.tracer:
                assessment = await trace(
                    provider, steering, tutor.prompts, conversation, start_early
                )
            features = assessment.features if assessment else ""
            started = time.perf_counter()
            choice, selection = await next_intents(provider, steering, conversation, features)
            select_ms = round((time.perf_counter() - started) * 1000, 3)

        intents = selection.intents if selection else ()
        notes = steering_notes(tutor, intents, again=True)

        def show(text: str) -> None:
            if not guard:
                on_text(for_the_student(text, notes, finished=False))

        reply, early_start = await early.finish(intents, show)

    def text_of(call: Call) -> str:
        return for_the_student(call.text, notes, finished=call.ending is Ending.COMPLETE)

    async def ask_again() -> Call:
        return await write(steer(tutor, conversation, intents, again=True), show)

    if guard:
        outcome = await guarded(guard, conversation, intents, reply, text_of, ask_again)
        on_text(outcome.text)
    else:
        outcome = await checked(conversation, reply, text_of(reply))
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
