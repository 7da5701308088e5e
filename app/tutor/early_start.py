"""Start the reply on guessed intents while the tracer's model runs, and show it only if right."""

import asyncio
import contextlib
import time
from collections.abc import Callable, Iterator
from typing import Self

from app.frozen import Frozen, off_unless_given
from app.llm.asker import Asker, current_asker
from app.llm.chat import Call, Ending, estimated_tokens
from app.llm.reasoning import without_reasoning
from app.tutor.draws import draws_in
from app.tutor.fast.reading import FastReading
from app.tutor.reply import Intents, ReplyWriter, Show
from app.tutor.select import current_intents, select
from app.tutor.steer import steer
from app.tutor.trace import read_locally, with_implications
from app.tutor.tutor import Steering


class EarlyStart(Frozen):
    guessed: Intents
    """The intents that were guessed."""
    hit: bool
    """The early reply is the one that the student got, unless the answer guard then held
    it back.
    """
    wasted_prompt_tokens: int = 0
    """Tokens read for a reply that was not used. They are estimated from characters if the call was
    cancelled, because no provider then reports them.
    """
    wasted_completion_tokens: int = 0
    """Tokens written for it."""
    gave_way: bool = off_unless_given(False)
    """It was given up before the guess could be judged."""
    rate_limited: bool = off_unless_given(False)
    """That was for a rate limit."""


class _Guesser(Asker):
    """Asks for the early reply. Its delays are the student's only once the guess has held."""

    def __init__(self, student: Asker, give_way: Callable[[], None]) -> None:
        # With a place already, it is not charged to the student's share.
        super().__init__(student.name, student.asked_at, student.place or student.asked_at)
        self.held_at: float | None = None
        self._student, self._give_way = student, give_way

    def lost_since(self, start: float) -> None:
        super().lost_since(start)
        if self.held_at is not None:
            self._student.lost_since(max(start, self.held_at))

    @contextlib.contextmanager
    def waiting(self) -> Iterator[None]:
        if self.held_at is None:
            self._give_way()  # A guess must not queue ahead of calls that are needed.
        with super().waiting():
            yield


class EarlyReply:
    """Leaving its `async with` drops a reply that was begun and never finished."""

    def __init__(self, writer: ReplyWriter, steering: Steering) -> None:
        self._writer, self._steering = writer, steering
        self._task: asyncio.Task[Call] | None = None
        self._guessed: Intents | None = None  # Set once the call is made.
        self._guesser: _Guesser | None = None
        self._gave_way = self._rate_limited = False
        self._text = ""
        # The text each time that it grew, and when. None follows the last.
        self._written: asyncio.Queue[tuple[float, str] | None] = asyncio.Queue()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._task and self._task.cancel():
            await asyncio.wait([self._task])

    def start(self, reading: FastReading | None) -> None:
        self._task = asyncio.create_task(self._write_on_a_guess(reading))
        self._task.add_done_callback(lambda _: self._written.put_nowait(None))

    async def finish(self, intents: Intents, show: Show) -> tuple[Call, EarlyStart | None]:
        """The reply under the real `intents`."""
        task, guessed = self._task, self._guessed
        if task and guessed is not None and not self._gave_way:
            ended = task.result() if task.done() else None
            # Nobody has seen an early reply that failed, so it is begun again.
            if {*guessed} == {*intents} and (ended is None or ended.ending is Ending.COMPLETE):
                if self._guesser:
                    self._guesser.held_at = time.monotonic()
                if not self._writer.tutor.answer_guard:  # Which shows nothing as it is written.
                    await self._replay(show)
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
        if self._gave_way:
            return EarlyStart(
                guessed=guessed, hit=False, gave_way=True, rate_limited=self._rate_limited
            )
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
        guessed, student = await self._guess(reading), current_asker.get()
        is_past_share = student and (student.place or 0) > time.monotonic()
        if is_past_share or self._is_limited():
            raise asyncio.CancelledError  # It stands down, and the turn goes as with no guess.
        if student:
            self._guesser = _Guesser(student, self._give_way)
            current_asker.set(self._guesser)  # In this task alone.
        self._guessed = guessed
        return await self._writer.write(guessed, self._on_text)

    async def _guess(self, reading: FastReading | None) -> Intents:
        """From the fast tracer's features or, failing that, those of the last message."""
        strategy, conversation = self._steering.strategy, self._writer.conversation
        reading = reading or await read_locally(self._writer.provider, strategy, conversation)
        last = conversation.earlier[-1].features if conversation.earlier else None
        likely = reading.features if reading else last or ""
        features = set(with_implications(strategy, conversation.problem, likely))
        current, draws = current_intents(strategy, conversation), draws_in(strategy, conversation)
        return select(strategy, current, features, draws).intents

    def _is_limited(self) -> bool:
        models = self._writer.tutor.model, self._steering.tracer_model
        return any(map(self._writer.provider.is_limiting, models))

    def _give_way(self) -> None:
        assert self._task
        self._gave_way = True
        self._rate_limited = self._writer.provider.is_limiting(self._writer.tutor.model)
        self._task.cancel()

    def _on_text(self, text: str) -> None:
        if self._text or without_reasoning(text).strip():
            self._written.put_nowait((time.monotonic(), text))
            self._text = text

    async def _replay(self, show: Show) -> None:
        """At the pace at which it was written: a reply that came all at once would stand out."""
        lag = None
        while written := await self._written.get():
            at, text = written
            if lag is None:
                lag = time.monotonic() - at
            elif (pause := at + lag - time.monotonic()) > 0:
                await asyncio.sleep(pause)
            show(text)
