"""A provider's limits on requests and reserved tokens, which start afresh each minute."""

import math
import time
from collections import Counter

from benchmarks.drill.scenarios import Scenario


class MinuteLimit:
    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self._started: float | None = None
        # What was let through, by minute.
        self.requests = Counter[int]()
        self.tokens = Counter[int]()

    def retry_after(self, reserved_tokens: int) -> int:
        """The seconds until the next minute, or 0 if the request is let through."""
        self._started = self._started or time.monotonic()
        length = self._scenario.minute_seconds
        minutes, into = divmod(time.monotonic() - self._started, length)
        minute = int(minutes)
        for used, limit in (
            (self.requests[minute] + 1, self._scenario.requests_a_minute),
            (self.tokens[minute] + reserved_tokens, self._scenario.tokens_a_minute),
        ):
            if limit and used > limit:
                return math.ceil(length - into)
        self.requests[minute] += 1
        self.tokens[minute] += reserved_tokens
        return 0
