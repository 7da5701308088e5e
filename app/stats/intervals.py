"""95% intervals: the quantiles behind them, and Wilson's for a share."""

import math
from collections.abc import Sequence
from statistics import NormalDist

Interval = tuple[float, float]
Z = NormalDist().inv_cdf(0.975)


def t_quantile(df: float) -> float:
    """Student's counterpart of `Z`."""
    from scipy import special  # type: ignore[import-untyped]  # An idle server does without it.

    return float(special.stdtrit(df, 0.975))


def welch_df(parts: Sequence[tuple[float, float]]) -> float:
    """Of a sum of variances, from each one and its own degrees of freedom."""
    total = sum(variance for variance, _ in parts)
    return total**2 / sum(variance**2 / df for variance, df in parts)


def wilson(share: float, n: float) -> Interval:
    middle, scale = share + Z**2 / (2 * n), 1 + Z**2 / n
    margin = Z * math.sqrt(share * (1 - share) / n + Z**2 / (4 * n**2))
    low, high = (middle - margin) / scale, (middle + margin) / scale
    return min(share, max(0, low)), max(share, min(1, high))
