"""Does the tutor answer? Anyone may ask, so the provider is asked seldom."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import StrEnum

from app.classroom.worker.state import WorkerState
from app.db.studies import running_design_ids
from app.llm.chat import Ending, Message, ModelSettings
from app.study.design import Design

MAX_MODELS = 8
TIMEOUT_SECONDS = 10
SUCCESS_LASTS = timedelta(seconds=60)
FAILURE_LASTS = timedelta(seconds=15)


class Answering(StrEnum):
    ALL = "all"
    SOME = "some"
    NONE = "none"
    NO_STUDY = "no_study"
    DEMO = "demo"


async def running_designs(worker: WorkerState) -> list[Design]:
    async with worker.database.read() as db:
        design_ids = await running_design_ids(db)
        return [await worker.designs.get(db, design_id) for design_id in design_ids]


@dataclass
class Probe:
    """One for each worker."""

    # By model: whether it answered, and until when that stands.
    _known: dict[str, tuple[bool, datetime]] = field(default_factory=dict)
    _asking: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def answering(self, worker: WorkerState, designs: Sequence[Design]) -> Answering:
        if not designs:
            return Answering.NO_STUDY
        # A study that was promised another provider lets nobody in.
        served = [design for design in designs if worker.serves(design)]
        called = {model.written: model for design in served for _, model in design.called}
        models = [called[name] for name in sorted(called)[:MAX_MODELS]]
        async with self._asking:
            answers = await asyncio.gather(*(self._answers(worker, model) for model in models))
        if not any(answers):
            return Answering.NONE
        return Answering.ALL if all(answers) and len(served) == len(designs) else Answering.SOME

    async def _answers(self, worker: WorkerState, model: ModelSettings) -> bool:
        name = model.written
        if name not in self._known or self._known[name][1] <= worker.clock():
            # With no limit on tokens: a reasoning model may reject a small one, and the provider
            # would then drop that parameter from the study's calls too.
            call = await worker.provider.complete(
                [Message(role="user", content="Reply with the word OK.")],
                ModelSettings(
                    name=model.name,
                    provider=model.provider,
                    host=model.host,
                    reasoning_effort="none" if model.asks_for_reasoning else model.reasoning_effort,
                ),
                timeout=TIMEOUT_SECONDS,
                on_text=lambda text: None,
            )
            answered = call.ending is Ending.COMPLETE
            lasts = SUCCESS_LASTS if answered else FAILURE_LASTS
            self._known[name] = answered, worker.clock() + lasts
        return self._known[name][0]
