"""The `stratl` command, with its own process, folder, settings and streams."""

import contextlib
import os
import re
import subprocess
import tempfile
from pathlib import Path

from app.lab.harness.server import Server, free_port
from benchmarks.serving import PROGRAM
from tests.support.warm import WarmProcess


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
        with _streams(stdin) as streams:
            command = [self.program or PROGRAM, *map(str, arguments)]
            process = self._popen(command, **streams, **self.place)
            try:
                status = process.wait(120)
            finally:
                process.kill()
                process.wait(30)
            printed = [Path(streams[name].name).read_text() for name in ("stdout", "stderr")]
            return subprocess.CompletedProcess(arguments, status, *printed)

    def mistake(self, *arguments, stdin=""):
        """The message for a user's mistake, which must come with no traceback."""
        result = self(*arguments, stdin=stdin)
        assert result.returncode != 0
        assert "Traceback" not in result.stderr
        return result.stderr

    @contextlib.contextmanager
    def serving(self, *arguments, seconds=60):
        with _streams("") as streams:
            server = LoggedServer.of_stratl(
                *arguments,
                port=self.port,
                program=[self.program or PROGRAM],
                popen=self._popen,
                stopping_seconds=30,
                start_new_session=False,  # It must end with a test run that is killed.
                **streams | self.place | {"stderr": streams["stdout"]},
            )
            server.log = Path(streams["stdout"].name)
            with server:
                assert server.wait_until_ready(seconds), server.output
                yield server

    @property
    def _popen(self):
        return subprocess.Popen if self.program else WarmProcess

    @property
    def place(self):
        return {"cwd": self.folder, "env": os.environ | self.settings}


class LoggedServer(Server):
    @property
    def output(self):
        return self.log.read_text()

    @property
    def codes(self):
        return re.search("Login codes: (.*)", self.output)[1].split()


@contextlib.contextmanager
def _streams(typed):
    with contextlib.ExitStack() as files:
        names = ("stdin", "stdout", "stderr")
        streams = {name: files.enter_context(tempfile.NamedTemporaryFile()) for name in names}
        Path(streams["stdin"].name).write_text(typed)
        yield streams


def _plain(secret):
    return secret.get_secret_value().replace("+psycopg", "") if secret else ""
