"""Each tracer reads the same labelled messages."""

import asyncio
import contextlib
import dataclasses
from collections.abc import AsyncIterator, Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import ClassVar

from app.content.problem import ChatProblem, Problem
from app.frozen import Frozen
from app.lab.results.findings import Said, Transcript
from app.lab.runs.calls import Calls
from app.lab.runs.experiment import CallEstimate, Experiment, ItemOutcome, Play, RunContext, RunItem
from app.lab.runs.records import Failure, Record
from app.llm.chat import estimated_tokens
from app.study.randomisation import lot
from app.text.figures import with_descriptions
from app.tutor.conversation import Conversation, Exchange
from app.tutor.fast.serving import local_tracer
from app.tutor.features_first import features_ms
from app.tutor.strategies.words import spoken
from app.tutor.trace import Assessment, trace, tracer_briefing, with_implications
from app.tutor.tutor import Prompts, Steering
from app.tutor.vocabulary import paper_vocabulary


class TracerLine(Frozen):
    where: str
    tutor: str
    student: str
    features: str


class TracerDialogue(Frozen):
    """A session's labelled messages in order, or one message that names no session."""

    problem: str
    lines: tuple[TracerLine, ...]


class Traced(Frozen):
    features: str | None  # None if tracing failed, which is not "no features".
    justification: str
    failure: str | None
    ms: float
    tokens: tuple[int, int]


class Tracings(Frozen):
    by_tracer: dict[str, tuple[Traced, ...]]  # One for each line.


def wrong_lines(
    dialogue: TracerDialogue, found: Iterable[Traced]
) -> Iterator[tuple[TracerLine, str]]:
    for line, traced in zip(dialogue.lines, found, strict=True):
        if traced.features is not None and traced.features != line.features:
            yield line, traced.features


def shown_with(line: TracerLine, found: dict[str, Traced]) -> Said:
    known = paper_vocabulary().features

    def named(letters: Iterable[str]) -> list[str]:
        return [f"{spoken(known[it].name)} ({it})" for it in sorted(letters)]

    warnings = []
    for name, it in found.items():
        if it.features is None:
            warnings.append(f"{name} failed ({spoken(str(it.failure))}).")
        elif it.features != line.features:
            missed, added = {*line.features} - {*it.features}, {*it.features} - {*line.features}
            errors = [("missed", missed), ("added", added)]
            told = "; ".join(f"{how} {', '.join(named(each))}" for how, each in errors if each)
            warnings.append(f"{name} {told}.")
    facts = [
        (name, f"{it.features or 'No features'}. {it.justification}") for name, it in found.items()
    ]
    labelled = [f"labelled: {', '.join(named(line.features)) or 'no features'}"]
    return Said("student", line.student, warnings=warnings, noticed=labelled, facts=facts)


ASSESSMENT_TOKENS = 40


class Tracer(Frozen):
    name: str  # As the user wrote it. It is also its model's role.
    steering: Steering
    prompts: Prompts
    weights: Path | None = None  # Of a fast tracer, if they are not the bundled ones.
    weights_name: str = ""  # From their contents, so that a changed file is another setting.


