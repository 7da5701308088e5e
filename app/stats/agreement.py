"""Cohen's kappa and Krippendorff's alpha, with intervals from a bootstrap over transcripts.

Each is 1 - observed / expected disagreement. Disagreement is a squared distance: between two
scores, or between two categories that are each a corner of their own. So both coefficients
come from a few sums, and a resample only weighs each transcript's sums anew.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import NDArray

from app.stats.intervals import t_quantile

RESAMPLES = 2000
# With fewer, a bootstrap's interval misses the truth far more often than one time in twenty.
FEWEST_FOR_INTERVAL = 10
_NOTHING = 1e-9

Unit = tuple[Any, ...]  # The values that two or more raters gave one thing.
Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Coefficient:
    value: float | None = None
    ci95: tuple[float, float] | None = None


def kappa_and_alpha(
    transcripts: Sequence[Counter[Unit]], nominal: bool
) -> tuple[Coefficient, Coefficient]:
    """Kappa is of each unit's first two values, and alpha is of them all."""
    if len(transcripts) < 2:
        return Coefficient(), Coefficient()
    sums, counts = _sums_by_kind(transcripts, nominal)
    size = len(transcripts)
    whole = _coefficients((counts @ sums)[None, :])[:, 0]
    if size < FEWEST_FOR_INTERVAL:
        resampled = np.full((2, 1), np.nan)
    else:
        draws = np.random.default_rng(0).multinomial(size, counts / size, RESAMPLES)
        # Not `@`, whose threads would compete with a web server's.
        resampled = _coefficients(np.einsum("rk,ks->rs", draws.astype(float), sums))
    kappa, alpha = (
        Coefficient() if np.isnan(value) else Coefficient(float(value), _interval(others, size))
        for value, others in zip(whole, resampled, strict=True)
    )
    return kappa, alpha


def _interval(resampled: Floats, size: int) -> tuple[float, float] | None:
    defined = resampled[~np.isnan(resampled)]
    if len(defined) < 0.975 * len(resampled):
        return None
    # Plain percentiles are too narrow in small samples. These reach as far as a t interval does
    # (Hesterberg's expanded interval).
    tail = NormalDist().cdf(-t_quantile(size - 1) * (size / (size - 1)) ** 0.5)
    low, high = np.quantile(defined, [tail, 1 - tail])
    return (float(low), float(high)) if high - low > _NOTHING else None


def _sums_by_kind(transcripts: Sequence[Counter[Unit]], nominal: bool) -> tuple[Floats, Floats]:
    """The sums of each distinct transcript, and how many are like it. Sorted, so order is lost."""
    kinds = sorted(Counter(tuple(sorted(it.items())) for it in transcripts).items())
    units = sorted({unit for kind, _ in kinds for unit, _ in kind})
    values = sorted({value for unit in units for value in unit})
    # Measured from the lowest score, so that constant scores sum to exactly nothing.
    places = np.eye(len(values)) if nominal else np.array(values, float)[:, None] - values[0]
    place = dict(zip(values, places, strict=True))
    column = {unit: number for number, unit in enumerate(units)}
    held = np.zeros((len(kinds), len(units)))
    for row, (kind, _) in enumerate(kinds):
        for unit, times in kind:
            held[row, column[unit]] = times
    each = np.array([_sums([place[value] for value in unit]) for unit in units])
    return np.einsum("ku,us->ks", held, each), np.array([count for _, count in kinds], float)


def _sums(points: list[Floats]) -> list[Any]:
    first, second = points[:2]
    apart = sum((one - other) @ (one - other) for one, other in permutations(points, 2))
    return [
        *(1, (first - second) @ (first - second), first @ first + second @ second),
        *(len(points), apart / (len(points) - 1), sum(point @ point for point in points)),
        *first,
        *second,
        *np.sum(points, axis=0),
    ]


def _coefficients(sums: Floats) -> Floats:
    """A row of kappas and a row of alphas. NaN where nothing varies."""
    pairs, pairs_apart, pairs_squared, values, values_apart, values_squared = sums[:, :6].T
    first, second, every = np.split(sums[:, 6:], 3, axis=1)
    observed: Floats = np.array([pairs_apart / pairs, values_apart / values])
    by_pairs = pairs_squared / pairs - 2 * (first * second).sum(axis=1) / pairs**2
    by_values = 2 * (values_squared - (every**2).sum(axis=1) / values) / (values - 1)
    expected = np.array([by_pairs, by_values])
    defined: Floats = np.where(expected > _NOTHING, expected, np.nan)
    return 1 - observed / defined
