"""A simulated student's tablet. It makes the requests that the chat page makes."""

import asyncio
import contextlib
import random
import re
import secrets
import time
from dataclasses import dataclass, field

import aiohttp

from app.errors import UserError

PATIENCE_SECONDS = 60
HERE_EVERY_SECONDS = 15
_REVISION = re.compile(rb'data-revision="(\d+)"')
_REPLY = re.compile(rb'id="reply-(\d+)".*?data-version="\d+ (\w+) (\d+)"', re.DOTALL)


@dataclass
class Sent:
    """One message, as its student saw it."""

    session_id: str
    turn: int
    at: float
    first_word_ms: float | None = None
    error: str | None = None
    ended: asyncio.Event = field(default_factory=asyncio.Event)


class Tablet:
    def __init__(self, http: aiohttp.ClientSession, url: str) -> None:
        self._http, self._url = http, url
        self._headers: dict[str, str] = {}
        self._session_id = ""
        self._revision = self._turns = 0
        self._waiting: Sent | None = None
        self._tasks: list[asyncio.Task[None]] = []

    async def log_in(self, code: str) -> None:
        form = {"code": code}
        async with self._http.post(f"{self._url}/", data=form, allow_redirects=False) as response:
            if (seat := response.cookies.get("stratl_student")) is None:
                raise UserError(f"A simulated student could not log in ({response.status}).")
        self._session_id = seat.value.partition(".")[0]
        self._headers = {"Cookie": f"{seat.key}={seat.value}", "HX-Request": "true"}

    async def open_chat(self) -> None:
        async with self._http.get(self._address("/updates"), headers=self._headers) as response:
            self._see(await response.read())
        stream = await self._http.get(self._address("/stream"), headers=self._headers)
        self._tasks += map(asyncio.create_task, (self._follow(stream), self._stay_here()))

    async def say(self, text: str) -> Sent:
        """Returns once the reply has ended."""
        self._waiting = sent = Sent(self._session_id, self._turns + 1, time.perf_counter())
        form = {"text": text, "send_id": secrets.token_hex(12)}
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                address = self._address("/messages")
                async with self._http.post(address, data=form, headers=self._headers) as response:
                    self._see(await response.read())
                if response.status == 200:
                    await sent.ended.wait()
                else:
                    sent.error = f"HTTP {response.status}"
        except TimeoutError:
            sent.error = f"no whole reply in {PATIENCE_SECONDS} s"
        except aiohttp.ClientError as error:
            sent.error = type(error).__name__
        return sent

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()

    def _address(self, path: str) -> str:
        return f"{self._url}/chat{path}?session={self._session_id}&after={self._revision}"

    async def _stay_here(self) -> None:
        await asyncio.sleep(random.uniform(0, HERE_EVERY_SECONDS))
        while True:
            with contextlib.suppress(aiohttp.ClientError):
                address = f"{self._address('/here')}&typing=true"
                (await self._http.post(address, headers=self._headers)).release()
            await asyncio.sleep(HERE_EVERY_SECONDS)

    async def _follow(self, stream: aiohttp.ClientResponse) -> None:
        unread = b""
        try:
            async for data in stream.content.iter_any():
                *events, unread = (unread + data).split(b"\n\n")
                for event in events:
                    self._see(event)
        except aiohttp.ClientError:
            pass  # The next message then gets no reply, which counts as an error.
        finally:
            stream.close()

    def _see(self, update: bytes) -> None:
        if revision := _REVISION.search(update):
            self._revision = max(self._revision, int(revision[1]))
        for number, state, length in _REPLY.findall(update):
            self._turns = max(self._turns, int(number))
            if (sent := self._waiting) is None or sent.turn != int(number):
                continue
            if int(length) and sent.first_word_ms is None:
                sent.first_word_ms = (time.perf_counter() - sent.at) * 1000
            if state != b"writing":
                sent.error = None if state == b"complete" else f"reply {state.decode()}"
                sent.ended.set()
