"""Conditions compared on each problem, as the paper did."""

from collections.abc import Sequence

from app.analysis.results import Comparison, Results
from app.paper.names import DAGGER, is_partial, labels, pair, small_note, t_and_df
from app.render.report import Section, Table, remarks, table
from app.render.wording import estimate, listed, number, p_value, sentences


def comparisons_section(results: Results) -> Section:
    primary, names = results.flow.outcome, labels(results)
    rows = [it for it in results.comparisons if any(it.n)]
    tables: list[Table] = []
    if main := [it for it in rows if it.outcome == primary]:
        tables += _by_problem(main, results, "", names[primary])
    if others := [it for it in rows if it.outcome != primary]:
        tables += _by_problem(others, results, "other-", "Other outcomes")

    words = why_no_comparison(results)
    waiting = {test.outcome for test in results.comparisons} - {it.outcome for it in rows}
    if unmeasured := [name for outcome, name in names.items() if outcome in waiting]:
        words = words or f"No comparison can be made yet of {listed(unmeasured, 'or')}."
    elif not tables:
        words = words or "Nothing has been measured yet, so there is no comparison."
    return Section(
        id="comparisons",
        title="Comparisons on each problem (exploratory)",
        paragraphs=(*filter(None, [words]),),
        tables=tuple(tables),
    )


def why_no_comparison(results: Results) -> str:
    if len(results.conditions) < 2:
        return "A comparison needs students in two conditions, so there is none."
    if results.models and all(model.design_versions == () for model in results.models):
        return (
            "No version of the design offered two conditions, so nobody was randomised, and no "
            "comparison is made. The conditions' students may differ in any other way."
        )
    return ""


def _by_problem(
    rows: Sequence[Comparison], results: Results, prefix: str, about: str
) -> list[Table]:
    names, pairs = labels(results), [pair(it) for it in rows]
    one_pair = len({*pairs}) == 1
    named: dict[str, Sequence[str]] = {
        "Outcome": [names[it.outcome] for it in rows] if prefix else [],
        "Problem": [it.problem for it in rows],
        "Conditions": [] if one_pair else pairs,
    }
    which = f" ({pairs[0]})" * one_pair
    row_names = [", ".join(cells) for cells in zip(*filter(None, named.values()), strict=True)]
    missing = any(any(it.missing) for it in rows)
    effects = table(
        f"{prefix}comparisons",
        f"{about}: differences between conditions{which}.",
        named,
        {
            "n": [_both(it.n) + DAGGER * it.small for it in rows],
            "Missing": [_both(it.missing) for it in rows] if missing else [],
            "Means": [" / ".join(map(number, it.mean)) for it in rows],
            "Difference [95% CI]": [estimate(it.difference, it.ci95) for it in rows],
            "Hedges' g [95% CI]": [estimate(it.hedges_g, it.hedges_g_ci95) for it in rows],
        },
        [
            sentences(
                "A difference is the first mean less the second, with Welch's interval.",
                "Students who are missing a value are left out, not counted as 0." * missing,
                small_note(row.small for row in rows),
                "Only students who could have drawn either condition are counted."
                if any(is_partial(row, results) for row in rows)
                else "",
            ),
            *remarks([(name, it.note) for name, it in zip(row_names, rows, strict=True)]),
        ],
    )
    if all(it.p is None and it.p_permutation is None for it in rows):
        return [effects]
    holm = any(it.p_holm is not None for it in rows)
    tests = table(
        f"{prefix}tests",
        f"{about}: two-sided tests of those differences{which}.",
        named,
        {
            "Welch t (df)": [t_and_df(it.t, it.df, 1) for it in rows],
            "Welch p": [p_value(it.p) for it in rows],
            "Holm p": [p_value(it.p_holm) for it in rows] if holm else [],
            "Student p": [p_value(it.p_pooled) for it in rows],
            "Permutation p": [p_value(it.p_permutation) for it in rows],
        },
        [
            sentences(
                "Holm p is Welch's, corrected for all pairs of conditions." * holm, _exact(rows)
            )
        ],
    )
    return [effects, tests]


def _both(counts: tuple[int, int]) -> str:
    return f"{counts[0]:,} / {counts[1]:,}"


def _exact(rows: Sequence[Comparison]) -> str:
    kinds = {it.permutation_exact for it in rows} - {None}
    if len(kinds) == 2:
        return "Permutation tests are exact in the smaller samples, and sampled in the rest."
    if kinds:
        return f"Permutation tests are {'exact' if True in kinds else 'from sampled permutations'}."
    return ""
