"""A simulated study's settings, and its conversations."""

import asyncio
import contextlib
import importlib
import itertools
from collections.abc import AsyncIterator
from typing import ClassVar

from pydantic import Field

from app.content.problem import Problem
from app.lab.runs.calls import JUDGE, Calls
from app.lab.runs.experiment import Experiment, Item, Outcome, Play, Stage
from app.lab.runs.records import Record
from app.lab.runs.traces import prepare_tracers
from app.lab.runs.transcript import Transcript
from app.lab.simulate import paper
from app.lab.simulate.chat import Chat, converse, judged
from app.lab.simulate.expected import expected_calls
from app.lab.simulate.transcript import in_short, transcript_of
from app.lab.students.persona import PLAIN, Persona
from app.lab.students.student import Acting, Student
from app.llm.chat import ModelSettings
from app.render.wording import listed
from app.study.design import Condition
from app.study.languages import Language
from app.study.randomisation import lot
from app.tutor.tutor import Tutor

MAX_CONVERSATIONS, MAX_TURNS = 5000, 50


class Simulation(Experiment):
    name: ClassVar[str] = "simulate"
    item_is: ClassVar[str] = "conversation"

    study: str  # Its title.
    conversations: int = Field(ge=1, le=MAX_CONVERSATIONS)  # In each cell.
    turns: int = Field(ge=1, le=MAX_TURNS)
    language: Language
    greeting: str
    conditions: tuple[Condition, ...] = Field(min_length=1)
    problems: tuple[Problem, ...] = Field(min_length=1)
    personas: tuple[Persona, ...] = Field(min_length=1)
    student: Acting
    judge: ModelSettings

    @property
    def title(self) -> str:
        conditions, personas = (
            [it.name for it in each] for each in (self.conditions, self.personas)
        )
        problems = [it.id for it in self.problems]
        versions = [paper.version_of(condition.tutor) for condition in self.conditions]
        if self.study == paper.TITLE and (versions, problems, personas) == paper.CELLS:
            return (
                self.study
                if (self.conversations, self.turns) == paper.SIZE
                else f"{self.study}, resized"
            )
        own = f"{self.study}: " * (self.study != paper.TITLE)
        return f"{own}{_few(conditions)} on {_few(problems)}" + f", with {_few(personas)}" * (
            personas != [PLAIN]
        )

    def tutor(self, condition: str) -> Tutor:
        return next(it.tutor for it in self.conditions if it.name == condition)

    def problem(self, problem_id: str) -> Problem:
        return next(it for it in self.problems if it.id == problem_id)

    def items(self) -> list[Item]:
        """A round has one conversation of each cell, and conditions take turns within it."""
        settings = [*itertools.product(self.problems, self.personas)]
        expected = {
            (condition.name, problem.id, persona.name): tuple(
                expected_calls(self._student(problem, persona, 0), condition.tutor, self.turns)
            )
            for condition, (problem, persona) in itertools.product(self.conditions, settings)
        }

        def place(cell: tuple[str, ...], number: int) -> tuple[bytes, bytes]:
            seed = f"{self.seed}/{number}"
            return lot(seed, "/".join(cell[1:])), lot(seed, "/".join(cell))

        keys = ("condition", "problem", "persona", "number")
        return [
            Item("/".join(labels), dict(zip(keys, labels, strict=True)), expected[cell])
            for number in range(1, self.conversations + 1)
            for cell in sorted(expected, key=lambda it: place(it, number))
            for labels in [(*cell, str(number))]
        ]

    @contextlib.asynccontextmanager
    async def playing(self, stage: Stage) -> AsyncIterator[Play]:
        await prepare_tracers((it.tutor for it in self.conditions), stage.settings)
        # The report's libraries take a second to load, and the first calls leave that idle.
        for module in ("app.lab.simulate.findings", "app.render.figures.printing"):
            asyncio.get_running_loop().call_later(0.15, importlib.import_module, module)
        yield self._play

    def transcript(self, record: Record) -> Transcript:
        tutor, problem = (
            self.tutor(record.labels["condition"]),
            self.problem(record.labels["problem"]),
        )
        chat = record.result_as(Chat)
        return transcript_of(chat, record.labels, tutor, problem, self.greeting)

    async def _play(self, item: Item, calls: Calls) -> Outcome:
        labels = item.labels
        persona = next(it for it in self.personas if it.name == labels["persona"])
        student = self._student(self.problem(labels["problem"]), persona, int(labels["number"]))
        chat = await converse(student, self.tutor(labels["condition"]), self.turns, calls)
        chat = await judged(chat, student, self.judge, calls, brief=self.models[JUDGE].embedded)
        return Outcome(chat, [*chat.failures], in_short(chat))

    def _student(self, problem: Problem, persona: Persona, number: int) -> Student:
        misconception = persona.misconception_on(problem, self.seed, number)
        return Student(self.student, persona, problem, self.greeting, misconception, self.language)


def _few(names: list[str]) -> str:
    return listed(names if len(names) <= 4 else [*names[:3], f"{len(names) - 3} more"])
