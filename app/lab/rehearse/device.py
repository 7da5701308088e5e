"""A tablet that goes through every page of a lesson, and polls when its stream is blocked."""

import asyncio
import contextlib
import html
import math
import re
import time
from collections.abc import Callable, Mapping
from urllib.parse import urljoin

import aiohttp

from app.lab.bench.students import Sent, Tablet
from app.lab.rehearse.visit import GAVE_UP_MS
from app.render.wording import one_line

TROUBLE = (aiohttp.ClientError, TimeoutError)
CHAT_OVER = "the chat is over"
PAGE_SECONDS = 30
REPLY_SECONDS = GAVE_UP_MS // 1000
TRIES, BETWEEN_TRIES_SECONDS = 3, 2.0
MOST_REDIRECTS = 5
HEARTBEAT_OVERDUE_SECONDS = 12

# Behind an https public address, the server marks its cookies' names.
_SEAT_COOKIES = [f"{mark}stratl_student" for mark in ("__Host-", "__Secure-", "")]
_ASSET = re.compile(r'(?:src|href)="([^"]*/static/[^"]*)"')
_NOTICE = re.compile(r'role="alert">([^<]{1,300})<')
_LESSON = re.compile(rb'data-revision="(\d+)".*?data-lesson="(\w+)"', re.DOTALL)


class Lost(Exception):
    """The student cannot go on."""


async def fetch(
    http: aiohttp.ClientSession,
    address: str,
    headers: Mapping[str, str],
    form: Mapping[str, str] | None = None,
) -> tuple[aiohttp.ClientResponse, bytes]:
    """It follows no redirect, so that no code or cookie goes anywhere else."""
    method = "GET" if form is None else "POST"
    async with (
        asyncio.timeout(PAGE_SECONDS),
        http.request(method, address, headers=headers, data=form, allow_redirects=False) as got,
    ):
        return got, await got.read()


def in_words(error: Exception) -> str:
    if isinstance(error, TimeoutError):
        return f"no answer in {PAGE_SECONDS} s"
    return (
        "its certificate is not trusted"
        if isinstance(error, aiohttp.ClientSSLError)
        else ("no connection")
    )


