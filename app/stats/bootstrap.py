"""Intervals for micro-averaged scores. Dialogues are resampled, since their lines go together."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

RESAMPLES = 2000
METHOD = "bootstrap over dialogues"
Interval = tuple[float, float]
Pairs = Sequence[tuple[str, str]]  # Of one dialogue: predicted and labelled letters.


def resampled(seed: int, *tracers: Sequence[Pairs]) -> list[dict[str, NDArray[np.float64]]]:
    """Each tracer's scores on the same resamples, so that they can be subtracted."""
    counts = np.array(
        [[n for it in each for n in _counts(it)] for each in zip(*tracers, strict=True)]
    )
    # Most dialogues have the same few counts, so the kinds are drawn, and not each dialogue.
    kinds, times = np.unique(counts, axis=0, return_counts=True)
    draws = np.random.default_rng(seed).multinomial(len(counts), times / len(counts), RESAMPLES)
    sums = (draws @ kinds).astype(np.float64).reshape(RESAMPLES, len(tracers), 3)
    with np.errstate(divide="ignore", invalid="ignore"):
        return [
            {"precision": hits / found, "recall": hits / wanted, "f1": 2 * hits / (found + wanted)}
            for hits, found, wanted in sums.transpose(1, 2, 0)
        ]


def interval(values: NDArray[np.float64]) -> Interval | None:
    """None where every resample agrees, as with one dialogue: that is no certainty."""
    defined = values[np.isfinite(values)]
    if not defined.size or defined.min() == defined.max():
        return None
    low, high = np.percentile(defined, [2.5, 97.5])
    return float(low), float(high)


def _counts(pairs: Iterable[tuple[str, str]]) -> tuple[int, int, int]:
    sets = [({*found}, {*wanted}) for found, wanted in pairs]
    hits = sum(len(found & wanted) for found, wanted in sets)
    return hits, sum(len(it) for it, _ in sets), sum(len(it) for _, it in sets)
