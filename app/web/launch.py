"""Start the server: prepare the database, say where to go, and hand over to uvicorn."""

import asyncio
import gc
import os
import socket
import sys
from pathlib import Path
from typing import Any

import uvicorn
from fastapi import FastAPI
from uvicorn.supervisors import Multiprocess

from app.clock import utc_now
from app.db.migrate import open_database
from app.db.studies import OPEN, keep_demo_current, spare_codes
from app.errors import UserError
from app.llm.connect import connect
from app.logs import start_logging
from app.loop import allow_many_connections, collect_garbage_rarely
from app.settings import Settings, load_settings
from app.staff.accounts.links import first_link, link_path
from app.study.codes import printed
from app.study.demo import demo_design
from app.web.server import check_public_url, create_app

CODES_SHOWN = 6


def launch(
    settings: Settings, host: str, port: int, workers: int, *, without_model: bool = False
) -> None:
    if workers > 1 and settings.embedded:
        raise UserError(
            "The embedded model serves one student at a time, with one worker. "
            "Set OPENAI_API_KEY or OPENAI_BASE_URL to use --workers."
        )
    check_public_url(settings)
    allow_many_connections()
    # A port that is taken should be known before a model is fetched.
    with _bind(host, port) as listener:
        database, codes, first = asyncio.run(_prepare_database(settings))
        # No access log: it would hold children's addresses.
        options: dict[str, Any] = {
            "log_config": None,
            "access_log": False,
            "server_header": False,
            "timeout_graceful_shutdown": 2,
            # Longer than a student thinks, and than a load balancer keeps an idle connection.
            "timeout_keep_alive": 75,
        }
        start_logging(settings.log_level)
        if workers == 1:
            config = uvicorn.Config(_application(settings, without_model=without_model), **options)
        else:
            config = uvicorn.Config(f"{__name__}:worker", factory=True, workers=workers, **options)
        listener.listen(config.backlog)  # From here on, a browser waits instead of failing.
        _announce(settings, listener, database, codes, first)
        if workers == 1:
            uvicorn.Server(config).run([listener])
        else:
            Multiprocess(config, sockets=[listener]).run()


def worker() -> FastAPI:
    settings = load_settings()
    start_logging(settings.log_level)
    return _application(settings)


def _application(settings: Settings, *, without_model: bool = False) -> FastAPI:
    application = create_app(settings, connect(settings, own=not without_model, wait=False))
    collect_garbage_rarely()
    gc.freeze()  # The code that is loaded need never be looked through again.
    return application


def _bind(host: str, port: int) -> socket.socket:
    # Naming the protocol makes asyncio send small writes at once, which streams need.
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    if os.name == "posix":
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((host, port))
    except OSError as error:
        listener.close()
        raise UserError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Try another --port or --host."
        ) from None
    return listener


async def _prepare_database(settings: Settings) -> tuple[str, list[str], str | None]:
    async with open_database(settings) as database, database.write() as db:
        demo = await keep_demo_current(db, demo_design(settings), utc_now())
        codes = []
        if demo and demo.state == OPEN:
            codes = await spare_codes(db, demo, CODES_SHOWN, utc_now())
        return str(database), codes, await first_link(db, utc_now())


def _announce(
    settings: Settings, listener: socket.socket, database: str, codes: list[str], first: str | None
) -> None:
    host, port = listener.getsockname()[:2]
    everywhere = host in ("0.0.0.0", "::")
    if everywhere:
        host = "localhost"
    elif ":" in host:
        host = f"[{host}]"
    lines = ["", "StratL is running. Press Ctrl-C to stop.", ""]
    own = f"http://{host}:{port}"
    address = settings.public_url or own
    lines.append(f"  Students:     {address}/")
    if settings.public_url:
        lines.append(f"                Your proxy must pass that on to {own}")
    elif everywhere:
        lines.append("                On other devices, use this machine's name or address.")
    if codes:
        lines.append(f"  Login codes:  {'  '.join(map(printed, codes))}")
        lines.append(f"  More codes:   {_command()} study codes demo --count 30")
        lines.append(f"  Export:       {_command()} export demo --out export")
    lines.append(f"  Staff:        {address}/staff")
    if first:
        lines.append(f"  Set up:       {address}{link_path(first)}")
        lines.append("                This link works once, and makes the first staff account.")
    lines.append(f"  Database:     {database}")
    lines.append(f"  Model:        {settings.model_name}")
    if settings.embedded:
        lines.append("                Embedded: a one-student demo, unfit for a study. The pages")
        lines.append("                show when it is ready. Set OPENAI_API_KEY to use a provider.")
    print("\n".join(lines) + "\n", flush=True)


def _command() -> str:
    """How to call `stratl` from here, where it may not be on the PATH."""
    program = Path(sys.argv[0]).absolute()
    if Path.cwd() / ".venv" in program.parents:
        return str(program.relative_to(Path.cwd()))
    return "stratl"
