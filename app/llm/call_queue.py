"""Requests wait here for a free slot and for their model's rate limit, in order of their place."""

import asyncio
import contextlib
import time
from bisect import insort
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from app.llm.rate_limit import RateLimit


@dataclass(eq=False)
class _Waiter:
    model: str
    place: float
    unpaced: bool
    let_in: asyncio.Future[float]


class CallQueue:
    def __init__(self, slots: int) -> None:
        self.limits: dict[str, RateLimit] = defaultdict(RateLimit)  # By model.
        self._free = slots
        self._waiting: list[_Waiter] = []
        self._timer: asyncio.TimerHandle | None = None

    @contextlib.contextmanager
    def slot(
        self, model: str, place: float, *, follows_up: bool = False
    ) -> Iterator[asyncio.Future[float]]:
        """Await what this gives before sending. It comes to the time at which the slot was free.

        A call that `follows_up` its turn's first goes out of pace, and later turns make up for it.
        """
        unpaced = follows_up and self.limits[model].lifts_at <= time.monotonic()
        waiter = _Waiter(model, place, unpaced, asyncio.get_running_loop().create_future())
        insort(self._waiting, waiter, key=lambda waiter: waiter.place)
        self._let_in()
        try:
            yield waiter.let_in
        finally:
            if waiter in self._waiting:
                self._waiting.remove(waiter)
            else:
                self._free += 1
            self._let_in()

    def _let_in(self) -> None:
        if self._timer:
            self._timer.cancel()
        now = time.monotonic()
        closed_until: dict[str, float] = {}
        for waiter in [*self._waiting] if self._free else ():
            if waiter.model in closed_until or waiter.let_in.cancelled():
                continue
            limit = self.limits[waiter.model]
            if (due := limit.lifts_at if waiter.unpaced else limit.next_request_at) > now:
                closed_until[waiter.model] = due
                continue
            self._waiting.remove(waiter)
            self._free -= 1
            limit.sent(now)
            waiter.let_in.set_result(now)
            if not self._free:
                break
        if closed_until:
            pause = min(closed_until.values()) - now
            self._timer = asyncio.get_running_loop().call_later(pause, self._let_in)
