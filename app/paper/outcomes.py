"""The paper's Figure 2, of the scores, and its Table 2, of the students' ratings."""

from collections.abc import Iterator, Sequence

from app.analysis.comparisons import SMALL
from app.analysis.observations import Outcome
from app.analysis.results import Comparison, GroupSummary, Results, label
from app.paper.figures.panel import Panel, PanelColumn, axis_for
from app.paper.figures.panels import Page, pages_of
from app.paper.names import is_partial, title_of
from app.render.figures.drawing import Drawn
from app.render.report import Figure, Section, Table
from app.render.wording import (
    ABSENT,
    counted,
    listed,
    number,
    numbered,
    p_is,
    p_value,
    sentences,
    small_samples,
)

_RATINGS_ACROSS = 4


def scores_section(results: Results) -> tuple[Section, list[Drawn]]:
    scores = [it for it in results.outcomes if it.kind == "score"]
    panels = [panel for outcome in scores for panel in _panels(outcome, results)]
    drawn = []
    for place, page in enumerate(pages_of(panels, results.conditions) if panels else ()):
        shown = [it for it in scores if any(p.axis.label == label(it) for p in page.panels)]
        figure = Figure(
            name=numbered("figure2", place),
            caption=_caption(page, shown, results, continued=place > 0),
            description=described(page, results.conditions),
        )
        drawn.append((figure, page.drawing))
    section = Section(
        id="scores",
        title="Scores",
        paragraphs=() if drawn else ("No session has a score yet, so there is no figure.",),
        figures=tuple(figure for figure, _ in drawn),
    )
    return section, drawn


def described(page: Page, conditions: Sequence[str]) -> str:
    def means(panel: Panel) -> str:
        return listed(
            f"{name} has no values"
            if it.mean is None
            else f"{name} has mean {number(it.mean)} ({counted(len(it.values), 'student')})"
            for name, it in zip(conditions, panel.columns, strict=True)
        )

    return " ".join(f"{it.title}, {it.axis.label}: {means(it)}." for it in page.panels)


def _panels(outcome: Outcome, results: Results) -> Iterator[Panel]:
    groups = {(it.problem, it.condition): it for it in results.groups if it.outcome == outcome.id}
    if not (values := [value for group in groups.values() for value in group.values]):
        return
    ends = [end for end in (outcome.low, outcome.high) if end is not None]
    axis = axis_for(label(outcome), [*values, *ends], (it.ci95 for it in groups.values()))
    first = results.conditions[0]
    tests = {
        (it.problem, other): it
        for it in results.comparisons
        if it.outcome == outcome.id and first in it.conditions
        for other in {*it.conditions} - {first}
    }
    many = len(results.conditions) > 2
    for problem in results.problems:
        columns, over = [], ""
        for condition in results.conditions:
            group, p = groups.get((problem, condition)), _p(tests.get((problem, condition)))
            over = p_is(p) if p is not None and not many else ""
            under = p_value(p) if many and condition != first else ""
            shown = (group.values, group.mean, group.ci95) if group else ((), None, None)
            columns.append(PanelColumn(*shown, under))
        if any(column.values for column in columns):
            yield Panel(title_of(problem, results), axis, columns, over)


def _p(test: Comparison | None) -> float | None:
    return None if test is None else test.p if test.p_holm is None else test.p_holm


def _caption(page: Page, shown: Sequence[Outcome], results: Results, continued: bool) -> str:
    columns = [column for panel in page.panels for column in panel.columns]
    tests = "Each p is from Welch's t-test." if any(it.p for it in page.panels) else ""
    if any(it.p not in ("", ABSENT) for it in columns):
        tests = (
            f"Each p is from Welch's t-test against {results.conditions[0]}, with Holm's "
            "correction for all pairs of conditions."
        )
    return sentences(
        f"{listed(map(label, shown))}, by problem and condition{' (continued)' * continued}.",
        page.legend,
        tests,
        "A p takes only the students who could have drawn either condition, and the dots are all."
        if tests and any(is_partial(test, results) for test in results.comparisons)
        else "",
        small_samples([len(it.values) < SMALL for it in columns if it.values]),
        "Comparisons within problems are exploratory.",
    )


def ratings_section(results: Results) -> Section:
    answered = {group.outcome for group in results.groups if group.n}
    items = [it for it in results.outcomes if it.kind == "rating" and it.id in answered]
    starts = range(0, len(items), _RATINGS_ACROSS)
    tables = [
        _ratings(items[first : first + _RATINGS_ACROSS], results, page)
        for page, first in enumerate(starts)
    ]
    return Section(
        id="ratings",
        title="Students' ratings",
        paragraphs=() if tables else ("No student has rated the tutor, so there is no table.",),
        tables=tuple(tables),
    )


def _ratings(items: Sequence[Outcome], results: Results, page: int) -> Table:
    groups = {(it.outcome, it.problem, it.condition): it for it in results.groups}
    rows, partial = [], False
    for problem in results.problems:
        for condition in results.conditions:
            row = [groups.get((item.id, problem, condition)) for item in items]
            if size := max(it.n + it.missing if it else 0 for it in row):
                partial |= any(it and 0 < it.n < size for it in row)
                rows.append((problem, condition, f"{size:,}", *(_mean(it, size) for it in row)))
    scales = [
        (label(it), f"{it.low:g} to {it.high:g}")
        for it in items
        if it.low is not None and it.high is not None
    ]
    scale = " ".join(f"{name} runs from {ends}." for name, ends in scales)
    if len(scales) == len(items) and len({ends for _, ends in scales}) == 1:
        scale = f"Ratings run from {scales[0][1]}."
    exploratory = [label(it) for it in items if it.exploratory]
    notes = sentences(
        "N is the students who neither withdrew nor were excluded.",
        "Where fewer answered, n says how many." if partial else "",
        scale,
        f"Exploratory: {listed(exploratory)}." if exploratory else "",
    )
    return Table(
        name=numbered("table2", page),
        caption=f"Mean ratings (SD), by problem and condition{' (continued)' * (page > 0)}.",
        header=("Problem", "Condition", "N", *map(label, items)),
        rows=tuple(rows),
        labels=2,
        notes=(notes, *(f"{label(it)}: “{it.question}”" for it in items if it.question)),
    )


def _mean(group: GroupSummary | None, size: int) -> str:
    if group is None or group.mean is None:
        return ABSENT
    partial = f"; n = {group.n:,}" * (group.n < size)
    return f"{number(group.mean)} ({number(group.sd)}{partial})"
