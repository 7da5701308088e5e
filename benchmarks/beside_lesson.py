"""A class's wait for the first word on SQLite: alone, and beside each long job of its staff.

python -m benchmarks.beside_lesson [lab] [erase] [restore] [slips] [searches]

The target is a wait of at most twice that of the class alone.
"""

import asyncio
import contextlib
import json
import random
import shutil
import sqlite3
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterator
from pathlib import Path

import aiohttp
from pydantic import TypeAdapter

from app.clock import utc_now
from app.db.migrate import open_database
from app.db.tables import Account, Role, new_id
from app.lab.bench.model import MODEL, model_process, script
from app.lab.bench.study import enrol
from app.lab.harness.board import staff_cookie
from app.lab.harness.browser import client
from app.lab.harness.tablet import SentMessage, Tablet
from app.settings import Settings
from app.staff.accounts.sign_in import start_sign_in
from app.staff.classes.class_list import ListedStudent
from app.staff.classes.enrolment import unnamed
from app.stats.percentiles import percentile
from app.study.demo import demo_design
from app.study.protocol import paper_study
from benchmarks.serving import Installation

STUDENTS, PAUSE_SECONDS, ALONE_SECONDS = 60, 10, 10
SESSIONS, TURNS, SLIPS, SEARCHES = 3000, 10, 1000, 8
FORM = {"form_token": "token"}


class StaffJobs:
    def __init__(
        self, server: Installation, http: aiohttp.ClientSession, token: str, backup: Path
    ) -> None:
        self._server, self._http, self._backup = server, http, backup
        self._cookie = staff_cookie(token)

    async def lab(self) -> None:
        await self._ask("/lab/-/new", conversations="12", turns="12", seed="0", start="yes")
        await asyncio.sleep(30)

    async def erase(self) -> None:
        await self._ask("/studies/demo/erase", **FORM)

    async def restore(self) -> None:
        await asyncio.to_thread(self._server.stratl, "restore", str(self._backup))

    async def slips(self) -> None:
        listed = TypeAdapter(list[ListedStudent]).dump_json(unnamed(SLIPS)).decode()
        await self._ask("/classes/-/slips", study="bench-0", pupils=listed)

    async def searches(self) -> None:
        await asyncio.gather(*(self._ask(f"/sessions?words=unsaid{n}") for n in range(SEARCHES)))

    async def _ask(self, path: str, **form: str) -> None:
        address, method = f"{self._server.url}/staff{path}", "POST" if form else "GET"
        data = FORM | form if form else None
        async with self._http.request(method, address, data=data, headers=self._cookie) as answer:
            await answer.read()
            answer.raise_for_status()


def main() -> None:
    jobs = sys.argv[1:] or ["lab", "erase", "restore", "slips", "searches"]
    with model_process() as (_, model_url), tempfile.TemporaryDirectory() as folder:
        model = {"OPENAI_BASE_URL": model_url, "STRATL_MODEL": MODEL}
        backup = _old_study(Path(folder), model)
        print(f"{SESSIONS:,} sessions of {TURNS} turns: {backup.stat().st_size / 1e6:,.0f} MB")
        for job in jobs:
            with _lesson_server(Path(folder, job), model, None if job == "restore" else backup) as (
                server,
                codes,
                token,
            ):
                print(asyncio.run(_lesson(server, codes, token, backup, job)))


def _old_study(folder: Path, model: dict[str, str]) -> Path:
    """A backup of a closed study that is past its date: one real V1 chat, and copies of it."""
    server = Installation(folder, **model)
    with server.launch():
        server.wait_until_ready()
        asyncio.run(_chat_at_length(server))
    protocol = paper_study("en").model_dump(mode="json") | {"keep_until": "2020-01-01"}
    with contextlib.closing(sqlite3.connect(folder / "stratl.sqlite3")) as file, file:
        file.execute("UPDATE studies SET state = 'closed', protocol = ?", [json.dumps(protocol)])
        file.execute("UPDATE sessions SET status = 'finished', ended_at = deadline, device = NULL")
        _copy_a_student(file)
    server.stratl("backup", "old.sqlite3")
    return folder / "old.sqlite3"


async def _chat_at_length(server: Installation) -> None:
    async def chat(code: str) -> None:
        await (tablet := Tablet(http, server.url)).log_in(code)
        await tablet.open_chat()
        for message in list(script().messages)[:TURNS]:
            await tablet.say(message)
        tablet.close()

    async with client() as http:
        await asyncio.gather(*map(chat, server.codes(8)))


