"""A rehearsal's settings, and its students."""

import math
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import ClassVar

from pydantic import Field

from app.content.problem import Problem
from app.lab.rehearse.visit import Outlook, tablets_in
from app.lab.rehearse.ways import arm_shares, chats_of
from app.lab.runs.experiment import CallEstimate, Experiment, RunItem
from app.lab.students.persona import Persona
from app.lab.students.student import Acting, Student
from app.lab.tutors.expected import expected_calls
from app.lab.tutors.turns import TUTOR
from app.llm.chat import ModelSettings
from app.study.design import Design


class RehearsalSettings(Experiment):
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
        return any(seen.sent for seen in tablets_in(folder))

    def items(self) -> list[RunItem]:
        expected = tuple(self._expected())
        return [
            RunItem(str(number), {"student": str(number)}, expected)
            for number in range(1, self.students + 1)
        ]

    def _expected(self) -> Iterator[CallEstimate]:
        """Of the average student, since the server makes the draws."""
        design = self.design
        chats: dict[tuple[str, str], float] = defaultdict(float)
        for arm, share in arm_shares(design).items():
            for _, condition, step in chats_of(design, arm):
                for problem in step.problem_ids:
                    chats[condition, problem] += share * step.problems_each / len(step.problems)
        sums: dict[tuple[str, str], list[float]] = defaultdict(lambda: [0.0, 0.0, 0.0])
        supposes: dict[tuple[str, str], str] = defaultdict(str)
        for (condition, problem), share in chats.items():
            student = self.playing_as(1, design.problem(problem))
            for call in expected_calls(student, design.tutor(condition), self.turns):
                supposes[call.role, call.model] = call.supposes or supposes[call.role, call.model]
                for place, count in enumerate((call.calls, call.read, call.written)):
                    sums[call.role, call.model][place] += count * share
        for (role, model), (calls, read, written) in sums.items():
            if role in self.models:
                counts = math.ceil(round(calls, 6)), round(read), round(written)
                yield CallEstimate(
                    role,
                    *counts,
                    model=model,
                    elsewhere=role == TUTOR,
                    supposes=supposes[role, model],
                )
