"""The server that a rehearsal goes through: one of its own, or one that is running."""

import asyncio
import contextlib
import os
import subprocess
from collections.abc import AsyncIterator
from pathlib import Path

import aiohttp
from sqlalchemy import exists, select

from app.clock import utc_now
from app.db.database import Database
from app.db.studies import current_version, is_demo, keep_demo_current
from app.db.tables import Session, SessionStatus, Study
from app.errors import UserError
from app.lab.harness.board import staff_cookie
from app.lab.harness.browser import NO_ANSWER, fetch, in_words
from app.lab.harness.server import Server
from app.settings import Settings
from app.study.demo import DEMO, demo_design

STOPPING_SECONDS = 15


@contextlib.asynccontextmanager
async def own_server(
    database: Database, settings: Settings, model: str | None, log: Path, *, needs_own: bool
) -> AsyncIterator[str]:
    """Its address. It ends with its parent, however that ends. `model` is its STRATL_MODEL."""
    changed = settings.model_copy(update={"model": model or settings.model})
    await _leave_the_demo_be(database, changed)
    # What it prints holds login codes, so only its warnings are kept.
    with log.open("ab") as warnings:
        server = Server.of_stratl(
            "--with-parent",
            # Or it would fetch and load the embedded model, for nobody.
            *(["--without-model"] if settings.embedded and not needs_own else []),
            stopping_seconds=STOPPING_SECONDS,
            stdin=subprocess.PIPE,
            stderr=warnings,
            env={**os.environ, **({"STRATL_MODEL": model} if model else {})},
        )
    try:
        if not await asyncio.to_thread(server.wait_until_ready):
            last = log.read_text("utf-8", "replace").strip().rpartition("\n")[2]
            raise UserError(f"The server did not start. {last.removeprefix('Error: ')}")
        yield server.url
    finally:
        with contextlib.suppress(subprocess.TimeoutExpired):
            await asyncio.to_thread(server.stop)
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


async def check_server(http: aiohttp.ClientSession, url: str, token: str) -> None:
    """Nothing is sent to an address until it has answered as a StratL does."""
    try:
        health, body = await fetch(http, f"{url}/healthz", {})
        if health.status != 200 or body.replace(b" ", b"").strip() != b'{"status":"ok"}':
            cause = f"/healthz gave HTTP {health.status}, and not its answer."
            if 300 <= health.status < 400:
                cause += " It redirects: give the address that it leads to."
            raise UserError(f"{url} is not a StratL that is ready: {cause}")
        account, _ = await fetch(http, f"{url}/staff/account", staff_cookie(token))
    except NO_ANSWER as error:
        raise UserError(
            f"Nothing answers at {url} ({in_words(error)}). Check the address and that "
            "the server is running, or leave out --url to start one."
        ) from None
    if account.status != 200:
        raise UserError(
            f"{url} is a StratL, but it does not use this database, or its proxy keeps "
            "/staff out. Run this with the server's STRATL_DATA_DIR and STRATL_DATABASE_URL."
        )


async def check_board(http: aiohttp.ClientSession, address: str, token: str) -> None:
    try:
        response, page = await fetch(http, address, staff_cookie(token))
    except NO_ANSWER as error:
        raise UserError(f"The board did not open ({in_words(error)}).") from None
    # One that was started before an upgrade would take this class for a real one.
    if b'id="simulated"' not in page:
        raise UserError(
            f"The server did not show the board of a simulated class (HTTP {response.status}). "
            "If it runs an older StratL, start it again."
        )
