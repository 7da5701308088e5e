"""What a reviewer asks of the main result: were the groups alike, who was lost, is it measured?"""

from collections.abc import Sequence

from app.analysis.estimates import Baseline, BaselineGroup, Bounds, Primary, ScaleReliability
from app.analysis.results import Results
from app.paper.names import from_least_to_most, labels, pair, places_of
from app.render.report import Section, Table, table
from app.render.wording import (
    ABSENT,
    ci_is,
    counted,
    listed,
    number,
    percent,
    sentences,
    span,
)
from app.scoring.reliability_words import how_often_guessed

# The What Works Clearinghouse (2022) takes groups that differ by more for unalike.
_UNALIKE = 0.25
_MOST_IN_WORDS = 3


def checks_section(results: Results, primary: Primary) -> Section:
    paragraphs = (
        _of_baseline(results.baseline),
        _of_attrition(primary, results),
        _of_exclusions(primary, results),
        _of_reliability(primary, results),
    )
    tables = [_baseline(results.baseline)] if results.baseline else []
    if len(primary.bounds) > _MOST_IN_WORDS and _any_lost(primary):
        tables.append(_bounds(primary.bounds, places_of(results, primary.outcome)))
    return Section(
        id="checks",
        title="Baseline, attrition and reliability",
        paragraphs=(*filter(None, paragraphs),),
        tables=tuple(tables),
    )


def items_section(results: Results) -> Section:
    names, scales = labels(results), results.scales
    lessons = len({scale.lesson for scale in scales}) > 1

    def named(rows: Sequence[ScaleReliability]) -> dict[str, Sequence[str]]:
        return {
            "Measure": [names.get(scale.outcome, scale.outcome) for scale in rows],
            "Lesson": [scale.lesson for scale in rows if lessons],
        }

    whole = table(
        "reliability",
        "The reliability of each test and subscale, over the students of all conditions.",
        named(scales),
        {
            "Items": [f"{len(scale.items):,}" for scale in scales],
            "Students": [f"{scale.students:,}" for scale in scales],
            "Cronbach's alpha": [number(scale.alpha) for scale in scales],
        },
        ["An item on which all scored alike is no part of alpha, which needs two that vary."],
    )
    items = [item for scale in scales for item in scale.items]
    each = table(
        "items",
        "Each item's points, or its rating after any reversal.",
        named([scale for scale in scales for _ in scale.items])
        | {"Item": [item.item for item in items]},
        {
            "n": [f"{item.n:,}" for item in items],
            "Mean": [number(item.mean) for item in items],
            "SD": [number(item.sd) for item in items],
            "Item-rest r": [number(item.item_rest) for item in items],
            "Alpha without it": [number(item.alpha_without) for item in items],
        },
    )
    return Section(id="items", title="Tests and scales", tables=(whole, each), folded=True)


def _of_baseline(rows: Sequence[Baseline]) -> str:
    if not rows:
        return (
            "Baseline: there is no covariate, or one earlier measure for all, to compare groups on."
        )
    if not (known := [row for row in rows if row.standardised is not None]):
        return ""
    most = max(known, key=lambda row: row.standardised or 0)
    return sentences(
        f"Baseline: the conditions differed by at most {number(most.standardised)} SD "
        f"({_name(most)}).",
        f"Above {_UNALIKE} SD, groups are usually taken to be unalike."
        * ((most.standardised or 0) > _UNALIKE),
    )


def _baseline(rows: Sequence[Baseline]) -> Table:
    def cell(row: Baseline, group: BaselineGroup | None) -> str:
        if group is None:
            return ABSENT
        return percent(group.mean) if row.category else f"{number(group.mean)} ({number(group.sd)})"

    conditions = dict.fromkeys(group.condition for row in rows for group in row.groups)
    groups = [{group.condition: group for group in row.groups} for row in rows]
    return Table(
        name="baseline",
        caption="Mean (SD) or share at baseline, of the students who have the main outcome.",
        header=("Measure", *conditions, "Largest difference (SD)"),
        rows=tuple(
            (
                _name(row),
                *(cell(row, own.get(name)) for name in conditions),
                number(row.standardised),
            )
            for row, own in zip(rows, groups, strict=True)
        ),
    )


def _name(row: Baseline) -> str:
    return f"{row.name}: {row.category}" if row.category else row.name


def _any_lost(primary: Primary) -> bool:
    return any(arm.measured < arm.due for arm in primary.followup)


def _of_attrition(primary: Primary, results: Results) -> str:
    if not _any_lost(primary):
        whom = "was assigned" if "sessions" in results.sources else "is in the file"
        return f"Attrition: no value of the outcome is missing for anyone who {whom}."
    lost = listed(
        f"{arm.due - arm.measured:,} of {arm.due:,} ({percent(1 - arm.measured / arm.due)}) in "
        f"{arm.condition}"
        for arm in primary.followup
    )
    places, bounds = places_of(results, primary.outcome), primary.bounds
    said = [
        f"Unadjusted, {pair(each)} is {number(each.difference, places)}, within "
        f"{span(each.trimmed, places)} by Lee's trimming"
        + (f", and {span(each.worst_case, places)} in the worst case." if each.worst_case else ".")
        for each in bounds
        if len(bounds) <= _MOST_IN_WORDS
    ]
    return sentences(f"Attrition: the values that are missing or excluded are {lost}.", *said)


def _bounds(rows: Sequence[Bounds], places: int) -> Table:
    return table(
        "bounds",
        "Bounds on each unadjusted difference, whatever the missing values are.",
        {"Conditions": [*map(pair, rows)]},
        {
            "Difference": [number(row.difference, places) for row in rows],
            "Lee's trimming": [span(row.trimmed, places) for row in rows],
            "Worst case": [span(row.worst_case, places) for row in rows],
        },
    )


def _of_exclusions(primary: Primary, results: Results) -> str:
    places = places_of(results, primary.outcome)
    found = [
        f"{number(each.difference, places)} for {pair(each)}"
        + (f" ({ci_is(each.ci95, places)})" if each.ci95 else "")
        for each in primary.intention_to_treat
        if each.difference is not None
    ]
    if not found:
        return ""
    excluded = counted(sum(sum(arm.excluded.values()) for arm in results.flow.arms), "student")
    return (
        f"Intention to treat: with any values of the {excluded} whom the plan excludes, the "
        f"difference is {listed(found)}."
    )


def _of_reliability(primary: Primary, results: Results) -> str:
    measures = {outcome.id: outcome.measures for outcome in results.outcomes}
    own = [scale for scale in results.scales if scale.outcome == primary.outcome]
    if primary.outcome == measures[primary.outcome]:  # With the forms that it pools.
        own = [each for each in results.scales if measures.get(each.outcome) == primary.outcome]
    alphas = [scale.alpha for scale in own if scale.alpha is not None]
    ends = from_least_to_most(alphas) if alphas else ""
    return sentences(
        f"Reliability: Cronbach's alpha of the outcome is {ends}." if ends else "",
        ""
        if primary.icc is None
        else f"The intraclass correlation, of classes, is {number(primary.icc)}.",
        how_often_guessed(results.reliability.guesses) if results.reliability else "",
    )
