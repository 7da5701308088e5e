"""HTTP to one provider: its proxy, its certificates, its errors and its streams of JSON.

It uses aiohttp itself, since the `openai` package took a fifth of the server's start and a tenth of
a turn's CPU. It cannot use a proxy that needs NTLM or Kerberos.
"""

import asyncio
import contextlib
import ipaddress
import json
import ssl
from collections.abc import AsyncGenerator, AsyncIterator, Mapping
from functools import cached_property
from typing import Any
from urllib.request import getproxies

import aiohttp
import httpx2
from yarl import URL

from app.errors import UserError
from app.llm.endpoint import Endpoint, is_loopback
from app.llm.faults import ErrorAnswer, NotFollowed
from app.settings import require_certificates

MAX_REDIRECTS = 5
"""Redirects that one call to a model follows."""
MAX_LINE_BYTES = 4_000_000
"""Bytes in one line of a model's stream."""
# For a stream's last bytes, without which its connection cannot be used again.
_DRAINING_SECONDS = 0.1


class Client:
    """It never tries again, and has no deadline but for connecting."""

    def __init__(
        self, endpoint: Endpoint, api_key: str | None, headers: Mapping[str, str], connections: int
    ) -> None:
        self.base_url, self._query = endpoint.base_url, endpoint.query
        self._connections = connections
        usual = {"User-Agent": "StratL", "Authorization": f"Bearer {api_key or 'none'}"}
        given = usual | dict(headers) | endpoint.headers(api_key)
        self._headers = {name.lower(): value for name, value in given.items()}
        url, is_local = URL(self.base_url), is_loopback(self.base_url)
        self._proxies = {} if is_local else _proxies_for(url)
        self._tls: ssl.SSLContext | bool = True
        if not (is_local and url.scheme == "http"):
            require_certificates()
            self._tls = httpx2.create_ssl_context()

    @cached_property
    def _http(self) -> aiohttp.ClientSession:
        return aiohttp.ClientSession(
            # A new connection to a provider would add its handshakes to a student's wait.
            connector=aiohttp.TCPConnector(
                limit=self._connections, keepalive_timeout=30, ssl=self._tls
            ),
            cookie_jar=aiohttp.DummyCookieJar(),
            timeout=aiohttp.ClientTimeout(sock_connect=10),
        )

    @contextlib.asynccontextmanager
    async def ask(self, path: str, body: object = None) -> AsyncIterator[aiohttp.ClientResponse]:
        """With no `body` it is a GET. Raises `ErrorAnswer` unless the status is a success."""
        url = given = URL(self.base_url + path).with_query(self._query)
        for _ in range(MAX_REDIRECTS):
            async with self._http.request(
                "GET" if body is None else "POST",
                url,
                json=body,
                headers=self._headers,  # A session's own would also be sent to a proxy.
                proxy=self._proxies.get(url.scheme),
                allow_redirects=False,
            ) as response:
                if response.status < 300:
                    yield response
                    return
                if response.status >= 400 or "Location" not in response.headers:
                    raise ErrorAnswer(await _error_in(response), response.status, response.headers)
                url = url.join(URL(response.headers["Location"]))
            # Students' words must not go past the host that parents were told of.
            is_upgraded = (given.scheme, url.scheme, url.host) == ("http", "https", given.host)
            if not is_upgraded and _place(url) != _place(given):
                break
        raise NotFollowed

    async def aclose(self) -> None:
        if "_http" in vars(self):
            await self._http.close()


async def whole_answer(response: aiohttp.ClientResponse) -> Any:
    return _unless_an_error(json.loads(await response.read()))


async def chunks_of(response: aiohttp.ClientResponse) -> AsyncGenerator[Any, None]:
    """The JSON of each server-sent event."""
    unread, data, after_return = b"", list[bytes](), False
    while piece := await response.content.readany():
        # A line may end in a carriage return, a line feed, or both, which a piece may part.
        text = unread + (piece.removeprefix(b"\n") if after_return else piece)
        lines, after_return = text.splitlines(keepends=True), piece.endswith(b"\r")
        unread = b"" if piece.endswith((b"\n", b"\r")) else lines.pop()
        if len(unread) > MAX_LINE_BYTES:
            raise ValueError("a line has no end")
        for line in lines:
            if line.startswith(b"data:"):
                data.append(line[5:].lstrip())
            elif line.isspace() and data:
                event, data = b"".join(data), []
                if event.startswith(b"[DONE]"):
                    await _drain(response)
                    return
                if event:
                    yield _unless_an_error(json.loads(event.decode(errors="replace")))


async def _drain(response: aiohttp.ClientResponse) -> None:
    if not response.content.at_eof():
        with contextlib.suppress(TimeoutError, aiohttp.ClientError):
            async with asyncio.timeout(_DRAINING_SECONDS):
                await response.read()


def _unless_an_error(answer: Any) -> Any:
    if answer.get("error"):
        raise ErrorAnswer(answer["error"])
    return answer


async def _error_in(response: aiohttp.ClientResponse) -> object:
    body: object = (await response.read()).decode(errors="replace").strip()
    with contextlib.suppress(ValueError):
        body = json.loads(str(body))
    return (body.get("error", body) if isinstance(body, dict) else body) or response.reason


def _place(url: URL) -> tuple[str, str | None, int | None]:
    return url.scheme, url.host, url.port


def _proxies_for(url: URL) -> dict[str, URL]:
    """By scheme. aiohttp's own way would read the environment, in a thread, at each request."""
    named, proxies = getproxies(), {}
    if _is_reached_directly(url, named.get("no", "")):
        return {}
    for scheme in ("http", "https"):
        if address := named.get(scheme) or named.get("all"):
            with contextlib.suppress(ValueError):  # Its words may hold the proxy's password.
                proxies[scheme] = URL(address if "://" in address else f"http://{address}")
            if scheme not in proxies or proxies[scheme].scheme not in ("http", "https"):
                raise UserError(
                    "HTTPS_PROXY or HTTP_PROXY is not valid: write it as http://host:port, or "
                    "http://name:password@host:port."
                )
    return proxies


def _is_reached_directly(url: URL, no_proxy: str) -> bool:
    """An entry is a host with those under it, a network, or `*`."""
    for entry in no_proxy.lower().split(","):
        entry = entry.strip().rpartition("://")[2]
        with contextlib.suppress(ValueError):
            if ipaddress.ip_address(url.host or "") in ipaddress.ip_network(entry, strict=False):
                return True
        ending = "." + entry.lstrip("*.")
        names = (f".{url.host}", f".{url.host}:{url.port}")
        if entry == "*" or (entry and any(name.endswith(ending) for name in names)):
            return True
    return False
