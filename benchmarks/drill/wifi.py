"""Poor Wi-Fi: a relay that drops a connection on the way to the server, or on the way back."""

import asyncio
import contextlib
import random
from collections import Counter
from collections.abc import AsyncIterator

DROPPED = 0.02  # Of the pieces that pass.


@contextlib.asynccontextmanager
async def poor_wifi(port: int, seed: int, faults: Counter[str]) -> AsyncIterator[str]:
    """Yields the address at which students reach the server on loopback's `port`."""
    chance = random.Random(seed)

    async def carry(reader: asyncio.StreamReader, writer: asyncio.StreamWriter, what: str) -> None:
        with contextlib.suppress(OSError), contextlib.closing(writer):
            while piece := await reader.read(65536):
                if chance.random() < DROPPED:
                    faults[f"{what} is dropped"] += 1
                    writer.write(piece[: chance.randrange(len(piece))])
                    return
                writer.write(piece)

    async def relay(from_device: asyncio.StreamReader, to_device: asyncio.StreamWriter) -> None:
        with contextlib.suppress(OSError, asyncio.CancelledError), contextlib.closing(to_device):
            from_server, to_server = await asyncio.open_connection("127.0.0.1", port)
            await asyncio.gather(
                carry(from_device, to_server, "a request"),
                carry(from_server, to_device, "a response"),
            )

    with contextlib.closing(await asyncio.start_server(relay, "127.0.0.1", 0)) as server:
        yield f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
