"""What the models estimate, and the figures by which a reviewer judges them."""

from typing import Literal

from pydantic import Field

from app.frozen import Frozen
from app.stats.intervals import Interval


class Tested(Frozen):
    """A difference, and its test if one could be made. Otherwise the note says why not."""

    difference: float | None = None
    """The first minus the second."""
    se: float | None = None
    """Its standard error."""
    ci95: Interval | None = None
    t: float | None = None
    df: float | None = None
    p: float | None = None
    p_holm: float | None = None
    """Holm's correction of `p`, over those that the plan names, or apart from them over
    the rest.
    """
    small: bool
    """It rests on fewer than {app.analysis.comparisons.SMALL} students a group, or on fewer than
    {app.analysis.linear_model.FEW_DF} degrees of freedom.
    """
    exploratory: bool = True
    model_labelled: bool
    note: str = ""

    @property
    def corrected_p(self) -> float | None:
        return self.p if self.p_holm is None else self.p_holm


class Contrast(Tested):
    """Two conditions on one outcome, by least squares on condition, covariates and fixed effects.

    - Students drawn singly: a fixed effect for the block of their draw, which is the class with any
      strata and problem, and classical errors. Over several lessons, a fixed effect for the lesson
      too, and errors clustered by student.
    - Whole classes: a fixed effect for the lesson, and errors clustered by class.
    - A crossover: fixed effects for student and lesson, and errors clustered by student, or by
      class if classes were assigned.
    - A list: as for classes if most students' classes have one condition, and else as for students.

    Clustered errors are CR2, with Satterthwaite's degrees of freedom (Bell and McCaffrey 2002;
    Pustejovsky and Tipton 2018). An estimate that rests on a single class or student has no p or
    interval.
    """

    outcome: str
    conditions: tuple[str, str]
    design_versions: tuple[int, ...] | None = None
    """The versions that offered both, whose students alone are compared."""
    covariates: tuple[str, ...] = ()
    """Those that varied: the fixed effects, and then the others."""
    fixed_effects: tuple[str, ...] = ()
    """Which of them are fixed effects."""
    categories: dict[str, int] = Field(default_factory=dict)
    """How many categories each covariate has, if it is no quantity."""
    clustered_by: Literal["class", "student"] | None = None
    """What the errors are clustered by, if anything."""
    clusters: int | None = None
    """How many clusters there are."""
    n: int
    """The model's rows."""
    students: int
    left_out: int = 0
    """Rows that lack a covariate."""
    unpaired: int = 0
    """In a crossover, students with one row, who tell nothing."""
    standardised: float | None = None
    """The difference, over the pooled SD within each condition and lesson."""


class TrialSide(Frozen):
    move: str
    """The intent."""
    turns: int
    """Turns at which it was drawn."""
    successes: int
    """Those that a success followed."""
    delivered: int | None
    """Those at which a complete reply was steered by it, and not by the other. Null if the file
    does not say.
    """
    unanswered: int
    """Those with no next message."""
    untraced: int
    """Those whose next message could not be traced."""
    by_answer: int
    """Those after which a right answer in the answer box came first."""

    @property
    def rate(self) -> float | None:
        return self.successes / self.turns if self.turns else None


class TrialEffect(Tested):
    """Success after an arrow's own intent was drawn, less success after the other side was.

    It is the causal excursion effect (Boruvka et al. 2018): least squares of success on the draw,
    with CR2 errors clustered by student. The plan's exclusions do not apply.
    """

    trial: str
    """Its id, with its versions if an amendment changed it."""
    id: str
    """Its id alone."""
    design_versions: tuple[int, ...]
    """The versions that had this form of it. Empty unless an amendment changed it."""
    when: str = ""
    """When its arrow holds, in words. Empty without a design."""
    success: str = ""
    """What counts as a success, in words. Empty without a design."""
    chances: tuple[float, ...]
    """The chances that it was drawn with. If they vary, the chance is a covariate."""
    sides: tuple[TrialSide, TrialSide]
    """The arrow's `to`, and then the trial's `otherwise`."""
    turns: int
    """Turns at which its arrow held."""
    students: int
    by_raters: bool
    """Success is by raters' labels, since they labelled every next message."""
    # For the scripts: each draw's student, chance, side and success.
    rows: tuple[tuple[str, float | None, bool, bool], ...] = Field(default=(), exclude=True)


class Mean(Frozen):
    """One condition on one outcome, over all lessons and problems."""

    outcome: str
    condition: str
    n: int
    students: int
    classes: int
    """How many classes it rests on."""
    mean: float
    sd: float | None


class Followup(Frozen):
    """Of one condition's values of the primary outcome, one for each student and lesson."""

    condition: str
    due: int
    """Values that there should be, with those of withdrawn and excluded students, and of lessons
    still to come.
    """
    measured: int
    """Values that there are."""


class Bounds(Frozen):
    """Bounds on a difference, whatever the missing values are. They leave out sampling error."""

    conditions: tuple[str, str]
    difference: float
    """The unadjusted difference, averaged over lessons."""
    trimmed: Interval
    """Lee's (2009) bounds, which trim the arm that lost fewer. They assume that a condition pushes
    students only one way, in or out.
    """
    worst_case: Interval | None
    """Manski's (1990) bounds, with each missing value at an end of the scale. Null if the scale has
    no known ends.
    """


class Primary(Frozen):
    """The result that the report leads with. With no plan, it is the first outcome's."""

    outcome: str
    confirmatory: bool
    """It is the result that the plan named."""
    provisional: tuple[str, ...]
    """Why it may yet change."""
    departures: tuple[str, ...]
    """How its model differs from the plan's."""
    contrasts: tuple[Contrast, ...]
    """The plan's contrasts."""
    unadjusted: tuple[Contrast, ...]
    """The same with no covariates. Empty if none was used."""
    intention_to_treat: tuple[Contrast, ...]
    """The same with those whom the plan excludes. Empty if nobody was."""
    icc: float | None
    """The intraclass correlation, by analysis of variance after the conditions' means, averaged
    over lessons. It may be below 0.
    """
    followup: tuple[Followup, ...]
    """Attrition, by condition."""
    bounds: tuple[Bounds, ...]
    """What attrition could have done to each contrast."""


class BaselineGroup(Frozen):
    condition: str
    n: int
    mean: float
    """The mean; or, of a category, its share."""
    sd: float | None


class Baseline(Frozen):
    """Something that no condition can have changed, among those with the primary outcome."""

    name: str
    """A covariate, a stratum's column or an earlier measure."""
    category: str = ""
    """Its category, if it has them."""
    groups: tuple[BaselineGroup, ...]
    """One for each condition."""
    standardised: float | None
    """The largest difference between two conditions, in pooled SDs. It has no p, since in a random
    draw any difference is chance.
    """


class ItemStatistics(Frozen):
    item: str
    """The item's or question's id."""
    n: int
    mean: float | None
    sd: float | None
    item_rest: float | None
    """Its correlation with the rest."""
    alpha_without: float | None
    """Alpha without it."""


class ScaleReliability(Frozen):
    """The reliability of a test or a subscale in one lesson."""

    outcome: str
    lesson: str
    students: int
    alpha: float | None
    """Cronbach's alpha. Skipped items are left out pair by pair."""
    items: tuple[ItemStatistics, ...]
    """One for each item or question."""
