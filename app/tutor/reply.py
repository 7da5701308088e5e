"""Have the model write its reply to the steered prompt, and decide what the student sees of it."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

from app.llm.chat import Call, Ending
from app.llm.provider import Provider
from app.tutor.conversation import Conversation
from app.tutor.giveaway.found import Giveaway
from app.tutor.prompt_tags import for_the_student
from app.tutor.recall import ask_with_what_fits
from app.tutor.steer import steer, steering_notes
from app.tutor.tutor import Tutor

USUAL_TOKENS = 800

Intents = tuple[str, ...]
Show = Callable[[str], None]


class CheckedReply(NamedTuple):
    call: Call
    text: str  # For the student.
    giveaways: tuple[Giveaway, ...] = ()  # In that text.


class ReplyWriter:
    def __init__(self, provider: Provider, tutor: Tutor, conversation: Conversation) -> None:
        self.provider, self.tutor, self.conversation = provider, tutor, conversation
        self.earlier_calls: list[Call] = []  # Whose prompts the provider would not take.

    async def write(self, intents: Intents, show: Show, *, again: bool = False) -> Call:
        """`show` gets the model's own text so far."""

        async def ask(recalled: Conversation) -> Call:
            return await self.provider.complete(
                steer(self.tutor, recalled, intents, again=again),
                self.tutor.model,
                timeout=self.provider.at(self.tutor.model).reply_timeout,
                on_text=show,
                usual_tokens=USUAL_TOKENS,
            )

        *earlier, call = await ask_with_what_fits("tutor", self.conversation, ask)
        self.earlier_calls += earlier
        return call

    def streaming_to(self, on_text: Show, intents: Intents) -> Show:
        """Passes on only what the student may see."""
        notes = steering_notes(self.tutor, intents, again=True)
        return lambda text: on_text(for_the_student(text, notes, finished=False))

    async def check(self, call: Call, intents: Intents) -> CheckedReply:
        """The text that the student would get, and what it gives away."""
        notes, text = steering_notes(self.tutor, intents, again=True), ""
        if not call.withheld:
            text = for_the_student(call.text, notes, finished=call.ending is Ending.COMPLETE)
        # In a thread, so that no other student's stream waits for a long text.
        return CheckedReply(call, text, await asyncio.to_thread(self._giveaways_in, text))

    def _giveaways_in(self, text: str) -> tuple[Giveaway, ...]:
        # Not before the first turn, so that an idle server stays small.
        from app.tutor.giveaway.detect import giveaways

        return giveaways(self.conversation, text)
