"""A problem that a student works on, as its file describes it."""

from typing import Literal

from pydantic import Field, field_validator

from app.content.files import find_file, in_any_case, read_yaml
from app.frozen import Frozen
from app.resources import PROBLEMS

ProblemKind = Literal["invention", "ill-structured", "well-structured"]


class Problem(Frozen):
    format: int = Field(default=1, ge=1, le=1)
    id: str = Field(pattern=r"^[a-z0-9][a-z0-9_-]{0,63}$")
    title: str = Field(min_length=1, max_length=200)
    kind: ProblemKind
    topic: str = Field(default="", max_length=100)
    grade: int = Field(ge=1, le=13)
    minutes: int = Field(ge=1, le=240)
    source: str
    statement: str = Field(min_length=1, max_length=20_000)
    # Nothing from here down may reach a student's browser.
    solution: str = Field(min_length=1, max_length=20_000)
    rubric: tuple[str, ...] = Field(min_length=1)
    approaches: tuple[str, ...] = ()
    common_errors: tuple[str, ...] = ()

    _in_any_case = field_validator("id", "kind", mode="before")(in_any_case)


def load_problem(name_or_path: str) -> Problem:
    return read_yaml(find_file(name_or_path, PROBLEMS, "problem"), Problem)
