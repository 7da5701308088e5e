"""What the models estimate, and the figures by which a reviewer judges them."""

from typing import Literal

from pydantic import Field

from app.frozen import Frozen
from app.stats.intervals import Interval


class Tested(Frozen):
    """A difference, and its test if one could be made. Otherwise the note says why not."""

    difference: float | None = None
    se: float | None = None
    ci95: Interval | None = None
    t: float | None = None
    df: float | None = None
    p: float | None = None
    p_holm: float | None = None
    small: bool
    exploratory: bool = True
    model_labelled: bool
    note: str = ""

    @property
    def corrected_p(self) -> float | None:
        return self.p if self.p_holm is None else self.p_holm


class Contrast(Tested):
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
    standardised: float | None = None


class TrialSide(Frozen):
    move: str
    turns: int
    successes: int
    delivered: int | None  # None if the file does not say.
    unanswered: int  # With no next message.
    untraced: int
    by_answer: int  # A right answer in the answer box came next.

    @property
    def rate(self) -> float | None:
        return self.successes / self.turns if self.turns else None


class TrialEffect(Tested):
    """Success after an arrow's own intent was drawn, less success after the other side was."""

    trial: str  # Its id, with its versions if an amendment changed it.
    id: str
    design_versions: tuple[int, ...]  # Empty unless one did.
    when: str = ""  # This and the next are in words, and empty without a design.
    success: str = ""
    chances: tuple[float, ...]
    sides: tuple[TrialSide, TrialSide]
    turns: int
    students: int
    by_raters: bool
    # For the scripts: each draw's student, chance, side and success.
    rows: tuple[tuple[str, float | None, bool, bool], ...] = Field(default=(), exclude=True)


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
