"""The result that the report leads with, and the checks on it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations, product
from statistics import fmean

import numpy as np

from app.analysis.attrition import bounds_of, followup_of
from app.analysis.estimates import Contrast, Primary
from app.analysis.linear_model import ModelChoice, contrasts_of
from app.analysis.observations import Due, OutcomeData, Pair
from app.render.wording import listed
from app.stats.intraclass import intraclass_correlation
from app.stats.least_squares import numbered
from app.study.plan import AnalysisPlan


def planned_pairs(data: OutcomeData, plan: AnalysisPlan | None) -> list[Pair]:
    """By their labels, of which an amendment may have made several for one condition."""
    pools, pairs = data.pools, [*combinations(data.conditions, 2)]
    if plan and plan.contrasts:
        labels = defaultdict(list)
        for arm in pools.arms:
            if arm.label in data.conditions:
                labels[arm.name].append(arm.label)
        named = plan.pairs([*labels])
        pairs = [pair for first, second in named for pair in product(labels[first], labels[second])]
    # Arms that never ran side by side are no part of the question.
    return [pair for pair in pairs if pools.offering(*pair) or not pools.designs]


def primary_result(
    data: OutcomeData,
    contrasts: Sequence[Contrast],
    choice: ModelChoice,
    due: Mapping[Due, int],
    of_everyone: OutcomeData | None,
    departures: Sequence[str],
    any_undecided: bool,
) -> Primary:
    """`of_everyone` has the students whom the plan excludes too, if there are any."""
    pairs = [contrast.conditions for contrast in contrasts]

    def again(own: OutcomeData, how: ModelChoice) -> tuple[Contrast, ...]:
        return (*contrasts_of(own, how, pairs)[: len(pairs)],)

    provisional = []
    if any_undecided and data.outcome.kind in ("test", "problems"):
        provisional.append("answers wait for a person's mark")
    if data.rows and (ahead := {key.lesson for key in due} - {row.lesson for row in data.rows}):
        provisional.append(f"there are no values to compare from {listed(sorted(ahead), 'or')}")
    plain = replace(data, adjusted_for=()), replace(choice, covariates=())
    return Primary(
        outcome=data.outcome.id,
        confirmatory=not data.outcome.exploratory,
        provisional=tuple(provisional),
        departures=tuple(departures),
        contrasts=tuple(contrasts),
        unadjusted=again(*plain) if choice.covariates_of(data) else (),
        intention_to_treat=again(of_everyone, choice) if of_everyone else (),
        icc=_icc(data),
        followup=tuple(followup_of(data, due)),
        bounds=tuple(filter(None, (bounds_of(data, due, pair) for pair in pairs))),
    )


def _icc(data: OutcomeData) -> float | None:
    """The mean of each lesson's, since a student's several values would pass for classmates'."""
    lessons = defaultdict(list)
    for row in data.rows:
        if row.class_id:
            lessons[row.lesson, row.form].append(row)
    found = (
        intraclass_correlation(
            np.array([row.value for row in rows], dtype=float),
            numbered([row.class_id for row in rows]),
            numbered([f"{row.condition} {row.problem}" for row in rows]),
        )
        for rows in lessons.values()
    )
    known = [each for each in found if each is not None]
    return fmean(known) if known else None