class TracerTest(Experiment):
    name: ClassVar[str] = "tracers"
    item_is: ClassVar[str] = "dialogue"

    tracers: tuple[Tracer, ...]
    labels: str  # A digest of the labelled lines, which a refusal can name in their place.
    problems: tuple[ChatProblem, ...]
    dialogues: tuple[TracerDialogue, ...]
    of_a_class: bool

    @property
    def title(self) -> str:
        count = sum(len(it.lines) for it in self.dialogues)
        return f"Tracers on {count:,} labelled message{'s' * (count != 1)}"

    @property
    def quotes_students(self) -> bool:
        return self.of_a_class

    def has_label_from(self, model: str) -> bool:
        return any(model in tracer.name.partition(":")[2] for tracer in self.tracers)

    def dialogue(self, item_id: str) -> TracerDialogue:
        return self.dialogues[int(item_id) - 1]

    def items(self) -> list[RunItem]:
        items = [
            RunItem(str(number), {"dialogue": str(number)}, [*self._expected(it)])
            for number, it in enumerate(self.dialogues, 1)
        ]
        return sorted(items, key=lambda it: lot(str(self.seed), it.id))

    @contextlib.asynccontextmanager
    async def playing(self, context: RunContext) -> AsyncIterator[Play]:
        for it in self.tracers:
            if it.steering.tracer == "fast":
                await asyncio.wrap_future(local_tracer(it.weights).prepare())
        alone = asyncio.Lock()  # Readings that shared the cores would each seem slower.

        async def play(item: RunItem, calls: Calls) -> ItemOutcome:
            dialogue = self.dialogue(item.id)
            found = {it.name: await self._traced(it, dialogue, calls, alone) for it in self.tracers}
            failures = [
                Failure(role=name, step="tracing", why=it.failure)
                for name, each in found.items()
                for it in each
                if it.failure
            ]
            wrong = {name: len([*wrong_lines(dialogue, each)]) for name, each in found.items()}
            shown = {name: f"{count} wrong" for name, count in wrong.items() if count}
            return ItemOutcome(Tracings(by_tracer=found), failures, shown)

        yield play

    def has_transcript(self, record: Record) -> bool:
        """Only a dialogue in which a tracer went wrong has one."""
        return bool(record.shown or record.failures)

    def transcript(self, record: Record) -> Transcript | None:
        if not self.has_transcript(record):
            return None
        dialogue, found = self.dialogue(record.id), record.result_as(Tracings).by_tracer
        messages = []
        for number, line in enumerate(dialogue.lines):
            each = {name: it[number] for name, it in found.items()}
            messages += [Said("tutor", line.tutor, caption=line.where), shown_with(line, each)]
        first = dialogue.lines[0].where
        statement = with_descriptions(self._problems[dialogue.problem].statement)
        return Transcript(first, statement, messages)

    @cached_property
    def _problems(self) -> dict[str, Problem]:
        return {it.id: it for it in self.problems}

    async def _traced(
        self, tracer: Tracer, dialogue: TracerDialogue, calls: Calls, alone: asyncio.Lock
    ) -> tuple[Traced, ...]:
        """As in a lesson, it remembers its own assessments, and never sees the labels."""
        problem, lines = self._problems[dialogue.problem], dialogue.lines
        earlier, found = list[Exchange](), []
        for line in lines:
            if earlier:
                earlier[-1] = dataclasses.replace(earlier[-1], reply=line.tutor)
            conversation = Conversation(problem, lines[0].tutor, tuple(earlier), line.student)
            assessed = await _assess(tracer, conversation, calls, alone)
            remembered = None if assessed.fallback else assessed.features
            earlier.append(Exchange(line.student, None, remembered, assessed.justification))
            call, reading = assessed.call, assessed.reading
            # The labels are read in the same way: the reference solution is a complete one.
            letters = "".join(sorted({*assessed.features, *"j" * ("k" in assessed.features)}))
            call_ms = call.total_ms if call else 0
            if call and assessed.tracer == "features-first":
                call_ms = features_ms(call)  # No student waits for its reason.
            found.append(
                Traced(
                    features=None if assessed.fallback else letters,
                    justification=assessed.justification,
                    failure=assessed.fallback,
                    ms=call_ms + (reading.total_ms if reading else 0),
                    tokens=call.tokens if call else (0, 0),
                )
            )
        return tuple(found)

    def _expected(self, dialogue: TracerDialogue) -> Iterator[CallEstimate]:
        lines = dialogue.lines
        sizes = [estimated_tokens((), it.tutor + it.student)[1] + ASSESSMENT_TOKENS for it in lines]
        said = sum(size * (len(lines) - number) for number, size in enumerate(sizes))
        for it in self.tracers:
            if it.steering.may_call_tracer_model:
                briefing = tracer_briefing(
                    it.steering, it.prompts, self._problems[dialogue.problem]
                )
                read = estimated_tokens([briefing], "")[0] * len(lines) + said
                yield CallEstimate(it.name, len(lines), read, ASSESSMENT_TOKENS * len(lines))


async def _assess(
    tracer: Tracer, conversation: Conversation, calls: Calls, alone: asyncio.Lock
) -> Assessment:
    steering = tracer.steering
    if steering.tracer != "fast":
        return await trace(calls.of(tracer.name), steering, tracer.prompts, conversation)
    # Here, and not by `trace`, so that a test of the fast tracer alone starts no model.
    async with alone:
        reading = await local_tracer(tracer.weights).read(conversation)
    if steering.hand_over and reading.doubt:
        full = steering.model_copy(update={"tracer": "full"})
        handed = await trace(calls.of(tracer.name), full, tracer.prompts, conversation)
        return handed.model_copy(update={"reading": reading})
    features = with_implications(steering.strategy, conversation.problem, reading.features)
    return Assessment(
        tracer="fast", features=features, justification=reading.justification, reading=reading
    )
