"""A two-sided permutation test of a difference in means.

A split matters only by how many of each distinct value fall to the first group. Outcomes have few
distinct values, so even a class's worth of splits can be counted exactly.
"""

import math
import sys
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import special  # type: ignore[import-untyped]

MAX_TALLIES = 300_000
DRAWS, SEED = 19_999, 2025
# Sums of thirds that should tie differ in their last digits.
TIE = 1e-6

Floats = NDArray[np.float64]
Counts = NDArray[np.int64]


def permutation_test(first: Sequence[float], second: Sequence[float]) -> tuple[float, bool]:
    """The p, and whether it is exact."""
    values, counts = np.unique([*first, *second], return_counts=True)
    # Centred, a group's sum is in proportion to the difference in means.
    centre = np.average(values, weights=counts)
    values, observed = values - centre, abs(math.fsum(it - centre for it in first)) - TIE
    if math.prod(sorted(counts.astype(float) + 1)[:-1][:64]) <= MAX_TALLIES:
        sums, chances = _every_tally(values, counts, len(first))
        p = float(chances[abs(sums) >= observed].sum() / chances.sum())
        return min(max(p, sys.float_info.min), 1.0), True
    extreme = int((abs(_drawn_sums(values, counts, len(first))) >= observed).sum())
    return (extreme + 1) / (DRAWS + 1), False


def _every_tally(values: Floats, counts: Counts, size: int) -> tuple[Floats, Floats]:
    """Each one's sum, and a weight in proportion to the splits that give it."""
    *others, commonest = np.argsort(counts)
    taken, sums, log_ways = np.zeros(1, int), np.zeros(1), np.zeros(1)
    for place in others:
        own = np.arange(counts[place] + 1)
        taken = np.add.outer(taken, own).ravel()
        sums = np.add.outer(sums, own * values[place]).ravel()
        log_ways = np.add.outer(log_ways, _log_choose(counts[place], own)).ravel()
    possible = (taken <= size) & (size - taken <= counts[commonest])
    rest = size - taken[possible]
    log_ways = log_ways[possible] + _log_choose(counts[commonest], rest)
    return sums[possible] + rest * values[commonest], np.exp(log_ways - log_ways.max())


def _log_choose(n: int, k: Counts) -> Floats:
    return np.asarray(special.gammaln(n + 1) - special.gammaln(k + 1) - special.gammaln(n - k + 1))


def _drawn_sums(values: Floats, counts: Counts, size: int) -> Floats:
    draw = np.random.default_rng(SEED).multivariate_hypergeometric
    # The first way takes a step for each distinct value, and the second one for each student.
    few = len(values) * 10 < size
    batches = (min(500, DRAWS - done) for done in range(0, DRAWS, 500))
    tallies = (draw(counts, size, it, method="marginals" if few else "count") for it in batches)
    return np.concatenate([(it * values).sum(axis=1) for it in tallies])
