"""Start the reply on guessed intents while the tracer's model runs, and show it only if right."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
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
        write: Callable[[Sequence[Message], Show], Awaitable[Call]],
    ) -> None:
        self._prompt_for, self._write = prompt_for, write
        self._task: asyncio.Task[Call] | None = None
        self._guessed: Intents | None = None
        self._prompt: list[Message] = []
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
        task, guessed, record = self._task, self._guessed, None
        if task and guessed is not None:
            ended = task.result() if task.done() else None
            # Nobody has seen an early reply that failed, so it is begun again.
            if {*guessed} == {*intents} and (ended is None or ended.ending is Ending.COMPLETE):
                self._show = show
                if self._text:
                    show(self._text)
                return await task, EarlyStart(guessed=guessed, hit=True)
            read, written = ended.tokens if ended else estimated_tokens(self._prompt, self._text)
            record = EarlyStart(
                guessed=guessed,
                hit=False,
                wasted_prompt_tokens=read,
                wasted_completion_tokens=written,
            )
        if task:
            task.cancel()
        return await self._write(self._prompt_for(intents), show), record

    async def _run(self, guess: Callable[[], Awaitable[Intents]]) -> Call:
        self._guessed = await guess()
        self._prompt = self._prompt_for(self._guessed)
        return await self._write(self._prompt, self._on_text)

    def _on_text(self, text: str) -> None:
        self._text = text
        if self._show:
            self._show(text)
