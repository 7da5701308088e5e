"""A simulated student's tablet. It makes the requests that the pages make."""

import asyncio
import contextlib
import html
import math
import random
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from urllib.parse import urljoin

import aiohttp

from app.errors import UserError
from app.lab.harness import pages
from app.lab.harness.browser import (
    NO_ANSWER,
    PAGE_SECONDS,
    cookie_names,
    fetch,
    in_words,
    read_events,
)
from app.lab.harness.pages import PageRequest
from app.render.wording import one_line

OVER = "the step is over"
TRIES, BETWEEN_TRIES_SECONDS = 3, 2.0
MOST_REDIRECTS = 5

Fetched = tuple[aiohttp.ClientResponse, bytes]


class CannotGoOn(Exception):
    """Its text says which page failed, and how."""


class AskedToWait(Exception):
    """The server is full."""


@dataclass
class SentMessage:
    """As its student saw it."""

    session_id: str
    turn: int
    at: float = field(default_factory=time.perf_counter)
    first_word_ms: float | None = None
    error: str | None = None
    ended: asyncio.Event = field(default_factory=asyncio.Event)
    taken: bool = False  # By the server.
    attempt: int = 1  # News of an earlier one at the same reply is stale.


class Tablet:
    def __init__(
        self,
        http: aiohttp.ClientSession,
        url: str,
        on_fault: Callable[[str], None] = lambda fault: None,
        reply_seconds: float = 60,
    ) -> None:
        self._http, self._url = http, url
        self._on_fault, self._reply_seconds = on_fault, reply_seconds
        self._cookies: dict[str, str] = {}
        self._cookie_header = {"Cookie": ""}
        self._cached: set[str] = set()
        self._session_id = self._step = ""
        self._revision = self._turns = 0
        self._waiting: SentMessage | None = None
        self._has_typed, self._typed_at, self._here_at = False, time.perf_counter(), 0.0
        self._tasks: list[asyncio.Task[None]] = []
        self.heard_at: float | None = None  # From the stream.
        self.lesson = ""  # As the page shows it, or `OVER`.

    async def load(self, request: PageRequest, seconds: float | None = PAGE_SECONDS) -> Fetched:
        """One request of the browser's own."""
        answer = await fetch(
            self._http, self._form_address(request), self._cookie_header, request.form, seconds
        )
        self._keep_cookies(answer[0])
        return answer

    async def from_chat(
        self, request: PageRequest, seconds: float | None = PAGE_SECONDS, **query: object
    ) -> Fetched:
        """One request of the chat page's script."""
        address, headers = self._address(request, query), self._cookie_header | pages.HTMX
        return await fetch(self._http, address, headers, request.form, seconds)

    async def open_stream(self, **query: object) -> aiohttp.ClientResponse:
        address, headers = self._address(pages.STREAM, query), self._cookie_header | pages.HTMX
        return await self._http.get(address, headers=headers, allow_redirects=False)

    async def log_in(self, code: str) -> None:
        """It opens no page."""
        response, _ = await self.load(pages.login(code), None)
        if response.status == 429:
            raise AskedToWait
        if not self._session_id:
            raise UserError(f"A simulated student could not log in ({response.status}).")

    async def go(self, request: PageRequest) -> str:
        """The page that it ends on, which is loaded with its scripts and styles."""
        for _ in range(MOST_REDIRECTS):
            path = request.path
            response, page = await self._reloading(path, request)
            if response.status == 200:
                self._see_page(page)
                await self._load_assets(page)
                return path
            onward = urljoin(self._url + path, response.headers.get("Location", ""))
            if not onward.startswith(f"{self._url}/"):
                raise CannotGoOn(f"{path} leads away from the students' address")
            request = PageRequest(onward.removeprefix(self._url))
        raise CannotGoOn(f"{request.path} redirects without end")

    async def open_chat(self) -> None:
        await self.refresh()
        work = (self._keep_listening(), self._poll(), self._stay_here())
        self._tasks += map(asyncio.create_task, work)

    async def type(self, text: str, until: float) -> None:
        """The last key falls at `until`, by `time.perf_counter`. Only the first may be heard of."""
        await asyncio.sleep(until - len(text) * pages.KEY_SECONDS - time.perf_counter())
        self._has_typed = True
        if time.perf_counter() > self._typed_at + 4 * pages.HERE_EVERY_SECONDS:
            await self._say_here()
        await asyncio.sleep(until - time.perf_counter())

    async def say(self, text: str) -> SentMessage:
        """Returns once the reply has ended."""
        return await self._await_reply(pages.message(text), self._turns + 1)

    async def send(
        self, turn: int, text: str, send_id: str, *, again: bool, sketch: str = ""
    ) -> SentMessage:
        if again:
            self._revision = 0  # The answer then holds a reply that has ended meanwhile.
        return await self._await_reply(pages.message(text, send_id, sketch), turn)

    async def try_again(self, turn: int, attempt: int) -> SentMessage:
        """If that attempt is under way already, this waits for it."""
        self._revision = 0
        return await self._await_reply(pages.RETRY, turn, attempt)

    async def set_hand(self, page: str, *, up: bool) -> None:
        with contextlib.suppress(*NO_ANSWER):  # Then the board does not show it.
            await self.from_chat(pages.hand(page, up=up))

    async def save(self, request: PageRequest) -> bool:
        """As a page's script saves work. False if that failed, or the step is over."""
        try:
            response, _ = await self._from_step(request)
        except NO_ANSWER as error:
            self._on_fault(f"{request.path}: {in_words(error)}")
            return False
        if response.status >= 400 and self.lesson != OVER:
            self._on_fault(f"{request.path}: HTTP {response.status}")
        return response.status < 400 and self.lesson != OVER

    async def ask_step(self) -> None:
        """What `refresh` is to a chat."""
        with contextlib.suppress(*NO_ANSWER):
            _, update = await self._from_step(pages.STEP_HERE)
            if state := pages.STEP_STATE.search(update.decode(errors="replace")):
                self.lesson = state[1]

    async def refresh(self) -> None:
        with contextlib.suppress(*NO_ANSWER):
            response, update = await self.from_chat(pages.UPDATES)
            self._see(update)
            if "HX-Redirect" in response.headers:
                self.lesson = OVER
                if (sent := self._waiting) and not sent.ended.is_set():
                    sent.error = OVER
                    sent.ended.set()

    def forget_cookies(self) -> None:
        self._cookies, self._cookie_header, self._session_id = {}, {"Cookie": ""}, ""

    def close(self) -> None:
        while self._tasks:
            self._tasks.pop().cancel()

    async def _from_step(self, request: PageRequest) -> Fetched:
        headers = self._cookie_header | pages.HTMX
        answer = await fetch(self._http, self._form_address(request), headers, request.form)
        if "HX-Redirect" in answer[0].headers:
            self.lesson = OVER
        return answer

    def _form_address(self, request: PageRequest) -> str:
        if request.form is None or not self._session_id:
            return self._url + request.path
        step = f"&step={self._step}" if self._step else ""
        return f"{self._url}{request.path}?session={self._session_id}{step}"

    def _see_page(self, page: str) -> None:
        number, state = pages.STEP_NUMBER.search(page), pages.STEP_STATE.search(page)
        self._step, self.lesson = number[1] if number else "", state[1] if state else ""

    def _address(self, request: PageRequest, query: dict[str, object]) -> str:
        query = {"session": self._session_id, "after": self._revision, **query}
        pairs = "&".join(f"{name}={value}" for name, value in query.items())
        return f"{self._url}{request.path}?{pairs}"

    def _keep_cookies(self, response: aiohttp.ClientResponse) -> None:
        for name, cookie in response.cookies.items():
            # A browser keeps no secure cookie from a plain address, as behind a proxy set wrongly.
            if cookie["max-age"] == "0" or (cookie["secure"] and self._url.startswith("http:")):
                self._cookies.pop(name, None)
            else:
                self._cookies[name] = cookie.value
        seat = next(filter(None, map(self._cookies.get, cookie_names(pages.SEAT_COOKIE))), "")
        if (session_id := seat.partition(".")[0]) != self._session_id:  # Each problem has its own.
            self._session_id, self._revision, self._turns, self._waiting = session_id, 0, 0, None
        joined = "; ".join(f"{name}={value}" for name, value in self._cookies.items())
        self._cookie_header = {"Cookie": joined}

    async def _reloading(
        self, name: str, request: PageRequest
    ) -> tuple[aiohttp.ClientResponse, str]:
        """A student would reload a page that failed. Each failure still counts."""
        for tries_left in reversed(range(TRIES)):
            try:
                response, body = await self.load(request)
            except NO_ANSWER as error:
                fault = f"{name}: {in_words(error)}"
            else:
                page = body.decode(errors="replace")
                if response.status < 400:
                    return response, page
                notice = pages.NOTICE.search(page)
                said = f" ({one_line(html.unescape(notice[1]))})" if notice else ""
                fault = f"{name}: HTTP {response.status}{said}"
                if response.status < 500:
                    break
            if tries_left:
                self._on_fault(fault)
                await asyncio.sleep(BETWEEN_TRIES_SECONDS)
        raise CannotGoOn(fault)

    async def _load_assets(self, page: str) -> None:
        for path in sorted({*pages.ASSET.findall(page)} - self._cached):
            self._cached.add(path)
            try:
                if not (address := urljoin(self._url, path)).startswith(f"{self._url}/"):
                    raise CannotGoOn("a script or style is not under the students' address")
                asset = PageRequest(address.removeprefix(self._url))
                await self._reloading("a script or style", asset)
            except CannotGoOn as fault:
                self._on_fault(str(fault))

    async def _await_reply(self, request: PageRequest, turn: int, attempt: int = 1) -> SentMessage:
        sent = self._waiting = SentMessage(self._session_id, turn, attempt=attempt)
        self._has_typed, self._typed_at = True, sent.at
        try:
            async with asyncio.timeout(self._reply_seconds):
                response, update = await self.from_chat(request, None)
                self._see(update)
                if response.status == 200:
                    sent.taken = True
                    await sent.ended.wait()
                else:
                    sent.error = f"HTTP {response.status}"
        except TimeoutError:
            sent.error = f"no whole reply in {self._reply_seconds:g} s"
        except aiohttp.ClientError as error:
            sent.error = type(error).__name__
        if not sent.error:
            await self._say_here()
        return sent

    async def _stay_here(self) -> None:
        self._here_at = time.perf_counter() + random.uniform(0, pages.HERE_EVERY_SECONDS)
        while True:
            await asyncio.sleep(self._here_at - time.perf_counter())
            if time.perf_counter() >= self._here_at:
                await self._say_here()

    async def _say_here(self) -> None:
        self._here_at = time.perf_counter() + pages.HERE_EVERY_SECONDS
        typing, self._has_typed = self._has_typed, False
        with contextlib.suppress(*NO_ANSWER):
            await self.from_chat(pages.HERE, typing=str(typing).lower(), shown=self._revision)

    async def _keep_listening(self) -> None:
        while True:
            with contextlib.suppress(*NO_ANSWER):
                await read_events(await self.open_stream(), self._hear)
            await self.refresh()
            await asyncio.sleep(10)

    async def _poll(self) -> None:
        polled_at = time.perf_counter()
        while True:
            now, heard_at = time.perf_counter(), self.heard_at or -math.inf
            streaming = now < heard_at + pages.HEARTBEAT_OVERDUE_SECONDS
            awaits_reply = bool(self._waiting and not self._waiting.ended.is_set())
            pause = pages.seconds_between_polls(streaming=streaming, awaits_reply=awaits_reply)
            if (left := max(heard_at, polled_at) + pause - now) < 0:
                polled_at = now
                await self.refresh()
            # Seldom, since thousands of tablets share the cores with the server that they time.
            await asyncio.sleep(max(0.1, min(left, 3)) if streaming else 0.1)

    def _hear(self, event: bytes) -> None:
        self.heard_at = time.perf_counter()
        self._see(event)

    def _see(self, update: bytes) -> None:
        if (state := pages.CHAT_STATE.search(update)) and int(state[1]) >= self._revision:
            self._revision, self.lesson = int(state[1]), state[2].decode()
        for number, attempt, status, length in pages.REPLY.findall(update):
            self._turns = max(self._turns, int(number))
            sent = self._waiting
            if sent is None or sent.turn != int(number) or int(attempt) < sent.attempt:
                continue
            if int(length) and sent.first_word_ms is None:
                sent.first_word_ms = (time.perf_counter() - sent.at) * 1000
            if status != b"writing":
                sent.error = None if status == b"complete" else f"reply {status.decode()}"
                sent.ended.set()
