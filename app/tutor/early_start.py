"""Start the reply on guessed intents while the tracer's model runs, and show it only if right."""

import asyncio
from typing import Self

from app.frozen import Frozen
from app.llm.chat import Call, Ending, estimated_tokens
from app.tutor.draws import draws_in
from app.tutor.fast.reading import FastReading
from app.tutor.reply import Intents, ReplyWriter, Show
from app.tutor.select import current_intents, select
from app.tutor.steer import steer
from app.tutor.strategies.strategy import Strategy
from app.tutor.trace import read_locally, with_implications


class EarlyStart(Frozen):
    guessed: Intents
    # The early reply is the one that the student got, unless the answer guard then held it back.
    hit: bool
    # Estimated from characters if the call was cancelled, because no provider then reports them.
    wasted_prompt_tokens: int = 0
    wasted_completion_tokens: int = 0


class EarlyReply:
    """Leaving its `with` drops a reply that was begun and never finished."""

    def __init__(self, writer: ReplyWriter, strategy: Strategy) -> None:
        self._writer, self._strategy = writer, strategy
        self._task: asyncio.Task[Call] | None = None
        self._guessed: Intents | None = None
        self._text = ""
        self._show: Show | None = None  # Set only once the guess is known to be right.

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._task:
            self._task.cancel()

    def start(self, reading: FastReading | None) -> None:
        self._task = asyncio.create_task(self._write_on_a_guess(reading))

    async def finish(self, intents: Intents, show: Show) -> tuple[Call, EarlyStart | None]:
        """The reply under the real `intents`."""
        task, guessed = self._task, self._guessed
        if task and guessed is not None:
            ended = task.result() if task.done() else None
            # Nobody has seen an early reply that failed, so it is begun again.
            if {*guessed} == {*intents} and (ended is None or ended.ending is Ending.COMPLETE):
                self._show = show
                if self._text:
                    show(self._text)
                return await task, EarlyStart(guessed=guessed, hit=True)
        record = self.drop()
        return await self._writer.write(intents, show), record

    def drop(self) -> EarlyStart | None:
        """Give up the early reply unseen. Returns what it cost, if it was begun."""
        task, guessed = self._task, self._guessed
        if task:
            task.cancel()
        if not task or guessed is None:
            return None
        if task.done():
            read, written = task.result().tokens
        else:
            writer = self._writer
            prompt = steer(writer.tutor, writer.conversation, guessed, writer.facts)
            read, written = estimated_tokens(prompt, self._text)
        return EarlyStart(
            guessed=guessed, hit=False, wasted_prompt_tokens=read, wasted_completion_tokens=written
        )

    async def _write_on_a_guess(self, reading: FastReading | None) -> Call:
        """From the fast tracer's features or, failing that, those of the last message."""
        strategy, conversation = self._strategy, self._writer.conversation
        reading = reading or await read_locally(self._writer.provider, strategy, conversation)
        last = conversation.earlier[-1].features if conversation.earlier else None
        likely = reading.features if reading else last or ""
        features = set(with_implications(strategy, conversation.problem, likely))
        current, draws = current_intents(strategy, conversation), draws_in(strategy, conversation)
        self._guessed = select(strategy, current, features, draws).intents
        return await self._writer.write(self._guessed, self._on_text)

    def _on_text(self, text: str) -> None:
        self._text = text
        if self._show:
            self._show(text)
