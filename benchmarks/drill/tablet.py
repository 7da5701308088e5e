"""A student's browser. It speaks HTTP as the chat page does, and tries until it is answered."""

import asyncio
import contextlib
import math
import random
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable
from typing import NamedTuple

import aiohttp

from benchmarks.drill.screen import Screen

_LOST = (aiohttp.ClientError, TimeoutError)
_HTMX = {"HX-Request": "true"}
HERE_EVERY_SECONDS = 15
LOOKS_FOR_MORE_TIME_SECONDS = 4


class Answer(NamedTuple):
    status: int
    sent_to: str


def new_browser(url: str) -> aiohttp.ClientSession:
    jar, timeout = aiohttp.CookieJar(unsafe=True), aiohttp.ClientTimeout(sock_read=30)
    return aiohttp.ClientSession(url, cookie_jar=jar, timeout=timeout)


class Tablet:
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
        async with new_browser(url) as self._browser:
            try:
                yield
            finally:
                self._stop_following()
                del self._browser

    async def log_in(self) -> None:
        self._stop_following()
        self._browser.cookie_jar.clear()
        while True:
            await self.ask("/")
            started = time.monotonic()
            if (await self.ask("/", {"code": self._code})).sent_to != "/chat":
                self.refused_logins += 1
            else:
                self.login_seconds.append(time.monotonic() - started)
                if not (await self.ask("/chat")).sent_to or self.closed_at:
                    break
            await asyncio.sleep(0.5)
        self._said_here_at = time.monotonic()
        self._following = asyncio.create_task(self._follow())

    async def chat(self, action: str, form: dict[str, str] | None = None) -> Answer:
        revision = self.screen.revision
        return await self.ask(f"/chat/{action}?after={revision}&shown={revision}", form, _HTMX)

    async def keep_seat(self, *answers: Answer) -> None:
        """A login whose answer was lost may have taken it."""
        if any(answer.sent_to for answer in answers) and not self.closed_at:
            await self.log_in()

    async def wait(self, is_over: Callable[[], bool]) -> None:
        """Until that, or until the chat closes."""
        while not (is_over() or self.closed_at):
            await asyncio.sleep(0.1)
            if self._has_news() or time.monotonic() - self._said_here_at > HERE_EVERY_SECONDS:
                await self._say_here()
            elif time.monotonic() - self._heard_at > self._seconds_between_polls():
                self._heard_at = time.monotonic()
                await self.keep_seat(await self.chat("updates"))

    async def finish(self) -> None:
        while not self.closed_at:
            self._stop_following()
            await self.keep_seat(await self.chat("finish", {}))

    async def fill_in(self, answers: dict[str, str], seconds: float) -> None:
        until = time.monotonic() + seconds
        while time.monotonic() + LOOKS_FOR_MORE_TIME_SECONDS < until:
            await asyncio.sleep(LOOKS_FOR_MORE_TIME_SECONDS)
            await self.ask("/chat/updates?after=2000000000&shown=0", None, _HTMX)
        # If the first answer was lost, the second finds the student signed out.
        await self.ask("/questionnaire", answers)

    async def ask(
        self, path: str, form: dict[str, str] | None = None, headers: dict[str, str] | None = None
    ) -> Answer:
        method = "GET" if form is None else "POST"
        while True:
            with contextlib.suppress(*_LOST):
                async with self._browser.request(
                    method, path, data=form, headers=headers, allow_redirects=False
                ) as response:
                    page = await response.text()
                self._statuses[response.status] += 1
                if response.status == 200 and path != "/":
                    self.screen.show(page)
                sent_to = response.headers.get("HX-Redirect", response.headers.get("Location", ""))
                if sent_to == "/questionnaire":
                    self.closed_at = self.closed_at or time.monotonic()
                    self._stop_following()
                if response.status < 500:
                    return Answer(response.status, sent_to)
            await asyncio.sleep(self._random.uniform(0.3, 1))

    def _has_news(self) -> bool:
        return max(self.screen.ended_at.values(), default=0) > self._said_here_at

    async def _say_here(self) -> None:
        self._said_here_at = time.monotonic()
        await self.chat("here", {})

    def _seconds_between_polls(self) -> float:
        if time.monotonic() >= self.screen.runs_out_at:
            return 1
        if self.screen.last_state == "writing":
            return 3 if self._streaming else 0.7
        return math.inf if self._streaming else 3

    def _stop_following(self) -> None:
        self._streaming = False
        if self._following:
            self._following.cancel()
        self._following = None

    async def _follow(self) -> None:
        while True:
            with contextlib.suppress(*_LOST):
                path = f"/chat/stream?after={self.screen.revision}"
                async with self._browser.get(path, allow_redirects=False) as response:
                    while (event := await response.content.readuntil(b"\n\n")).endswith(b"\n\n"):
                        lines = event.decode().split("\n")
                        self._streaming = True
                        self._heard_at = 0 if "event: ended" in lines else time.monotonic()
                        data = (line[6:] for line in lines if line.startswith("data:"))
                        self.screen.show("\n".join(data))
            self._streaming = False
            await asyncio.sleep(self._random.uniform(0.5, 2))
