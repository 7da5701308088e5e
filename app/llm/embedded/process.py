"""Keep the embedded model's process running, and know how far it has come.

It is a child process because llama.cpp's server cannot be stopped from within, and a crash in it
must not take the lesson down. The child also fetches the model, so the pages are up meanwhile.
"""

import contextlib
import json
import logging
import secrets
import subprocess
import threading

from app.llm.readiness import Readiness, Stage
from app.loop import PYTHON_MODULE

log = logging.getLogger(__name__)

# Before another start. It doubles while starts fail with no progress, as with no network.
FIRST_PAUSE, LONGEST_PAUSE = 1.0, 120.0
_STOPPED = "The embedded model's process stopped. Check that there is enough free memory for it."


class ModelProcess:
    def __init__(self, model: str) -> None:
        self.model, self.key = model, secrets.token_hex(16)
        self.readiness = Readiness(Stage.LOADING)
        self.address: str | None = None  # While it answers.
        self._process: subprocess.Popen[str] | None = None
        self._closed, self._starting = threading.Event(), threading.Lock()
        self._keeper = threading.Thread(target=self._keep_running, daemon=True)
        self._furthest = 0  # Bytes fetched, in any start.

    @property
    def is_started(self) -> bool:
        return self._keeper.ident is not None

    def start(self) -> None:
        if not self.is_started:
            self._keeper.start()

    def close(self) -> None:
        with self._starting:
            self._closed.set()
            if self._process:
                self._process.kill()
        if self.is_started:
            self._keeper.join()

    def _keep_running(self) -> None:
        pause = 0.0
        while not self._closed.wait(pause):
            with self._starting:
                if self._closed.is_set():
                    return
                self._process = process = subprocess.Popen(
                    [*PYTHON_MODULE, "app.llm.embedded.llama_server"],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.DEVNULL,  # Its errors can quote a prompt.
                    text=True,
                    start_new_session=True,  # Ctrl-C must let a reply finish first.
                )
            fetched = self._furthest
            # It may die before it has read its settings.
            with contextlib.suppress(BrokenPipeError), process:
                self._follow(process)
            had_answered, self.address = self.address is not None, None
            if self._closed.is_set():
                return
            if had_answered:
                log.warning("%s It is being started again.", _STOPPED)
                self.readiness, pause = Readiness(Stage.LOADING), FIRST_PAUSE
                continue
            cause = self.readiness.cause or _STOPPED
            log.warning("%s", cause.replace("\n", " "))
            self.readiness = Readiness(Stage.FAILED, cause=cause)
            longer = min(max(2 * pause, FIRST_PAUSE), LONGEST_PAUSE)
            pause = FIRST_PAUSE if self._furthest > fetched else longer

    def _follow(self, process: subprocess.Popen[str]) -> None:
        """Until it ends."""
        assert process.stdin
        assert process.stdout
        print(json.dumps({"model": self.model, "key": self.key}), file=process.stdin, flush=True)
        for line in process.stdout:
            if not line.startswith('{"stage"'):  # llama.cpp prints lines of its own.
                continue
            told = json.loads(line)
            self.address = told.pop("address", None)
            self._move_to(Readiness(**told | {"stage": Stage(told["stage"])}))

    def _move_to(self, now: Readiness) -> None:
        before, self.readiness = self.readiness, now
        if now.stage is Stage.FETCHING:
            self._furthest = max(self._furthest, now.done)
        is_news = (now.stage, (now.percent or 0) // 10) != (
            before.stage,
            (before.percent or 0) // 10,
        )
        if is_news and now.percent is not None:
            log.info("%s %s: %d%%.", now.stage.capitalize(), self.model, now.percent)
        elif is_news and now.stage is Stage.READY:
            log.info("%s is loaded.", self.model)