def _copy_a_student(file: sqlite3.Connection) -> None:
    first = "SELECT id, participant_id FROM sessions WHERE condition = 'V1'"
    session, participant = file.execute(first).fetchone()
    file.execute("CREATE TEMP TABLE copies (n)")
    file.executemany("INSERT INTO copies VALUES (?)", [(n,) for n in range(SESSIONS - 8)])
    own = {"session_id": "printf('s_%012x', n)", "participant_id": "printf('p_%012x', n)"}
    for (table,) in file.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
        columns = [row[1] for row in file.execute(f"PRAGMA table_info({table})")]
        changed = own | {
            "sessions": {"id": own["session_id"]},
            "participants": {"id": own["participant_id"], "code": "n", "number": "100 + n"},
            "assignments": {"position": "100 + n"},
        }.get(table, {"id": "NULL"})
        whose = (
            "id"
            if table in ("sessions", "participants")
            else next((name for name in own if name in columns), None)
        )
        if whose and table != "unread_words":
            values = ", ".join(changed.get(name, f'"{name}"') for name in columns)
            copied = f"INSERT INTO {table} SELECT {values} FROM copies, {table}"
            file.execute(f"{copied} WHERE {whose} IN (?, ?)", [session, participant])


@contextlib.contextmanager
def _lesson_server(
    folder: Path, model: dict[str, str], holding: Path | None
) -> Iterator[tuple[Installation, list[str], str]]:
    """With the login codes of an unsteered study, and a researcher's token."""
    folder.mkdir()
    if holding:
        shutil.copy(holding, folder / "stratl.sqlite3")
    settings = Settings(data_dir=folder, model=MODEL, openai_base_url=model["OPENAI_BASE_URL"])
    codes, token = asyncio.run(_enrol(settings.model_copy(update={"database_url": None})))
    server = Installation(folder, **model)
    with server.launch():
        server.wait_until_ready()
        yield server, codes, token
    shutil.rmtree(folder)


async def _enrol(settings: Settings) -> tuple[list[str], str]:
    design = demo_design(settings)
    design = design.model_copy(update={"conditions": design.conditions[1:]})
    async with open_database(settings) as database:
        codes = await enrol(database, [(design, 1)], STUDENTS)
        async with database.write() as db:
            own = {"username": "lead", "created_at": utc_now(), **FORM}
            db.add(account := Account(id=new_id("a"), role=Role.RESEARCHER, **own))
            await db.flush()
            return codes, await start_sign_in(db, account, utc_now())


async def _lesson(
    server: Installation, codes: list[str], token: str, backup: Path, job: str
) -> str:
    sent: list[SentMessage] = []
    is_over = False

    async def chat(tablet: Tablet, chance: random.Random) -> None:
        await asyncio.sleep(chance.uniform(0, PAUSE_SECONDS))
        while not is_over:
            sent.append(await tablet.say("I would compare their ranges."))
            await asyncio.sleep(chance.uniform(0, PAUSE_SECONDS))

    async with client() as http:
        tablets = [Tablet(http, server.url) for _ in codes]
        for code, tablet in zip(codes, tablets, strict=True):
            await tablet.log_in(code)
            await tablet.open_chat()
        await asyncio.gather(*(tablet.say("To warm the server up.") for tablet in tablets))
        chats = asyncio.gather(*(chat(each, random.Random(n)) for n, each in enumerate(tablets)))
        await asyncio.sleep(ALONE_SECONDS)
        work: Callable[[], Awaitable[None]] = getattr(StaffJobs(server, http, token, backup), job)
        began = time.perf_counter()
        await work()
        ended, is_over = time.perf_counter(), True
        await chats
        for tablet in tablets:
            tablet.close()
    alone = [message for message in sent if began - ALONE_SECONDS / 2 < message.at < began - 1]
    beside = [message for message in sent if began <= message.at <= ended]
    return f"{job}, {ended - began:.1f} s. Alone: {_waits(alone)}. Beside it: {_waits(beside)}."


def _waits(sent: list[SentMessage]) -> str:
    waits = sorted(message.first_word_ms for message in sent if message.first_word_ms)
    if not waits:
        return "no reply"
    figures = f"median {percentile(waits, 50):.0f}, p95 {percentile(waits, 95):.0f}"
    lost = sum(bool(message.error) for message in sent)
    return f"{len(waits)} waits, {figures}, longest {waits[-1]:.0f} ms, {lost} failed"


if __name__ == "__main__":
    main()
