"""Kill the server, stop its database and set its clock, and note when."""

import asyncio
import random
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from benchmarks.drill.scenarios import Outage, Step
from benchmarks.drill.server import DrilledServer
from benchmarks.postgres import Postgres


@dataclass
class Troubles:
    seed: int
    faults: Counter[str]
    # On the drill's own stopwatch. An outage lasts until the server answers again.
    outages: list[tuple[float, float]] = field(default_factory=list)
    steps: list[float] = field(default_factory=list)

    async def kill_often(
        self, server: DrilledServer, postgres: Postgres | None, kills: int
    ) -> None:
        chance = random.Random(self.seed)
        for kill in range(kills):
            await asyncio.sleep(chance.uniform(0.5, 6))
            if postgres and kill % 4 == 0:
                crash, stopped = kill % 8 == 0, time.monotonic()
                await asyncio.to_thread(postgres.stop, crash=crash)
                await asyncio.sleep(chance.uniform(0, 2))
                await asyncio.to_thread(postgres.start)
                self.outages.append((stopped, time.monotonic()))
                self.faults["Postgres crashes" if crash else "Postgres restarts"] += 1
                await asyncio.sleep(chance.uniform(0.5, 4))
            await self.cause(server, Outage(after=0, seconds=0), lambda: None)

    async def cause(
        self, server: DrilledServer, trouble: Step | Outage, dismiss_class: Callable[[], None]
    ) -> None:
        await asyncio.sleep(trouble.after)
        began = time.monotonic()
        if isinstance(trouble, Step):
            server.step_clock(trouble.seconds)
            self.steps.append(began)
            self.faults[f"the clock steps {'back' if trouble.seconds < 0 else 'forward'}"] += 1
            return
        server.kill()
        self.faults["the server is killed"] += 1
        if trouble.class_leaves:
            dismiss_class()
        if trouble.skipped_seconds:
            server.step_clock(trouble.skipped_seconds)
        await asyncio.sleep(trouble.seconds)
        await server.start()
        self.outages.append((began, time.monotonic()))
