"""A bound on the calls under way, which lets the most urgent one through first."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable


class Turnstile:
    def __init__(self, size: int) -> None:
        self._size, self._inside = size, 0
        self._waiting: dict[asyncio.Future[None], Callable[[], float]] = {}

    def resize(self, size: int) -> None:
        """At 0, the calls under way finish and no other starts."""
        self._size = size
        self._let_in()

    @contextlib.asynccontextmanager
    async def passing(self, place: Callable[[], float]) -> AsyncIterator[None]:
        """Whenever there is room, the lowest `place` at that moment goes next."""
        let_in = asyncio.get_running_loop().create_future()
        self._waiting[let_in] = place
        self._let_in()
        try:
            await let_in
            yield
        finally:
            if self._waiting.pop(let_in, None) is None:
                self._inside -= 1
                self._let_in()

    def _let_in(self) -> None:
        while self._inside < self._size:
            waiting = (it for it in self._waiting if not it.cancelled())
            if (first := min(waiting, key=lambda it: self._waiting[it](), default=None)) is None:
                return
            del self._waiting[first]
            self._inside += 1
            first.set_result(None)
