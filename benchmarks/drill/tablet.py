"""A student's tablet that tries until it is answered, and shows all that comes on its screen."""

import asyncio
import contextlib
import random
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import NamedTuple

from app.lab.harness import pages
from app.lab.harness.browser import NO_ANSWER, PAGE_SECONDS, client, data_in, read_events
from app.lab.harness.pages import PageRequest
from app.lab.harness.tablet import Fetched, Tablet
from benchmarks.drill.screen import Screen

LOOKS_FOR_MORE_TIME_SECONDS = 4


class Answer(NamedTuple):
    status: int
    sent_to: str


class PersistentTablet:
    def __init__(self, code: str, chance: random.Random, statuses: Counter[int]) -> None:
        self._code, self._random, self._statuses = code, chance, statuses
        self.screen = Screen()
        self.login_seconds: list[float] = []
        self.refused_logins = 0
        self.closed_at: float | None = None  # When it was sent on to the questionnaire.
        self._following: asyncio.Task[None] | None = None
        self._streaming = False
        self._heard_at = self._said_here_at = 0.0

    @contextlib.asynccontextmanager
    async def switched_on(self, url: str) -> AsyncIterator[None]:
        async with client(silence=PAGE_SECONDS) as http:
            self._tablet = Tablet(http, url)
            try:
                yield
            finally:
                self._stop_following()
                del self._tablet

    async def log_in(self) -> None:
        self._stop_following()
        self._tablet.forget_cookies()
        while True:
            await self._load(PageRequest(pages.LOGIN))
            started = time.monotonic()
            if (await self._load(pages.login(self._code))).sent_to != pages.CHAT:
                self.refused_logins += 1
            else:
                self.login_seconds.append(time.monotonic() - started)
                if not (await self._load(PageRequest(pages.CHAT))).sent_to or self.closed_at:
                    break
            await asyncio.sleep(0.5)
        self._said_here_at = time.monotonic()
        self._following = asyncio.create_task(self._follow())

    async def chat(self, request: PageRequest, **query: int) -> Answer:
        query = {"after": self.screen.revision, "shown": self.screen.revision} | query
        return await self._insist(request, lambda: self._tablet.from_chat(request, None, **query))

    async def keep_seat(self, *answers: Answer) -> None:
        """A login whose answer was lost may have taken it."""
        if any(answer.sent_to for answer in answers) and not self.closed_at:
            await self.log_in()

    async def wait(self, is_over: Callable[[], bool]) -> None:
        """Until that, or until the chat closes."""
        while not (is_over() or self.closed_at):
            await asyncio.sleep(0.1)
            if self._has_news() or time.monotonic() - self._said_here_at > pages.HERE_EVERY_SECONDS:
                await self._say_here()
            elif time.monotonic() - self._heard_at > self._seconds_between_polls():
                self._heard_at = time.monotonic()
                await self.keep_seat(await self.chat(pages.UPDATES))

    async def finish(self) -> None:
        while not self.closed_at:
            self._stop_following()
            await self.keep_seat(await self.chat(pages.FINISH))

    async def fill_in(self, answers: dict[str, str], seconds: float) -> None:
        until = time.monotonic() + seconds
        while time.monotonic() + LOOKS_FOR_MORE_TIME_SECONDS < until:
            await asyncio.sleep(LOOKS_FOR_MORE_TIME_SECONDS)
            await self.chat(pages.UPDATES, after=2_000_000_000, shown=0)
        # If the first answer was lost, the second finds the student signed out.
        await self._load(PageRequest(pages.QUESTIONNAIRE, answers))

    async def _load(self, request: PageRequest) -> Answer:
        return await self._insist(request, lambda: self._tablet.load(request, None))

    async def _insist(self, request: PageRequest, send: Callable[[], Awaitable[Fetched]]) -> Answer:
        while True:
            with contextlib.suppress(*NO_ANSWER):
                response, page = await send()
                self._statuses[response.status] += 1
                if response.status == 200 and request.path != pages.LOGIN:
                    self.screen.show(page.decode())
                sent_to = response.headers.get("HX-Redirect", response.headers.get("Location", ""))
                if sent_to == pages.QUESTIONNAIRE:
                    self.closed_at = self.closed_at or time.monotonic()
                    self._stop_following()
                if response.status < 500:
                    return Answer(response.status, sent_to)
            await asyncio.sleep(self._random.uniform(0.3, 1))

    def _has_news(self) -> bool:
        return max(self.screen.ended_at.values(), default=0) > self._said_here_at

    async def _say_here(self) -> None:
        self._said_here_at = time.monotonic()
        await self.chat(pages.HERE)

    def _seconds_between_polls(self) -> float:
        if time.monotonic() >= self.screen.runs_out_at:
            return 1
        writing = self.screen.last_state == "writing"
        return pages.seconds_between_polls(streaming=self._streaming, awaits_reply=writing)

    def _stop_following(self) -> None:
        self._streaming = False
        if self._following:
            self._following.cancel()
        self._following = None

    async def _follow(self) -> None:
        while True:
            with contextlib.suppress(*NO_ANSWER):
                stream = await self._tablet.open_stream(after=self.screen.revision)
                await read_events(stream, self._hear)
            self._streaming = False
            await asyncio.sleep(self._random.uniform(0.5, 2))

    def _hear(self, event: bytes) -> None:
        self._streaming = True
        self._heard_at = 0 if b"event: ended" in event.split(b"\n") else time.monotonic()
        self.screen.show(b"\n".join(data_in(event)).decode())
