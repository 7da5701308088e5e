"""When the students send, and the direct calls to the model that their waits are compared with."""

import asyncio
import random
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import aiohttp

from app.lab.bench.model import script
from app.lab.bench.plan import Plan
from app.lab.harness.tablet import SentMessage, Tablet

BASELINE_EVERY_SECONDS = 0.5


@dataclass
class Heard:
    messages: list[SentMessage] = field(default_factory=list)
    direct_first_word_ms: list[float] = field(default_factory=list)
    direct_assessment_ms: list[float] = field(default_factory=list)


async def chat(
    plan: Plan, tablets: Sequence[Tablet], http: aiohttp.ClientSession, model_url: str
) -> Heard:
    heard, began = Heard(), time.perf_counter()

    async def until(moment: float) -> None:
        await asyncio.sleep(began + moment - time.perf_counter())

    async def student(seed: int, tablet: Tablet) -> None:
        chance, messages = random.Random(seed), list(script().messages)
        for moment in _moments(plan, chance):
            await until(moment)
            heard.messages.append(await tablet.say(chance.choice(messages)))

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
            tasks.create_task(direct(heard.direct_first_word_ms, stream=True))
            tasks.create_task(direct(heard.direct_assessment_ms, stream=False))
    return heard


def _moments(plan: Plan, chance: random.Random) -> Iterator[float]:
    """They do not depend on how long replies take, so a slow server gets no less to do."""
    # Starting in the past makes the load steady from the first second.
    moment = 0.0 if plan.at_once else -chance.uniform(5, 6) * plan.every
    while moment < plan.seconds:
        if moment >= 0:
            yield moment
        moment += plan.every * (1 if plan.at_once else chance.uniform(0.5, 1.5))
