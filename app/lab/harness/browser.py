"""What a student's tablet and a teacher's board both do over HTTP."""

import asyncio
import contextlib
from collections.abc import Callable, Mapping

import aiohttp

NO_ANSWER = (aiohttp.ClientError, TimeoutError)
PAGE_SECONDS = 30


def client(*, use_proxy: bool = False, silence: float | None = None) -> aiohttp.ClientSession:
    """For any number of devices, which each keep their own cookies."""
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0),
        cookie_jar=aiohttp.DummyCookieJar(),
        timeout=aiohttp.ClientTimeout(sock_read=silence),
        trust_env=use_proxy,
    )


def cookie_names(name: str) -> list[str]:
    """Behind an https public address, the server marks them."""
    return [mark + name for mark in ("__Host-", "__Secure-", "")]


async def fetch(
    http: aiohttp.ClientSession,
    address: str,
    headers: Mapping[str, str],
    form: Mapping[str, str] | None = None,
    seconds: float | None = PAGE_SECONDS,
) -> tuple[aiohttp.ClientResponse, bytes]:
    """It follows no redirect, so that no code or cookie goes anywhere else."""
    method = "GET" if form is None else "POST"
    async with (
        asyncio.timeout(seconds),
        http.request(method, address, headers=headers, data=form, allow_redirects=False) as got,
    ):
        return got, await got.read()


async def read_events(stream: aiohttp.ClientResponse, see: Callable[[bytes], None]) -> None:
    """Until the stream ends or breaks."""
    unread = b""
    with contextlib.suppress(aiohttp.ClientError), contextlib.closing(stream):
        # Not by the library's lines, whose limit the first event of a large board is over.
        async for data in stream.content.iter_any():
            *events, unread = (unread + data).split(b"\n\n")
            for event in events:
                see(event)


def data_in(event: bytes) -> list[bytes]:
    return [line[6:] for line in event.split(b"\n") if line.startswith(b"data:")]


def in_words(error: Exception) -> str:
    if isinstance(error, TimeoutError):
        return f"no answer in {PAGE_SECONDS} s"
    if isinstance(error, aiohttp.ClientSSLError):
        return "its certificate is not trusted"
    return "no connection"
