"""How far students with no outcome could move a difference between two means."""

from typing import NamedTuple

import numpy as np

from app.stats.intervals import Interval
from app.stats.least_squares import Floats


class Followed(NamedTuple):
    """One arm: the values that were measured, and how many students were assigned."""

    values: Floats
    assigned: int

    @property
    def share(self) -> float:
        return len(self.values) / self.assigned


def trimming_bounds(first: Followed, second: Followed) -> Interval:
    """Lee's (2009): the arm that lost fewer has its best, or its worst, trimmed to match."""
    share = min(first.share, second.share)
    (low, high), (other_low, other_high) = (_trimmed(arm, share) for arm in (first, second))
    return low - other_high, high - other_low


def worst_case_bounds(first: Followed, second: Followed, scale: Interval) -> Interval:
    """Manski's (1990): each missing value is put at one end of the scale, or at the other."""
    (low, high), (other_low, other_high) = (
        [float(arm.share * arm.values.mean() + (1 - arm.share) * end) for end in scale]
        for arm in (first, second)
    )
    return low - other_high, high - other_low


def _trimmed(arm: Followed, share: float) -> Interval:
    """The student at the cut counts in part."""
    kept = np.clip(share * arm.assigned - np.arange(len(arm.values)), 0, 1)
    ordered = np.sort(arm.values)
    return float(np.average(ordered, weights=kept)), float(np.average(ordered[::-1], weights=kept))
