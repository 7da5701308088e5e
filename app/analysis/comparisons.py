"""Each problem's groups on an outcome, and each pair of them."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import TypeVar

from app.analysis.estimates import Contrast, TrialEffect
from app.analysis.observations import Outcome
from app.analysis.reading.sessions import SessionRow
from app.analysis.results import Comparison, Gain, GroupSummary, MeasuredOutcome
from app.stats.permutation import permutation_test
from app.stats.t_tests import hedges_g, holm, one_sample, student, summary, varies, welch
from app.study.amendments.pooling import Pools, Versions

SMALL = 20

Test = TypeVar("Test", Comparison, Contrast, TrialEffect)

NOT_DRAWN = "No student could have drawn either condition, so they are not compared."


def groups_of(
    measure: MeasuredOutcome, sessions: Sequence[SessionRow], conditions: Sequence[str]
) -> list[GroupSummary]:
    found = defaultdict(list)
    for session in sessions:
        if measure.applies_to(session.id):
            found[session.problem, session.condition].append(measure.values.get(session.id))
    return [
        _group(measure.outcome, problem, condition, found[problem, condition])
        for problem in measure.problems
        for condition in conditions
    ]


def comparisons_of(
    measure: MeasuredOutcome,
    sessions: Sequence[SessionRow],
    conditions: Sequence[str],
    pools: Pools,
) -> Iterator[Comparison]:
    """Each pair is compared only among the students who could have drawn either."""
    groups: dict[Versions, dict[tuple[str, str], GroupSummary]] = {}
    pairs = {pair: pools.offering(*pair) for pair in combinations(conditions, 2)}
    for pair, versions in pairs.items():
        if versions not in groups:
            could = pools.could_draw(*pair)
            own = [session for session in sessions if could(session.design_version)]
            found = groups_of(measure, own, conditions)
            groups[versions] = {(group.problem, group.condition): group for group in found}
    for problem in measure.problems:
        compared = []
        for pair, versions in pairs.items():
            test = _comparison(measure.outcome, *(groups[versions][problem, name] for name in pair))
            compared.append(test.model_copy(update=among(versions, pools)))
        yield from corrected(compared)


def among(versions: Versions, pools: Pools) -> dict[str, object]:
    """What a test says of whose students it took."""
    if not pools.designs:
        return {}
    return {"design_versions": versions} | ({} if versions else {"note": NOT_DRAWN})


def corrected(pairs: list[Test]) -> list[Test]:
    if len(pairs) < 2:
        return pairs
    adjusted = holm([it.p for it in pairs])
    return [it.model_copy(update={"p_holm": p}) for it, p in zip(pairs, adjusted, strict=True)]


def gain_of(measure: MeasuredOutcome, condition: str, sessions: Sequence[SessionRow]) -> Gain:
    own = [each.id for each in sessions if each.condition == condition]
    own = [session for session in own if measure.applies_to(session)]
    starts, changes = measure.pretests, measure.values
    pairs = sorted((starts[each], starts[each] + changes[each]) for each in own if each in changes)
    gains = summary([after - before for before, after in pairs]) if pairs else None
    test = one_sample(gains) if gains else None
    reasons = {0: "No student took both tests", 1: "Only one student took both tests"}
    reason = reasons.get(len(pairs), "Every student gained the same")
    return Gain(
        outcome=measure.outcome.id,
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


def _group(
    outcome: Outcome, problem: str, condition: str, found: list[float | None]
) -> GroupSummary:
    values = sorted(it for it in found if it is not None)
    whole = summary(values) if values else None
    test = one_sample(whole) if whole else None
    return GroupSummary(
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


def _comparison(outcome: Outcome, first: GroupSummary, second: GroupSummary) -> Comparison:
    untested = Comparison(
        outcome=outcome.id,
        problem=first.problem,
        conditions=(first.condition, second.condition),
        n=(first.n, second.n),
        mean=(first.mean, second.mean),
        difference=None,
        missing=(first.missing, second.missing),
        small=min(first.n, second.n) < SMALL,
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


def _note(first: GroupSummary, second: GroupSummary) -> str:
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
