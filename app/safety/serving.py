"""Run the reader of meaning for a server: in one thread, so that no page waits for it."""

import asyncio
import logging
import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from app.errors import UserError
from app.logs import event
from app.loop import in_background
from app.safety.distress import Worry
from app.safety.encoder_files import encoder_files, is_at_hand

if TYPE_CHECKING:
    from app.safety.meaning import MeaningReader

log = logging.getLogger(__name__)

LOAD_AGAIN_SECONDS = 60
_AFTER_THE_START_SECONDS = 0.5  # Even to look takes an import that would slow the start.
_thread = ThreadPoolExecutor(1, "safety")

# Why the rules work alone.
Hindrance = Literal["off", "fetching", "failed"]


class LocalReader:
    def __init__(self, source: Path | Literal["off"] | None) -> None:
        """`source` is the setting STRATL_SAFETY_ENCODER."""
        self.is_on = source != "off"
        self._folder = source if isinstance(source, Path) else None
        self._loading: Future[MeaningReader] | None = None
        self._starting = threading.Lock()
        self._failed_at = 0.0
        self.hindrance: Hindrance | None = None if self.is_on else "off"

    @property
    def is_ready(self) -> bool:
        return bool(self._loading and self._loading.done() and not self._loading.exception())

    def fetch_ahead(self) -> None:
        """A download cannot wait for the first lesson. Loading can, which saves idle memory."""

        def fetch() -> None:
            time.sleep(_AFTER_THE_START_SECONDS)
            if not is_at_hand(self._folder):
                self.prepare()

        if self.is_on:
            threading.Thread(target=fetch, daemon=True).start()

    def prepare(self) -> "Future[MeaningReader]":
        """Begin to load it. A failed load is tried again."""
        with self._starting:
            failed = self._loading and self._loading.done() and not self.is_ready
            may_try_again = failed and time.monotonic() > self._failed_at + LOAD_AGAIN_SECONDS
            if self._loading is None or may_try_again:
                self._loading = in_background(self._load)
            return self._loading

    async def worry_in(self, text: str, earlier: str) -> Worry | None:
        """Once it `is_ready`."""
        read = self.prepare().result().worry_in
        return await asyncio.get_running_loop().run_in_executor(_thread, read, text, earlier)

    def _load(self) -> "MeaningReader":
        try:
            from app.safety.meaning import load_reader

            if not (self.hindrance or is_at_hand(self._folder)):
                self.hindrance = "fetching"
            reader = load_reader(*encoder_files(self._folder))
        except Exception as error:
            if self.hindrance != "failed":
                words = "%s\nThe safety flag has its rules alone, and will keep trying."
                log.warning(words, error, extra=event("safety_encoder_failed"))
            self.hindrance, self._failed_at = "failed", time.monotonic()
            raise UserError(str(error)) from None
        self.hindrance = None
        return reader


@cache
def local_reader(source: Path | Literal["off"] | None) -> LocalReader:
    return LocalReader(source)
