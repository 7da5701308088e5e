"""What the models estimate, and the figures by which a reviewer judges them."""

from typing import Literal

from pydantic import Field

from app.frozen import Frozen
from app.stats.intervals import Interval


class Contrast(Frozen):
    """Two conditions on one outcome, from a linear model."""

    outcome: str
    conditions: tuple[str, str]
    design_versions: tuple[int, ...] | None = None  # As a comparison's.
    # Those that varied: the fixed effects, and then the others.
    covariates: tuple[str, ...] = ()
    fixed_effects: tuple[str, ...] = ()
    categories: dict[str, int] = Field(default_factory=dict)  # Of the covariates that have them.
    clustered_by: Literal["class", "student"] | None = None
    clusters: int | None = None
    n: int  # Rows.
    students: int
    left_out: int = 0  # Rows that lack a covariate.
    unpaired: int = 0  # In a crossover, students with one row, who tell nothing.
    difference: float | None = None
    se: float | None = None
    ci95: Interval | None = None
    t: float | None = None
    df: float | None = None
    p: float | None = None
    p_holm: float | None = None
    standardised: float | None = None
    small: bool
    exploratory: bool
    model_labelled: bool
    note: str = ""

    @property
    def corrected_p(self) -> float | None:
        return self.p if self.p_holm is None else self.p_holm


class Mean(Frozen):
    """One condition on one outcome, over all lessons and problems."""

    outcome: str
    condition: str
    n: int
    students: int
    classes: int
    mean: float
    sd: float | None


class Followup(Frozen):
    """Of one condition's values of the primary outcome, one for each student and lesson."""

    condition: str
    due: int
    measured: int


class Bounds(Frozen):
    """On an unadjusted difference, whatever the missing values are."""

    conditions: tuple[str, str]
    difference: float
    trimmed: Interval
    worst_case: Interval | None  # None if the scale has no known ends.


class Primary(Frozen):
    """The result that the report leads with. With no plan, it is the first outcome's."""

    outcome: str
    confirmatory: bool
    provisional: tuple[str, ...]  # Why it may yet change.
    departures: tuple[str, ...]  # From the plan's model.
    contrasts: tuple[Contrast, ...]
    unadjusted: tuple[Contrast, ...]  # Empty if no covariate was used.
    intention_to_treat: tuple[Contrast, ...]  # Empty if nobody was excluded.
    icc: float | None
    followup: tuple[Followup, ...]
    bounds: tuple[Bounds, ...]


class BaselineGroup(Frozen):
    condition: str
    n: int
    mean: float  # Of a category, its share.
    sd: float | None


class Baseline(Frozen):
    """Something that no condition can have changed, among those with the primary outcome."""

    name: str
    category: str = ""
    groups: tuple[BaselineGroup, ...]
    standardised: float | None  # The largest difference between two conditions, in pooled SDs.


class ItemStatistics(Frozen):
    item: str
    n: int
    mean: float | None
    sd: float | None
    item_rest: float | None
    alpha_without: float | None


class ScaleReliability(Frozen):
    """Of a test or a subscale in one lesson."""

    outcome: str
    lesson: str
    students: int
    alpha: float | None
    items: tuple[ItemStatistics, ...]
