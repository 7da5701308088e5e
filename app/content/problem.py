"""A problem that a student works on, as its file describes it."""

from enum import StrEnum
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from app.content.figure_files import read_with_figures
from app.files.fields import AnyCase, Format, MayBeEmpty, MayHaveComma, Slug
from app.files.reading import find_file, read_document
from app.files.yaml_documents import Document
from app.frozen import Frozen, off_unless_given
from app.resources import PROBLEMS

MAX_TEXT_LENGTH = 20_000
MAX_HINTS, MAX_HINT_LENGTH = 20, 2000

ProblemKind = Literal["invention", "ill-structured", "well-structured"]
Lines = Annotated[tuple[str, ...], MayBeEmpty]
Hint = Annotated[str, Field(min_length=1, max_length=MAX_HINT_LENGTH)]


class Problem(Frozen):
    format: Format = 1
    id: Annotated[Slug, AnyCase]
    title: str = Field(min_length=1, max_length=200)
    kind: Annotated[ProblemKind, AnyCase]
    topic: str = Field(default="", max_length=100)
    grade: int = Field(ge=1, le=13)
    minutes: int = Field(ge=1, le=240)
    source: str
    statement: str = Field(min_length=1, max_length=MAX_TEXT_LENGTH)
    # Nothing from here down may reach a student's browser, but for a hint that they ask for.
    solution: str = Field(min_length=1, max_length=MAX_TEXT_LENGTH)
    rubric: Lines = Field(min_length=1)
    approaches: Lines = ()
    common_errors: Lines = ()
    # One value, which gives the problem an answer box. It is marked as a test's answer is.
    answer: str = off_unless_given("", max_length=200)
    tolerance: Annotated[float, MayHaveComma] = off_unless_given(0, ge=0, allow_inf_nan=False)
    # For the `hints` tutor, which shows one at each press.
    hints: Annotated[tuple[Hint, ...], MayBeEmpty] = off_unless_given((), max_length=MAX_HINTS)


# As a lab run stores it. No chat reads the hints, so a change to them must not stop a run resuming.
ChatProblem = Annotated[
    Problem, AfterValidator(lambda problem: problem.model_copy(update={"hints": ()}))
]


def load_problem(name_or_path: str) -> Problem:
    return problem_file(name_or_path).read(Problem)


def problem_file(name_or_path: str) -> Document:
    path = find_file(name_or_path, PROBLEMS, "problem")
    # The bank's name their figures by content already.
    return read_document(path) if path.parent == PROBLEMS else read_with_figures(path)


class MarkKind(StrEnum):
    """What a rater may mark in a chat about a problem."""

    STEP = "step"
    RSM = "rsm"
    FEATURES = "features"
