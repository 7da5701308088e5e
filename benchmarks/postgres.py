"""A throwaway Postgres on loopback, for the drill and the tests."""

import contextlib
import os
import secrets
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import psycopg

from app.lab.harness.server import free_port


def programs() -> Path:
    """The folder that holds the server's programs."""
    found = [Path(it).resolve() for it in [shutil.which("initdb")] if it]
    for pattern in (
        "usr/lib/postgresql/*/bin/initdb",
        "usr/pgsql-*/bin/initdb",
        "opt/homebrew/opt/postgresql*/bin/initdb",
        "usr/local/opt/postgresql*/bin/initdb",
    ):
        found += sorted(Path("/").glob(pattern), reverse=True)
    for initdb in found:
        if initdb.with_name("postgres").exists():
            return initdb.parent
    raise RuntimeError("Postgres is not installed. Run scripts/test, which installs it.")


class Postgres:
    def __init__(self, folder: str, *, durable: bool) -> None:
        self._folder, port = folder, free_port()
        self._user = "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.
        self._url = f"postgresql://stratl@127.0.0.1:{port}"
        # A zone far from UTC shows up any time that is not converted.
        self._options = (
            f"-p {port} -h 127.0.0.1 -k {folder} -c fsync={durable} -c timezone=Asia/Singapore"
        )
        if self._user:
            shutil.chown(folder, self._user)
        self._call("initdb", "-Ustratl", "-Atrust", "-EUTF8", "--no-locale", "--no-sync")

    def start(self) -> None:
        self._call("pg_ctl", "start", "-w", "-l", f"{self._folder}/log", "-o", self._options)

    def stop(self, *, crash: bool = True) -> None:
        self._call("pg_ctl", "stop", "-m", "immediate" if crash else "fast")

    def new_database(self, template: str = "") -> str:
        """Its URL. It is empty, or a copy of the database at the URL `template`."""
        name, original = f"test_{secrets.token_hex(6)}", template.rpartition("/")[2] or "template1"
        with psycopg.connect(f"{self._url}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {original}".encode())
        return f"{self._url}/{name}"

    def _call(self, program: str, *arguments: str) -> None:
        command = [str(programs() / program), "-D", f"{self._folder}/data", *arguments]
        subprocess.run(
            command, user=self._user, cwd=self._folder, check=True, stdout=subprocess.DEVNULL
        )


@contextlib.contextmanager
def throwaway_postgres(*, durable: bool = False) -> Iterator[Postgres]:
    with tempfile.TemporaryDirectory(prefix="stratl-postgres-", dir="/tmp") as folder:
        postgres = Postgres(folder, durable=durable)
        postgres.start()
        try:
            yield postgres
        finally:
            postgres.stop()
