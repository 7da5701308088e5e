"""Time is passed in, so that deadlines are tested without sleeping."""

import sys
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta

Clock = Callable[[], datetime]


def utc_now() -> datetime:
    return datetime.now(UTC)


def steady_seconds() -> float:
    """Never set by anyone, and running also while the machine sleeps."""
    if sys.platform == "linux":
        return time.clock_gettime(time.CLOCK_BOOTTIME)
    elif sys.platform == "darwin":  # noqa: RET505 - mypy reads only a chain as platforms.
        return time.clock_gettime(time.CLOCK_MONOTONIC)
    else:
        return time.monotonic()


def milliseconds(span: timedelta) -> int:
    return round(span.total_seconds() * 1000)
