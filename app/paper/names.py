"""What a report calls outcomes and problems, and what it must say whenever it names them."""

import math
from collections.abc import Iterable, Sequence

from app.analysis.estimates import Bounds, Contrast
from app.analysis.results import Comparison, Results, label
from app.render.wording import number

DAGGER = "\N{DAGGER}"


def labels(results: Results) -> dict[str, str]:
    return {outcome.id: label(outcome) for outcome in results.outcomes}


def title_of(problem: str, results: Results) -> str:
    return results.setting.problems.get(problem, problem) if results.setting else problem


def pair(comparison: Comparison | Contrast | Bounds) -> str:
    return " \N{MINUS SIGN} ".join(comparison.conditions)


def places_of(results: Results, outcome: str) -> int:
    """Two decimals, or more where the outcome's SD is too small to show in them."""
    sd = max((mean.sd or 0 for mean in results.means if mean.outcome == outcome), default=0)
    return min(12, max(2, 1 - math.floor(math.log10(sd / 3)))) if sd else 2


def verdict(p: float, results: Results) -> str:
    """Of a confirmatory test."""
    alpha = results.plan.alpha if results.plan else 0.05
    return f"That is {'' if p < alpha else 'not '}significant at the plan's alpha of {alpha:g}."


def t_and_df(t: float | None, df: float | None, places: int) -> str:
    return number(t) + f" ({number(df, places)})" * (t is not None)


def from_least_to_most(values: Sequence[float]) -> str:
    return " to ".join(dict.fromkeys([number(min(values)), number(max(values))]))


def small_note(small: Iterable[bool]) -> str:
    return f"{DAGGER} A small sample." if any(small) else ""


def is_partial(test: Comparison | Contrast, results: Results) -> bool:
    """It leaves out some of its conditions' students, who could not have drawn both."""
    versions = results.setting.versions if results.setting else ()
    return bool(test.design_versions) and any(
        version.ran and len(version.weights.keys() & {*test.conditions}) == 1
        for version in versions
    )
