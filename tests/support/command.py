"""The `stratl` command, with its own process, folder, settings and streams."""

import contextlib
import os
import re
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import httpx2

from tests.support.student import Device
from tests.support.waiting import free_port, until
from tests.support.warm import WarmProcess

PROGRAM = Path(sys.executable).with_name("stratl")


class Stratl:
    def __init__(self, settings):
        self.program = None  # Name one to start it from cold, which takes seconds.
        self.folder = settings.data_dir.parent
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.settings = {
            "STRATL_DATA_DIR": str(settings.data_dir),
            "STRATL_DATABASE_URL": _plain(settings.database_url),
            "STRATL_MODEL": settings.model or "",
            "OPENAI_BASE_URL": settings.openai_base_url or "",
            "OPENAI_API_KEY": _plain(settings.openai_api_key),
        }

    def __call__(self, *arguments, stdin=""):
        with tempfile.NamedTemporaryFile() as out, tempfile.NamedTemporaryFile() as errors:
            with self._running(arguments, stdin, out, errors) as process:
                status = process.wait(120)
            printed = [Path(it.name).read_text() for it in (out, errors)]
            return subprocess.CompletedProcess(arguments, status, *printed)

    @contextlib.contextmanager
    def _running(self, arguments, typed, stdout, stderr):
        start = subprocess.Popen if self.program else WarmProcess
        command = [self.program or PROGRAM, *map(str, arguments)]
        with tempfile.NamedTemporaryFile() as stdin:
            Path(stdin.name).write_text(typed)
            process = start(command, stdin=stdin, stdout=stdout, stderr=stderr, **self.place)
            try:
                yield process
            finally:
                process.send_signal(signal.SIGKILL)
                process.wait(30)

    def mistake(self, *arguments, stdin=""):
        """The message for a user's mistake, which must come with no traceback."""
        result = self(*arguments, stdin=stdin)
        assert result.returncode != 0
        assert "Traceback" not in result.stderr
        return result.stderr

    @contextlib.contextmanager
    def serving(self, *arguments, seconds=60):
        with (
            tempfile.NamedTemporaryFile() as log,
            self._running(["serve", "--port", self.port, *arguments], "", log, log) as process,
        ):
            server = Server(process, Path(log.name))
            try:
                until(lambda: process.poll() is not None or self._ready(), seconds)
                assert process.poll() is None, server.output
                yield server
            finally:
                server.stop()

    def _ready(self):
        with contextlib.suppress(httpx2.TransportError), Device(self.url) as device:
            return device.get("/healthz").status_code == 200

    @property
    def place(self):
        return {"cwd": self.folder, "env": os.environ | self.settings}


class Server:
    def __init__(self, process, log):
        self.process, self._log = process, log

    @property
    def output(self):
        return self._log.read_text()

    @property
    def codes(self):
        return re.search("Login codes: (.*)", self.output)[1].split()

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        self.process.wait(30)


def _plain(secret):
    return secret.get_secret_value().replace("+psycopg", "") if secret else ""
