"""95% intervals."""

import math
from statistics import NormalDist

Interval = tuple[float, float]
Z = NormalDist().inv_cdf(0.975)


def wilson(share: float, n: float) -> Interval:
    middle, scale = share + Z**2 / (2 * n), 1 + Z**2 / n
    margin = Z * math.sqrt(share * (1 - share) / n + Z**2 / (4 * n**2))
    low, high = (middle - margin) / scale, (middle + margin) / scale
    return min(share, max(0, low)), max(share, min(1, high))
