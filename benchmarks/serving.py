"""The real `stratl`, started as a user starts it, on a data folder of its own."""

import contextlib
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import psutil

from app.lab.harness.server import Server, free_port, own_environment

PROGRAM = Path(sys.executable).with_name("stratl")


class Installation:
    """Its server keeps its port and its data from one start to the next."""

    def __init__(self, folder: Path, **settings: str) -> None:
        self.folder, self.port, self.log = folder, free_port(), folder / "server.log"
        self.url, self.output = f"http://127.0.0.1:{self.port}", folder / "server.out"
        self.program = [str(PROGRAM)]
        self._environment = own_environment(STRATL_DATA_DIR=str(folder), **settings)
        self.server: Server | None = None
        self.seconds_to_ready = 0.0

    def stratl(self, *arguments: str, may_fail: bool = False) -> str:
        command = [*self.program, *arguments]
        result = subprocess.run(
            command, cwd=self.folder, env=self._environment, capture_output=True, text=True
        )
        if result.returncode and not (may_fail and result.stdout):
            sys.exit(f"`stratl {arguments[0]}` failed:\n{result.stderr}")
        return result.stdout

    def codes(self, count: int, study: str = "demo") -> list[str]:
        return self.stratl("study", "codes", study, "--count", str(count)).split()

    def launch(self, *arguments: str) -> Server:
        with self.log.open("ab") as log, self.output.open("ab") as output:
            self.server = Server.of_stratl(
                *arguments,
                port=self.port,
                program=self.program,
                cwd=self.folder,
                env=self._environment,
                stdout=output,
                stderr=log,
            )
        return self.server

    def wait_until_ready(self) -> None:
        if not (self.server and self.server.wait_until_ready()):
            sys.exit(f"The server did not start:\n{self.log.read_text()[-2000:]}")

    def megabytes(self) -> float:
        """The server's resident memory, with that of the processes it started."""
        assert self.server
        parent = psutil.Process(self.server.process.pid)
        return sum(int(process.memory_info().rss) for process in (parent, *parent.children())) / 1e6


@contextlib.contextmanager
def serving(**settings: str) -> Iterator[Installation]:
    with tempfile.TemporaryDirectory() as folder:
        installation, began = Installation(Path(folder), **settings), time.monotonic()
        with installation.launch():
            installation.wait_until_ready()
            installation.seconds_to_ready = time.monotonic() - began
            yield installation
