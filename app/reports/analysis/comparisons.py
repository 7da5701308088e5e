"""Each problem's groups on an outcome, and each pair of them."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import TypeVar

from app.reports.analysis.outcomes import Measure
from app.reports.analysis.permutation import permutation_test
from app.reports.analysis.reading.sessions import Session
from app.reports.analysis.results import Comparison, Contrast, Gain, Group, Outcome
from app.reports.analysis.t_tests import hedges_g, holm, one_sample, student, summary, varies, welch

SMALL = 20

Tested = TypeVar("Tested", Comparison, Contrast)


def groups_of(
    measure: Measure, sessions: Sequence[Session], conditions: Sequence[str]
) -> Iterator[list[Group]]:
    """A list for each problem."""
    found = defaultdict(list)
    for session in sessions:
        found[session.problem, session.condition].append(measure.values.get(session.id))
    for problem in measure.problems:
        yield [_group(measure.outcome, problem, it, found[problem, it]) for it in conditions]


def compared(outcome: Outcome, groups: Sequence[Group]) -> list[Comparison]:
    return corrected([_comparison(outcome, *pair) for pair in combinations(groups, 2)])


def corrected(pairs: list[Tested]) -> list[Tested]:
    if len(pairs) < 2:
        return pairs
    adjusted = holm([it.p for it in pairs])
    return [it.model_copy(update={"p_holm": p}) for it, p in zip(pairs, adjusted, strict=True)]


def gain_of(condition: str, sessions: Sequence[Session]) -> Gain:
    own = [it for it in sessions if it.condition == condition]
    pairs = sorted(
        (it.pretest_score, it.posttest_score)
        for it in own
        if it.pretest_score is not None and it.posttest_score is not None
    )
    gains = summary([after - before for before, after in pairs]) if pairs else None
    test = one_sample(gains) if gains else None
    reasons = {0: "No student took both tests", 1: "Only one student took both tests"}
    reason = reasons.get(len(pairs), "Every student gained the same")
    return Gain(
        condition=condition,
        n=len(pairs),
        missing=len(own) - len(pairs),
        pretest=summary([it[0] for it in pairs]).mean if pairs else None,
        posttest=summary([it[1] for it in pairs]).mean if pairs else None,
        gain=gains.mean if gains else None,
        ci95=test.ci95 if test else None,
        p=test.p if test else None,
        note="" if test else f"{reason} in {condition}, so the gain cannot be tested.",
        pairs=tuple(pairs),
    )


def _group(outcome: Outcome, problem: str, condition: str, found: list[float | None]) -> Group:
    values = sorted(it for it in found if it is not None)
    whole = summary(values) if values else None
    test = one_sample(whole) if whole else None
    return Group(
        outcome=outcome.id,
        problem=problem,
        condition=condition,
        n=len(values),
        missing=len(found) - len(values),
        mean=whole.mean if whole else None,
        sd=math.sqrt(whole.variance) if whole and whole.n > 1 else None,
        ci95=test.ci95 if test else None,
        values=tuple(values),
    )


def _comparison(outcome: Outcome, first: Group, second: Group) -> Comparison:
    untested = Comparison(
        outcome=outcome.id,
        problem=first.problem,
        conditions=(first.condition, second.condition),
        n=(first.n, second.n),
        mean=(first.mean, second.mean),
        difference=None,
        missing=(first.missing, second.missing),
        small=min(first.n, second.n) < SMALL,
        exploratory=outcome.exploratory,
        model_labelled=outcome.model_labelled,
        note=_note(first, second),
    )
    if not (first.n and second.n):
        return untested
    one, other = summary(first.values), summary(second.values)
    found: dict[str, object] = {"difference": one.mean - other.mean}
    if test := welch(one, other):
        found |= {"ci95": test.ci95, "p": test.p, "t": test.t, "df": test.df}
    if test := student(one, other):
        found["p_pooled"] = test.p
    if effect := hedges_g(one, other):
        found["hedges_g"], found["hedges_g_ci95"] = effect
    if varies(first.values + second.values):
        shuffled = permutation_test(first.values, second.values)
        found["p_permutation"], found["permutation_exact"] = shuffled
    return untested.model_copy(update=found)


def _note(first: Group, second: Group) -> str:
    both = (first, second)
    if empty := [it.condition for it in both if not it.n]:
        return f"No student in {' or '.join(empty)} has a value, so nothing can be compared."
    if single := [it.condition for it in both if it.n == 1]:
        names = " and one in ".join(single)
        verb = "has" if len(single) == 1 else "have"
        return f"Only one student in {names} {verb} a value, so Welch's test cannot be made."
    constant = [it.condition for it in both if not it.sd]
    if len(constant) == 2:
        return f"The values do not vary in {' or '.join(constant)}, so no t-test can be made."
    return f"Every student in {constant[0]} has the same value." if constant else ""
