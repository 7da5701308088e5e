"""Means and SDs by condition: of each outcome, and of what was known before conditions differed."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from app.analysis.estimates import Baseline, BaselineGroup, Mean
from app.analysis.observations import Covariate, Observed, OutcomeData

MAX_CATEGORIES_SHOWN = 8


def mean_and_sd(values: Sequence[float]) -> tuple[float, float | None]:
    """Of one value or more."""
    mean = math.fsum(values) / len(values)
    if len(values) == 1:
        return mean, None
    return mean, float(np.std(values, ddof=1)) if max(values) > min(values) else 0.0


def means_of(data: OutcomeData) -> Iterator[Mean]:
    groups = defaultdict(list)
    for row in data.rows:
        groups[row.condition].append(row)
    for condition in filter(groups.__contains__, data.conditions):
        own = groups[condition]
        mean, sd = mean_and_sd([row.value for row in own])
        yield Mean(
            outcome=data.outcome.id,
            condition=condition,
            n=len(own),
            students=len({row.student for row in own}),
            classes=len({row.class_id for row in own} - {""}),
            mean=mean,
            sd=sd,
        )


def pooled_sd(rows: Sequence[Observed]) -> float | None:
    """Within each condition and lesson."""
    cells = defaultdict(list)
    for row in rows:
        cells[row.condition, row.lesson, row.form].append(row.value)
    return _pooled([(len(own), mean_and_sd(own)[1]) for own in cells.values()])


def baseline_of(data: OutcomeData, measure: Covariate) -> list[Baseline]:
    """A student counts once in each condition that they met. Of many categories, the least even."""
    given: dict[str, dict[str, float | str]] = {name: {} for name in data.conditions}
    for row, value in zip(data.rows, measure.of(data.rows), strict=True):
        if value is not None and row.condition in given:
            given[row.condition].setdefault(row.student, value)
    groups = {name: [*own.values()] for name, own in given.items() if own}
    met = {str(value) for own in groups.values() for value in own}
    categories = [""] if measure.is_quantity else sorted(met)
    rows = []
    for category in (categories[-1:] if len(categories) == 2 else categories) if groups else ():
        found = []
        for name, own in groups.items():
            mean, sd = mean_and_sd([float(each == category if category else each) for each in own])
            found.append(BaselineGroup(condition=name, n=len(own), mean=mean, sd=sd))
        gaps = (
            abs(one.mean - other.mean) / sd
            for one, other in combinations(found, 2)
            if data.pools.offering(one.condition, other.condition) or not data.pools.designs
            if (sd := _pooled([(one.n, one.sd), (other.n, other.sd)]))
        )
        most = max(gaps, default=None)
        rows.append(
            Baseline(name=measure.name, category=category, groups=(*found,), standardised=most)
        )
    rows.sort(key=lambda row: -(row.standardised or 0))
    return sorted(rows[:MAX_CATEGORIES_SHOWN], key=lambda row: row.category)


def _pooled(groups: Sequence[tuple[int, float | None]]) -> float | None:
    squares = sum((n - 1) * (sd or 0) ** 2 for n, sd in groups)
    return math.sqrt(squares / sum(n - 1 for n, _ in groups)) if squares else None
