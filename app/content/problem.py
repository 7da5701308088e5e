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
"""Characters in a problem's statement, and in its solution."""
MAX_HINTS = 20
"""Hints of one problem."""
MAX_HINT_LENGTH = 2000
"""Characters in a hint."""

ProblemKind = Literal["invention", "ill-structured", "well-structured"]
Lines = Annotated[tuple[str, ...], MayBeEmpty]
Hint = Annotated[str, Field(min_length=1, max_length=MAX_HINT_LENGTH)]


class Problem(Frozen):
    """Only a problem's title, its statement and the hints that they ask for reach students.

    No chat tutor's prompt holds the `answer` or the `hints`.
    """

    format: Format = 1
    id: Annotated[Slug, AnyCase]
    """Its name in studies and exports."""
    title: str = Field(min_length=1, max_length=200)
    """Its name for students."""
    kind: Annotated[ProblemKind, AnyCase]
    """Raters count distinct approaches only on an `invention` problem. On a `well-structured` one,
    a complete solution counts as the reference solution.
    """
    topic: str = Field(default="", max_length=100)
    """Its area of mathematics."""
    grade: int = Field(ge=1, le=13)
    """The school year that it is for."""
    minutes: int = Field(ge=1, le=240)
    """How long it should take."""
    source: str
    """Where it comes from."""
    statement: str = Field(min_length=1, max_length=MAX_TEXT_LENGTH)
    """What the student reads, in Markdown with mathematics."""
    # Nothing from here down may reach a student's browser, but for a hint that they ask for.
    solution: str = Field(min_length=1, max_length=MAX_TEXT_LENGTH)
    """The reference solution, in Markdown, for the tutor, the tracer and raters. The giveaway
    detector reads it, and the fast tracer takes the answer from how it ends.
    """
    rubric: Lines = Field(min_length=1)
    """The steps that each earn a share of the score."""
    approaches: Lines = ()
    """What students tend to try."""
    common_errors: Lines = ()
    """What they tend to get wrong."""
    answer: str = off_unless_given("", max_length=200)
    """One value, such as `3/4`, `750 ml` or `2x+1`, which gives the problem an answer box. It is
    marked as a test's answer is.
    """
    tolerance: Annotated[float, MayHaveComma] = off_unless_given(0, ge=0, allow_inf_nan=False)
    """How far off a right answer may be, in the answer's unit."""
    hints: Annotated[tuple[Hint, ...], MayBeEmpty] = off_unless_given((), max_length=MAX_HINTS)
    """For a condition with `tutor: hints`, which shows one at each press. Each is Markdown."""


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
