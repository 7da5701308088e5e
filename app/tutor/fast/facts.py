"""The results that are true of a problem: its solution's, and the usual summaries of its table."""

import math
import statistics
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from app.content.problem import Problem
from app.maths.comparing import written
from app.text.words import stems
from app.tutor.fast.goal import Goal, goal_of
from app.tutor.fast.reference import reference_of
from app.tutor.fast.stated import names_in
from app.tutor.fast.sums import SUMMARIES
from app.tutor.fast.words import empty_stems
from app.tutor.giveaway.values import Value, ValueRole

_MAX_RESULTS = 20  # For each name.

# By name, what one measure gives.
Measure = dict[str, Value]


@dataclass(frozen=True)
class Fact:
    owner: str | None
    label: frozenset[str]  # The stems that name it.
    value: Value
    summary: str = ""  # Such as "range", if it is worked out from the table.


@dataclass(frozen=True)
class KnownResults:
    facts: list[Fact]
    usual: list[Measure]
    # So many that a list may nearly fit one by chance. They only ever show that one is right.
    rare: list[Measure]
    vocabulary: frozenset[str]  # The stems of all that the problem says.


@lru_cache(maxsize=64)
def known_results(problem: Problem) -> KnownResults:
    goal, reference = goal_of(problem), reference_of(problem)
    summaries: list[Fact] = []
    rare: list[Fact] = []
    for heading, data in reference.table.items():
        # One-letter names head rows, whose cells are seldom of one kind.
        if subject := stems(heading.partition(" ")[0]):
            owner = next(iter(names_in(heading, goal.names)), None)
            for summary, size in _summaries(data):
                label = stems(summary) | subject if summary and not owner else stems(summary)
                summaries.append(Fact(owner, label, _value(size), summary))
            rare += [Fact(owner, frozenset(), _value(size)) for size in _rare_summaries(data)]
    solved = [
        Fact(each.owner, (each.words | each.heading) - empty_stems(), each.value)
        for each in goal.solution
    ]
    # On an open problem, another method may rightly end on other values.
    answers = [
        Fact(final.owner, label - empty_stems(), final.value)
        for final in goal.finals
        for label in (reference.question, stems("answer"))
        if problem.kind == "well-structured" and (final.owner or len(goal.finals) == 1)
    ]
    # As with three shares, or three ages.
    unnamed = {
        str(place): final.value for place, final in enumerate(goal.finals) if not final.owner
    }
    usual = [*_measures(summaries, goal), *_measures(solved, goal), unnamed]
    facts = [*summaries, *solved, *answers, *rare]
    parts = (line for part in reference.parts.values() for line in part)
    return KnownResults(
        facts=facts,
        usual=_distinct(usual),
        rare=_distinct(_measures(rare, goal)),
        vocabulary=empty_stems().union(*parts, *(fact.label for fact in facts)),
    )


def _measures(facts: Sequence[Fact], goal: Goal) -> Iterable[Measure]:
    """Each name's first result, each one's second, and so on, and the same from the last."""
    measures: dict[int, Measure] = defaultdict(dict)
    for name in goal.names:
        values = [fact.value for fact in facts if fact.owner == name][-_MAX_RESULTS:]
        for place in range(-len(values), len(values)):
            measures[place][name] = values[place]
    return measures.values()


def _distinct(measures: Iterable[Measure]) -> list[Measure]:
    return list({str(measure): measure for measure in measures if len(measure) > 1}.values())


def _value(size: float) -> Value:
    return Value(size, written(size), ValueRole.STATED)


def _summaries(data: Sequence[float]) -> Iterator[tuple[str, float]]:
    """Under each name that students give them."""
    mean = statistics.fmean(data)
    for name in ("mean", "average", "median", "total", "sum", "range"):
        yield name, SUMMARIES[name](data)
    for variance in (statistics.pvariance(data), statistics.variance(data)):
        yield from (("variance", variance), ("standard deviation", math.sqrt(variance)))
    distance = sum(abs(value - mean) for value in data)
    yield from (("", distance), ("", distance / len(data)))  # These have no one name.


def _rare_summaries(data: Sequence[float]) -> Iterator[float]:
    mean, median = statistics.fmean(data), statistics.median(data)
    yield from (min(data), max(data), statistics.mode(data), max(abs(each - mean) for each in data))
    changes = [after - before for before, after in pairwise(data)]
    for steps in (
        [abs(value - median) for value in data],
        changes,
        [abs(change) for change in changes],
        [change**2 for change in changes],
    ):
        yield from (sum(steps), statistics.fmean(steps), max(steps))
