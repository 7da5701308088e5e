"""The analysis plan."""

import re
from collections.abc import Sequence
from itertools import combinations
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from app.files.fields import AnyCase, MayBeBlank, MayBeOneLine, MayHaveComma, Slug
from app.frozen import Frozen, off_unless_given

MAX_COVARIATES = 20
"""Covariates in a plan, and those to stratify by."""
MAX_CONTRASTS = 66
"""Contrasts in a plan."""
MAX_TRIALS_PLANNED = 20
"""Trials in a plan."""
VERSUS = " vs "
ASSUMPTIONS = ("trial_difference", "icc", "class_size", "explained", "correlation", "attrition")

Exclusion = Literal["no_messages", "abandoned", "tutor_failed"]
Names = Annotated[tuple[Annotated[Slug, AnyCase], ...], MayBeOneLine]
Share = Annotated[float, MayHaveComma]
Assumed = Annotated[Share, Field(ge=0, le=0.95)]


def _contrast(given: str) -> str:
    names = re.split(r"(?i) (?:vs?\.?|versus|against|[-\u2212]) ", " ".join(given.split()))
    if len(names) != 2 or names[0].lower() == names[1].lower():
        raise ValueError(f"{given[:80]!r} will not do; name two conditions, as in V1 vs V2.")
    return VERSUS.join(names)


Contrasts = Annotated[
    tuple[Annotated[str, Field(max_length=200), AfterValidator(_contrast)], ...], MayBeOneLine
]


class AnalysisPlan(Frozen):
    """A study's `analysis`, which is frozen with its design.

    `trial_difference` and the keys after it are guesses for the power alone, and no result depends
    on them. The power is that of the design's own model, from the noncentral t, for the weakest
    contrast, with alpha divided by the number of contrasts. It errs low where it cannot know:
    covariates explain nothing between classes, and in a crossover of whole classes a class's two
    lessons are unrelated.
    """

    hypothesis: str = Field(default="", max_length=5000)
    """What you expect to find."""
    primary_outcome: Annotated[str, AnyCase] = "pf_score"
    """`pf_score` (the rubric's score), `n_rsms` (the count of distinct approaches), `n_turns`, a
    scale's id or a subscale. Without `lessons`, also `posttest` or `gain`, which needs tests with
    as many points or questions that both ask. With `lessons`, also `time_on_task`, or the id of a
    test or a problems step.
    """
    exclude: Annotated[tuple[Annotated[Exclusion, AnyCase], ...], MayBeOneLine] = ()
    """Whom to leave out: those who sent no message, who left without finishing, or who had a
    message left unanswered. Default: nobody, which is intention to treat.
    """
    effect_size: Share = Field(default=0.5, ge=0.05, le=3)
    """The effect to detect, in standard deviations of all students' values (Cohen's d)."""
    power: Share = Field(default=0.8, ge=0.5, le=0.999)
    """The chance of detecting it."""
    alpha: Share = Field(default=0.05, ge=0.0001, le=0.2)
    """The level of the test."""
    covariates: Names = off_unless_given((), max_length=MAX_COVARIATES)
    """What the model adjusts for. Each is an earlier step, item or subscale, or else a column of a
    class list or of a later file. Names that would identify a student, such as `surname`, are
    refused.
    """
    contrasts: Contrasts = off_unless_given((), max_length=MAX_CONTRASTS)
    """The confirmatory comparisons, such as `[V1 vs V2, V3 vs V2]`. They are one family, under
    Holm's correction. Default: every pair.
    """
    trials: Names = off_unless_given((), max_length=MAX_TRIALS_PLANNED)
    """The ids of trials on arrows that are the confirmatory result, in place of contrasts. The
    study may then have one condition.
    """
    trial_difference: Share = off_unless_given(0.15, ge=0.01, le=0.9)
    """The difference in the share of successes that a trial should detect."""

    icc: Annotated[Assumed | None, MayBeBlank] = off_unless_given(None)
    """The share of the variance that lies between classes. Default: {app.study.power.USUAL_ICC} if
    classes are assigned, and else 0.
    """
    class_size: int = off_unless_given(25, ge=1, le=1000)
    """Students in a class, if classes are assigned."""
    explained: Assumed = off_unless_given(0)
    """The share of the variance within classes that the covariates explain."""
    correlation: Assumed = off_unless_given(0.5)
    """Between one student's values in two lessons, after class and covariates."""
    attrition: Assumed = off_unless_given(0)
    """The share of students who will have no outcome."""

    def pairs(self, conditions: Sequence[str]) -> list[tuple[str, str]]:
        """The confirmatory ones, in the conditions' own spelling."""
        spelt = {name.lower(): name for name in conditions}
        named = (contrast.split(VERSUS) for contrast in self.contrasts)
        pairs = [(spelt.get(one.lower(), one), spelt.get(two.lower(), two)) for one, two in named]
        return pairs or [*combinations(conditions, 2)]
