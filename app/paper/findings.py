"""The paragraph of results: the primary outcome, and what qualifies it."""

from collections.abc import Sequence

from app.analysis.results import Comparison, Contrast, Results
from app.paper.comparisons import why_no_comparison
from app.paper.names import pair, title_of
from app.render.wording import ci_is, counted, listed, number, p_is, sentences, small_samples
from app.scoring.reliability_words import how_often_guessed

_MOST_IN_WORDS = 6


def findings(results: Results) -> str:
    flow = results.flow
    outcome = flow.outcome_label
    valued = sum(arm.with_outcome for arm in flow.arms)
    if not valued:
        return f"No student who is left has a value of {outcome}, so there is no result for it."
    lacking = [f"{it.missing:,} in {it.condition}" for it in flow.arms]
    tests = [it for it in results.comparisons if it.outcome == flow.outcome and any(it.n)]
    models = [it for it in results.models if it.outcome == flow.outcome and it.p is not None]
    every: list[Comparison | Contrast] = [*tests, *models]
    return sentences(
        f"{outcome} was analysed for {counted(valued, 'student')}, and missing for "
        f"{listed(lacking)}."
        if any(arm.missing for arm in flow.arms)
        else f"{outcome} was analysed for {counted(valued, 'student')}.",
        _across(models) if any(it.covariates for it in models) or len(tests) > len(models) else "",
        _by_problem(tests, results),
        small_samples([it.small for it in every]),
        "These results are exploratory." if any(it.exploratory for it in every) else "",
        how_often_guessed(results.reliability.guesses) if results.reliability else "",
    )


def _across(models: Sequence[Contrast]) -> str:
    if len(models) > _MOST_IN_WORDS:
        return f"The table of models gives the {len(models)} differences across problems."
    found = [f"{number(it.difference)} for {pair(it)} ({_evidence(it)})" for it in models]
    return f"In the linear model, the difference was {listed(found)}." if found else ""


def _by_problem(tests: Sequence[Comparison], results: Results) -> str:
    if not tests:
        return why_no_comparison(results) or "No two conditions can be compared yet."
    if len(tests) > _MOST_IN_WORDS or len({test.conditions for test in tests}) > 3:
        return f"The table of differences gives the {len(tests):,} comparisons within problems."
    return " ".join(f"On “{title_of(it.problem, results)}”, {_compared(it)}" for it in tests)


def _compared(test: Comparison) -> str:
    if test.difference is None:
        return f"{' and '.join(test.conditions)} could not be compared, since one has no values."
    means = listed(
        f"{number(mean)} in {name} (n = {n:,})"
        for name, mean, n in zip(test.conditions, test.mean, test.n, strict=True)
    )
    said = f"the mean was {means}, a difference of {number(test.difference)}"
    if test.p is None:
        return sentences(f"{said}.", test.note)
    size = f"; g = {number(test.hedges_g)}" * (test.hedges_g is not None)
    return f"{said} ({_evidence(test)}{size})."


def _evidence(test: Comparison | Contrast) -> str:
    parts = []
    if test.ci95:
        parts.append(ci_is(test.ci95))
    if test.p is not None:
        parts.append(p_is(test.p) if test.p_holm is None else f"Holm-adjusted {p_is(test.p_holm)}")
    return "; ".join(parts)
