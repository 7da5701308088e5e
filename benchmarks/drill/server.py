"""The real `stratl serve`, to be killed and started again on the same data."""

import asyncio
import contextlib
import os
import signal
import subprocess
from pathlib import Path
from subprocess import PIPE

import aiohttp

from benchmarks.serving import PROGRAM, free_port, own_environment


class Server:
    def __init__(self, folder: Path, workers: int, settings: dict[str, str]) -> None:
        self.port, self.log = free_port(), folder / "server.log"
        self._folder, self._workers = folder, workers
        self._environment = own_environment(STRATL_DATA_DIR=str(folder), **settings)
        self._process: subprocess.Popen[bytes] | None = None

    async def stratl(self, *arguments: str) -> str:
        process = await asyncio.create_subprocess_exec(
            PROGRAM, *arguments, cwd=self._folder, env=self._environment, stdout=PIPE, stderr=PIPE
        )
        output, errors = await process.communicate()
        if process.returncode:
            raise SystemExit(f"`stratl {arguments[0]}` failed:\n{errors.decode()}")
        return output.decode()

    async def start(self) -> None:
        command = [str(PROGRAM), "serve", f"--port={self.port}", f"--workers={self._workers}"]
        with self.log.open("ab") as log:
            self._process = subprocess.Popen(
                command,
                cwd=self._folder,
                env=self._environment,
                stdout=subprocess.DEVNULL,
                stderr=log,
                start_new_session=True,
            )
        async with aiohttp.ClientSession(f"http://127.0.0.1:{self.port}") as client:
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
