"""The models: what each one was, and the differences that they give."""

from collections.abc import Sequence

from app.analysis.comparisons import NOT_DRAWN
from app.analysis.estimates import Contrast, Mean
from app.analysis.results import Results
from app.paper.names import DAGGER, labels, pair, places_of, small_note, t_and_df
from app.render.report import Section, Table, remarks, table
from app.render.wording import (
    ABSENT,
    capital,
    counted,
    estimate,
    listed,
    number,
    p_value,
    sentences,
)

_MOST_ROWS_UNFOLDED = 24


def model_in_words(model: Contrast) -> str:
    values = f"{model.n:,} values from " * (model.n > model.students)
    return f"least squares on {values}{counted(model.students, 'student')}, {terms_of(model)}"


def terms_of(model: Contrast) -> str:
    others = [
        f"{name} ({model.categories[name]:,} categories)"
        if name in model.categories
        else name.replace("pretest", "pre-test")
        for name in model.covariates[len(model.fixed_effects) :]
    ]
    terms = [f"adjusted for {listed(others)}"] if others else []
    terms += (
        [f"with fixed effects for {listed(model.fixed_effects)}"] if model.fixed_effects else []
    )
    errors = "classical errors"
    if model.clustered_by:
        units = counted(model.clusters or 0, "class", "classes")
        errors = f"errors clustered by {model.clustered_by}"
        errors += f" ({units})" * (model.clustered_by == "class")
    return ", ".join([*terms, f"{'and' if model.fixed_effects else 'with'} {errors}"])


def exploratory_section(results: Results) -> Section | None:
    """What was measured before the conditions differed is with the baseline instead."""
    names = labels(results)
    shown = {outcome.id for outcome in results.outcomes if not outcome.only_baseline}
    first = results.primary.contrasts if results.primary else ()
    rows = [
        each
        for each in results.models
        if each.outcome in shown and each.difference is not None and each not in first
    ]
    if not rows:
        return None
    means = {(mean.outcome, mean.condition): mean for mean in results.means}
    pairs, named = _pairs(rows)

    def of_both(row: Contrast) -> str:
        places = places_of(results, row.outcome)
        both = (means.get((row.outcome, name)) for name in row.conditions)
        return " / ".join(_mean_and_sd(mean, places) for mean in both)

    differences = table(
        "exploratory",
        f"The other differences{named}, from the same kind of model.",
        {"Outcome": [names[row.outcome] for row in rows], "Conditions": pairs},
        {
            "Mean (SD)": [*map(of_both, rows)],
            "Difference [95% CI]": [_difference(row, results) for row in rows],
        },
        [
            "None of these was planned, and no interval allows for how many there are.",
            *remarks([(names[row.outcome], row.note) for row in rows]),
        ],
    )
    return Section(
        id="exploratory",
        title="Exploratory results",
        tables=(differences,),
        folded=len(rows) > _MOST_ROWS_UNFOLDED,
    )


def models_section(results: Results) -> Section:
    primary, tables = results.primary, []
    if rows := [each for each in results.models if each.n and each.design_versions != ()]:
        rows.sort(key=lambda row: not primary or row.outcome != primary.outcome)
        tables.append(_models("models", "Every model's differences", rows, results))
    if primary and primary.unadjusted:
        what = "The main result, with no covariates"
        tables.append(_models("unadjusted", what, primary.unadjusted, results))
    withheld = {pair(each): 0 for each in results.models if each.design_versions == ()}
    words = remarks([*((name, NOT_DRAWN) for name in withheld), ("", "")])
    return Section(
        id="models",
        title="Models in full",
        paragraphs=tuple(words if tables or words else ["There is nothing to compare yet."]),
        tables=tuple(tables),
        folded=True,
    )


def _models(name: str, what: str, rows: Sequence[Contrast], results: Results) -> Table:
    names, (pairs, named) = labels(results), _pairs(rows)
    holm = any(row.p_holm is not None for row in rows)
    outcomes = [names[row.outcome] + " (confirmatory)" * (not row.exploratory) for row in rows]
    outcomes = outcomes if name == "models" else [names[row.outcome] for row in rows]
    row_names = [names[row.outcome] + f", {pair(row)}" * bool(pairs) for row in rows]
    fitted = {
        names[row.outcome]: f"{capital(terms_of(row))}."
        for row in rows
        if row.difference is not None
    }
    return table(
        name,
        f"{what}{named}.",
        {"Outcome": outcomes, "Conditions": pairs},
        {
            "n": [f"{row.n:,}" + DAGGER * row.small for row in rows],
            "Left out": [
                f"{row.left_out:,}" for row in rows if any(each.left_out for each in rows)
            ],
            "Difference [95% CI]": [_difference(row, results) for row in rows],
            "SE": [number(row.se, places_of(results, row.outcome)) for row in rows],
            "t (df)": [t_and_df(row.t, row.df, int(bool(row.clustered_by))) for row in rows],
            "p": [p_value(row.p) for row in rows],
            "Holm p": [p_value(row.p_holm) for row in rows if holm],
        },
        [
            sentences(
                "n counts a model's values, of all conditions.",
                "Those that lack a covariate are left out." * any(row.left_out for row in rows),
                small_note(row.small for row in rows),
            ),
            *remarks([*fitted.items()]),
            *remarks([(own, row.note) for own, row in zip(row_names, rows, strict=True)]),
        ],
    )


def _pairs(rows: Sequence[Contrast]) -> tuple[list[str], str]:
    """A column of them; or, if all are one, words for the caption."""
    pairs = [*map(pair, rows)]
    return ([], f" ({pairs[0]})") if len({*pairs}) == 1 else (pairs, "")


def _difference(row: Contrast, results: Results) -> str:
    return estimate(row.difference, row.ci95, places_of(results, row.outcome))


def _mean_and_sd(mean: Mean | None, places: int) -> str:
    return f"{number(mean.mean, places)} ({number(mean.sd, places)})" if mean else ABSENT
