"""What a lesson leaves behind: the export, and what each party noted for itself."""

import csv
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks.drill.provider import Record
from benchmarks.drill.scenarios import Scenario
from benchmarks.drill.student import Student
from benchmarks.drill.troubles import Troubles

Row = dict[str, str]


@dataclass(frozen=True)
class Export:
    sessions: list[Row] = field(default_factory=list)
    turns: list[Row] = field(default_factory=list)
    responses: list[Row] = field(default_factory=list)
    events: list[Row] = field(default_factory=list)

    def of(self, student: Student) -> "Export":
        name = f"pupil{student.number}-"
        ids = {turn["session_id"] for turn in self.turns if turn["student_text"].startswith(name)}
        tables = self.sessions, self.turns, self.responses, self.events
        return Export(*([row for row in rows if row["session_id"] in ids] for rows in tables))


@dataclass(frozen=True)
class Evidence:
    scenario: Scenario
    export: Export
    students: list[Student]
    provider: Record
    troubles: Troubles


def read_export(folder: Path) -> Export:
    def rows(name: str) -> list[Row]:
        with (folder / f"{name}.csv").open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))

    return Export(rows("sessions"), rows("turns"), rows("responses"), rows("events"))


def seconds(row: Row, column: str) -> float:
    return int(row[column] or 0) / 1000
