"""The rehearsal's own `stratl serve`, on loopback. It ends with its parent, however that ends."""

import asyncio
import contextlib
import os
import re
import sys
from collections.abc import AsyncIterator
from pathlib import Path

from sqlalchemy import exists, select

from app.clock import utc_now
from app.db.database import Database
from app.db.studies import current_version, is_demo, keep_demo_current
from app.db.tables import Session, SessionStatus, Study
from app.errors import UserError
from app.settings import Settings
from app.study.demo import DEMO, demo_design

STOPPING_SECONDS = 15


@contextlib.asynccontextmanager
async def own_server(
    database: Database, settings: Settings, model: str | None, log: Path
) -> AsyncIterator[str]:
    """Its address. `model` stands in for STRATL_MODEL."""
    changed = settings.model_copy(update={"model": model or settings.model})
    await _leave_the_demo_be(database, changed)
    # What it prints holds login codes, so only its warnings are kept.
    with log.open("ab") as warnings:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "app.cli", "serve", "--port", "0", "--with-parent"),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=warnings,
            env={**os.environ, **({"STRATL_MODEL": model} if model else {})},
            start_new_session=True,  # Ctrl-C is the rehearsal's to handle.
        )
    try:
        yield await _address_of(process, log)
    finally:
        with contextlib.suppress(ProcessLookupError):
            process.terminate()
            try:
                await asyncio.wait_for(process.wait(), STOPPING_SECONDS)
            except TimeoutError:
                process.kill()
                await process.wait()
        if changed.model_name != settings.model_name:
            async with database.write() as db:
                await keep_demo_current(db, demo_design(settings), utc_now())


async def _leave_the_demo_be(database: Database, settings: Settings) -> None:
    """A server moves the demo's live chats to its own settings."""
    async with database.read() as db:
        demo = await db.scalar(select(Study).where(Study.slug == DEMO))
        version = await current_version(db, demo.id) if demo and is_demo(demo) else None
        if version is None or version.hash == demo_design(settings).hash():
            return
        live = exists().where(Session.design_id == version.id, ~Session.simulated)
        live = live.where(Session.status == SessionStatus.ACTIVE, Session.deadline > utc_now())
        if await db.scalar(select(live)):
            raise UserError(
                "Students are in the demo now, on a server with other settings. Go through that "
                "server with --url, or wait until they are done."
            )


async def _address_of(process: asyncio.subprocess.Process, log: Path) -> str:
    assert process.stdout
    async for line in process.stdout:
        if address := re.search(rb"http://\S+", line):
            return address[0].decode().rstrip("/")
    await process.wait()
    last = (await asyncio.to_thread(log.read_text, "utf-8", "replace")).strip().rpartition("\n")[2]
    raise UserError(f"The server did not start. {last.removeprefix('Error: ')}")
