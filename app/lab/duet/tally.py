"""Each mode's accuracy, its cost in tokens, and its difference from the baseline."""

import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import NamedTuple

from app.frozen import Frozen
from app.lab.duet.attempt import Verdict
from app.lab.results.paired import gap_in, paired
from app.stats.intervals import Interval
from app.stats.ratios import clustered_share, ratio_of


class MarkedAttempt(NamedTuple):
    problem: int
    subject: str
    run: int
    verdict: Verdict | None
    tokens: int  # That the agents read and wrote.

    @property
    def is_right(self) -> bool:
        return self.verdict == "right"


class Accuracy(Frozen):
    """In percent. It is None where no attempt has a mark, which is not 0."""

    accuracy: float | None = None
    ci95: Interval | None = None
    se_cells: float | None = None
    se_runs: float | None = None
    n: int = 0
    right: int = 0
    wrong: int = 0
    too_large: int = 0  # Of the wrong ones.
    unreadable: int = 0  # Of the wrong ones: their reference could not be read.
    no_answer: int = 0
    failed: int = 0
    tokens: int = 0
    tokens_per_right_answer: float | None = None
    tokens_per_right_answer_ci95: Interval | None = None


class BaselineGap(Frozen):
    """From the baseline, in percentage points."""

    problems: int
    better: int
    worse: int
    difference: float
    ci95: Interval
    p: float


def accuracy_of(attempts: Sequence[MarkedAttempt]) -> Accuracy:
    marked = [it for it in attempts if it.verdict]
    if not marked:
        return Accuracy(failed=len(attempts))
    cells = _grouped(marked, lambda it: (it.subject, it.run))
    means = {cell: statistics.fmean(it.is_right for it in each) for cell, each in cells.items()}
    runs = [
        statistics.fmean(mean for cell, mean in means.items() if cells[cell][0].run == run)
        for run in {it.run for it in marked}
    ]
    problems = _grouped(marked, lambda it: it.problem).values()

    def weight(attempts: Iterable[MarkedAttempt]) -> float:
        return math.fsum(1 / len(cells[it.subject, it.run]) for it in attempts)

    weighed = [(weight(it for it in each if it.is_right), weight(each)) for each in problems]
    share, span = clustered_share(weighed, len(marked))
    spent = [(sum(it.tokens for it in each), sum(it.is_right for it in each)) for each in problems]
    cost, verdicts = ratio_of(spent), Counter(it.verdict for it in attempts)
    reach = math.exp(min(cost.margin / cost.value, 50)) if cost and cost.margin else None
    return Accuracy(
        accuracy=round(100 * share, 10),
        ci95=(100 * span[0], 100 * span[1]),
        se_cells=_standard_error([*means.values()]),
        se_runs=_standard_error(runs),
        n=len(marked),
        right=verdicts["right"],
        wrong=verdicts["wrong"] + verdicts["too large"] + verdicts["unreadable"],
        too_large=verdicts["too large"],
        unreadable=verdicts["unreadable"],
        no_answer=verdicts["no answer"],
        failed=verdicts[None],
        tokens=sum(it.tokens for it in marked),
        tokens_per_right_answer=cost.value if cost else None,
        tokens_per_right_answer_ci95=(cost.value / reach, cost.value * reach)
        if cost and reach
        else None,
    )


def difference_of(
    attempts: Sequence[MarkedAttempt], baseline: Sequence[MarkedAttempt]
) -> BaselineGap | None:
    """Over the problems and runs in which both have a mark. A problem's runs count as one."""
    theirs = {(it.problem, it.run): it.is_right for it in baseline if it.verdict}
    both = [it for it in attempts if it.verdict and (it.problem, it.run) in theirs]
    problems = [
        [(attempt.is_right, theirs[attempt.problem, attempt.run]) for attempt in runs]
        for runs in _grouped(both, lambda it: it.problem).values()
    ]
    if not (found := paired(problems)):
        return None
    return BaselineGap(
        problems=len(problems),
        better=sum(gap_in(runs) > 0 for runs in problems),
        worse=sum(gap_in(runs) < 0 for runs in problems),
        difference=100 * found.difference,
        ci95=(100 * found.ci95[0], 100 * found.ci95[1]),
        p=found.p,
    )


def _standard_error(shares: Sequence[float]) -> float | None:
    return 100 * statistics.stdev(shares) / math.sqrt(len(shares)) if len(shares) > 1 else None


def _grouped(
    attempts: Iterable[MarkedAttempt], key: Callable[[MarkedAttempt], Hashable]
) -> dict[Hashable, list[MarkedAttempt]]:
    groups = defaultdict(list)
    for it in attempts:
        groups[key(it)].append(it)
    return dict(groups)
