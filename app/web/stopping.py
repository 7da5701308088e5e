"""Tell the classroom of Ctrl-C or SIGTERM before uvicorn acts on it."""

import asyncio
import signal
import threading
from types import FrameType

from app.classroom.room import Classroom


def pass_on_signals(room: Classroom) -> None:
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
            loop.call_soon_threadsafe(room.signals.close)
            if callable(handler := uvicorns[signal.Signals(number)]):
                handler(number, frame)
        # Not SIGTERM, which one of several workers gets from their parent after a Ctrl-C.
        elif number == signal.SIGINT:
            loop.call_soon_threadsafe(room.hurried.set)

    for number in uvicorns:
        signal.signal(number, on_signal)
