"""Work that a request starts, and that goes on after it until the server stops."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable, Coroutine

Start = Callable[[Coroutine[None, None, None]], None]


@contextlib.asynccontextmanager
async def background() -> AsyncIterator[Start]:
    tasks: set[asyncio.Task[None]] = set()

    def start(work: Coroutine[None, None, None]) -> None:
        tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(tasks.discard)

    try:
        yield start
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
