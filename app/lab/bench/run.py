"""One run of the benchmark: the real server over HTTP, with a scripted model behind it."""

import asyncio
import contextlib
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterable
from pathlib import Path

import psutil
from sqlalchemy import func, select

from app.db.database import Database
from app.db.migrate import open_database
from app.db.tables import Session, Turn, UnreadWords
from app.errors import UserError
from app.lab.bench.figures import Figures, ProcessUse, TurnFacts, board_figures, figures
from app.lab.bench.load import Plan, Timings, chat
from app.lab.bench.model import MODEL, model_process, script
from app.lab.bench.study import add_earlier_turns, enrol, own_schema
from app.lab.bench.teachers import Teachers, queries_by_class_size
from app.lab.harness.browser import client
from app.lab.harness.server import Server, own_environment
from app.lab.harness.tablet import AskedToWait, Tablet
from app.settings import Settings

# These first messages are not timed, so that loading code and models is not.
WARMING_A_WORKER = 8
ENCODER_LOADS_IN_SECONDS = 30
LAST_BOARD_SECONDS = 1  # For the last message to reach its board.


async def run_bench(plan: Plan, users: Settings, say: Callable[[str], None]) -> Figures:
    """Of the user's settings, it takes the database server, the limits and the weights."""
    async with contextlib.AsyncExitStack() as held:
        folder = Path(held.enter_context(tempfile.TemporaryDirectory(prefix="stratl-bench-")))
        url = await held.enter_async_context(own_schema(users))
        scripted, model_url = held.enter_context(model_process())
        own = {"data_dir": folder, "database_url": url, "model": MODEL}
        settings = users.model_copy(update={**own, "openai_base_url": model_url})
        database = await held.enter_async_context(open_database(settings))
        warming = WARMING_A_WORKER * plan.workers
        seated = warming + plan.students
        codes = await enrol(database, plan.designs(settings), seated + plan.newcomers)

        # In that folder, it meets no .env of the user's.
        server = Server.of_stratl("--workers", plan.workers, cwd=folder, env=_environment(settings))
        if not held.enter_context(server).wait_until_ready():
            raise UserError("The benchmark's server (app.cli) did not start.")
        http = await held.enter_async_context(client())
        by_code = {code: Tablet(http, server.url) for code in codes}
        for tablet in by_code.values():
            held.callback(tablet.close)

        async def come_in(code: str) -> None:
            with contextlib.suppress(AskedToWait):
                await by_code[code].log_in(code)
                await by_code[code].open_chat()
                tablets.append(by_code[code])

        say(f"Logging in {plan.students:,} students.")
        tablets, newcomers = list[Tablet](), {code: by_code[code] for code in codes[seated:]}
        await _in_groups(map(come_in, codes[:seated]))
        if plan.earlier_turns:
            await add_earlier_turns(database, plan.earlier_turns)
            await _in_groups(tablet.refresh() for tablet in tablets)
        await asyncio.gather(*(it.say(next(iter(script().messages))) for it in tablets[:warming]))

        for _ in range(ENCODER_LOADS_IN_SECONDS):
            if not await _unread(database):
                break
            await asyncio.sleep(1)

        teachers = Teachers()
        await held.enter_async_context(teachers.watching(database, http, server.url, plan.boards))

        say(f"They chat for {plan.seconds:g} s.")
        watched = {
            "server": psutil.Process(server.process.pid),
            "model": psutil.Process(scripted.process.pid),
        }
        if postgres := await local_postgres(database):
            watched["postgres"] = postgres
        chatting = chat(plan, tablets[warming:], newcomers, http, model_url)
        timings, used = await _metered(chatting, watched, database)
        unread = await _unread(database)
        found = figures(plan, timings, await _stored(database), used)
        found = found.model_copy(update={"unread": unread})
        if plan.boards == 0:
            return found
        await asyncio.sleep(LAST_BOARD_SECONDS)
        boards = board_figures(timings, teachers, await queries_by_class_size(database))
        return found.model_copy(update={"boards": boards})


def _environment(settings: Settings) -> dict[str, str]:
    return own_environment(
        STRATL_DATA_DIR=str(settings.data_dir),
        STRATL_DATABASE_URL=url.get_secret_value() if (url := settings.database_url) else "",
        STRATL_MODEL=settings.model_name,
        STRATL_MAX_MODEL_CALLS=str(settings.max_model_calls),
        STRATL_MAX_CHATS=str(settings.max_chats),
        STRATL_FAST_TRACER=str(settings.fast_tracer or ""),
        OPENAI_BASE_URL=settings.openai_base_url or "",
    )


async def _in_groups(steps: Iterable[Awaitable[None]], size: int = 8) -> None:
    waiting = iter(steps)

    async def one_at_a_time() -> None:
        for step in waiting:
            await step

    await asyncio.gather(*(one_at_a_time() for _ in range(size)))


async def _metered(
    chatting: Awaitable[Timings], watched: dict[str, psutil.Process], database: Database
) -> tuple[Timings, ProcessUse]:
    def cpu_now() -> dict[str, float]:
        own = cpu_seconds(psutil.Process(), with_children=False)
        return {name: cpu_seconds(it) for name, it in watched.items()} | {"load": own}

    before, began, megabytes = cpu_now(), time.perf_counter(), 0.0
    task = asyncio.ensure_future(chatting)
    try:
        while not task.done():
            await asyncio.wait([task], timeout=2)
            megabytes = max(megabytes, largest_megabytes(watched["server"]))
    finally:
        task.cancel()
    return task.result(), ProcessUse(
        seconds=time.perf_counter() - began,
        cpu_seconds={name: seconds - before[name] for name, seconds in cpu_now().items()},
        megabytes=megabytes,
        database="SQLite" if database.is_sqlite else "Postgres",
        cores=psutil.cpu_count(),
    )


async def _unread(database: Database) -> int:
    """By the safety flag's encoder."""
    async with database.read() as db:
        return await db.scalar(select(func.count(UnreadWords.id))) or 0


async def _stored(database: Database) -> dict[tuple[str, int], TurnFacts]:
    facts = (Turn.tracer, Turn.tracer_fallback, Turn.early_hit, Turn.wasted_tokens)
    held = func.coalesce(Turn.wait_ms - Turn.ready_ms, 0)
    turns = select(Turn.session_id, Turn.number, Session.condition, *facts, held).join(Session)
    async with database.read() as db:
        return {(row[0], row[1]): TurnFacts(*row[2:]) for row in await db.execute(turns)}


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
