"""A student who chats, with a stopwatch that no server can set."""

import asyncio
import random
import time
from collections import Counter
from collections.abc import Callable

from app.classroom.chat.messages import MAX_TURNS
from app.lab.harness import pages
from benchmarks.drill.provider import FILTERED_WORD
from benchmarks.drill.scenarios import Scenario
from benchmarks.drill.tablet import PersistentTablet

_WORDS = ("$\\frac{3}{4}$?", 'a<b & "c">d', "=2+3", "naïve, 😀", "two\nlines", "I don't know")
PASTED_CHARACTERS = 2000
FLOODS_EVERY_SECONDS = 3.2  # Within a study's default of 20 messages a minute.
FEWEST_TURNS = 2


class Student:
    def __init__(
        self, number: int, code: str, scenario: Scenario, seed: int, statuses: Counter[int]
    ) -> None:
        self.number, self._scenario = number, scenario
        self._random = random.Random(f"{seed} {number}")
        # Apart, so that retries do not change when the student writes.
        self.tablet = PersistentTablet(code, random.Random(f"{seed} tablet {number}"), statuses)
        self.screen = self.tablet.screen
        self.floods = number > scenario.class_size
        self.answers = {"effort": str(self._random.randint(1, 4)), "more": f"pupil{number} says"}
        self.acknowledged: list[str] = []
        self.unconfirmed: list[str] = []  # A last message, which may or may not have arrived.
        self.sent_at: dict[int, float] = {}  # By turn.
        self.failures = Counter[int]()
        # Each moment lies between two readings, since a request or its answer may be lost.
        self.began = self.ended = (0.0, 0.0)
        self.pressed_finish = self.walked_out = False

    async def work(self, url: str, progress: Callable[[], float]) -> None:
        """`progress` runs from 0 to 1, so that kills meet logins and questionnaires too."""
        arrives, leaves = self._random.uniform(-0.2, 0.2), min(1, self._random.uniform(0.9, 1.1))
        await asyncio.sleep(self._random.uniform(*self._scenario.arrival_seconds))
        while self._scenario.kills and progress() < arrives:
            await asyncio.sleep(0.1)
        # Some press Finish with a reply on its way.
        hasty = self.floods or self.number % 5 == 0

        def is_done() -> bool:
            return len(self.acknowledged) >= FEWEST_TURNS and progress() >= leaves

        async with self.tablet.switched_on(url):
            knocked = time.monotonic()
            await self.tablet.log_in()
            self.began = knocked, time.monotonic()
            while not (is_done() or self.tablet.closed_at):
                await self._think()
                if self._random.random() < 0.05 and not self.tablet.closed_at:
                    await self.tablet.log_in()  # As on another tablet.
                if len(self.acknowledged) < MAX_TURNS and not self.tablet.closed_at:
                    await self._send()
                    await self._read_the_reply(lambda: hasty and is_done())
            await self._finish()

    def walk_out(self) -> None:
        self.walked_out, self.answers = True, {}
        self.ended = time.monotonic(), time.monotonic()

    def waited(self, turn: int) -> float:
        """From Send to the reply's first word, or else to its failure or the chat's end."""
        until = self.screen.first_word_at.get(turn) or self.screen.ended_at.get(turn)
        return (until or self.ended[1]) - self.sent_at[turn]

    async def _think(self) -> None:
        until = time.monotonic() + self._random.uniform(*self._scenario.think_seconds)
        if self.floods:
            until = max(self.sent_at.values(), default=0) + FLOODS_EVERY_SECONDS
        await self.tablet.wait(lambda: time.monotonic() >= until)
        await asyncio.sleep(0)

    def _next_message(self, turn: int) -> str:
        name = f"pupil{self.number}-{turn}"
        if self.floods:
            return f"{name} {'All work and no play. ' * 100}"[: PASTED_CHARACTERS - 1] + "."
        is_their_turn = turn == 1 + self.number % 3 or self._random.random() < 0.1
        if self._scenario.filters and is_their_turn:
            return f"{name} {FILTERED_WORD}"
        return f"{name} {self._random.choice(_WORDS)}"

    async def _send(self) -> None:
        turn = len(self.acknowledged) + 1
        send_id, text = f"{self.number}-{turn}", self._next_message(turn)
        self.sent_at[turn], self.unconfirmed = time.monotonic(), [text]
        message, taps = pages.message(text, send_id), 1 + (self._random.random() < 0.1)
        while True:
            answers = await asyncio.gather(*(self.tablet.chat(message) for _ in range(taps)))
            if send_id in self.screen.send_ids or any(answer.status == 204 for answer in answers):
                self.acknowledged.append(self.unconfirmed.pop())
                return
            if self.tablet.closed_at:
                return
            await self.tablet.keep_seat(*answers)
            await asyncio.sleep(0.5)

    async def _read_the_reply(self, gives_up: Callable[[], bool]) -> None:
        for tries_again in (self._random.random() < 0.7, False):
            await self.tablet.wait(lambda: self.screen.last_state != "writing" or gives_up())
            if self.screen.last_state in ("writing", "complete") or self.tablet.closed_at:
                return
            self.failures[len(self.acknowledged)] += 1
            if not tries_again:
                return
            await self.tablet.keep_seat(await self.tablet.chat(pages.RETRY))

    async def _finish(self) -> None:
        earliest = self.tablet.closed_at or time.monotonic()
        if self.tablet.closed_at and self.screen.last_state == "writing":
            # The chat stayed open for the reply, so their time ran out somewhere in that wait.
            earliest = self.sent_at[max(self.screen.replies)]
        self.pressed_finish = not self.tablet.closed_at
        await self.tablet.finish()
        self.ended = earliest, self.tablet.closed_at or earliest
        # Half are done at once, before the server has saved what their page last said.
        await self.tablet.fill_in(
            self.answers, self.number % 2 * self._scenario.questionnaire_seconds
        )
