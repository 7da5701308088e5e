"""Conditions compared: on each problem, and across problems."""

from collections.abc import Sequence

from app.analysis.comparisons import NOT_DRAWN
from app.analysis.results import Comparison, Contrast, Results
from app.paper.names import is_partial, labels, pair
from app.render.report import Section, Table, remarks, table
from app.render.wording import estimate, listed, number, p_value, sentences

_SMALL = "\N{DAGGER}"


def comparisons_section(results: Results) -> Section:
    primary, names = results.flow.outcome, labels(results)
    rows = [it for it in results.comparisons if any(it.n)]
    tables: list[Table] = []
    if main := [it for it in rows if it.outcome == primary]:
        standing = "exploratory" if main[0].exploratory else "the primary outcome"
        tables += _by_problem(main, results, "", f"{names[primary]}, {standing}")
    if others := [it for it in rows if it.outcome != primary]:
        about = "Other outcomes" + ", all exploratory" * all(it.exploratory for it in others)
        tables += _by_problem(others, results, "other-", about)
    if models := [it for it in results.models if it.n]:
        tables.append(_models(sorted(models, key=lambda it: it.outcome != primary), results))

    paragraphs = []
    if reason := why_no_comparison(results):
        paragraphs.append(reason)
    else:
        measured = {it.outcome for it in rows}
        waiting = {test.outcome for test in results.comparisons} - measured
        if unmeasured := [name for outcome, name in names.items() if outcome in waiting]:
            paragraphs.append(f"No comparison can be made yet of {listed(unmeasured, 'or')}.")
        elif not tables:
            paragraphs.append("Nothing has been measured yet, so there is no comparison.")
        if withheld := {
            pair(test): 0 for test in results.comparisons if test.design_versions == ()
        }:
            paragraphs += remarks([*((name, NOT_DRAWN) for name in withheld), ("", "")])
    return Section(
        id="comparisons", title="Comparisons", paragraphs=tuple(paragraphs), tables=tuple(tables)
    )


def why_no_comparison(results: Results) -> str:
    if len(results.conditions) < 2:
        return "A comparison needs students in two conditions, so there is none."
    if results.comparisons and all(test.design_versions == () for test in results.comparisons):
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
            "n": [_both(it.n) + _SMALL * it.small for it in rows],
            "Missing": [_both(it.missing) for it in rows] if missing else [],
            "Means": [" / ".join(map(number, it.mean)) for it in rows],
            "Difference [95% CI]": [estimate(it.difference, it.ci95) for it in rows],
            "Hedges' g [95% CI]": [estimate(it.hedges_g, it.hedges_g_ci95) for it in rows],
        },
        [
            sentences(
                "A difference is the first mean less the second, with Welch's interval.",
                "Students who are missing a value are left out, not counted as 0." * missing,
                _small(rows),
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
            "Welch t (df)": [_t(it, 1) for it in rows],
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


def _models(rows: Sequence[Contrast], results: Results) -> Table:
    names, pairs = labels(results), [pair(it) for it in rows]
    one_pair, holm = len({*pairs}) == 1, any(it.p_holm is not None for it in rows)
    row_names = [names[it.outcome] + f", {pair(it)}" * (not one_pair) for it in rows]
    planned = [*dict.fromkeys(names[it.outcome] for it in rows if not it.exploratory)]
    standing = "All are exploratory."
    if planned:
        rest = any(it.exploratory for it in rows)
        standing = f"Primary outcome: {listed(planned)}." + " The rest are exploratory." * rest
    adjusted = {
        name: f"Adjusted for {covariates(it)}." if it.covariates else "Not adjusted."
        for name, it in zip(row_names, rows, strict=True)
        if it.difference is not None
    }
    return table(
        "models",
        f"Differences across problems, from linear models{f' ({pairs[0]})' * one_pair}.",
        {"Outcome": [names[it.outcome] for it in rows], "Conditions": [] if one_pair else pairs},
        {
            "n": [f"{it.n:,}" + _SMALL * it.small for it in rows],
            "Difference [95% CI]": [estimate(it.difference, it.ci95) for it in rows],
            "t (df)": [_t(it, 0) for it in rows],
            "p": [p_value(it.p) for it in rows],
            "Holm p": [p_value(it.p_holm) for it in rows] if holm else [],
        },
        [
            sentences(standing, _small(rows)),
            *remarks([*adjusted.items()]),
            *remarks([(name, it.note) for name, it in zip(row_names, rows, strict=True)]),
        ],
    )


def covariates(model: Contrast) -> str:
    return listed(name.replace("pretest", "pre-test") for name in model.covariates)


def _both(counts: tuple[int, int]) -> str:
    return f"{counts[0]:,} / {counts[1]:,}"


def _t(row: Comparison | Contrast, places: int) -> str:
    return number(row.t) + f" ({number(row.df, places)})" * (row.t is not None)


def _small(rows: Sequence[Comparison | Contrast]) -> str:
    return f"{_SMALL} A small sample." if any(it.small for it in rows) else ""


def _exact(rows: Sequence[Comparison]) -> str:
    kinds = {it.permutation_exact for it in rows} - {None}
    if len(kinds) == 2:
        return "Permutation tests are exact in the smaller samples, and sampled in the rest."
    if kinds:
        return f"Permutation tests are {'exact' if True in kinds else 'from sampled permutations'}."
    return ""
