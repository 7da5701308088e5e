"""The installed `stratl` command, run as a user runs it."""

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

PROGRAM = Path(sys.executable).with_name("stratl")


class Stratl:
    def __init__(self, settings):
        self.program = PROGRAM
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
        return subprocess.run(
            [self.program, *map(str, arguments)],
            input=stdin,
            capture_output=True,
            text=True,
            timeout=120,
            **self.place,
        )

    def mistake(self, *arguments, stdin=""):
        """The message for a user's mistake, which must come with no traceback."""
        result = self(*arguments, stdin=stdin)
        assert result.returncode != 0
        assert "Traceback" not in result.stderr
        return result.stderr

    @contextlib.contextmanager
    def serving(self, *arguments, seconds=60):
        with tempfile.NamedTemporaryFile() as log:
            command = [self.program, "serve", "--port", str(self.port), *arguments]
            process = subprocess.Popen(command, stdout=log, stderr=log, **self.place)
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
