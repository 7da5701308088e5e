"""The real `stratl serve`, to be killed and started again on the same data."""

import asyncio
import contextlib
import os
import re
import signal
import subprocess
import sys
from pathlib import Path
from subprocess import PIPE

import aiohttp

from benchmarks.serving import PROGRAM, free_port, own_environment


class Server:
    def __init__(
        self, folder: Path, workers: int, settings: dict[str, str], *, own_clock: bool
    ) -> None:
        self.port, self.log = free_port(), folder / "server.log"
        self._folder, self._workers = folder, workers
        self._environment = own_environment(STRATL_DATA_DIR=str(folder), **settings)
        self._process: subprocess.Popen[bytes] | None = None
        self._output = folder / "server.out"
        self._program = [str(PROGRAM)]
        self._clock_ahead = 0.0
        if own_clock:
            self._program = [sys.executable, str(Path(__file__).with_name("stepped_stratl.py"))]
            self.step_clock(0)

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def set_up_path(self) -> str:
        """The link that makes the first staff account."""
        return str(re.findall(r"/staff/join/\S+", self._output.read_text())[-1])

    def step_clock(self, seconds: float) -> None:
        self._clock_ahead += seconds
        (draft := self._folder / "clock-ahead.new").write_text(str(self._clock_ahead))
        draft.replace(self._folder / "clock-ahead")

    async def stratl(self, *arguments: str) -> str:
        process = await asyncio.create_subprocess_exec(
            *self._program,
            *arguments,
            cwd=self._folder,
            env=self._environment,
            stdout=PIPE,
            stderr=PIPE,
        )
        output, errors = await process.communicate()
        if process.returncode:
            raise SystemExit(f"`stratl {arguments[0]}` failed:\n{errors.decode()}")
        return output.decode()

    async def start(self) -> None:
        command = [*self._program, "serve", f"--port={self.port}", f"--workers={self._workers}"]
        with self.log.open("ab") as log, self._output.open("ab") as output:
            self._process = subprocess.Popen(
                command,
                cwd=self._folder,
                env=self._environment,
                stdout=output,
                stderr=log,
                start_new_session=True,
            )
        async with aiohttp.ClientSession(self.url) as client:
            while self._process.poll() is None:
                with contextlib.suppress(aiohttp.ClientError):
                    async with client.get("/healthz", raise_for_status=True):
                        return
                await asyncio.sleep(0.1)
        raise SystemExit(f"The server did not start:\n{self.log.read_text()[-2000:]}")

    def kill(self) -> None:
        """With its workers, and with no chance to tidy up."""
        if self._process and self._process.poll() is None:
            os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()
