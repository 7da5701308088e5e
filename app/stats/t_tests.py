"""Means, their differences, and how sure each is."""

import math
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import special, stats  # type: ignore[import-untyped]

from app.stats.intervals import Interval, Z, t_quantile

# Values closer than this differ only in how a spreadsheet rounded them, as 1.33 and 1.3333 do.
ROUNDING = 0.005


@dataclass(frozen=True)
class Summary:
    n: int
    mean: float
    variance: float  # 0 for a single value, and for values that are all alike.
    values: Sequence[float]


@dataclass(frozen=True)
class TTest:
    t: float
    df: float
    p: float
    ci95: Interval


def varies(values: Sequence[float]) -> bool:
    return len(values) > 1 and max(values) - min(values) > ROUNDING


def summary(values: Sequence[float]) -> Summary:
    """Of one value or more."""
    n, mean = len(values), math.fsum(values) / len(values)
    if not varies(values):
        return Summary(n, mean, 0.0, [mean] * n)
    return Summary(n, mean, float(np.var(values, ddof=1)), values)


def t_test(estimate: float, error: float, df: float) -> TTest:
    """Two-sided, against 0."""
    t, margin = estimate / error, t_quantile(df) * error
    return TTest(t, df, 2 * float(stats.t.sf(abs(t), df)), (estimate - margin, estimate + margin))


def one_sample(group: Summary) -> TTest | None:
    return _by_scipy(stats.ttest_1samp, group.values, 0) if group.variance else None


def welch(first: Summary, second: Summary) -> TTest | None:
    if min(first.n, second.n) < 2 or not (first.variance or second.variance):
        return None
    return _by_scipy(stats.ttest_ind, first.values, second.values, equal_var=False)


def student(first: Summary, second: Summary) -> TTest | None:
    if not (first.variance or second.variance):
        return None
    return _by_scipy(stats.ttest_ind, first.values, second.values)


def _by_scipy(test: Callable[..., Any], *samples: object, **options: object) -> TTest:
    # It warns of lost precision when one group's values are all alike, which is allowed.
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        found = test(*samples, **options)
    low, high = map(float, found.confidence_interval())
    return TTest(float(found.statistic), float(found.df), float(found.pvalue), (low, high))


def hedges_g(first: Summary, second: Summary) -> tuple[float, Interval] | None:
    """With the exact correction for bias, and the large-sample interval of Hedges and Olkin."""
    n = first.n + second.n
    squares = sum(group.variance * (group.n - 1) for group in (first, second))
    if not squares or n < 4:
        return None
    half, sd = (n - 2) / 2, math.sqrt(squares / (n - 2))
    correction = math.exp(special.gammaln(half) - special.gammaln(half - 0.5)) / math.sqrt(half)
    g = correction * (first.mean - second.mean) / sd
    margin = Z * math.sqrt(1 / first.n + 1 / second.n + g**2 / (2 * n))
    return g, (g - margin, g + margin)


def holm(ps: Sequence[float | None]) -> list[float | None]:
    """Over the tests that could be made."""
    ranked = sorted((p, place) for place, p in enumerate(ps) if p is not None)
    adjusted, least = {}, 0.0
    for rank, (p, place) in enumerate(ranked):
        adjusted[place] = least = max(least, min(1.0, p * (len(ranked) - rank)))
    return [adjusted.get(place) for place in range(len(ps))]
