"""The analysis plan."""

import re
from collections.abc import Sequence
from itertools import combinations
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from app.files.fields import AnyCase, MayBeBlank, MayBeOneLine, MayHaveComma, Slug
from app.frozen import Frozen, off_unless_given

MAX_COVARIATES = 20
MAX_CONTRASTS = 66
MAX_TRIALS_PLANNED = 20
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
    hypothesis: str = Field(default="", max_length=5000)
    primary_outcome: Annotated[str, AnyCase] = "pf_score"
    # With none, everyone assigned is analysed: intention to treat.
    exclude: Annotated[tuple[Annotated[Exclusion, AnyCase], ...], MayBeOneLine] = ()
    effect_size: Share = Field(default=0.5, ge=0.05, le=3)
    power: Share = Field(default=0.8, ge=0.5, le=0.999)
    alpha: Share = Field(default=0.05, ge=0.0001, le=0.2)
    # Each is an earlier step or item, or else a column of a class list or of a later file.
    covariates: Names = off_unless_given((), max_length=MAX_COVARIATES)
    # The confirmatory ones, such as "V1 vs V2". With none, every pair is.
    contrasts: Contrasts = off_unless_given((), max_length=MAX_CONTRASTS)
    # Trials on arrows that are confirmatory, in place of the primary outcome's contrasts.
    trials: Names = off_unless_given((), max_length=MAX_TRIALS_PLANNED)
    # In success, for the students that a trial needs.
    trial_difference: Share = off_unless_given(0.15, ge=0.01, le=0.9)

    # What the power assumes. No result depends on these.
    icc: Annotated[Assumed | None, MayBeBlank] = off_unless_given(None)
    class_size: int = off_unless_given(25, ge=1, le=1000)
    explained: Assumed = off_unless_given(0)
    correlation: Assumed = off_unless_given(0.5)
    attrition: Assumed = off_unless_given(0)

    def pairs(self, conditions: Sequence[str]) -> list[tuple[str, str]]:
        """The confirmatory ones, in the conditions' own spelling."""
        spelt = {name.lower(): name for name in conditions}
        named = (contrast.split(VERSUS) for contrast in self.contrasts)
        pairs = [(spelt.get(one.lower(), one), spelt.get(two.lower(), two)) for one, two in named]
        return pairs or [*combinations(conditions, 2)]
