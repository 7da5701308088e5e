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
_REPLY = re.compile(rb'id="reply-(\d+)".*?data-version="(\d+) (\w+) (\d+)"', re.DOTALL)


@dataclass
class Sent:
    """One message, as its student saw it."""

    session_id: str
    turn: int
    at: float
    first_word_ms: float | None = None
    error: str | None = None
    ended: asyncio.Event = field(default_factory=asyncio.Event)
    taken: bool = False  # By the server.
    attempt: int = 1  # News of an earlier one at the same reply is stale.


def client(*, use_proxy: bool = False) -> aiohttp.ClientSession:
    """For any number of tablets, which each keep their own cookies."""
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0),
        cookie_jar=aiohttp.DummyCookieJar(),
        timeout=aiohttp.ClientTimeout(),
        trust_env=use_proxy,
    )


class Tablet:
    def __init__(self, http: aiohttp.ClientSession, url: str) -> None:
        self._http, self._url = http, url
        self._headers: dict[str, str] = {}
        self._session_id = ""
        self._revision = self._turns = 0
        self._waiting: Sent | None = None
        self._heard_at: float | None = None  # From the stream.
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
        sent = Sent(self._session_id, self._turns + 1, time.perf_counter())
        form = {"text": text, "send_id": secrets.token_hex(12)}
        return await self._ask("/messages", form, sent, PATIENCE_SECONDS)

    async def _ask(self, path: str, form: dict[str, str], sent: Sent, patience: float) -> Sent:
        self._waiting = sent
        try:
            async with asyncio.timeout(patience):
                address = self._address(path)
                async with await self._post(address, form) as response:
                    self._see(await response.read())
                if response.status == 200:
                    sent.taken = True
                    await sent.ended.wait()
                else:
                    sent.error = f"HTTP {response.status}"
        except TimeoutError:
            sent.error = f"no whole reply in {patience:g} s"
        except aiohttp.ClientError as error:
            sent.error = type(error).__name__
        return sent

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()

    def _address(self, path: str) -> str:
        return f"{self._url}/chat{path}?session={self._session_id}&after={self._revision}"

    async def _post(
        self, address: str, form: dict[str, str] | None = None
    ) -> aiohttp.ClientResponse:
        return await self._http.post(
            address, data=form, headers=self._headers, allow_redirects=False
        )

    async def _stay_here(self) -> None:
        await asyncio.sleep(random.uniform(0, HERE_EVERY_SECONDS))
        while True:
            with contextlib.suppress(aiohttp.ClientError):
                address = f"{self._address('/here')}&typing=true"
                (await self._post(address)).release()
            await asyncio.sleep(HERE_EVERY_SECONDS)

    async def _follow(self, stream: aiohttp.ClientResponse) -> None:
        unread = b""
        try:
            async for data in stream.content.iter_any():
                *events, unread = (unread + data).split(b"\n\n")
                for event in events:
                    self._heard_at = time.perf_counter()
                    self._see(event)
        except aiohttp.ClientError:
            pass  # The next message then gets no reply, which counts as an error.
        finally:
            stream.close()

    def _see(self, update: bytes) -> None:
        if revision := _REVISION.search(update):
            self._revision = max(self._revision, int(revision[1]))
        for number, attempt, state, length in _REPLY.findall(update):
            self._turns = max(self._turns, int(number))
            if (sent := self._waiting) is None or sent.turn != int(number):
                continue
            if int(attempt) < sent.attempt:
                continue
            if int(length) and sent.first_word_ms is None:
                sent.first_word_ms = (time.perf_counter() - sent.at) * 1000
            if state != b"writing":
                sent.error = None if state == b"complete" else f"reply {state.decode()}"
                sent.ended.set()
