"""The versions of the design that a study, or its pilot, ran under."""

import hashlib
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Any

from pydantic import BaseModel
from pydantic_core import to_json

from app.analysis.reading.folder import Folder
from app.content.problem import load_problem
from app.errors import UserError
from app.files.mistakes import Mistakes, checked
from app.files.reading import read_json_lines
from app.resources import PROBLEMS
from app.scoring.rubric import counts_rsms
from app.study.design import Design
from app.study.plan import AnalysisPlan
from app.study.questions import SITTINGS, Sitting


class DesignLine(BaseModel):
    version: int
    hash: str
    design: dict[str, Any]
    draft: bool = False
    reason: str | None = None


@dataclass(frozen=True)
class Designs:
    versions: dict[int, Design]  # Oldest first. Empty without designs.jsonl.
    lines: dict[int, DesignLine] = field(default_factory=dict)
    # In any version, since a file of sessions may hold both the pilot and the study.
    most_questions: dict[Sitting, int] = field(default_factory=dict)

    @property
    def latest(self) -> Design | None:
        return next(reversed(self.versions.values()), None)

    @property
    def plan(self) -> AnalysisPlan | None:
        return self.latest.analysis if self.latest else None

    @property
    def conditions(self) -> list[str]:
        names = (each.name for design in self.versions.values() for each in design.conditions)
        return list(dict.fromkeys(names))

    @property
    def problems(self) -> list[str]:
        names = (each.id for design in self.versions.values() for each in design.problems)
        return list(dict.fromkeys(names))

    def only(self, versions: Collection[int]) -> "Designs":
        kept = {number: design for number, design in self.versions.items() if number in versions}
        return replace(self, versions=kept)

    def is_invention(self, problem: str, version: int | None = None) -> bool:
        own = self.versions[version].problems if version else ()
        known = {each.id: each for each in own}
        if problem not in known and problem in (path.stem for path in PROBLEMS.glob("*.yaml")):
            known[problem] = load_problem(problem)
        return problem in known and counts_rsms(known[problem])


def read_designs(folder: Folder, pilot: bool) -> Designs:
    every, lines = {}, {}
    for path in folder.called("designs.jsonl")[:1]:
        for where, line in sorted(
            read_json_lines(path, DesignLine), key=lambda read: read[1].version
        ):
            try:
                every[line.version] = checked(Design, line.design)
                digest = hashlib.sha256(to_json(line.design)).hexdigest()
            except (Mistakes, ValueError) as mistakes:
                raise UserError(f"{where}: this is not a design. {mistakes}") from None
            if line.draft and not pilot:
                continue
            lines[line.version] = line
            if digest != line.hash:
                folder.warnings.append(
                    f"Version {line.version} in {path.name} does not match its hash, so it was "
                    "changed after the export."
                )
    if not lines:
        folder.warnings.append(
            "No design was found in designs.jsonl, so there is no analysis plan, and every result "
            "is exploratory."
        )
        return Designs({})
    most_questions = {
        sitting: max(len(design.questions(sitting)) for design in every.values())
        for sitting in SITTINGS
    }
    return Designs({version: every[version] for version in lines}, lines, most_questions)
