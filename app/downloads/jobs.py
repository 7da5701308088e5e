"""Exports and results for the browser, made by another process so that no lesson waits for them."""

import asyncio
import contextlib
import json
import shutil
import tempfile
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path
from typing import BinaryIO

from filelock import AsyncFileLock

from app.analysis.estimates import TrialEffect
from app.errors import UserError
from app.export.formats import BUNDLE_FORMATS, FORMATS, checked_formats
from app.loop import PYTHON_MODULE, make_it_give_way
from app.render.report import DrawnReport
from app.settings import Settings

MISTAKE = 3  # The process's exit status for a UserError, whose message ends its standard error.


async def zipped_export(
    settings: Settings,
    slug: str,
    now: datetime,
    *,
    formats: Iterable[str] = tuple(FORMATS),
    pilot: bool = False,
) -> BinaryIO:
    """An open ZIP file, at its start. It has no name on disk, so closing it deletes it."""
    chosen = sorted(checked_formats(formats))
    return await _made_in_a_subprocess(settings, "export", slug, now, formats=chosen, pilot=pilot)


async def zipped_bundle(
    settings: Settings, slug: str, now: datetime, *, pilot: bool, model_scores: bool
) -> BinaryIO:
    """An export, with its analysis in a folder inside it."""
    analysis = {"model_scores": model_scores}
    return await _made_in_a_subprocess(
        settings, "export", slug, now, formats=BUNDLE_FORMATS, pilot=pilot, analysis=analysis
    )


async def drawn_report(
    settings: Settings,
    slug: str,
    now: datetime,
    *,
    pilot: bool,
    model_scores: bool,
    hidden: bool,
    of_acts: bool = False,
) -> DrawnReport:
    job = "acts" if of_acts else "results"
    analysis = {"model_scores": model_scores, "hide_outcomes": hidden}
    with await _made_in_a_subprocess(
        settings, job, slug, now, formats=["csv"], pilot=pilot, analysis=analysis
    ) as file:
        return DrawnReport.model_validate_json(file.read())


async def trial_effects(settings: Settings, slug: str, now: datetime) -> list[TrialEffect]:
    """Of the study itself. Each has its `design_versions`, even if no amendment changed it."""
    with await _made_in_a_subprocess(
        settings, "trials", slug, now, formats=["csv"], pilot=False, analysis={}
    ) as file:
        return [*map(TrialEffect.model_validate_json, file)]


async def _made_in_a_subprocess(
    settings: Settings, job: str, slug: str, now: datetime, **options: object
) -> BinaryIO:
    scratch = settings.data_dir / f"{job}-scratch"
    order = {
        "job": job,
        "data_dir": str(settings.data_dir),
        "database_url": settings.database_url and settings.database_url.get_secret_value(),
        "scratch": str(scratch),
        "slug": slug,
        "now": now.isoformat(),
        **options,
    }
    with contextlib.ExitStack() as unless_returned:
        try:
            settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
            archive = unless_returned.enter_context(tempfile.TemporaryFile(dir=settings.data_dir))
        except OSError as error:
            raise UserError(
                f"Cannot write the export to {settings.data_dir}: {error.strerror}. "
                "Set STRATL_DATA_DIR to a folder that the server can write to."
            ) from None
        # One at a time over all workers, so that a few impatient clicks cannot fill the memory.
        async with AsyncFileLock(f"{scratch}.lock", poll_interval=0.2):
            try:
                await _run(json.dumps(order).encode(), archive)
            finally:
                await _remove(scratch)
        archive.seek(0)
        unless_returned.pop_all()
    return archive


async def _run(order: bytes, archive: BinaryIO) -> None:
    # The order holds the database's password, so it is no argument.
    process = await asyncio.create_subprocess_exec(
        *PYTHON_MODULE,
        "app.downloads.process",
        stdin=asyncio.subprocess.PIPE,
        stdout=archive,
        stderr=asyncio.subprocess.PIPE,
    )
    try:
        make_it_give_way(process.pid)
        _, errors = await process.communicate(order)
    except BaseException:
        with contextlib.suppress(ProcessLookupError):
            process.kill()
        await process.wait()
        raise
    if process.returncode == MISTAKE:
        raise UserError(json.loads(errors.splitlines()[-1]))
    if process.returncode:
        said = errors.decode(errors="replace")
        raise RuntimeError(f"The export ended with status {process.returncode}.\n{said}")


async def _remove(scratch: Path) -> None:
    # On a thread, which goes on even if this task is cancelled again.
    loop = asyncio.get_running_loop()
    await asyncio.shield(loop.run_in_executor(None, shutil.rmtree, scratch, True))
