"""Compare two shares that were measured on the same items, which may come in clusters."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from app.frozen import Frozen
from app.lab.results.intervals import around_alike
from app.stats.intervals import Interval, wilson
from app.stats.ratios import ratio_of

Pair = tuple[bool, bool]  # One item's first and second value.


class Paired(Frozen):
    n: int
    only_first: int
    only_second: int
    difference: float  # The first's share, less the second's.
    ci95: tuple[float, float]
    p: float


def paired(clusters: Sequence[Sequence[Pair]]) -> Paired | None:
    """A cluster's items, such as a problem's runs or a lesson's moments, count as one."""
    gaps = [(gap_in(cluster), len(cluster)) for cluster in clusters if cluster]
    if not (gap := ratio_of(gaps)):
        return None
    pairs = [pair for cluster in clusters for pair in cluster]
    if len(pairs) == len(gaps):
        low, high = _newcombe(pairs)
    elif gap.margin:
        low, high = max(-1, gap.value - gap.margin), min(1, gap.value + gap.margin)
    else:
        low, high = (end - 1 for end in around_alike(gap.value + 1, len(gaps), 2))
    return Paired(
        n=len(pairs),
        only_first=pairs.count((True, False)),
        only_second=pairs.count((False, True)),
        difference=gap.value,
        ci95=(low, high),
        p=sign_flip([lead for lead, _ in gaps]),
    )


def gap_in(cluster: Sequence[Pair]) -> int:
    return sum(first - second for first, second in cluster)


def sign_flip(gaps: Sequence[int]) -> float:
    """The exact chance of so large a sum, if each had either sign. On 1 and -1 it is McNemar's."""
    chances = np.ones(1)  # Of each sum of the gaps that come out negative.
    for gap in filter(None, map(abs, gaps)):
        chances = (np.pad(chances, (0, gap)) + np.pad(chances, (gap, 0))) / 2
    smaller = (len(chances) - 1 - abs(sum(gaps))) // 2
    return min(1, 2 * float(chances[: smaller + 1].sum()))


def _newcombe(pairs: Sequence[Pair]) -> Interval:
    """Newcombe (1998), method 10: each share's Wilson interval, joined by their correlation."""
    n, count = len(pairs), Counter(pairs)
    both, ahead, behind, neither = (count[a, b] for a in (True, False) for b in (True, False))
    margins = (both + ahead) * (behind + neither) * (both + behind) * (ahead + neither)
    cross = both * neither - ahead * behind
    phi = (max(cross - n / 2, 0) if cross > 0 else cross) / math.sqrt(margins) if margins else 0
    (below, above), (other_below, other_above) = map(_reach, zip(*pairs, strict=True))

    def joined(one: float, other: float) -> float:
        return math.sqrt(max(0, one**2 - 2 * phi * one * other + other**2))

    difference = (ahead - behind) / n
    return difference - joined(below, other_above), difference + joined(above, other_below)


def _reach(values: tuple[bool, ...]) -> tuple[float, float]:
    share = values.count(True) / len(values)
    low, high = wilson(share, len(values))
    return share - low, high - share
