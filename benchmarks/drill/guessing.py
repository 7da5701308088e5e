"""Guessers of codes and of the teacher's password, and the teacher, all at the school's address."""

import asyncio
import contextlib
import itertools
import random
import time
from collections import Counter
from collections.abc import Callable
from typing import Any

import aiohttp

from app.study.codes import ALPHABET, LENGTH

_TEACHER = {"username": "teacher", "password": "seven lanterns cross a river"}
SIGNS_IN_EVERY_SECONDS = 20
# The script outruns what the server allows, so that the server's pace is what is measured.
SCRIPTED_CODES_A_SECOND = 10


class Guessing:
    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)
        self.tried = Counter[str]()
        self.judged = Counter[str]()  # The guesser was told that these were wrong.
        self.sign_in_seconds: list[float] = []
        self.refused_sign_ins = 0
        self._seconds = 0.0

    async def appoint_teacher(self, url: str, set_up_path: str) -> None:
        async with _new_browser(url) as browser:
            await browser.post(set_up_path, data=_TEACHER, raise_for_status=True)

    async def go_on(self, url: str) -> None:
        """Until it is cancelled."""
        started = time.monotonic()
        script = aiohttp.ClientSession(url, cookie_jar=aiohttp.DummyCookieJar())
        try:
            async with _new_browser(url) as browser, script, asyncio.TaskGroup() as tasks:
                for kind, client, path, a_second, guess in (
                    ("codes, from a browser", browser, "/", 2, _counted_code),
                    ("codes, from a script", script, "/", SCRIPTED_CODES_A_SECOND, self._code),
                    ("passwords, from a browser", browser, "/staff", 2, _counted_password),
                    ("passwords, from a script", script, "/staff", 2, _counted_password),
                ):
                    tasks.create_task(self._keep_guessing(kind, client, path, a_second, guess))
                while True:
                    await self._sign_in(url)
                    await asyncio.sleep(SIGNS_IN_EVERY_SECONDS)
        finally:
            self._seconds = time.monotonic() - started

    def figures(self, live_codes: int) -> dict[str, Any]:
        an_hour = {kind: round(self.judged[kind] * 3600 / self._seconds) for kind in self.tried}
        return {
            "seconds": round(self._seconds),
            "tried": dict(self.tried),
            "judged": dict(self.judged),
            "judged_an_hour": an_hour,
            "hours_to_hit_a_code": {
                kind: round(len(ALPHABET) ** LENGTH / live_codes / guesses)
                for kind, guesses in an_hour.items()
                if kind.startswith("codes") and guesses
            },
            "right_passwords": len(self.sign_in_seconds) + self.refused_sign_ins,
            "slowest_sign_in": round(max(self.sign_in_seconds, default=0), 2),
        }

    def _code(self, _: int) -> dict[str, str]:
        return {"code": "".join(self._random.choices(ALPHABET, k=LENGTH))}

    async def _keep_guessing(
        self,
        kind: str,
        client: aiohttp.ClientSession,
        path: str,
        a_second: int,
        guess: Callable[[int], dict[str, str]],
    ) -> None:
        async def send(form: dict[str, str]) -> None:
            with contextlib.suppress(aiohttp.ClientError, TimeoutError):
                async with client.post(path, data=form, allow_redirects=False) as response:
                    page = await response.text()
                self.tried[kind] += 1
                self.judged[kind] += response.status == 400 and "Too many" not in page

        await client.get(path)
        async with asyncio.TaskGroup() as tasks:
            for number in itertools.count(1):
                tasks.create_task(send(guess(number)))
                await asyncio.sleep(1 / a_second)

    async def _sign_in(self, url: str) -> None:
        """From a browser that the server has never seen, which is the hardest case."""
        with contextlib.suppress(aiohttp.ClientError):  # The server may be down.
            async with _new_browser(url) as browser:
                await browser.get("/staff")
                started = time.monotonic()
                response = await browser.post("/staff", data=_TEACHER, allow_redirects=False)
            if response.status == 303:
                self.sign_in_seconds.append(time.monotonic() - started)
            else:
                self.refused_sign_ins += 1


def _new_browser(url: str) -> aiohttp.ClientSession:
    jar, timeout = aiohttp.CookieJar(unsafe=True), aiohttp.ClientTimeout(sock_read=30)
    return aiohttp.ClientSession(url, cookie_jar=jar, timeout=timeout)


def _counted_code(number: int) -> dict[str, str]:
    return {"code": str(number)}


def _counted_password(number: int) -> dict[str, str]:
    return {**_TEACHER, "password": str(number)}
