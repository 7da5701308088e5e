"""Means, their differences, and how sure each is."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import special, stats  # type: ignore[import-untyped]

from app.stats.intervals import Interval

# Values closer than this differ only in how a spreadsheet rounded them, as 1.33 and 1.3333 do.
ROUNDING = 0.005


@dataclass(frozen=True)
class Summary:
    n: int
    mean: float
    variance: float  # 0 for a single value, and for values that are all alike.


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
    variance = float(np.var(values, ddof=1)) if varies(values) else 0.0
    return Summary(len(values), math.fsum(values) / len(values), variance)


def t_test(estimate: float, error: float, df: float) -> TTest:
    """Two-sided, against 0."""
    t, margin = estimate / error, float(stats.t.ppf(0.975, df)) * error
    return TTest(t, df, 2 * float(stats.t.sf(abs(t), df)), (estimate - margin, estimate + margin))


def one_sample(group: Summary) -> TTest | None:
    if not group.variance:
        return None
    return t_test(group.mean, math.sqrt(group.variance / group.n), group.n - 1)


def welch(first: Summary, second: Summary) -> TTest | None:
    if min(first.n, second.n) < 2 or not (first.variance or second.variance):
        return None
    one, other = first.variance / first.n, second.variance / second.n
    df = (one + other) ** 2 / (one**2 / (first.n - 1) + other**2 / (second.n - 1))
    return t_test(first.mean - second.mean, math.sqrt(one + other), df)


def student(first: Summary, second: Summary) -> TTest | None:
    if not (sd := _pooled_sd(first, second)):
        return None
    error = sd * math.sqrt(1 / first.n + 1 / second.n)
    return t_test(first.mean - second.mean, error, first.n + second.n - 2)


def hedges_g(first: Summary, second: Summary) -> tuple[float, Interval] | None:
    """With the exact correction for bias, and the large-sample interval of Hedges and Olkin."""
    n, sd = first.n + second.n, _pooled_sd(first, second)
    if not sd or n < 4:
        return None
    half = (n - 2) / 2
    correction = math.exp(special.gammaln(half) - special.gammaln(half - 0.5)) / math.sqrt(half)
    g = correction * (first.mean - second.mean) / sd
    margin = float(special.ndtri(0.975)) * math.sqrt(1 / first.n + 1 / second.n + g**2 / (2 * n))
    return g, (g - margin, g + margin)


def holm(ps: Sequence[float | None]) -> list[float | None]:
    """Over the tests that could be made. statsmodels' own runs the garbage collector each time."""
    ranked = sorted((p, place) for place, p in enumerate(ps) if p is not None)
    adjusted, least = {}, 0.0
    for rank, (p, place) in enumerate(ranked):
        adjusted[place] = least = max(least, min(1.0, p * (len(ranked) - rank)))
    return [adjusted.get(place) for place in range(len(ps))]


def _pooled_sd(first: Summary, second: Summary) -> float:
    squares = sum(it.variance * (it.n - 1) for it in (first, second))
    return math.sqrt(squares / (first.n + second.n - 2)) if squares else 0.0
