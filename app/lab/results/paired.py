"""Compare two shares that were measured on the same items."""

import math
from collections import Counter
from collections.abc import Mapping

from scipy import stats  # type: ignore[import-untyped]

from app.frozen import Frozen
from app.stats.intervals import wilson

NOTE = (
    "Brackets hold Newcombe's 95% interval for paired shares. p is from McNemar's exact test, "
    "with Holm's adjustment for all of the comparisons."
)


class Paired(Frozen):
    n: int
    only_first: int
    only_second: int
    difference: float  # The first's share, less the second's.
    ci95: tuple[float, float]
    p: float


def paired(first: Mapping[str, bool | None], second: Mapping[str, bool | None]) -> Paired | None:
    """Over the items in which both have a value. None if there are none."""
    pairs = [(it, second.get(item)) for item, it in first.items()]
    pairs = [it for it in pairs if None not in it]
    if not (n := len(pairs)):
        return None
    count = Counter(pairs)
    both, ahead, behind, neither = (count[a, b] for a in (True, False) for b in (True, False))

    # Newcombe (1998), method 10: each share's Wilson interval, joined by their correlation.
    margins = (both + ahead) * (behind + neither) * (both + behind) * (ahead + neither)
    cross = both * neither - ahead * behind
    phi = (max(cross - n / 2, 0) if cross > 0 else cross) / math.sqrt(margins) if margins else 0
    (below, above), (other_below, other_above) = (_reach(it) for it in zip(*pairs, strict=True))

    def joined(one: float, other: float) -> float:
        return math.sqrt(max(0, one**2 - 2 * phi * one * other + other**2))

    difference = (ahead - behind) / n
    return Paired(
        n=n,
        only_first=ahead,
        only_second=behind,
        difference=difference,
        ci95=(difference - joined(below, other_above), difference + joined(above, other_below)),
        p=float(stats.binomtest(ahead, ahead + behind).pvalue) if ahead + behind else 1,
    )


def _reach(values: tuple[bool | None, ...]) -> tuple[float, float]:
    share = values.count(True) / len(values)
    low, high = wilson(share, len(values))
    return share - low, high - share
