"""Start the benchmark's servers, and read what each process uses."""

import contextlib
import os
import re
import subprocess
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import psutil
from sqlalchemy import func, select

from app.db.database import Database
from app.errors import UserError


@dataclass(frozen=True)
class Started:
    url: str
    process: psutil.Process


def own_environment(**settings: str) -> dict[str, str]:
    """Without the user's own key, database or public address."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("STRATL_", "OPENAI_"))}
    return inherited | settings


@contextlib.contextmanager
def started(
    module: str, *arguments: str, folder: Path, settings: Mapping[str, str]
) -> Iterator[Started]:
    """A server that prints its address. In `folder`, it meets no .env of the user's either."""
    direct = ",".join(filter(None, ["127.0.0.1", os.getenv("no_proxy") or os.getenv("NO_PROXY")]))
    environment = own_environment(**settings, no_proxy=direct, NO_PROXY=direct)
    command = [sys.executable, "-P", "-m", module, *arguments]
    with subprocess.Popen(
        command,
        cwd=folder,
        env=environment,
        stdout=subprocess.PIPE,
        text=True,
        start_new_session=True,  # Ctrl-C is the benchmark's to handle.
    ) as it:
        try:
            addresses = (re.search(r"http://\S+", line) for line in it.stdout or ())
            if not (address := next(filter(None, addresses), None)):
                raise UserError(f"The benchmark's server ({module}) did not start.")
            yield Started(address[0].rstrip("/"), psutil.Process(it.pid))
        finally:
            it.terminate()


async def local_postgres(database: Database) -> psutil.Process | None:
    """The parent of its processes, if they run on this machine and can be seen."""
    if database.is_sqlite or database.url.host not in (None, "localhost", "127.0.0.1", "::1"):
        return None
    async with database.read() as db:
        with contextlib.suppress(psutil.Error):
            backend = psutil.Process(await db.scalar(select(func.pg_backend_pid())))
            if "postgres" in backend.name():
                return backend.parent()
    return None


def cpu_seconds(process: psutil.Process, *, with_children: bool = True) -> float:
    """With that of its children, those that have ended too."""
    total = 0.0
    for each in [process, *(process.children(recursive=True) if with_children else ())]:
        with contextlib.suppress(psutil.Error):
            times = each.cpu_times()
            total += times.user + times.system
            total += (times.children_user + times.children_system) * with_children
    return total


def largest_megabytes(process: psutil.Process) -> float:
    """The resident memory of the largest of a server's workers."""
    sizes = [0]
    for each in [process, *process.children(recursive=True)]:
        with contextlib.suppress(psutil.Error):
            sizes.append(each.memory_info().rss)
    return max(sizes) / 1e6
