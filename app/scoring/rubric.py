"""What a rater marks on a transcript, and the two outcome measures that the marks give."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from app.content.problem import MarkKind, Problem

MAX_SCORE = 4
# Why a model gives no score: from the words alone, it would miss what was drawn.
HAS_A_SKETCH = "has_a_sketch"
MAX_RSMS = 50
"""Distinct approaches that a rater marks in one transcript."""
MAX_NAME_LENGTH = 300
"""Characters in a rater's name for an approach."""


class Verdict(StrEnum):
    FOUND = "found"
    REVEALED = "revealed"
    NOT_REACHED = "not_reached"


@dataclass(frozen=True)
class Marked:
    kind: str
    number: int
    value: str
    turn: int | None = None
    quote: str | None = None
    void: bool = False


@dataclass(frozen=True)
class BlindTurn:
    """A turn as a rater gets it: its words alone, since even a wait can tell the condition."""

    number: int
    student: str
    tutor: str
    complete: bool
    filtered: bool = False  # A provider would block any other prompt with these words too.
    written_as: str = ""  # If it is no message: "working" or "answers".
    sketch: str = ""


def counts_rsms(problem: Problem) -> bool:
    return problem.kind == "invention"


def steps_found(marks: Iterable[Marked]) -> set[int]:
    steps = (it for it in marks if it.kind == MarkKind.STEP and not it.void)
    return {it.number for it in steps if it.value == Verdict.FOUND}


def scores(problem: Problem, marks: Collection[Marked]) -> tuple[float, int | None]:
    """The Productive Failure score, and the count of RSMs if this problem has one."""
    rsms = sum(it.kind == MarkKind.RSM and not it.void for it in marks)
    score = MAX_SCORE * len(steps_found(marks)) / len(problem.rubric)
    return score, rsms if counts_rsms(problem) else None


def in_common(sheets: Sequence[Sequence[Marked]]) -> list[Marked]:
    """The first rater's steps that all gave the same verdict, and RSMs if all counted as many."""

    def view(mark: Marked, sheet: Sequence[Marked]) -> object:
        alike = [it for it in sheet if it.kind == mark.kind]
        if mark.kind == MarkKind.RSM:
            return len(alike)
        return next(it.value for it in alike if it.number == mark.number)

    scored = (it for sheet in sheets[:1] for it in sheet if it.kind != MarkKind.FEATURES)
    return [mark for mark in scored if len({view(mark, sheet) for sheet in sheets}) == 1]
