"""Start the reply on guessed intents while the tracer's model runs, and show it only if right."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Self

from app.frozen import Frozen
from app.llm.chat import Call, Ending, Message, estimated_tokens

Intents = tuple[str, ...]
Show = Callable[[str], None]


class EarlyStart(Frozen):
    guessed: Intents
    # The early reply is the one that the student got, unless the answer guard then held it back.
    hit: bool
    # Estimated from characters if the call was cancelled, because no provider then reports them.
    wasted_prompt_tokens: int = 0
    wasted_completion_tokens: int = 0


class EarlyReply:
    """If it is never started, `finish` simply writes the reply."""

    def __init__(
        self,
        prompt_for: Callable[[Intents], list[Message]],
        write: Callable[[Intents, Show], Awaitable[Call]],
    ) -> None:
        self._prompt_for, self._write = prompt_for, write
        self._task: asyncio.Task[Call] | None = None
        self._guessed: Intents | None = None
        self._text = ""
        self._show: Show | None = None  # Set only once the guess is known to be right.

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._task:
            self._task.cancel()

    def start(self, guess: Callable[[], Awaitable[Intents]]) -> None:
        self._task = asyncio.create_task(self._run(guess))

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
        return await self._write(intents, show), record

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
            read, written = estimated_tokens(self._prompt_for(guessed), self._text)
        return EarlyStart(
            guessed=guessed, hit=False, wasted_prompt_tokens=read, wasted_completion_tokens=written
        )

    async def _run(self, guess: Callable[[], Awaitable[Intents]]) -> Call:
        self._guessed = await guess()
        return await self._write(self._guessed, self._on_text)

    def _on_text(self, text: str) -> None:
        self._text = text
        if self._show:
            self._show(text)
