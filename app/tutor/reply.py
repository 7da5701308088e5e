"""Have the model write its reply to the steered prompt, and decide what the student sees of it."""

from collections.abc import Callable

from app.llm.chat import Call, Ending
from app.llm.provider import Provider
from app.tutor.conversation import Conversation
from app.tutor.early_start import EarlyReply, EarlyStart, Intents, Show
from app.tutor.guard import CheckedReply, checked, guarded
from app.tutor.prompt_tags import for_the_student
from app.tutor.recall import ask_with_what_fits
from app.tutor.steer import steer, steering_notes
from app.tutor.tutor import Tutor

USUAL_TOKENS = 800


class Reply:
    """Use it within `early`, which drops a reply that was begun and never finished."""

    def __init__(self, provider: Provider, tutor: Tutor, conversation: Conversation) -> None:
        self._provider, self._tutor, self._conversation = provider, tutor, conversation
        self.early = EarlyReply(lambda intents: steer(tutor, conversation, intents), self._write)
        self.earlier_calls: list[Call] = []  # Whose prompts the provider would not take.

    async def steered_by(
        self, intents: Intents, on_text: Callable[[str], None]
    ) -> tuple[CheckedReply, EarlyStart | None]:
        tutor, conversation, guard = self._tutor, self._conversation, self._tutor.answer_guard
        notes = steering_notes(tutor, intents, again=True)

        def show(text: str) -> None:
            if not guard:
                on_text(for_the_student(text, notes, finished=False))

        def text_of(call: Call) -> str:
            if call.withheld:
                return ""
            return for_the_student(call.text, notes, finished=call.ending is Ending.COMPLETE)

        async def ask_again() -> Call:
            return await self._write(intents, show, again=True)

        first, early_start = await self.early.finish(intents, show)
        if not guard:
            return await checked(conversation, first, text_of(first)), early_start
        outcome = await guarded(guard, conversation, intents, first, text_of, ask_again)
        on_text(outcome.text)
        return outcome, early_start

    async def _write(self, intents: Intents, show: Show, *, again: bool = False) -> Call:
        async def about(recalled: Conversation) -> Call:
            return await self._provider.complete(
                steer(self._tutor, recalled, intents, again=again),
                self._tutor.model,
                timeout=self._provider.reply_timeout,
                on_text=show,
                usual_tokens=USUAL_TOKENS,
            )

        *earlier, call = await ask_with_what_fits("tutor", self._conversation, about)
        self.earlier_calls += earlier
        return call
