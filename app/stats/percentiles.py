"""Medians and percentiles of waits."""

import math
from collections.abc import Iterable, Sequence
from typing import TypeVar

Wait = TypeVar("Wait", int, float)


def median_and_p95(waits: Iterable[Wait]) -> tuple[Wait | None, Wait | None]:
    if not (ordered := sorted(waits)):
        return None, None
    return percentile(ordered, 50), percentile(ordered, 95)


def percentile(ordered: Sequence[Wait], share: int) -> Wait:
    """By nearest rank, so it is a wait that some student really had."""
    return ordered[math.ceil(len(ordered) * share / 100) - 1]
