"""How many values of the primary outcome are missing, and how far they could move a difference."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from app.analysis.estimates import Bounds, Followup
from app.analysis.observations import Due, OutcomeData
from app.stats.attrition_bounds import Followed, trimming_bounds, worst_case_bounds
from app.stats.intervals import Interval


def followup_of(data: OutcomeData, due: Mapping[Due, int]) -> Iterator[Followup]:
    measured = Counter(row.condition for row in data.rows)
    for condition in data.conditions:
        expected = sum(count for key, count in due.items() if key.condition == condition)
        if expected := max(expected, measured[condition]):
            yield Followup(condition=condition, due=expected, measured=measured[condition])


def bounds_of(data: OutcomeData, due: Mapping[Due, int], pair: tuple[str, str]) -> Bounds | None:
    """The mean of each lesson's. None if no lesson has values in both conditions."""
    could, values = data.pools.could_draw(*pair), defaultdict(list)
    for row in data.rows:
        if could(row.version):
            values[row.lesson, row.condition].append(row.value)
    expected = Counter[tuple[str, str]]()
    for key, count in due.items():
        expected[key.lesson, key.condition] += count * could(key.version)
    lessons: dict[str, list[Followed]] = defaultdict(list)
    for name in pair:
        for (lesson, condition), own in values.items():
            if condition == name:
                assigned = max(len(own), expected[lesson, name])
                lessons[lesson].append(Followed(np.array(own, dtype=float), assigned))
    both = [(arms[0], arms[1]) for arms in lessons.values() if len(arms) == 2]
    if not both:
        return None
    worst_case, low, high = None, data.outcome.low, data.outcome.high
    if low is not None and high is not None:
        worst_case = _mean([worst_case_bounds(*arms, (low, high)) for arms in both])
    differences = [one.values.mean() - other.values.mean() for one, other in both]
    return Bounds(
        conditions=pair,
        difference=float(np.mean(differences)),
        trimmed=_mean([trimming_bounds(*arms) for arms in both]),
        worst_case=worst_case,
    )


def _mean(intervals: Sequence[Interval]) -> Interval:
    low, high = np.mean(intervals, axis=0)
    return float(low), float(high)
