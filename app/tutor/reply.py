"""Have the model write its reply to the steered prompt, and decide what the student sees of it."""

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from app.llm.chat import Call, Ending
from app.llm.provider import Provider
from app.safety.distress import distress_in
from app.tutor.conversation import Conversation
from app.tutor.giveaway.found import Giveaway
from app.tutor.grounding.grammar import question_grammars, reply_grammar
from app.tutor.grounding.struck import Struck
from app.tutor.prompt_tags import for_the_student
from app.tutor.recall import ask_with_what_fits
from app.tutor.steer import steer, steering_notes
from app.tutor.tutor import Grounding, Tutor

if TYPE_CHECKING:
    from app.tutor.grounding.sifting import Sieve

USUAL_TOKENS = 800

Intents = tuple[str, ...]
Show = Callable[[str], None]


class CheckedReply(NamedTuple):
    call: Call
    text: str  # For the student.
    giveaways: tuple[Giveaway, ...] = ()  # In that text.
    struck: tuple[Struck, ...] = ()


class ReplyWriter:
    def __init__(self, provider: Provider, tutor: Tutor, conversation: Conversation) -> None:
        self.provider, self.tutor, self.conversation = provider, tutor, conversation
        self.earlier_calls: list[Call] = []  # Whose prompts were not taken, or replies struck.
        self.facts: tuple[str, ...] = ()
        self._sieve: Sieve | None = None

    async def ground(self) -> None:
        """Before the first call."""
        if grounding := self.tutor.grounding:
            made = await asyncio.to_thread(_grounded, self.conversation, grounding)
            self.facts, self._sieve = made

    async def write(
        self, intents: Intents, show: Show, *, again: bool = False, grammar: str | None = None
    ) -> Call:
        """`show` gets the model's own text so far."""
        usual = reply_grammar(self.tutor, intents) if self._sieve else self.tutor.model.grammar
        grammar = grammar or usual
        model = self.tutor.model.model_copy(update={"grammar": grammar})

        async def ask(recalled: Conversation) -> Call:
            return await self.provider.complete(
                steer(self.tutor, recalled, intents, self.facts, again=again),
                model,
                timeout=self.provider.at(model).reply_timeout,
                on_text=show,
                usual_tokens=USUAL_TOKENS,
            )

        *earlier, call = await ask_with_what_fits("tutor", self.conversation, ask)
        self.earlier_calls += earlier
        return call

    def streaming_to(self, on_text: Show, intents: Intents) -> Show:
        """Passes on only what the student may see."""
        notes = steering_notes(self.tutor, intents, again=True)
        return lambda text: on_text(self._sifted(text, notes, finished=False)[0])

    async def check(self, call: Call, intents: Intents) -> CheckedReply:
        """The text that the student would get, and what it gives away."""
        notes = steering_notes(self.tutor, intents, again=True)
        is_whole = call.ending is Ending.COMPLETE
        text, struck = self._sifted("" if call.withheld else call.text, notes, finished=is_whole)
        # What is left may be nothing, and it hands nothing over to the student.
        needs_question = struck and is_whole and not text.endswith("?")
        for grammar in question_grammars(self.tutor, intents) if needs_question else ():
            self.earlier_calls.append(call)
            call = await self.write(intents, lambda _: None, grammar=grammar)
            if call.ending is not Ending.COMPLETE:
                break
            question, again = self._sifted(call.text, notes, finished=True)
            text, struck = f"{text} {question}".strip(), struck + again
            if not again:
                break
        # In a thread, so that no other student's stream waits for a long text.
        return CheckedReply(call, text, await asyncio.to_thread(self._giveaways_in, text), struck)

    def _sifted(
        self, written: str, notes: list[str], *, finished: bool
    ) -> tuple[str, tuple[Struck, ...]]:
        text = for_the_student(written, notes, finished=finished)
        if self._sieve is None:
            return text, ()
        kept, struck = self._sieve.sift(text, finished=finished)
        return kept, (struck,) if struck else ()

    def _giveaways_in(self, text: str) -> tuple[Giveaway, ...]:
        # Not before the first turn, so that an idle server stays small.
        from app.tutor.giveaway.detect import giveaways

        return giveaways(self.conversation, text)


def _grounded(
    conversation: Conversation, grounding: Grounding
) -> tuple[tuple[str, ...], "Sieve | None"]:
    # A reply to worrying words is no mathematics, and may need a helpline's number.
    if distress_in(conversation.latest.words):
        return (), None
    # Only a server with the embedded model needs these.
    from app.tutor.grounding.facts import facts_of
    from app.tutor.grounding.sifting import Sieve

    facts = facts_of(conversation)
    return facts.lines, Sieve(conversation, facts, strikes_answer=grounding.strikes_answer)
