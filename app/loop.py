"""An event loop, and a process, fit to hold thousands of connections."""

import asyncio
import contextlib
import gc
import os
import sys
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from typing import Any, TypeVar

Result = TypeVar("Result")

# Each student holds two connections, and systems often allow a process only 1,024.
OPEN_FILES = (65_536, 10_240)
LOWEST_PRIORITY = 19
PYTHON_MODULE = (sys.executable, "-P", "-m")  # -P ignores the working folder.


def allow_many_connections() -> None:
    """Processes that this one starts inherit it."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in OPEN_FILES:
            allowed = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
            with contextlib.suppress(ValueError, OSError):  # macOS has a lower, hidden limit.
                if 0 <= now < allowed:
                    resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, most))
                return


def collect_garbage_rarely() -> None:
    """A full collection stops every stream for a tenth of a second, and many slow down a start."""
    gc.set_threshold(20_000, 20, 50)


def make_it_give_way(pid: int) -> None:
    with contextlib.suppress(AttributeError, OSError):  # Windows has no such call.
        os.setpriority(os.PRIO_PROCESS, pid, LOWEST_PRIORITY)


def wait_for_the_parent_to_end() -> None:
    """It holds standard input open, and even a kill closes that."""
    while os.read(0, 1024):  # Not `sys.stdin`, whose lock would hold up this process's exit.
        pass


def in_background(work: Callable[[], Result]) -> Future[Result]:
    """For a load that several may wait for. One that stops waiting does not cancel it."""
    outcome: Future[Result] = Future()
    outcome.set_running_or_notify_cancel()

    def carry_out() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)

    # A daemon, so that a download that hangs does not stop the server from stopping.
    threading.Thread(target=carry_out, daemon=True).start()
    return outcome


def run(main: Coroutine[Any, Any, Result]) -> Result:
    allow_many_connections()
    if sys.platform == "win32":
        return asyncio.run(main)
    import uvloop

    return uvloop.run(main)


async def uninterrupted(query: Coroutine[Any, Any, Result]) -> Result:
    """A page that closes in mid-query would otherwise strand the database connection."""
    task = asyncio.create_task(query)
    # With the page gone, nobody reads a refusal, and asyncio would log it as a crash.
    task.add_done_callback(lambda done: done.cancelled() or done.exception())
    await asyncio.wait([task])
    return task.result()
