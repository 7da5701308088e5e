"""Work that goes on after its request, and how the server's stop reaches it."""

import asyncio
import contextlib
import signal
import threading
from collections.abc import AsyncIterator, Callable, Coroutine
from types import FrameType

from app.classroom.worker.state import WorkerState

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


def pass_on_signals(worker: WorkerState) -> None:
    # Uvicorn waits for open responses before it ends the lifespan, and a stream never ends alone.
    if threading.current_thread() is not threading.main_thread():
        return
    loop = asyncio.get_running_loop()
    uvicorns = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    heard = False

    def on_signal(number: int, frame: FrameType | None) -> None:
        nonlocal heard
        if not heard:
            heard = True
            loop.call_soon_threadsafe(worker.signals.close)
            if callable(handler := uvicorns[signal.Signals(number)]):
                handler(number, frame)
        # Not SIGTERM, which one of several workers gets from their parent after a Ctrl-C.
        elif number == signal.SIGINT:
            loop.call_soon_threadsafe(worker.hurried.set)

    for number in uvicorns:
        signal.signal(number, on_signal)