class Device(Tablet):
    def __init__(
        self, http: aiohttp.ClientSession, url: str, on_fault: Callable[[str], None]
    ) -> None:
        super().__init__(http, url)
        self._on_fault = on_fault
        self._cookies: dict[str, str] = {}
        self._cached: set[str] = set()
        self.lesson = ""  # As the chat shows it, or `CHAT_OVER`.

    @property
    def has_streamed(self) -> bool:
        return self._heard_at is not None

    async def go(self, path: str, form: Mapping[str, str] | None = None) -> str:
        """The page that it ends on."""
        for _ in range(MOST_REDIRECTS):
            own = f"?session={self._session_id}" * bool(form is not None and self._session_id)
            response, page = await self._load(path, self._url + path + own, form)
            if response.status == 200:
                await self._load_assets(page)
                return path
            onward = urljoin(self._url + path, response.headers.get("Location", ""))
            if not onward.startswith(f"{self._url}/"):
                raise Lost(f"{path} leads away from the students' address")
            path, form = onward.removeprefix(self._url), None
        raise Lost(f"{path} redirects without end")

    async def open_chat(self) -> None:
        await self.refresh()
        self._tasks += map(asyncio.create_task, (self._listen(), self._poll(), self._stay_here()))

    async def send(self, turn: int, text: str, *, again: bool) -> Sent:
        """The same turn has the same id, so to send it again never adds a message."""
        self._revision *= not again  # The answer then holds a reply that has ended meanwhile.
        form = {"text": text, "send_id": f"rehearsed-{turn}"}
        return await self._ask("/messages", form, self._sent(turn, 1), REPLY_SECONDS)

    async def try_again(self, turn: int, attempt: int) -> Sent:
        """If that attempt is under way already, this waits for it."""
        self._revision = 0
        return await self._ask("/retry", {}, self._sent(turn, attempt), REPLY_SECONDS)

    async def set_hand(self, *, up: bool) -> None:
        with contextlib.suppress(*TROUBLE):  # Then the board does not show it, which is checked.
            form = {"down": "" if up else "yes"}
            await fetch(self._http, self._address("/hand"), self._headers, form)

    async def refresh(self) -> None:
        with contextlib.suppress(*TROUBLE):
            response, update = await fetch(self._http, self._address("/updates"), self._headers)
            self._see(update)
            if "HX-Redirect" in response.headers:
                self.lesson = CHAT_OVER
                if (sent := self._waiting) and not sent.ended.is_set():
                    sent.error = CHAT_OVER
                    sent.ended.set()

    def _sent(self, turn: int, attempt: int) -> Sent:
        return Sent(self._session_id, turn, time.perf_counter(), attempt=attempt)

    async def _load(
        self, name: str, address: str, form: Mapping[str, str] | None = None
    ) -> tuple[aiohttp.ClientResponse, str]:
        """A student would reload a page that failed. Each failure still counts."""
        for tries_left in reversed(range(TRIES)):
            try:
                cookies = {"Cookie": self._headers.get("Cookie", "")}
                response, body = await fetch(self._http, address, cookies, form)
            except TROUBLE as error:
                fault = f"{name}: {in_words(error)}"
            else:
                self._keep_cookies(response)
                page = body.decode(errors="replace")
                if response.status < 400:
                    return response, page
                notice = _NOTICE.search(page)
                said = f" ({one_line(html.unescape(notice[1]))})" if notice else ""
                fault = f"{name}: HTTP {response.status}{said}"
                if response.status < 500:
                    break
            if tries_left:
                self._on_fault(fault)
                await asyncio.sleep(BETWEEN_TRIES_SECONDS)
        raise Lost(fault)

    async def _load_assets(self, page: str) -> None:
        for path in sorted({*_ASSET.findall(page)} - self._cached):
            self._cached.add(path)
            try:
                if not (address := urljoin(self._url, path)).startswith(f"{self._url}/"):
                    raise Lost("a script or style is not under the students' address")
                await self._load("a script or style", address)
            except Lost as lost:
                self._on_fault(str(lost))

    def _keep_cookies(self, response: aiohttp.ClientResponse) -> None:
        for name, cookie in response.cookies.items():
            # A browser keeps no secure cookie from a plain address, as behind a proxy set wrongly.
            if cookie["max-age"] == "0" or (cookie["secure"] and self._url.startswith("http:")):
                self._cookies.pop(name, None)
            else:
                self._cookies[name] = cookie.value
        seat = next(filter(None, map(self._cookies.get, _SEAT_COOKIES)), "")
        self._session_id = seat.partition(".")[0]
        joined = "; ".join(f"{name}={value}" for name, value in self._cookies.items())
        self._headers = {"Cookie": joined, "HX-Request": "true"}

    async def _listen(self) -> None:
        while True:
            with contextlib.suppress(*TROUBLE):
                address, headers = self._address("/stream"), self._headers
                stream = await self._http.get(address, headers=headers, allow_redirects=False)
                await self._follow(stream)
            await self.refresh()
            await asyncio.sleep(10)

    async def _poll(self) -> None:
        """As often as chat.js does."""
        polled_at = time.perf_counter()
        while True:
            await asyncio.sleep(0.1)
            now, heard_at = time.perf_counter(), self._heard_at or -math.inf
            waiting = bool(self._waiting and not self._waiting.ended.is_set())
            if now < heard_at + HEARTBEAT_OVERDUE_SECONDS:
                pause = 3 if waiting else math.inf
            else:
                pause = 0.7 if waiting else 3
            if now > max(heard_at, polled_at) + pause:
                polled_at = now
                await self.refresh()

    def _see(self, update: bytes) -> None:
        if (shown := _LESSON.search(update)) and int(shown[1]) >= self._revision:
            self.lesson = shown[2].decode()
        super()._see(update)
