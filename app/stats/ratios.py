"""Shares and ratios whose parts come in clusters, as a chat's chunks or a problem's runs do."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from app.stats.intervals import Interval, Z, t_quantile, wilson


@dataclass(frozen=True)
class Ratio:
    value: float
    variance: float  # Between the clusters, with no correction for their number.
    clusters: int

    @property
    def error(self) -> float | None:
        n = self.clusters
        return math.sqrt(self.variance * n / (n - 1)) if n > 1 else None

    @property
    def margin(self) -> float | None:
        """Student's, at 95%. None where the clusters do not vary."""
        error = self.error
        return t_quantile(self.clusters - 1) * error if error else None


def ratio_of(pairs: Sequence[tuple[float, float]]) -> Ratio | None:
    """The sum of each cluster's first number, over the sum of its second."""
    pairs = [it for it in pairs if any(it)]
    if not (whole := math.fsum(it for _, it in pairs)):
        return None
    value = math.fsum(it for it, _ in pairs) / whole
    variance = math.fsum((top - value * bottom) ** 2 for top, bottom in pairs) / whole**2
    return Ratio(value, variance if variance > 1e-24 * value**2 else 0, len(pairs))


def clustered_share(pairs: Sequence[tuple[float, float]], parts: int) -> tuple[float, Interval]:
    """Wilson's interval, for as many independent parts as would be as sure (Korn and Graubard)."""
    ratio = ratio_of(pairs)
    assert ratio, "it is a share of nothing"
    share = min(1, ratio.value)
    # At the least, each cluster counts once. That is all if nothing shows how alike its parts are.
    n = math.fsum(it for _, it in pairs) ** 2 / math.fsum(it**2 for _, it in pairs)
    if ratio.clusters < parts and ratio.error and ratio.margin:
        spread = share * (1 - share)
        # Few clusters show that badly, so Student's t takes the place of z.
        as_sure = min(parts, spread / ratio.error**2) * (Z * ratio.error / ratio.margin) ** 2
        n = max(min(n, spread / ratio.variance), as_sure)
    return share, wilson(share, n)
