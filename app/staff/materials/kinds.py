"""The three kinds of material that staff write, and the ones of each that come with StratL."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Generic

from app.content.problem import Problem
from app.files.mistakes import Shape
from app.files.reading import read_yaml
from app.files.yaml_documents import write_yaml
from app.resources import PROBLEMS
from app.study.conditions.condition_file import CONDITIONS, ConditionFile
from app.tutor.strategies.strategy import STRATEGIES, Strategy


@dataclass(frozen=True)
class MaterialKind(Generic[Shape]):
    name: str
    plural: str
    shape: type[Shape]
    folder: Path
    name_key: str = "name"

    @cached_property
    def bundled(self) -> dict[str, Shape]:
        """By name, in lower case."""
        paths = sorted(self.folder.glob("*.yaml"), key=lambda path: path.stem)
        return {path.stem.lower(): read_yaml(path, self.shape) for path in paths}

    def name_of(self, value: Shape) -> str:
        return str(getattr(value, self.name_key))

    def as_file(self, value: Shape) -> str:
        written: dict[str, Any] = value.model_dump(mode="json", exclude_defaults=True)
        # What a reader looks for first goes first.
        first = [key for key in (self.name_key, "title", "description") if key in written]
        return write_yaml({"format": 1} | {key: written[key] for key in first} | written)


def conditions_in(strategy: dict[str, Any]) -> Iterator[tuple[dict[str, Any], str]]:
    """In a dumped strategy, each part that holds a condition on features, and under which key."""
    for rule in (*strategy["arrows"], *strategy["fallbacks"], *strategy["implications"]):
        yield rule, "when"
        if "trial" in rule:
            yield rule["trial"], "success"


STRATEGY_KIND = MaterialKind("strategy", "strategies", Strategy, STRATEGIES)
CONDITION_KIND = MaterialKind("condition", "conditions", ConditionFile, CONDITIONS)
PROBLEM_KIND = MaterialKind("problem", "problems", Problem, PROBLEMS, name_key="id")
