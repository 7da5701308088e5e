"""Scale a short rehearsal to the whole of the real study.

The interval holds only the differences between simulated students, and not how far real ones differ
from them.
"""

import math
import statistics
from bisect import bisect_left
from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import NamedTuple

from app.classroom.chat.messages import MAX_TURNS
from app.frozen import Frozen
from app.lab.rehearse.visit import Outlook, StoredTurn, Visit
from app.lab.rehearse.ways import arm_shares, chat_minutes, chats_of, classes_at_chat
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


class _Spent(NamedTuple):
    """One student's tokens."""

    read: float
    written: float
    last_turns: dict[str, float]  # What the dearest turn of each lesson reserves.

    @property
    def tokens(self) -> float:
        return self.read + self.written


def projected(design: Design, visits: Sequence[Visit], outlook: Outlook) -> Projection | None:
    """None unless each arm has a student with two answered turns at each step, to show growth."""
    # An arm with no chat is known to cost nothing.
    shares = {arm: share for arm, share in arm_shares(design).items() if chats_of(design, arm)}
    arms: dict[str, list[_Spent]] = {arm: [] for arm in shares}
    answered: list[StoredTurn] = []
    for visit in visits:
        if visit.arm in arms and (spent := _whole_study(design, visit, outlook)):
            arms[visit.arm].append(spent)
            answered += (turn for turn in visit.turns if turn.answered)
    if not all(arms.values()) or (n := sum(map(len, arms.values()))) < 2:
        return None

    def mean(of: Callable[[_Spent], float]) -> float:
        # A few students may not fill the arms by their weights, as many will.
        return sum(shares[name] * statistics.fmean(map(of, own)) for name, own in arms.items())

    if not (each := mean(lambda it: it.tokens)):
        return None
    margin = _margin([(shares[name], [it.tokens for it in own]) for name, own in arms.items()])
    low, high = max(0, each - margin), each + margin
    cost = None
    if price := _price(answered, outlook):
        cost = mean(lambda it: it.read * price[0] + it.written * price[1]) * outlook.students / 1e6
    dearest_turn = max(
        sum(
            share * statistics.fmean(spent.last_turns[lesson] for spent in arms[arm])
            for arm, share in mix.items()
        )
        for lesson, mix in classes_at_chat(design)
    )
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
        tokens_a_minute=round(dearest_turn * outlook.class_size * _pace(design, outlook)),
    )


def messages_a_minute(design: Design, outlook: Outlook) -> int:
    """Of the largest class, in the lesson where most of it chats."""
    chatting = max(sum(mix.values()) for _, mix in classes_at_chat(design))
    return math.ceil(round(chatting * outlook.class_size * _pace(design, outlook), 6))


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


def _pace(design: Design, outlook: Outlook) -> float:
    """One student's messages in a minute of chat."""
    return outlook.turns / chat_minutes(design)


def _whole_study(design: Design, visit: Visit, outlook: Outlook) -> _Spent | None:
    """A step's problems share its minutes, and each begins a chat of its own."""
    read = written = 0.0
    last_turns: dict[str, float] = {}
    for lesson, _, step in chats_of(design, visit.arm):
        messages = _pace(design, outlook) * (step.minutes or 0)
        length = min(MAX_TURNS, max(1, round(messages / step.problems_each, 6)))
        works = (work for work in visit.works if (work.lesson, work.step) == (lesson, step.id))
        answered = ([turn for turn in work.turns if turn.answered] for work in works)
        chats = [_whole_chat(turns, length) for turns in answered if len(turns) >= min(2, length)]
        if not chats:
            return None
        count = min(step.problems_each, messages)
        read += count * statistics.fmean(chat[0] for chat in chats)
        written += count * statistics.fmean(chat[1] for chat in chats)
        last_turns[lesson] = max(last_turns.get(lesson, 0), *(chat[2] for chat in chats))
    return _Spent(read, written, last_turns)


def _whole_chat(turns: Sequence[StoredTurn], length: float) -> tuple[float, float, float]:
    """Read, written, and reserved by its last turn. What is read grows along a line."""
    places = [it.number - 1 for it in turns]
    # A wrong guess falls on any turn, and would tilt the line. So it is spread over them all.
    needed = [sum(call.tokens[0] for call in turn.calls) for turn in turns]
    in_all = sum(it.read for turn in turns for it in turn.used)
    read = [tokens * in_all / (sum(needed) or 1) for tokens in needed]
    written = statistics.fmean(sum(it.written for it in turn.used) for turn in turns)
    growth = max(0, statistics.linear_regression(places, read).slope) if len(turns) > 1 else 0
    first = max(0, statistics.fmean(read) - growth * statistics.fmean(places))
    last = first + growth * (length - 1)
    asked_for = statistics.fmean(turn.reserved for turn in turns) - statistics.fmean(read)
    return length * (first + last) / 2, length * written, last + asked_for


def _margin(arms: Sequence[tuple[float, Sequence[float]]]) -> float:
    """Of a mean of conditions' means, given their shares: t, with Welch's degrees of freedom."""
    if min(len(values) for _, values in arms) < 2:
        # Their difference then counts as chance, which errs on the wide side.
        arms = [(sum(share for share, _ in arms), [it for _, values in arms for it in values])]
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
