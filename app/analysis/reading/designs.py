"""The versions of the design that a study, or its pilot, ran under."""

import hashlib
import math
from collections.abc import Collection, Iterable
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
from app.scoring.rubric import MAX_SCORE, counts_rsms
from app.study.design import Design
from app.study.measured import only_baselines
from app.study.outcomes import Kind, item_outcome
from app.study.plan import AnalysisPlan
from app.study.questions import SITTINGS, Sitting, total_points
from app.study.steps import placed_steps
from app.study.subscales import subscale_outcomes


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
    most_points: dict[Sitting, int] = field(default_factory=dict)

    @property
    def latest(self) -> Design | None:
        return next(reversed(self.versions.values()), None)

    @property
    def plan(self) -> AnalysisPlan | None:
        return self.latest.analysis if self.latest else None

    @property
    def score_name(self) -> str:
        return (self.latest.score_name if self.latest else "") or "Productive Failure score"

    @property
    def only_baselines(self) -> set[str]:
        return only_baselines(self.latest.schedule, self.latest.crossover) if self.latest else set()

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

    def ends_of(
        self, outcome: str, kind: Kind, out_of: Iterable[float | None]
    ) -> tuple[float | None, float | None]:
        """The least and the most that it can be, where that is known."""
        if outcome == "pf_score":
            return 0, MAX_SCORE
        if kind != "rating":
            most = max(filter(None, out_of), default=None)
            return -most if most and outcome == "gain" else 0 if most else None, most
        lengths = [
            len(item.scale)
            for design in self.versions.values()
            for subscales in [subscale_outcomes(design.schedule)]
            for _, step in placed_steps(design.schedule)
            for item in step.questionnaire
            if outcome in (item_outcome(design, item.id), subscales.get((step.id, item.subscale)))
        ]
        return 1, max(lengths)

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
    most_points = {
        sitting: math.ceil(
            max(total_points(design.questions(sitting)) for design in every.values())
        )
        for sitting in SITTINGS
    }
    return Designs({version: every[version] for version in lines}, lines, most_points)
