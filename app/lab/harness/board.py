"""A simulated teacher's board. It follows a class as the page does, and presses its buttons."""

import asyncio
import contextlib
import json
import re
import time
from collections.abc import AsyncIterator, Callable

import aiohttp

from app.lab.harness.browser import NO_ANSWER, cookie_names, data_in, fetch, read_events

BOARD_SECONDS = 10
SILENCE_SECONDS = 3
_LESSON = re.compile(r'data-lesson="(\w+)"')
_TURNS = re.compile(r'class="said">(\d+) turn')


def staff_cookie(token: str) -> dict[str, str]:
    return {"Cookie": "; ".join(f"{name}={token}" for name in cookie_names("stratl_staff"))}


def turns_on(tile: str) -> int:
    return int(counted[1]) if (counted := _TURNS.search(tile)) else 0


async def follow_board(
    stream: aiohttp.ClientResponse, see: Callable[[dict[str, str]], None]
) -> None:
    """Until the stream ends, `see` gets the HTML of each part that changes, by its name."""

    def see_parts(event: bytes) -> None:
        for data in data_in(event):
            see(json.loads(data)["parts"])

    await read_events(stream, see_parts)


class BoardClient:
    def __init__(
        self, http: aiohttp.ClientSession, url: str, class_id: str, token: str, form_token: str = ""
    ) -> None:
        self._http, self._form_token, self._headers = http, form_token, staff_cookie(token)
        self._home = f"{url}/staff/classes/{class_id}"
        self.address = f"{self._home}/board"
        self._parts: dict[str, str] = {}
        self._heard_at = 0.0

    async def open_stream(self) -> aiohttp.ClientResponse:
        address = f"{self.address}/stream"
        return await self._http.get(address, headers=self._headers, allow_redirects=False)

    @contextlib.asynccontextmanager
    async def watching(self) -> AsyncIterator[None]:
        await self._poll()
        tasks = [*map(asyncio.create_task, (self._listen(), self._poll_while_silent()))]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()

    async def step(self, **steps: str) -> None:
        """Take the step that is given for where the lesson is, if any is."""
        found = _LESSON.search(self._parts.get("steps", ""))
        if found and found[1] in steps:
            await self.press("lesson", step=steps[found[1]])

    async def press(self, button: str, **form: str) -> None:
        # If it fails, so do the students who depend on it, and they report that.
        with contextlib.suppress(*NO_ANSWER):
            form["form_token"] = self._form_token
            await fetch(self._http, f"{self._home}/{button}", self._headers, form)

    async def shows(self, participant_id: str, is_on: Callable[[str], bool]) -> bool:
        """Whether it comes to be on their tile."""
        until = time.monotonic() + BOARD_SECONDS
        while not (seen := is_on(self._parts.get(participant_id, ""))) and time.monotonic() < until:
            await asyncio.sleep(0.05)
        return seen

    async def _listen(self) -> None:
        while True:
            with contextlib.suppress(*NO_ANSWER, ValueError):
                await follow_board(await self.open_stream(), self._hear)
            await asyncio.sleep(SILENCE_SECONDS)

    def _hear(self, parts: dict[str, str]) -> None:
        self._parts |= parts
        self._heard_at = time.monotonic()

    async def _poll_while_silent(self) -> None:
        while True:
            await asyncio.sleep(1)
            if time.monotonic() > self._heard_at + SILENCE_SECONDS:
                await self._poll()

    async def _poll(self) -> None:
        with contextlib.suppress(*NO_ANSWER, ValueError, LookupError):
            _, body = await fetch(self._http, f"{self.address}/updates", self._headers)
            self._parts |= json.loads(body)["parts"]
