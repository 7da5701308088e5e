"""The versions of the design that a study, or its pilot, ran under."""

import hashlib
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel
from pydantic_core import to_json

from app.content.files import read_json_lines
from app.content.mistakes import Mistakes, checked
from app.content.problem import load_problem
from app.errors import UserError
from app.reports.analysis.reading.folder import Folder
from app.resources import PROBLEMS
from app.study.design import Design
from app.study.plan import AnalysisPlan
from app.study.questions import Sitting
from app.study.rubric import counts_rsms


class _Line(BaseModel):
    version: int
    hash: str
    design: dict[str, Any]
    draft: bool = False


@dataclass(frozen=True)
class Designs:
    versions: dict[int, Design]  # Oldest first. Empty without designs.jsonl.
    hash: str = ""  # The frozen one's; of a pilot, the latest's.

    @property
    def latest(self) -> Design | None:
        return next(reversed(self.versions.values()), None)

    @property
    def plan(self) -> AnalysisPlan | None:
        return self.latest.analysis if self.latest else None

    @property
    def conditions(self) -> list[str]:
        names = (it.name for design in self.versions.values() for it in design.conditions)
        return list(dict.fromkeys(names))

    @property
    def guarded(self) -> tuple[str, ...]:
        """The conditions that have had an answer guard."""
        every = (it for design in self.versions.values() for it in design.conditions)
        return tuple(dict.fromkeys(it.name for it in every if it.tutor.answer_guard))

    @property
    def problems(self) -> dict[str, str]:
        """Their titles."""
        return {it.id: it.title for design in self.versions.values() for it in design.problems}

    def version_of(self, stated: int | None) -> int:
        """The latest stands in where a session does not say."""
        return stated or max(self.versions)

    def questions(self, sitting: Sitting) -> int:
        """The most that the test has had."""
        return max((len(it.questions(sitting)) for it in self.versions.values()), default=0)

    def is_invention(self, problem: str) -> bool:
        known = {it.id: it for design in self.versions.values() for it in design.problems}
        if problem not in known and problem in (it.stem for it in PROBLEMS.glob("*.yaml")):
            known[problem] = load_problem(problem)
        return problem in known and counts_rsms(known[problem])


def read_designs(folder: Folder, pilot: bool) -> Designs:
    versions, hashes = {}, {}
    for path in folder.called("designs.jsonl")[:1]:
        for where, line in sorted(read_json_lines(path, _Line), key=lambda it: it[1].version):
            if line.draft and not pilot:
                continue
            try:
                versions[line.version] = checked(Design, line.design)
                digest = hashlib.sha256(to_json(line.design)).hexdigest()
            except (Mistakes, ValueError) as mistakes:
                raise UserError(f"{where}: this is not a design. {mistakes}") from None
            hashes[line.version] = line.hash
            if digest != line.hash:
                folder.warnings.append(
                    f"Version {line.version} in {path.name} does not match its hash, so it was "
                    "changed after the export."
                )
    if not versions:
        folder.warnings.append(
            "No design was found in designs.jsonl, so there is no analysis plan, and every result "
            "is exploratory."
        )
        return Designs({})
    if not pilot:
        folder.warnings += _amended_plan(versions)
    return Designs(versions, hashes[max(hashes) if pilot else min(hashes)])


def _amended_plan(versions: dict[int, Design]) -> list[str]:
    frozen, latest = (versions[it].analysis for it in (min(versions), max(versions)))
    if frozen == latest:
        return []
    changes = "; ".join(
        f"{key} from {_in_words(frozen, key)} to {_in_words(latest, key)}"
        for key in AnalysisPlan.model_fields
        if getattr(frozen, key, None) != getattr(latest, key, None)
    )
    return [f"An amendment changed the frozen analysis plan: {changes}. The amended plan is used."]


def _in_words(plan: AnalysisPlan | None, key: str) -> str:
    value = getattr(plan, key, None)
    if not value:
        return "none"
    if isinstance(value, tuple):
        return " and ".join(value)
    return f'"{value}"' if key == "hypothesis" else str(value)
