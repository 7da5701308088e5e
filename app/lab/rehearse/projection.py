"""Scale a short rehearsal to the whole of the real study."""

import math
import statistics
from bisect import bisect_left
from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import NamedTuple

from app.frozen import Frozen
from app.lab.rehearse.visit import Outlook, StoredTurn, Visit
from app.lab.runs.records import price_of
from app.stats.intervals import t_quantile, welch_df
from app.study.design import Design

Span = tuple[float, float]


class Projection(Frozen):
    """The tutor's side alone: the calls that play the students are no part of a study."""

    n: int  # The rehearsed students that it rests on.
    students: int
    turns: int
    tokens_a_student: int
    tokens: int
    tokens_ci95: tuple[int, int]
    cost: float | None  # None unless each model has a price.
    cost_ci95: Span | None
    budget_left: int | None
    # Of the largest class, at the lesson's end, when its prompts are longest. It counts
    # the tokens that each call reserves, as OpenAI's and Azure's limits do.
    tokens_a_minute: int


class _Lesson(NamedTuple):
    """One student's tokens."""

    read: float
    written: float
    last_turn: float  # Reserved.

    @property
    def tokens(self) -> float:
        return self.read + self.written


def projected(design: Design, visits: Sequence[Visit], outlook: Outlook) -> Projection | None:
    """None unless each condition has a student with two answered turns, to show their growth."""
    shares = {
        name: weight / sum(design.condition_weights.values())
        for name, weight in design.condition_weights.items()
    }
    arms: dict[str, list[_Lesson]] = {name: [] for name in shares}
    answered: list[StoredTurn] = []
    for visit in visits:
        if len(turns := [it for it in visit.turns if it.answered]) >= min(2, outlook.turns):
            arms[visit.condition].append(_whole_lesson(turns, outlook.turns))
            answered += turns
    if not all(arms.values()) or (n := sum(map(len, arms.values()))) < 2:
        return None

    def mean(of: Callable[[_Lesson], float]) -> float:
        # A few students may not fill the conditions by their weights, as many will.
        return sum(shares[name] * statistics.fmean(map(of, own)) for name, own in arms.items())

    if not (each := mean(lambda it: it.tokens)):
        return None
    margin = _margin([(shares[name], [it.tokens for it in own]) for name, own in arms.items()])
    low, high = max(0, each - margin), each + margin
    cost = None
    if price := _price(answered, outlook):
        cost = mean(lambda it: it.read * price[0] + it.written * price[1]) * outlook.students / 1e6
    a_minute = outlook.class_size * outlook.turns / design.minutes
    return Projection(
        n=n,
        students=outlook.students,
        turns=outlook.turns,
        tokens_a_student=round(each),
        tokens=round(each * outlook.students),
        tokens_ci95=(round(low * outlook.students), round(high * outlook.students)),
        cost=cost,
        cost_ci95=None if cost is None else (cost * low / each, cost * high / each),
        budget_left=outlook.budget_left,
        tokens_a_minute=round(mean(lambda it: it.last_turn) * a_minute),
    )


def busiest_minute(visits: Sequence[Visit]) -> tuple[int, int]:
    """The most messages in any one minute, and the most tokens reserved."""
    turns = sorted((turn for it in visits for turn in it.turns), key=lambda it: it.sent_at)
    times = [it.sent_at for it in turns]
    tokens = [turn.reserved for turn in turns]
    minutes = [
        tokens[start : bisect_left(times, at + timedelta(minutes=1))]
        for start, at in enumerate(times)
    ]
    return max(map(len, minutes), default=0), max(map(sum, minutes), default=0)


def _whole_lesson(turns: Sequence[StoredTurn], length: int) -> _Lesson:
    """Each turn rereads the chat, so what is read grows along a line."""
    places = [it.number - 1 for it in turns]
    read = [sum(it.read for it in turn.used) for turn in turns]
    written = statistics.fmean(sum(it.written for it in turn.used) for turn in turns)
    growth = max(0, statistics.linear_regression(places, read).slope) if len(turns) > 1 else 0
    first = max(0, statistics.fmean(read) - growth * statistics.fmean(places))
    last = first + growth * (length - 1)
    asked_for = statistics.fmean(turn.reserved for turn in turns) - statistics.fmean(read)
    return _Lesson(length * (first + last) / 2, length * written, last + asked_for)


def _margin(arms: Sequence[tuple[float, Sequence[float]]]) -> float:
    """Of a mean of conditions' means, given their shares: t, with Welch's degrees of freedom."""
    if min(len(values) for _, values in arms) < 2:
        # Their difference then counts as chance, which errs on the wide side.
        arms = [(1, [it for _, values in arms for it in values])]
    parts = [(share**2 * statistics.variance(it) / len(it), len(it) - 1) for share, it in arms]
    if not (variance := sum(part for part, _ in parts)):
        return 0
    return t_quantile(welch_df(parts)) * math.sqrt(variance)


def _price(turns: Sequence[StoredTurn], outlook: Outlook) -> Span | None:
    """Of a million tokens read, and written, in the mix of models that was used."""
    read = written = read_cost = written_cost = 0.0
    for it in (it for turn in turns for it in turn.used):
        if (price := price_of(it.model, outlook.prices)) is None:
            return None
        read, read_cost = read + it.read, read_cost + it.read * price[0]
        written, written_cost = written + it.written, written_cost + it.written * price[1]
    return read_cost / (read or 1), written_cost / (written or 1)
