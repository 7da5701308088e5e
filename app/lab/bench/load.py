"""What one run of the benchmark does: its study, when its students send, and its baseline."""

import asyncio
import random
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import aiohttp

from app.content.problem import load_problem
from app.frozen import Frozen
from app.lab.bench.model import script
from app.lab.harness.tablet import AskedToWait, SentMessage, Tablet
from app.settings import Settings
from app.study.assembly import Library, make_design
from app.study.conditions.condition_file import load_condition, make_tutor
from app.study.demo import demo_design
from app.study.design import Condition, Design
from app.study.gallery import PAPER, load_template
from app.tutor.strategies.strategy import load_strategy

# Each is a bundled condition, with these keys changed.
_CONDITIONS: dict[str, tuple[str, dict[str, Any]]] = {
    "V2": ("V2", {}),
    "V1-fast": ("V1", {"tracer": "fast", "hand_over": False}),
    "V1-full": ("V1", {"start_early": False}),
    "V1-early": ("V1", {"start_early": True}),
    "V1-features-first": ("V1", {"tracer": "features-first", "start_early": True}),
}
# A study of its own, with the conditions and equal waits that a new study has by default.
TEMPLATE = "template"
ARMS = (*_CONDITIONS, TEMPLATE)


class Plan(Frozen):
    arms: tuple[str, ...]
    students: int
    seconds: float
    every: float  # Seconds from one of a student's messages to their next, on average.
    workers: int
    at_once: bool
    earlier_turns: int
    equal_waits: bool
    boards: int | None = None  # None is one for each class.
    newcomers: int = 0

    def designs(self, settings: Settings) -> list[tuple[Design, int]]:
        """Each study's, with the number of arms that it stands for."""
        conditions, designs = [], []
        for name in self.arms:
            if name != TEMPLATE:
                based_on, changes = _CONDITIONS[name]
                tutor = make_tutor(load_condition(based_on).model_copy(update=changes), settings)
                conditions.append(Condition(name=name, tutor=tutor))
        if conditions:
            designs.append((_one_chat(settings, conditions, self.equal_waits), len(conditions)))
        if TEMPLATE in self.arms:
            library = Library(load_condition, load_strategy, load_problem)
            made = make_design(load_template(PAPER), settings, library)
            own = [Condition(name=f"{TEMPLATE} {arm.name}", tutor=arm.tutor) for arm in made.chats]
            designs.append((_one_chat(settings, own, made.equal_waits), 1))
        return designs


def _one_chat(settings: Settings, conditions: list[Condition], equal_waits: bool) -> Design:
    own = {
        "conditions": tuple(conditions),
        "problems": (load_problem(script().problem),),
        "minutes": 240,
        "equal_waits": equal_waits,
    }
    return demo_design(settings).model_copy(update=own)


BASELINE_EVERY_SECONDS = 0.5
LOG_IN_AGAIN_SECONDS = 30


@dataclass
class Timings:
    messages: list[SentMessage] = field(default_factory=list)
    direct_first_word_ms: list[float] = field(default_factory=list)
    direct_assessment_ms: list[float] = field(default_factory=list)
    seated: int = 0  # From the start.
    let_in: int = 0


async def chat(
    plan: Plan,
    tablets: Sequence[Tablet],
    newcomers: Mapping[str, Tablet],
    http: aiohttp.ClientSession,
    model_url: str,
) -> Timings:
    """`newcomers`, by their codes, come to log in at an even pace in the first half."""
    timings, began = Timings(seated=len(tablets)), time.perf_counter()

    async def until(moment: float) -> None:
        await asyncio.sleep(began + moment - time.perf_counter())

    async def student(seed: int, tablet: Tablet, since: float = 0) -> None:
        chance, messages = random.Random(seed), list(script().messages)
        for moment in _moments(plan, chance):
            if moment >= since:
                await tablet.type(text := chance.choice(messages), until=began + moment)
                timings.messages.append(await tablet.say(text))

    async def newcomer(number: int, code: str) -> None:
        await until(number / len(newcomers) * plan.seconds / 2)
        while time.perf_counter() < began + plan.seconds:
            try:
                await newcomers[code].log_in(code)
            except AskedToWait:
                await until(min(time.perf_counter() - began + LOG_IN_AGAIN_SECONDS, plan.seconds))
            else:
                timings.let_in += 1
                await newcomers[code].open_chat()
                await student(-1 - number, newcomers[code], time.perf_counter() - began)
                break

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
        for number, code in enumerate(newcomers):
            tasks.create_task(newcomer(number, code))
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
