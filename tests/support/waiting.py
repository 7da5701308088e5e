import asyncio
import time
from concurrent.futures import ThreadPoolExecutor


def until(check, seconds=30):
    """Wait for `check` to give something true, and return it."""
    start = time.monotonic()
    while not (result := check()):
        waited = time.monotonic() - start
        assert waited < seconds, "waited in vain"
        # Asking often would take the core from what is being waited for.
        time.sleep(min(0.02 + waited / 10, 0.2))
    return result


def run(coroutine):
    """On a thread of its own, because Playwright keeps an event loop running on this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


def at_once(action, items):
    with ThreadPoolExecutor(len(items)) as threads:
        return list(threads.map(action, items))
