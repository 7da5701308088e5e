"""Read labelled messages: the bundled examples, or those that a study's raters labelled."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field

from app.content.problem import Problem, load_problem
from app.errors import UserError
from app.files.reading import name_of, read_json_lines, read_yaml
from app.llm.answer import MAX_ANSWER_LENGTH
from app.tutor.conversation import Conversation
from app.tutor.strategies.strategy import Strategy, load_strategy
from app.tutor.trace import with_implications
from app.tutor.vocabulary import Feature, paper_vocabulary

EXAMPLES = Path(__file__).with_name("examples")
MAX_LINES = 20_000
"""Labelled turns, in all the files given."""


@dataclass(frozen=True)
class Labelled:
    problem: Problem
    tutor: str
    student: str
    features: str
    where: str = ""
    session: str = ""  # Lines that share one are a dialogue, in the order of their turns.
    turn: int | None = None

    @property
    def conversation(self) -> Conversation:
        return Conversation(self.problem, self.tutor, (), self.student)

    def completed(self, letters: str) -> str:
        """With the letters that they imply on this problem, as a server would add them."""
        return with_implications(_paper_strategy(), self.problem, letters)


def _joined(given: Any) -> Any:
    is_list = isinstance(given, list) and all(isinstance(letter, str) for letter in given)
    return " ".join(given) if is_list else given


class LabelledLine(BaseModel):
    """A JSON line for `stratl tracer train`, `test` and `compare`, as in an export's
    `labels.jsonl`.
    """

    problem: str
    """The problem's id. It is looked for in `designs.jsonl` beside the file, then as
    `problems/ID.yaml` or a path beside it, then among the bundled ones or as a path.
    """
    tutor: str | None = Field(default="", max_length=MAX_ANSWER_LENGTH)
    """The tutor's message before."""
    student: str = Field(max_length=MAX_ANSWER_LENGTH)
    """The student's message."""
    features: Annotated[str, BeforeValidator(_joined)]
    """The letters of the paper's features that hold, a to m, such as `cf`."""
    session_id: Any = None
    """Lines that share one are a dialogue."""
    turn: Any = None
    """The line's place in its dialogue."""


# The parts of an export's designs.jsonl that are needed here.
class _Strategy(BaseModel):
    name: str
    features: dict[str, Feature]


class _Steering(BaseModel):
    strategy: _Strategy


class _Tutor(BaseModel):
    steering: _Steering | None = None


class _Condition(BaseModel):
    tutor: _Tutor


class _Design(BaseModel):
    conditions: list[_Condition]
    problems: list[Problem]


class _Version(BaseModel):
    version: int
    design: _Design


def example_files() -> list[Path]:
    return sorted(EXAMPLES.glob("*.jsonl"))


def read_labelled(paths: list[Path]) -> list[Labelled]:
    found: list[Labelled] = []
    for path in paths:
        before = len(found)
        for line in _read(path / "labels.jsonl" if path.is_dir() else path):
            found.append(line)
            if len(found) > MAX_LINES:
                raise UserError(
                    f"{name_of(path)} brings the lines over the limit of {MAX_LINES:,}."
                )
        if len(found) == before:
            raise UserError(f"{name_of(path)} holds no labelled messages.")
    return found


@cache
def _paper_strategy() -> Strategy:
    return load_strategy("productive-failure")


def _read(path: Path) -> Iterator[Labelled]:
    own = _study_problems(path.parent / "designs.jsonl")

    @cache
    def problem_named(name: str) -> Problem:
        if name in own:
            return own[name]
        for beside in (path.parent / "problems" / f"{name}.yaml", path.parent / name):
            if len(name) < 200 and "\0" not in name and beside.is_file():
                return read_yaml(beside, Problem)
        return load_problem(name)

    for where, line in read_json_lines(path, LabelledLine):
        try:
            features = _paper_strategy().read_features(line.features)
        except ValueError as error:
            raise UserError(f"{where}: the fast tracer knows only a to m. {error}") from None
        try:
            problem = problem_named(line.problem)
        except UserError as error:
            raise UserError(f"{where}: {error}") from None
        letters = "".join(sorted(features | {"j"} if "k" in features else features))
        session = "" if line.session_id is None else str(line.session_id)
        number = re.fullmatch(r"\s*([0-9]{1,9})(\.0*)?\s*", str(line.turn))
        turn = int(number[1]) if number else None
        yield Labelled(problem, line.tutor or "", line.student, letters, where, session, turn)


def _study_problems(designs: Path) -> dict[str, Problem]:
    """As the latest version has them. Refuses a study whose letters are not the paper's."""
    problems: dict[str, Problem] = {}
    lines = read_json_lines(designs, _Version) if designs.is_file() else ()
    known = paper_vocabulary().features
    for where, line in sorted(lines, key=lambda found: found[1].version):
        steerings = (condition.tutor.steering for condition in line.design.conditions)
        for steering in filter(None, steerings):
            for letter, feature in steering.strategy.features.items():
                if known.get(letter, feature) != feature:
                    raise UserError(
                        f"{where}: the strategy {steering.strategy.name} gives the letter {letter} "
                        "a meaning of its own, so this study's labels do not fit the fast tracer."
                    )
        problems |= {problem.id: problem for problem in line.design.problems}
    return problems
