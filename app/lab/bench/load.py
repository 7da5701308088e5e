"""What one run of the benchmark does: its study, when its students send, and its baseline."""

import asyncio
import random
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import aiohttp

from app.content.problem import load_problem
from app.frozen import Frozen
from app.lab.bench.model import script
from app.lab.harness.tablet import SentMessage, Tablet
from app.settings import Settings
from app.study.conditions.condition_file import load_condition, make_tutor
from app.study.demo import demo_design
from app.study.design import Condition, Design

# Each is a bundled condition, with these keys changed.
ARMS: dict[str, tuple[str, dict[str, Any]]] = {
    "V2": ("V2", {}),
    "V1-fast": ("V1", {"tracer": "fast", "hand_over": False}),
    "V1-full": ("V1", {}),
    "V1-early": ("V1", {"start_early": True}),
}


class Plan(Frozen):
    arms: tuple[str, ...]
    students: int
    seconds: float
    every: float  # Seconds from one of a student's messages to their next, on average.
    workers: int
    at_once: bool
    earlier_turns: int
    equal_waits: bool
    boards: int = 0

    def design(self, settings: Settings) -> Design:
        conditions = []
        for name in self.arms:
            based_on, changes = ARMS[name]
            tutor = make_tutor(load_condition(based_on).model_copy(update=changes), settings)
            conditions.append(Condition(name=name, tutor=tutor))
        own = {
            "conditions": tuple(conditions),
            "problems": (load_problem(script().problem),),
            "minutes": 240,
            "equal_waits": self.equal_waits,
        }
        return demo_design(settings).model_copy(update=own)


BASELINE_EVERY_SECONDS = 0.5


@dataclass
class Timings:
    messages: list[SentMessage] = field(default_factory=list)
    direct_first_word_ms: list[float] = field(default_factory=list)
    direct_assessment_ms: list[float] = field(default_factory=list)


async def chat(
    plan: Plan, tablets: Sequence[Tablet], http: aiohttp.ClientSession, model_url: str
) -> Timings:
    timings, began = Timings(), time.perf_counter()

    async def until(moment: float) -> None:
        await asyncio.sleep(began + moment - time.perf_counter())

    async def student(seed: int, tablet: Tablet) -> None:
        chance, messages = random.Random(seed), list(script().messages)
        for moment in _moments(plan, chance):
            await until(moment)
            timings.messages.append(await tablet.say(chance.choice(messages)))

    async def direct(times: list[float], *, stream: bool) -> None:
        body = {"stream": stream, "messages": [{"role": "user", "content": "Hello"}]}
        sent = time.perf_counter()
        async with http.post(f"{model_url}/chat/completions", json=body) as response:
            await response.content.readany()
            times.append((time.perf_counter() - sent) * 1000)
            await response.read()

    async with asyncio.TaskGroup() as tasks:
        for seed, tablet in enumerate(tablets):
            tasks.create_task(student(seed, tablet))
        for number in range(max(1, int(plan.seconds / BASELINE_EVERY_SECONDS))):
            await until(number * BASELINE_EVERY_SECONDS)
            tasks.create_task(direct(timings.direct_first_word_ms, stream=True))
            tasks.create_task(direct(timings.direct_assessment_ms, stream=False))
    return timings


def _moments(plan: Plan, chance: random.Random) -> Iterator[float]:
    """They do not depend on how long replies take, so a slow server gets no less to do."""
    # Starting in the past makes the load steady from the first second.
    moment = 0.0 if plan.at_once else -chance.uniform(5, 6) * plan.every
    while moment < plan.seconds:
        if moment >= 0:
            yield moment
        moment += plan.every * (1 if plan.at_once else chance.uniform(0.5, 1.5))
