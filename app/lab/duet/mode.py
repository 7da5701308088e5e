"""A mode's roles, prompts and order of speaking, and what Zhang et al. (2025) report for theirs."""

import itertools
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field, model_validator

from app.files.fields import AnyCase, Format, MayBeOneLine, Slug
from app.files.mistakes import MistakeAt, Mistakes, suggestion
from app.files.reading import find_file, read_yaml
from app.frozen import Frozen

MODES = Path(__file__).with_name("modes")
MAX_ROUNDS = 20
"""Rounds of a mode."""
TEACHER = "teacher"

Agent = Literal["first", "second"]
_PART = re.compile(r"(first|second)\s+as\s+(.+)")


class Part(NamedTuple):
    agent: Agent
    role: str


class AgentRole(Frozen):
    prompt: str = Field(min_length=1, max_length=10_000)
    """What an agent in this role is told."""
    sees_problem: bool = True
    """Whether it is given the problem."""
    answers: bool = True
    """Whether its last message holds the answer that is marked."""


Round = Annotated[
    tuple[Annotated[str, AnyCase], ...], MayBeOneLine, Field(min_length=1, max_length=4)
]


class Mode(Frozen):
    """A way for two agents, `first` and `second`, to solve a problem in `stratl duet`."""

    format: Format = 1
    name: Annotated[Slug, AnyCase]
    """Its name in reports."""
    description: str = Field(default="", max_length=300)
    """A note for readers of the report."""
    rounds: int = Field(default=5, ge=1, le=MAX_ROUNDS)
    """How many rounds the agents talk for."""
    roles: dict[Slug, AgentRole] = Field(min_length=1, max_length=8)
    """The roles, by name."""
    order: tuple[Round, ...] = Field(min_length=1, max_length=MAX_ROUNDS)
    """A list of rounds, each a list of messages such as `[first as solver, second as checker]`. The
    rounds go through it, and start it again.
    """

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        if mistakes := [*self._misnamed()] or [*self._pointless()]:
            raise Mistakes(mistakes)
        return self

    @property
    def parts(self) -> list[Part]:
        """One for each message."""
        rounds = itertools.islice(itertools.cycle(self.order), self.rounds)
        found = (_PART.fullmatch(it) for each in rounds for it in each)
        return [Part("first" if it[1] == "first" else "second", it[2]) for it in found if it]

    @property
    def agents(self) -> list[Agent]:
        return sorted({it.agent for it in self.parts})

    @property
    def is_a_lesson(self) -> bool:
        """Then a classroom's tutor can be its teacher: that opens, and answers each message."""
        teaching, learning = self.parts[::2], self.parts[1::2]
        return (
            {*teaching} == {Part("first", TEACHER)}
            and {it.agent for it in learning} == {"second"}
            and not self.roles[TEACHER].answers
        )

    def _misnamed(self) -> Iterator[MistakeAt]:
        for number, each in enumerate(self.order):
            for place, written in enumerate(each):
                if not (part := _PART.fullmatch(written)):
                    cause = f"{written[:80]!r} will not do; write first as ROLE or second as ROLE."
                    yield MistakeAt(("order", number, place), cause)
                elif part[2] not in self.roles:
                    cause = f"there is no role {part[2][:80]!r}; {suggestion(part[2], self.roles)}"
                    yield MistakeAt(("order", number, place), cause)

    def _pointless(self) -> Iterator[MistakeAt]:
        played = [self.roles[it.role] for it in self.parts]
        if not any(it.sees_problem for it in played):
            yield MistakeAt(("roles",), "no role that speaks sees the problem.")
        if not any(it.answers for it in played):
            yield MistakeAt(("roles",), "no role that speaks gives the answer.")


def load_mode(name_or_path: str) -> Mode:
    return read_yaml(find_file(name_or_path, MODES, "mode"), Mode)


BASELINE = "single"
ACCURACY = {
    BASELINE: 47.43,
    "teacher-student": 52.33,
    "peer-to-peer": 54.10,
    "critical-debate": 52.76,
    "reciprocal": 51.95,
}
ABOUT = (
    "The paper's figures are those of Zhang et al. (2025): GPT-4o on 700 level-5 MATH problems, in "
    "three runs, with their own prompts and a model as the marker."
)


def published(mode: Mode) -> float | None:
    """The accuracy of the paper's mode that has the same roles and order, under any name."""
    for name, accuracy in ACCURACY.items():
        theirs = load_mode(str(MODES / f"{name}.yaml"))
        if (mode.roles, mode.order) == (theirs.roles, theirs.order):
            return accuracy
    return None
