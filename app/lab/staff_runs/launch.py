"""Start a run from a server, in a process of its own."""

import asyncio
import contextlib
import json

from filelock import FileLock
from pydantic import SecretStr

from app.errors import UserError
from app.lab.runs.experiment import Experiment
from app.lab.runs.folder import RunFolder
from app.lab.runs.records import Prices, StudyTried
from app.lab.runs.registry import RunRegistry, new_folder
from app.loop import PYTHON_MODULE, make_it_give_way
from app.settings import Settings

_STOPPING_SECONDS = 3


def reserve(
    registry: RunRegistry,
    experiment: Experiment,
    folder: RunFolder | None = None,
    *,
    study: StudyTried | None = None,
    started_by: str,
    prices: Prices,
) -> RunFolder:
    """A new folder, or the one to resume. One run at a time, over all workers."""
    try:
        registry.prepare()
    except OSError as error:
        raise UserError(f"Cannot write to {registry.path}: {error.strerror}.") from None
    with FileLock(registry.path / ".lock"):
        if any(it.on_the_server and it.state.is_under_way for it in registry.statuses().values()):
            raise UserError("Another run is under way. Stop it, or wait for it to end.")
        folder = folder or new_folder(registry.path, experiment.name)
        with folder.held():
            folder.begin(experiment, study=study, started_by=started_by, prices=prices)
    return folder


async def run_in_subprocess(
    settings: Settings, folder: RunFolder, *, retry_failed: bool = False
) -> None:
    """Until it ends. If this is cancelled, the run stops, and can be resumed."""
    plain = {
        key: value.get_secret_value() if isinstance(value, SecretStr) else value
        for key, value in settings
    }
    order = {"settings": plain, "folder": folder.path, "retry_failed": retry_failed}
    order["providers"] = settings.written_providers()
    # The order holds the keys, so it is no argument.
    process = await asyncio.create_subprocess_exec(
        *PYTHON_MODULE,
        "app.lab.staff_runs.process",
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.DEVNULL,
    )
    assert process.stdin
    make_it_give_way(process.pid)
    process.stdin.write(json.dumps(order, default=str).encode() + b"\n")
    try:
        await process.wait()
    finally:
        process.stdin.close()
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(process.wait(), _STOPPING_SECONDS)
