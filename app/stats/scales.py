"""Cronbach's alpha and item statistics, as `alpha` in R's psych gives them."""

from dataclasses import dataclass

import numpy as np

from app.stats.least_squares import Floats


@dataclass(frozen=True)
class ItemFigures:
    n: int
    mean: float | None
    sd: float | None
    item_rest: float | None = None  # Its correlation with the sum of the others.
    alpha_without: float | None = None


def alpha_and_items(scores: Floats) -> tuple[float | None, list[ItemFigures]]:
    """A student a row, with NaN for a skipped item. An item that does not vary is not in alpha."""
    covariances = _pairwise_covariances(scores)
    varied = np.flatnonzero(np.diag(covariances) > 1e-12)
    items = []
    for item, column in enumerate(scores.T):
        given = column[~np.isnan(column)]
        mean = float(given.mean()) if len(given) else None
        sd = float(given.std(ddof=1)) if len(given) > 1 else None
        rest = varied[varied != item]
        among_rest = covariances[np.ix_(rest, rest)]
        if item in varied and among_rest.sum() > 1e-12:
            spreads = np.sqrt(covariances[item, item] * among_rest.sum())
            item_rest = _known(covariances[item, rest].sum() / spreads)
            items.append(ItemFigures(len(given), mean, sd, item_rest, _alpha(among_rest)))
        else:
            items.append(ItemFigures(len(given), mean, sd))
    return _alpha(covariances[np.ix_(varied, varied)]), items


def _alpha(covariances: Floats) -> float | None:
    items, total = len(covariances), covariances.sum()
    if items < 2 or not total > 1e-12:
        return None
    return float((1 - np.trace(covariances) / total) * items / (items - 1))


def _pairwise_covariances(scores: Floats) -> Floats:
    """Each pair's is over the students who have both. NaN if fewer than two do."""
    known, values = (~np.isnan(scores)).astype(float), np.nan_to_num(scores)
    counts, sums = known.T @ known, values.T @ known
    counts[counts < 2] = np.nan
    covariances: Floats = (values.T @ values - sums * sums.T / counts) / (counts - 1)
    return covariances


def _known(value: float) -> float | None:
    return None if np.isnan(value) else float(value)
