"""The real `stratl serve`, started as a user starts it, on a data folder of its own."""

import contextlib
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import httpx2

from app.lab.bench.processes import own_environment

__all__ = ["PROGRAM", "Server", "free_port", "own_environment", "serving"]

PROGRAM = Path(sys.executable).with_name("stratl")


@dataclass(frozen=True)
class Server:
    url: str
    pid: int
    seconds_to_ready: float
    folder: Path
    environment: dict[str, str]

    def stratl(self, *arguments: str) -> str:
        command = [str(PROGRAM), *arguments]
        return subprocess.check_output(command, cwd=self.folder, env=self.environment, text=True)

    def codes(self, count: int) -> list[str]:
        return self.stratl("study", "codes", "demo", "--count", str(count)).split()

    def megabytes(self) -> float:
        """Resident memory, with that of the processes it started."""
        listing = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,rss="], text=True)
        rows = [[int(number) for number in line.split()] for line in listing.splitlines()]
        return sum(rss for pid, parent, rss in rows if self.pid in (pid, parent)) * 1024 / 1e6


@contextlib.contextmanager
def serving(**settings: str) -> Iterator[Server]:
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    with tempfile.TemporaryDirectory() as folder, httpx2.Client(trust_env=False) as client:
        environment = own_environment(**settings, STRATL_DATA_DIR=folder)
        command = [str(PROGRAM), "serve", "--port", str(port)]
        started = time.monotonic()
        with subprocess.Popen(
            command, cwd=folder, env=environment, stdout=subprocess.DEVNULL
        ) as it:
            try:
                while not _ready(client, url):
                    if it.poll() is not None:
                        sys.exit("The server did not start.")
                    time.sleep(0.02)
                yield Server(url, it.pid, time.monotonic() - started, Path(folder), environment)
            finally:
                it.terminate()


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def _ready(client: httpx2.Client, url: str) -> bool:
    try:
        return client.get(f"{url}/healthz").status_code == 200
    except httpx2.TransportError:
        return False
