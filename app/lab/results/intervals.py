"""Means with 95% intervals that stay honest in a sample of three."""

import math
import statistics
from collections.abc import Sequence

from scipy import special  # type: ignore[import-untyped]

from app.lab.results.findings import ALL_ALIKE, Measure
from app.stats.intervals import t_quantile
from app.stats.ratios import clustered_share

TAIL = 0.025
NOTE = (
    "Brackets hold 95% intervals: Student's t, kept inside the possible range, or Wilson's for a "
    "share. \N{DAGGER} marks values that were all alike, where t would claim certainty: that "
    "interval is the exact binomial bound for a score, and the exact Poisson one for a count."
)


def mean_of(
    name: str,
    group: dict[str, str],
    values: Sequence[float | None],
    most: float | None = None,
) -> Measure:
    """Of scores from 0 to `most` or, with no `most`, of counts. None is an item that failed."""
    found = [it for it in values if it is not None]
    n, failed = len(found), len(values) - len(found)
    if not found:
        return Measure(name=name, group=group, n=0, mean=None, ci95=None, method="", failed=failed)
    mean = math.fsum(found) / n
    if max(found) > min(found):
        margin = t_quantile(n - 1) * statistics.stdev(found) / math.sqrt(n)
        span, method = (max(0, mean - margin), min(most or math.inf, mean + margin)), "t"
    elif most is not None:
        span, method = around_alike(mean, n, most), ALL_ALIKE
    else:
        total = mean * n
        low = float(special.gammaincinv(total, TAIL)) if total else 0.0
        span, method = (low / n, float(special.gammaincinv(total + 1, 1 - TAIL)) / n), ALL_ALIKE
    return Measure(name=name, group=group, n=n, mean=mean, ci95=span, method=method, failed=failed)


def around_alike(value: float, n: int, most: float) -> tuple[float, float]:
    """From the largest share of other values that could have gone unseen, each at an extreme."""
    unseen = 1 - TAIL ** (1 / n)
    return value * (1 - unseen), value + unseen * (most - value)


def share_of(name: str, group: dict[str, str], values: Sequence[bool | None]) -> Measure:
    return share_in_clusters(name, group, [[value] for value in values])


def share_in_clusters(
    name: str, group: dict[str, str], clusters: Sequence[Sequence[bool | None]]
) -> Measure:
    """None is an item that failed."""
    values = [value for cluster in clusters for value in cluster]
    if not (n := len(values) - values.count(None)):
        return mean_of(name, group, values)
    counts = [(cluster.count(True), len(cluster) - cluster.count(None)) for cluster in clusters]
    share, span = clustered_share(counts, n)
    return Measure(
        name=name, group=group, n=n, mean=share, ci95=span, method="Wilson", failed=len(values) - n
    )
