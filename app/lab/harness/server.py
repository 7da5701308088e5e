"""Start the real `stratl serve`, or another server, in a process of its own on loopback."""

import contextlib
import http.client
import math
import os
import re
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Sequence
from typing import Any, Self

from app.loop import PYTHON_MODULE

STRATL = (*PYTHON_MODULE, "app.cli")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def own_environment(**settings: str) -> dict[str, str]:
    """Without the user's own key, database or public address, and with no proxy for loopback."""
    own = ("STRATL_", "OPENAI_")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(own)}
    if source := os.getenv("STRATL_SAFETY_ENCODER"):  # Or each server would fetch it.
        inherited["STRATL_SAFETY_ENCODER"] = source
    direct = ",".join(filter(None, ["127.0.0.1", os.getenv("no_proxy") or os.getenv("NO_PROXY")]))
    return inherited | {"no_proxy": direct, "NO_PROXY": direct} | settings


class Server:
    """It starts at once, and is stopped at the end of a `with`. `options` are those of `Popen`."""

    def __init__(
        self,
        command: Sequence[object],
        port: int = 0,
        *,
        stopping_seconds: float | None = None,
        popen: Callable[..., "subprocess.Popen[bytes]"] = subprocess.Popen,
        **options: Any,
    ) -> None:
        self.port, self._stopping_seconds = port, stopping_seconds
        # In a session of its own, since Ctrl-C is for whoever started it to handle.
        usual = {"stdout": subprocess.PIPE, "start_new_session": True}
        self.process = popen([*map(str, command)], **usual | options)

    @classmethod
    def of_stratl(
        cls, *arguments: object, port: int = 0, program: Sequence[object] = STRATL, **options: Any
    ) -> Self:
        return cls([*program, "serve", "--port", port, *arguments], port, **options)

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def wait_until_ready(self, seconds: float = math.inf) -> bool:
        """Until it prints the port that it chose or, on a port that it was given, is healthy."""
        if not self.port:
            for line in self.process.stdout or ():
                if address := re.search(rb"http://\S+:(\d+)", line):
                    self.port = int(address[1])
                    return True
            self.process.wait()
        gives_up_at = time.monotonic() + seconds
        while self.process.poll() is None and time.monotonic() < gives_up_at:
            if self._is_healthy():
                return True
            time.sleep(0.02)
        return False

    def stop(self, how: int = signal.SIGTERM) -> None:
        """One that outlasts `stopping_seconds` is killed, and `TimeoutExpired` is raised."""
        self.process.send_signal(how)
        try:
            self.process.wait(self._stopping_seconds)
        finally:
            self.process.kill()
            self.process.wait()
            for pipe in filter(None, (self.process.stdin, self.process.stdout)):
                pipe.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def _is_healthy(self) -> bool:
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)
        with (
            contextlib.suppress(OSError, http.client.HTTPException),
            contextlib.closing(connection),
        ):
            connection.request("GET", "/healthz")
            return connection.getresponse().status == 200
        return False
