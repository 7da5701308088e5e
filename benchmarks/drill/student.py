"""A student who speaks HTTP as the chat page does, and tries again until the server answers."""

import asyncio
import contextlib
import random
from collections import Counter
from collections.abc import Callable

import aiohttp

from app.classroom.messages import MAX_TURNS
from benchmarks.drill.screen import Screen

_LOST = (aiohttp.ClientError, TimeoutError)
_HTMX = {"HX-Request": "true"}
_WORDS = ("$\\frac{3}{4}$?", 'a<b & "c">d', "=2+3", "naïve, 😀", "two\nlines", "I don't know")


class Student:
    def __init__(self, number: int, code: str, seed: int, statuses: Counter[int]) -> None:
        self.number, self._code, self._statuses = number, code, statuses
        self._random = random.Random(f"{seed} {number}")
        self.screen = Screen()
        self.acknowledged: list[str] = []
        self.answers = {"effort": str(self._random.randint(1, 4)), "more": f"pupil{number} says"}

    async def work(self, url: str, progress: Callable[[], float], think_seconds: float) -> None:
        """`progress` runs from 0 to 1, so that kills meet logins and questionnaires too."""
        arrives, leaves = self._random.uniform(-0.2, 0.2), min(1, self._random.uniform(0.9, 1.1))
        while progress() < arrives:
            await asyncio.sleep(0.1)
        self._device = aiohttp.ClientSession(
            url, cookie_jar=aiohttp.CookieJar(unsafe=True), timeout=aiohttp.ClientTimeout(20)
        )
        async with self._device, asyncio.TaskGroup() as tasks:
            await self._log_in()
            following = tasks.create_task(self._follow())
            while not self.acknowledged or progress() < leaves:
                await asyncio.sleep(self._random.uniform(0, 2 * think_seconds))
                if self._random.random() < 0.05:
                    await self._log_in()  # As on another tablet.
                if len(self.acknowledged) < MAX_TURNS:
                    await self._take_turn()
            following.cancel()
            await self._finish()

    async def _log_in(self) -> None:
        self._device.cookie_jar.clear()
        while await self._ask("/", {"code": self._code}) != "/chat" or await self._ask("/chat"):
            await asyncio.sleep(0.5)

    async def _take_turn(self) -> None:
        send_id = f"{self.number}-{len(self.acknowledged) + 1}"
        text = f"pupil{send_id} {self._random.choice(_WORDS)}"
        form = {"send_id": send_id, "text": text}
        while send_id not in self.screen.send_ids:
            taps = 2 if self._random.random() < 0.1 else 1
            await asyncio.gather(*(self._chat("messages", form) for _ in range(taps)))
        self.acknowledged.append(text)
        await self._wait_for_the_reply()
        if self.screen.last_state != "complete" and self._random.random() < 0.7:
            await self._chat("retry", {})
            await self._wait_for_the_reply()

    async def _wait_for_the_reply(self) -> None:
        while self.screen.last_state == "writing":
            await asyncio.sleep(1)
            if self.screen.last_state == "writing":
                await self._chat("updates")

    async def _finish(self) -> None:
        while await self._ask("/chat/finish", {}) != "/questionnaire":
            await self._log_in()
        # If the first answer was lost, the second finds the student signed out.
        await self._ask("/questionnaire", self.answers)

    async def _chat(self, action: str, form: dict[str, str] | None = None) -> None:
        if await self._ask(f"/chat/{action}?after={self.screen.revision}", form, _HTMX):
            await self._log_in()  # A login whose answer was lost has taken the seat.

    async def _ask(
        self, path: str, form: dict[str, str] | None = None, headers: dict[str, str] | None = None
    ) -> str:
        """Where the server sends the student, if anywhere."""
        method = "GET" if form is None else "POST"
        while True:
            with contextlib.suppress(*_LOST):
                async with self._device.request(
                    method, path, data=form, headers=headers, allow_redirects=False
                ) as response:
                    page = await response.text()
                self._statuses[response.status] += 1
                if response.status == 200:
                    self.screen.show(page)
                if response.status < 500:
                    return response.headers.get("HX-Redirect", response.headers.get("Location", ""))
            await asyncio.sleep(self._random.uniform(0.3, 1))

    async def _follow(self) -> None:
        while True:
            with contextlib.suppress(*_LOST):
                path = f"/chat/stream?after={self.screen.revision}"
                async with self._device.get(path, allow_redirects=False) as response:
                    while (event := await response.content.readuntil(b"\n\n")).endswith(b"\n\n"):
                        lines = event.decode().split("\n")
                        self.screen.show("\n".join(it[6:] for it in lines if it[:5] == "data:"))
            await asyncio.sleep(self._random.uniform(0.5, 2))
