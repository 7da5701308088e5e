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
    error: float | None  # CR2. None if one cluster is the whole.
    even_clusters: float  # As many of one size as would be as sure (Kish).

    @property
    def margin(self) -> float | None:
        """Student's, at 95%. None where the clusters do not vary."""
        return t_quantile(max(1, self.even_clusters - 1)) * self.error if self.error else None


def ratio_of(pairs: Sequence[tuple[float, float]]) -> Ratio | None:
    """The sum of each cluster's first number, over the sum of its second."""
    pairs = [pair for pair in pairs if any(pair)]
    sizes = [size for _, size in pairs]
    if not (whole := math.fsum(sizes)):
        return None
    value = math.fsum(top for top, _ in pairs) / whole
    squares = [(top - value * size) ** 2 for top, size in pairs]
    variance, error = math.fsum(squares) / whole**2, None
    if variance <= 1e-24 * value**2:
        variance = 0
    if max(sizes) < whole:
        # A large cluster pulls the ratio towards its own, so its residual is scaled up.
        scaled = (square / (whole - size) for square, size in zip(squares, sizes, strict=True))
        error = math.sqrt(math.fsum(scaled) / whole) if variance else 0
    even_clusters = whole**2 / math.fsum(size**2 for size in sizes)
    return Ratio(value, variance, len(pairs), error, even_clusters)


def clustered_share(pairs: Sequence[tuple[float, float]], parts: int) -> tuple[float, Interval]:
    """Wilson's interval, for as many independent parts as would be as sure (Korn and Graubard)."""
    ratio = ratio_of(pairs)
    assert ratio, "it is a share of nothing"
    share = min(1, ratio.value)
    # At the least, each cluster counts once. That is all if nothing shows how alike its parts are.
    n = ratio.even_clusters
    if ratio.clusters < parts and ratio.error and ratio.margin:
        spread = share * (1 - share)
        # Few clusters show that badly, so Student's t takes the place of z.
        as_sure = min(parts, spread / ratio.error**2) * (Z * ratio.error / ratio.margin) ** 2
        n = max(min(n, spread / ratio.variance), as_sure)
    return share, wilson(share, n)
