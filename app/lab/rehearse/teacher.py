"""The simulated teacher, who follows the board as its page does, and presses its buttons."""

import asyncio
import contextlib
import json
import re
import time
from collections.abc import AsyncIterator, Callable

import aiohttp

from app.errors import UserError
from app.lab.bench.teachers import follow_board
from app.lab.rehearse.device import TROUBLE, fetch, in_words
from app.lab.rehearse.school_class import Pass

BOARD_SECONDS = 10
SILENCE_SECONDS = 3
_LESSON = re.compile(r'data-lesson="(\w+)"')


class Teacher:
    def __init__(self, http: aiohttp.ClientSession, url: str, own: Pass, class_id: str) -> None:
        self._http, self._url, self._form_token = http, url, own.form_token
        # The name depends on the server's public address.
        names = ("stratl_staff", "__Host-stratl_staff", "__Secure-stratl_staff")
        self._headers = {"Cookie": "; ".join(f"{name}={own.token}" for name in names)}
        self._home = f"{url}/staff/classes/{class_id}"
        self.board = f"{self._home}/board"
        self._parts: dict[str, str] = {}
        self._heard_at = 0.0

    async def check_server(self) -> None:
        """Nothing is sent to an address until it has answered as a StratL does."""
        try:
            health, body = await fetch(self._http, f"{self._url}/healthz", {})
            if health.status != 200 or body.replace(b" ", b"").strip() != b'{"status":"ok"}':
                moved = " It redirects: give the address that it leads to." * (
                    300 <= health.status < 400
                )
                raise UserError(
                    f"{self._url} is not a StratL that is ready: /healthz gave HTTP "
                    f"{health.status}, and not its answer.{moved}"
                )
            account, _ = await fetch(self._http, f"{self._url}/staff/account", self._headers)
        except TROUBLE as error:
            raise UserError(
                f"Nothing answers at {self._url} ({in_words(error)}). Check the address and that "
                "the server is running, or leave out --url to start one."
            ) from None
        if account.status != 200:
            raise UserError(
                f"{self._url} is a StratL, but it does not use this database, or its proxy keeps "
                "/staff out. Run this with the server's STRATL_DATA_DIR and STRATL_DATABASE_URL."
            )

    @contextlib.asynccontextmanager
    async def watching(self) -> AsyncIterator[None]:
        try:
            response, page = await fetch(self._http, self.board, self._headers)
        except TROUBLE as error:
            raise UserError(f"The board did not open ({in_words(error)}).") from None
        # One that was started before an upgrade would take this class for a real one.
        if b'id="simulated"' not in page:
            raise UserError(
                f"The server did not show the board of a simulated class (HTTP {response.status}). "
                "If it runs an older StratL, start it again."
            )
        await self._poll()
        tasks = [asyncio.create_task(it) for it in (self._listen(), self._poll_while_silent())]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()

    async def step(self, **steps: str) -> None:
        """Take the step that is given for where the lesson is, if any is."""
        found = _LESSON.search(self._parts.get("steps", ""))
        if found and found[1] in steps:
            await self._press("lesson", step=steps[found[1]])

    async def release_posttest(self) -> None:
        await self._press("release")

    async def sees(self, participant_id: str, shows: Callable[[str], bool]) -> bool:
        """Whether their tile comes to show it."""
        until = time.monotonic() + BOARD_SECONDS
        while not (seen := shows(self._parts.get(participant_id, ""))) and time.monotonic() < until:
            await asyncio.sleep(0.05)
        return seen

    async def _press(self, button: str, **form: str) -> None:
        # If it fails, so do the students who depend on it, and they report that.
        with contextlib.suppress(*TROUBLE):
            form["form_token"] = self._form_token
            await fetch(self._http, f"{self._home}/{button}", self._headers, form)

    async def _listen(self) -> None:
        while True:
            with contextlib.suppress(*TROUBLE, ValueError):
                address, headers = f"{self.board}/stream", self._headers
                stream = await self._http.get(address, headers=headers, allow_redirects=False)
                await follow_board(stream, self._hear)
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
        with contextlib.suppress(*TROUBLE, ValueError, LookupError):
            _, body = await fetch(self._http, f"{self.board}/updates", self._headers)
            self._parts |= json.loads(body)["parts"]
