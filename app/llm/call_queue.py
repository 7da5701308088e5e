"""Requests wait here for a free slot and for their model's rate limit, in order of their place."""

import asyncio
import contextlib
import time
from bisect import insort
from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass

WINDOW_SECONDS = 60
MAX_DOUBLINGS = 4  # Of the pause, where the provider does not say how long to wait.
_FORGOTTEN_AFTER = 6  # Doublings of the pace.


class RateLimit:
    """After a 429, requests are spread out at the pace that the provider took before it.

    Sent all at once, they would spend the next window on tracers' calls and unsteered replies,
    and each steered reply would wait for the window after that.
    """

    def __init__(self) -> None:
        self.lifts_at = 0.0
        self._sent: deque[float] = deque()
        self._met_at = self._first_met_at = 0.0
        self._in_a_row = 0
        self._longest_pause = 0.0
        self._a_second, self._doubles_in = 1.0, 0.0
        self._next_at = 0.0

    @property
    def next_request_at(self) -> float:
        return max(self.lifts_at, self._next_at)

    def is_pacing(self, now: float) -> bool:
        return now < self.lifts_at + _FORGOTTEN_AFTER * self._doubles_in

    def sent(self, now: float) -> None:
        self._sent.append(now)
        while self._sent[0] < (self._first_met_at if self._in_a_row else now) - WINDOW_SECONDS:
            self._sent.popleft()
        if self.is_pacing(now):
            # The pace rises, since the limit may be higher than it looked, or gone.
            a_second = self._a_second * 2 ** ((now - self.lifts_at) / self._doubles_in)
            saved_since = max(self.lifts_at, now - self._longest_pause / 3)
            self._next_at = max(self._next_at, saved_since) + 1 / a_second

    def accepted(self, sent_at: float) -> None:
        if sent_at >= self._met_at:
            self._in_a_row = 0

    def met(self, sent_at: float, now: float, retry_after: float, first_pause: float) -> None:
        with contextlib.suppress(ValueError):
            self._sent.remove(sent_at)
        if not self.is_pacing(now):
            self._longest_pause, self._in_a_row = 0, 0
        if not self._in_a_row:
            self._first_met_at = now
        # Requests that were already on their way say nothing new.
        if sent_at >= self._met_at or not self._in_a_row:
            self._met_at, self._in_a_row = now, self._in_a_row + 1
        doublings = 0 if retry_after > first_pause else min(self._in_a_row - 1, MAX_DOUBLINGS)
        self.lifts_at = max(self.lifts_at, now + max(retry_after, first_pause * 2**doublings))
        self._next_at = self.lifts_at
        self._longest_pause = max(self._longest_pause, self.lifts_at - self._first_met_at)

        taken = len(self._sent)
        span = min(WINDOW_SECONDS, self.lifts_at - (self._sent[0] if taken else now))
        # A short pause, or one that few of our own requests led to, is no sign of a low limit.
        self._a_second = max(taken / span, 1, 5 / self._longest_pause)
        self._doubles_in = min(4 * self._longest_pause, 1 + taken**2 / 10)


@dataclass(eq=False)
class _Waiter:
    model: str
    place: float
    unpaced: bool
    let_in: asyncio.Future[float]


class CallQueue:
    def __init__(self, slots: int) -> None:
        self.limits: dict[str, RateLimit] = defaultdict(RateLimit)  # By model.
        self._slots = self._free = slots
        self._waiting: list[_Waiter] = []
        self._timer: asyncio.TimerHandle | None = None

    @property
    def in_flight(self) -> int:
        return self._slots - self._free

    def is_pressed(self, model: str) -> bool:
        return not self._free or self.limits[model].is_pacing(time.monotonic())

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
