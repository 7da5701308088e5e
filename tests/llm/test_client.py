"""Streams of JSON, however they are framed and cut, and which hosts go through a proxy."""

import asyncio
import json

import pytest
from aiohttp import web
from hypothesis import given, settings
from hypothesis import strategies as st
from yarl import URL

from app.lab.harness.model import ScriptedModel
from app.llm.client import CAUGHT_UP, Client, _proxies_for, chunks_of, let_it_gather
from app.llm.endpoint import Endpoint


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


async def read(pieces, gathers):
    async with InPieces(pieces).serving() as url:
        client, found = Client(Endpoint.at(url), None, {}, 1), []
        async with client.ask("/chat/completions", {}) as response:
            async for chunk in chunks_of(response):
                if chunk is not CAUGHT_UP:
                    found.append(chunk)
                elif gathers:
                    await let_it_gather(response, 0.003)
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
    gathers=st.booleans(),
)
def test_a_stream_reads_alike_however_it_comes(texts, line_end, before, indent, end, cuts, gathers):
    chunks = [{"text": text} for text in texts]
    events = (json.dumps(chunk, ensure_ascii=False, indent=indent) for chunk in chunks)
    lines = "".join(before + event.replace("\n", "\ndata: ") + "\n\n" for event in events) + end
    whole, cuts = lines.replace("\n", line_end).encode(), sorted(cuts)
    pieces = [whole[start:stop] for start, stop in zip([0, *cuts], [*cuts, None], strict=True)]
    assert asyncio.run(read(pieces, gathers)) == chunks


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
