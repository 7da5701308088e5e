"""A TLS proxy on loopback, which serves a site under a path and nothing outside it."""

import asyncio
import contextlib
import ssl
import threading

import aiohttp
import trustme
from aiohttp import web

ONE_HOP = {"host", "connection", "transfer-encoding", "content-length"}


@contextlib.contextmanager
def tls_proxy(port, prefix, upstream):
    """Yields the paths that were asked for outside `prefix`. It passes on no header of its own."""
    strays, loop = [], asyncio.new_event_loop()
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(tls)

    def passed(headers):
        return [(name, value) for name, value in headers.items() if name.lower() not in ONE_HOP]

    async def forward(request):
        if not request.path.startswith(f"{prefix}/"):
            strays.append(request.path)
            return web.Response(status=404)
        async with (
            aiohttp.ClientSession(auto_decompress=False) as client,
            client.request(
                request.method,
                upstream + request.raw_path.removeprefix(prefix),
                headers=passed(request.headers),
                data=await request.read(),
                allow_redirects=False,
            ) as answer,
        ):
            response = web.StreamResponse(status=answer.status, headers=passed(answer.headers))
            with contextlib.suppress(ConnectionError):
                await response.prepare(request)
                async for piece in answer.content.iter_any():
                    await response.write(piece)
            return response

    async def start():
        runner = web.ServerRunner(
            web.Server(forward, handler_cancellation=True), shutdown_timeout=0.1
        )
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", port, ssl_context=tls).start()
        return runner

    (thread := threading.Thread(target=loop.run_forever, daemon=True)).start()
    runner = asyncio.run_coroutine_threadsafe(start(), loop).result()
    try:
        yield strays
    finally:
        asyncio.run_coroutine_threadsafe(runner.cleanup(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
