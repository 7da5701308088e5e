"""A simulated study's settings, and its conversations."""

import asyncio
import contextlib
import importlib
import itertools
from collections.abc import AsyncIterator, Iterator, Mapping
from dataclasses import replace
from typing import ClassVar

from pydantic import Field

from app.content.problem import ChatProblem, MarkKind, Problem
from app.frozen import off_unless_given
from app.lab.results.findings import Said, Transcript
from app.lab.runs.calls import JUDGE, Calls
from app.lab.runs.experiment import Experiment, ItemOutcome, Play, RunContext, RunItem
from app.lab.runs.records import Record
from app.lab.simulate import paper
from app.lab.simulate.chat import Chat, ChatScore, converse, judged
from app.lab.students.persona import PLAIN, Persona
from app.lab.students.student import Acting, Student
from app.lab.tutors.expected import expected_calls
from app.lab.tutors.turns import prepare_tracers, reply_in
from app.llm.chat import ModelSettings
from app.render.wording import listed
from app.scoring.rubric import Marked
from app.study.design import Condition
from app.study.languages import Language
from app.study.plan import AnalysisPlan
from app.study.randomisation import lot
from app.text.figures import with_descriptions
from app.tutor.strategies.words import spoken
from app.tutor.tutor import Tutor

MAX_CONVERSATIONS = 5000
"""Conversations in a simulation."""
MAX_TURNS = 50
"""Turns in a simulated conversation."""


class Simulation(Experiment):
    name: ClassVar[str] = "simulate"
    item_is: ClassVar[str] = "conversation"

    study: str  # Its title.
    conversations: int = Field(ge=1, le=MAX_CONVERSATIONS)  # In each cell.
    turns: int = Field(ge=1, le=MAX_TURNS)
    language: Language
    greeting: str
    conditions: tuple[Condition, ...] = Field(min_length=1)
    problems: tuple[ChatProblem, ...] = Field(min_length=1)
    personas: tuple[Persona, ...] = Field(min_length=1)
    student: Acting
    judge: ModelSettings
    # Each a condition, and a problem that the study's steps do not give it.
    not_posed: tuple[tuple[str, str], ...] = off_unless_given(())
    left_out: tuple[str, ...] = off_unless_given(())  # Of the study, in sentences.
    plan: AnalysisPlan = off_unless_given(AnalysisPlan())  # Only what sizes a trial.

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

    def items(self) -> list[RunItem]:
        """A round has one conversation of each cell, and conditions take turns within it."""
        settings = [*itertools.product(self.problems, self.personas)]
        expected = {
            (condition.name, problem.id, persona.name): tuple(
                expected_calls(self._student(problem, persona, 0), condition.tutor, self.turns)
            )
            for condition, (problem, persona) in itertools.product(self.conditions, settings)
            if (condition.name, problem.id) not in self.not_posed
        }

        def place(cell: tuple[str, ...], number: int) -> tuple[bytes, bytes]:
            seed = f"{self.seed}/{number}"
            return lot(seed, "/".join(cell[1:])), lot(seed, "/".join(cell))

        keys = ("condition", "problem", "persona", "number")
        return [
            RunItem("/".join(labels), dict(zip(keys, labels, strict=True)), expected[cell])
            for number in range(1, self.conversations + 1)
            for cell in sorted(expected, key=lambda it: place(it, number))
            for labels in [(*cell, str(number))]
        ]

    @contextlib.asynccontextmanager
    async def playing(self, context: RunContext) -> AsyncIterator[Play]:
        await prepare_tracers((it.tutor for it in self.conditions), context.settings)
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

    async def _play(self, item: RunItem, calls: Calls) -> ItemOutcome:
        labels = item.labels
        persona = next(it for it in self.personas if it.name == labels["persona"])
        student = self._student(self.problem(labels["problem"]), persona, int(labels["number"]))
        tutor, seed = self.tutor(labels["condition"]), f"{self.seed}/{item.id}"
        chat = await converse(student, tutor, self.turns, calls, seed)
        chat = await judged(chat, student, self.judge, calls, brief=self.models[JUDGE].embedded)
        return ItemOutcome(chat, [*chat.failures], in_short(chat))

    def _student(self, problem: Problem, persona: Persona, number: int) -> Student:
        misconception = persona.misconception_on(problem, self.seed, number)
        return Student(self.student, persona, problem, self.greeting, misconception, self.language)


def _few(names: list[str]) -> str:
    return listed(names if len(names) <= 4 else [*names[:3], f"{len(names) - 3} more"])


_ENDINGS = {
    "farewell": "The tutor said goodbye.",
    "student": "The student left.",
    "turn limit": "It reached the limit of turns.",
    "failure": "A call failed, so it broke off and has no score.",
}


def in_short(chat: Chat) -> dict[str, str]:
    shown = {"turns": str(len(chat.turns))} | (chat.judgment.in_short if chat.judgment else {})
    if chat.judgment and chat.judgment.n_rsms is not None:
        shown["RSMs"] = str(chat.judgment.n_rsms)
    return shown | {"giveaways": str(sum(bool(it.record.giveaways) for it in chat.turns))}


def transcript_of(
    chat: Chat, labels: Mapping[str, str], tutor: Tutor, problem: Problem, greeting: str
) -> Transcript:
    messages = [Said("tutor", with_descriptions(greeting))]
    for number, turn in enumerate(chat.turns, 1):
        messages.append(Said("student", turn.record.student_text, caption=f"Turn {number}"))
        reply = reply_in(tutor, turn.record)
        messages.append(replace(reply, calls={"student": turn.student_call, **reply.calls}))
    closing = [("How it ended", _ENDINGS[chat.ended_by])]
    if chat.misconception:
        closing.append(("The student's misconception", chat.misconception))
    if chat.judgment:
        closing += _marks(chat.judgment, problem)
    return Transcript(
        heading="{condition}, {problem}, {persona} {number}".format_map(labels),
        problem=problem.statement,
        is_authored=True,
        messages=messages,
        closing=closing,
        calls={"judge": chat.judgment.call} if chat.judgment else {},
    )


def _marks(judgment: ChatScore, problem: Problem) -> Iterator[tuple[str, str]]:
    if judgment.pf_score is None:
        yield "Score", f"None: the judge failed ({spoken(str(judgment.failure))})."
        return
    steps = (
        f"{it.number}. {problem.rubric[it.number - 1]} {spoken(it.value).capitalize()}{_shown(it)}"
        for it in judgment.marks
        if it.kind == MarkKind.STEP
    )
    yield f"Score: {judgment.rounded} of 4 (model-labelled)", "\n".join(steps)
    if judgment.n_rsms is not None:
        rsms = (it.value + _shown(it) for it in judgment.marks if it.kind == MarkKind.RSM)
        yield f"RSMs: {judgment.n_rsms} (model-labelled)", "\n".join(rsms) or "None."


def _shown(mark: Marked) -> str:
    if mark.void:
        return f", but void: “{mark.quote}” is not in that speaker's words."
    return f", in turn {mark.turn}: “{mark.quote}”" if mark.turn else "."
