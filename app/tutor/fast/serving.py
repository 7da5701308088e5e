"""Run the fast tracer for a server: loaded once, and in threads, so that no stream waits for it."""

import asyncio
import logging
import os
import time
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from app.errors import UserError
from app.loop import in_background
from app.tutor.conversation import Conversation
from app.tutor.fast.reading import FastReading
from app.tutor.fast.version import BUNDLED, version_of, weights_name
from app.tutor.strategies.strategy import Strategy
from app.tutor.vocabulary import paper_vocabulary

if TYPE_CHECKING:
    from app.tutor.fast.tracer import FastTracer

log = logging.getLogger(__name__)

LOAD_AGAIN_SECONDS = 60
_threads = ThreadPoolExecutor(min(4, os.cpu_count() or 1), "fast-tracer")


def unknown_features(strategy: Strategy) -> list[str]:
    """The letters of those that are not the paper's, word for word. It knows no others."""
    known = paper_vocabulary().features
    return [letter for letter, feature in strategy.features.items() if known.get(letter) != feature]


class LocalTracer:
    def __init__(self, weights: Path | None) -> None:
        self._weights = weights
        self._loading: Future[FastTracer] | None = None
        self._began = 0.0

    def version(self) -> str:
        """Of the one that is loaded, or else would be. May raise `UserError`."""
        loading = self._loading
        if loading and loading.done() and not (loading.cancelled() or loading.exception()):
            return version_of(loading.result().name)
        return version_of(weights_name(self._weights or BUNDLED))

    def prepare(self) -> "Future[FastTracer]":
        """Begin to load it, which may mean fetching its encoder. A failed load is tried again."""
        failed = self._loading and self._loading.done() and self._loading.exception()
        may_try_again = failed and time.monotonic() > self._began + LOAD_AGAIN_SECONDS
        if self._loading is None or may_try_again:
            self._began, self._loading = time.monotonic(), in_background(self._load)
        return self._loading

    async def read(self, conversation: Conversation) -> FastReading:
        """Raises `UserError` if it cannot be loaded."""
        loading = self.prepare()
        tracer = loading.result() if loading.done() else await asyncio.wrap_future(loading)
        return await asyncio.get_running_loop().run_in_executor(_threads, tracer.read, conversation)

    def _load(self) -> "FastTracer":
        try:
            from app.tutor.fast.tracer import load_tracer

            return load_tracer(self._weights)
        except Exception as error:
            cause = f"The fast tracer cannot be loaded. {error}"
            log.warning("%s\nThe full tracer stands in for it.", cause)
            raise UserError(cause) from None


@cache
def local_tracer(weights: Path | None) -> LocalTracer:
    """With no file, it has the bundled weights."""
    return LocalTracer(weights)
