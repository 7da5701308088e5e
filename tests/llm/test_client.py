"""Streams of JSON, however they are framed and cut, and which hosts go through a proxy."""

import asyncio
import json
import ssl

import pytest
import trustme
import uvloop
from aiohttp import web
from hypothesis import given, settings
from hypothesis import strategies as st
from yarl import URL

from app.lab.harness.model import ScriptedModel
from app.llm.chat import Message, ModelSettings
from app.llm.client import Client, _proxies_for, chunks_of
from app.llm.endpoint import Endpoint
from app.llm.provider import MANY_CALLS, Provider
from tests.support.waiting import at_once, run


class InPieces(ScriptedModel):
    name = "pieces"

    def __init__(self, pieces):
        self._pieces = pieces

    async def answer(self, call):
        await (response := web.StreamResponse()).prepare(call.request)
        for piece in self._pieces:
            await response.write(piece)
            await asyncio.sleep(0.001)
        return response


async def read(pieces):
    async with InPieces(pieces).serving() as url:
        client = Client(Endpoint.at(url), None, {}, 1)
        async with client.ask("/chat/completions", {}) as response:
            found = [chunk async for chunk in chunks_of(response)]
        await client.aclose()
        return found


@settings(max_examples=60)
@given(
    texts=st.lists(st.text("aé\n\u2028\x0c😀", max_size=4), max_size=4),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    before=st.sampled_from(["data: ", "data:", ": waiting\n\nevent: message\ndata: "]),
    indent=st.sampled_from([None, 1]),
    end=st.sampled_from(["", "data: [DONE]\n\n", 'data: {"te']),
    cuts=st.lists(st.integers(0, 150), max_size=6),
)
def test_a_stream_reads_alike_however_it_comes(texts, line_end, before, indent, end, cuts):
    chunks = [{"text": text} for text in texts]
    events = (json.dumps(chunk, ensure_ascii=False, indent=indent) for chunk in chunks)
    lines = "".join(before + event.replace("\n", "\ndata: ") + "\n\n" for event in events) + end
    whole, cuts = lines.replace("\n", line_end).encode(), sorted(cuts)
    pieces = [whole[start:stop] for start, stop in zip([0, *cuts], [*cuts, None], strict=True)]
    assert run(read(pieces)) == chunks


@pytest.mark.parametrize(
    ("host", "no_proxy", "is_direct"),
    [
        ("models.school.example", "localhost, School.example", True),
        ("models.school.example", ".school.example", True),
        ("models.school.example", "*.school.example", True),
        ("models.school.example", "https://models.school.example", True),
        ("models.school.example:8443", "models.school.example:8443", True),
        ("models.school.example", "localhost,*", True),
        ("10.1.2.3", "10.0.0.0/8", True),
        ("[fd00::1]", "fd00::1", True),
        ("10.1.2.3", "10.9.0.0/16", False),
        ("models.highschool.example", "school.example", False),
        ("models.school.example", "models.school.example:8443", False),
        ("models.school.example", ",", False),
    ],
)
def test_no_proxy(monkeypatch, host, no_proxy, is_direct):
    monkeypatch.setenv("https_proxy", "127.0.0.1:1")
    monkeypatch.setenv("no_proxy", no_proxy)
    assert ("https" not in _proxies_for(URL(f"https://{host}/v1"))) is is_direct


async def calls_to(url, count, on_text=None):
    limits = {"reply_timeout": 30, "tracer_timeout": 30, "max_calls": 100}
    provider = Provider(url, "sk-secret", headers={"X-Gateway": "secret"}, **limits)
    prompt, model = [Message(role="user", content="Hi")], ModelSettings(name="m")
    asked = (provider.complete(prompt, model, timeout=30, on_text=on_text) for _ in range(count))
    calls = await asyncio.gather(*asked)
    await provider.aclose()
    return calls


@pytest.mark.parametrize("sign_in", ["", "name:word@"])
@pytest.mark.parametrize("path", ["/v1", "/openai/deployments/m?api-version=1"])
def test_a_proxy_is_never_shown_the_key(monkeypatch, quick_retries, path, sign_in):
    heads = []

    async def refuse(reader, writer):
        heads.append(await reader.readuntil(b"\r\n\r\n"))
        writer.write(b"HTTP/1.1 403 No\r\nContent-Length: 0\r\n\r\n")
        writer.close()

    async def call():
        async with await asyncio.start_server(refuse, "127.0.0.1", 0) as proxy:
            port = proxy.sockets[0].getsockname()[1]
            monkeypatch.setenv("https_proxy", f"http://{sign_in}127.0.0.1:{port}")
            monkeypatch.setenv("no_proxy", "localhost")
            await calls_to(f"https://provider.invalid{path}", 1)

    run(call())
    assert heads[0].startswith(b"CONNECT provider.invalid")
    assert b"secret" not in b"".join(heads)


def test_a_class_gets_whole_replies_from_a_gateway_that_closes_at_once(monkeypatch, tmp_path):
    monkeypatch.setattr("app.llm.reasoning.PLAIN_ANSWERS", 0)
    (authority := trustme.CA()).cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    authority.issue_cert("127.0.0.1").configure_cert(tls := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER))
    words, count, shown = [f"w{number} " for number in range(30)], MANY_CALLS + 10, []

    async def answer(reader, writer):
        await reader.readuntil(b"}]}")
        writer.write(b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\nConnection: close\r\n\r\n")
        deltas = [{"delta": {"content": word}} for word in words]
        for choice in [*deltas, {"finish_reason": "stop"}]:
            event = f"data: {json.dumps({'choices': [choice]})}\n\n".encode()
            writer.write(b"%x\r\n%s\r\n" % (len(event), event))
            await asyncio.sleep(0.02)
        writer.write(b"0\r\n\r\n")
        writer.close()
        writer.transport.abort()

    async def call():
        async with await asyncio.start_server(answer, "127.0.0.1", 0, ssl=tls) as gateway:
            port = gateway.sockets[0].getsockname()[1]
            return await calls_to(f"https://127.0.0.1:{port}/v1", count, shown.append)

    (calls,) = at_once(uvloop.run, [call()])  # The server's loop, whose TLS is its own.
    assert {(each.ending, each.text) for each in calls} == {("complete", "".join(words))}
    assert shown.count("".join(words)) == count
