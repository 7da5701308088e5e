"""A rehearsal's settings, and its students."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from pydantic import Field

from app.content.problem import Problem
from app.lab.rehearse.visit import Outlook, Visit, tablets_in
from app.lab.runs.experiment import Expected, Experiment, Item, Play, Stage
from app.lab.runs.records import Prices, Record
from app.lab.runs.traces import TUTOR
from app.lab.runs.transcript import Transcript
from app.lab.simulate.expected import expected_calls
from app.lab.students.persona import Persona
from app.lab.students.student import Acting, Student
from app.llm.chat import ModelSettings
from app.study.design import Design

if TYPE_CHECKING:
    from app.lab.runs.findings import Findings


class Rehearsal(Experiment):
    name: ClassVar[str] = "rehearse"
    item_is: ClassVar[str] = "student"
    together: ClassVar[bool] = True

    study: str  # Its slug.
    study_key: str = Field(default="", exclude=True)
    url: str  # Empty for a server of the rehearsal's own.
    students: int
    turns: int
    pause: float
    design: Design
    personas: tuple[Persona, ...]
    student: Acting  # With no model in that role, the students send stock lines.
    judge: ModelSettings | None
    outlook: Outlook | None = Field(default=None, exclude=True)

    @property
    def title(self) -> str:
        return f"Rehearsal of {self.design.title}"

    def playing_as(self, number: int, problem: Problem) -> Student:
        persona, design = self.personas[(number - 1) % len(self.personas)], self.design
        held = persona.misconception_on(problem, self.seed, number // len(self.personas))
        return Student(self.student, persona, problem, design.greeting, held, design.language)

    def has_work_in(self, folder: Path) -> bool:
        return any(it.sent for it in tablets_in(folder))

    def items(self) -> list[Item]:
        expected = tuple(self._expected())
        return [
            Item(str(number), {"student": str(number)}, expected)
            for number in range(1, self.students + 1)
        ]

    def playing(self, stage: Stage) -> AbstractAsyncContextManager[Play]:
        from app.lab.rehearse.lesson import holding_lesson

        return holding_lesson(self, stage)

    def findings(self, records: Iterable[Record], prices: Prices) -> "Findings":
        from app.lab.rehearse.findings import findings_of

        return findings_of(self, [it.result_as(Visit) for it in records], prices)

    def has_transcript(self, record: Record) -> bool:
        return bool(record.result.get("condition"))  # Or the student never got in.

    def transcript(self, record: Record) -> Transcript | None:
        from app.lab.rehearse.transcript import transcript_of

        return transcript_of(self, record.result_as(Visit))

    def _expected(self) -> Iterator[Expected]:
        """Of the average student, since the server makes the draws."""
        design, weights = self.design, sum(self.design.condition_weights.values())
        sums: dict[tuple[str, str], list[float]] = defaultdict(lambda: [0.0, 0.0, 0.0])
        for problem in design.problems:
            student = self.playing_as(1, problem)
            for condition in design.conditions:
                share = condition.weight / weights / len(design.problems)
                for it in expected_calls(student, condition.tutor, self.turns):
                    for place, count in enumerate((it.calls, it.read, it.written)):
                        sums[it.role, it.model][place] += count * share
        for (role, model), (calls, read, written) in sums.items():
            if role in self.models:
                counts = math.ceil(round(calls, 6)), round(read), round(written)
                yield Expected(role, *counts, model=model, elsewhere=role == TUTOR)
