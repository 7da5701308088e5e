"""An outcome's values in the one form that every design's model takes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pydantic import Field

from app.frozen import Frozen
from app.study.amendments.pooling import Pools
from app.study.outcomes import Kind

Pair = tuple[str, str]


class Outcome(Frozen):
    id: str
    """Its id. Each form of an amended one has its own, such as `pace_v3`."""
    label: str
    """Its name in words."""
    kind: Kind
    """Its kind. A rating is a questionnaire's scale."""
    low: float | None
    """The lowest value that it can have."""
    high: float | None
    """The highest."""
    exploratory: bool
    model_labelled: bool
    measures: str = ""
    """Its name in a plan, which the forms of an amended one share."""
    item: str = ""
    """Of a rating: its item's id."""
    question: str = ""
    """Of a rating: its wording."""
    design_versions: tuple[int, ...] = ()
    """Of a rating that an amendment changed: the versions that asked this form."""
    posttest_versions: tuple[int, ...] = ()
    """Of a test: the versions that gave this form."""
    adjusted: bool = False
    """Of a test: the models adjust for the pre-test."""
    questions: tuple[str, ...] = ()
    """If a gain counts only some questions, those, as `version/test/id`."""
    only_baseline: bool = False
    """It is never measured once the conditions differ."""
    in_outcomes: bool = Field(default=False, exclude=True)  # For the paper's scripts.


class Observed(NamedTuple):
    student: str
    lesson: str
    outcome: str  # As the files name it.
    condition: str
    value: float
    class_id: str = ""
    block: str = ""  # Within which the student was drawn.
    version: int | None = None  # Under which they were.
    form: str = ""  # The outcome's id in that lesson, which tells amended ones apart.
    problem: str = ""


class Due(NamedTuple):
    """Whose value is expected."""

    lesson: str
    condition: str
    version: int | None


@dataclass(frozen=True)
class Covariate:
    """Numbers are a quantity, and words are categories."""

    name: str
    # By a student; or by a student and lesson; or by those and an outcome.
    values: Mapping[tuple[str, ...], float | str]

    @property
    def is_quantity(self) -> bool:
        return not isinstance(next(iter(self.values.values()), 0), str)

    def of(self, rows: Sequence[Observed]) -> list[float | str | None]:
        depth = len(next(iter(self.values), ()))
        return [self.values.get(row[:3][:depth]) for row in rows]


@dataclass(frozen=True)
class OutcomeData:
    outcome: Outcome
    rows: Sequence[Observed]
    conditions: Sequence[str]  # Those that are compared on it.
    pools: Pools
    adjusted_for: tuple[Covariate, ...] = ()  # Whatever the plan says.
    has_baseline: bool = False  # It was measured beforehand too, which is not among the rows.


@dataclass(frozen=True)
class Modelled:
    """What went into an outcome's models, for the scripts that fit them again."""

    outcome: Outcome
    rows: Sequence[Observed]
    covariates: Sequence[Covariate]
    planned: Sequence[Pair]
