"""One lesson, with everything going wrong."""

import asyncio
import contextlib
import random
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from benchmarks.drill.audit import Export, audit, read_export
from benchmarks.drill.provider import TIMEOUT_SECONDS, FaultyProvider
from benchmarks.drill.server import Server
from benchmarks.drill.student import Student
from benchmarks.drill.wifi import poor_wifi
from benchmarks.postgres import Postgres, throwaway_postgres

KEY = "sk-drill-secret"
# Once the faults are over. A reply that has not come by then never will.
SETTLING_SECONDS = 120


@dataclass
class Drill:
    database: str
    kills: int
    class_size: int = 30
    workers: int = 1
    seed: int = 1

    faults: Counter[str] = field(default_factory=Counter)
    statuses: Counter[int] = field(default_factory=Counter)
    students: list[Student] = field(default_factory=list)
    export: Export = field(default_factory=lambda: Export([], [], []))
    log: str = ""
    seconds: float = 0

    def __post_init__(self) -> None:
        self.provider = FaultyProvider(self.seed, self.faults)

    async def run(self, on_kill: Callable[[], object] = lambda: None) -> None:
        started = time.monotonic()
        async with contextlib.AsyncExitStack() as stack:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            settings = {
                "OPENAI_BASE_URL": await stack.enter_async_context(self.provider.serving()),
                "OPENAI_API_KEY": KEY,
                "STRATL_MODEL": "drill",
                "STRATL_REPLY_TIMEOUT": str(TIMEOUT_SECONDS),
                "STRATL_TRACER_TIMEOUT": str(TIMEOUT_SECONDS),
                "STRATL_LOG_LEVEL": "info",
            }
            postgres = None
            if self.database == "postgres":
                postgres = stack.enter_context(throwaway_postgres(durable=True))
                settings["STRATL_DATABASE_URL"] = postgres.new_database()
            server = Server(folder, self.workers, settings)
            stack.callback(server.kill)
            await self._enrol(server)
            await server.start()
            url = await stack.enter_async_context(poor_wifi(server.port, self.seed, self.faults))

            def progress() -> float:
                return self.faults["the server is killed"] / self.kills

            working = asyncio.gather(*(it.work(url, progress, 2) for it in self.students))
            await self._break_things(server, postgres, on_kill)
            with contextlib.suppress(TimeoutError):  # The audit then finds who is stuck.
                await asyncio.wait_for(working, SETTLING_SECONDS)
            server.kill()
            await server.stratl("export", "drill", "--out=export", "--format=csv")
            self.export, self.log = read_export(folder / "export"), server.log.read_text()
        self.seconds = time.monotonic() - started

    def findings(self) -> list[str]:
        found = list(audit(self.export, self.students, self.provider))
        if self.statuses[500]:
            found.append(f"the server answered {self.statuses[500]} requests with status 500")
        if "pupil" in self.log or KEY in self.log:
            found.append("the server's log holds a message or the provider's key")
        return found

    def report(self) -> dict[str, Any]:
        return {
            "database": self.database,
            "workers": self.workers,
            "seed": self.seed,
            "students": self.class_size,
            "seconds": round(self.seconds),
            "faults": dict(sorted(self.faults.items())),
            "acknowledged": sum(len(it.acknowledged) for it in self.students),
            "stored": len(self.export.turns),
            "begun_again": sum(it["attempts"] != "1" for it in self.export.turns),
            "replies": dict(Counter(it["reply_status"] for it in self.export.turns).most_common()),
            "findings": self.findings(),
        }

    async def _enrol(self, server: Server) -> None:
        await server.stratl("study", "create", str(Path(__file__).with_name("study.yaml")))
        await server.stratl("study", "open", "drill")
        codes = await server.stratl("study", "codes", "drill", f"--count={self.class_size}")
        for number, code in enumerate(codes.split(), start=1):
            self.students.append(Student(number, code, self.seed, self.statuses))

    async def _break_things(
        self, server: Server, postgres: Postgres | None, on_kill: Callable[[], object]
    ) -> None:
        chance = random.Random(self.seed)
        for kill in range(self.kills):
            await asyncio.sleep(chance.uniform(0.5, 6))
            if postgres and kill % 4 == 0:
                crash = kill % 8 == 0
                await asyncio.to_thread(postgres.stop, crash=crash)
                await asyncio.sleep(chance.uniform(0, 2))
                await asyncio.to_thread(postgres.start)
                self.faults["Postgres crashes" if crash else "Postgres restarts"] += 1
                await asyncio.sleep(chance.uniform(0.5, 4))
            server.kill()
            self.faults["the server is killed"] += 1
            on_kill()
            await server.start()
