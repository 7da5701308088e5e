"""The result that the report leads with: in a sentence, a figure and a table of means."""

from app.analysis.estimates import Contrast, Primary
from app.analysis.results import Results
from app.paper.comparisons import why_no_comparison
from app.paper.figures.estimate import Difference, estimate_plot
from app.paper.models import model_in_words
from app.paper.names import labels, pair, places_of, verdict
from app.paper.setting import is_randomised
from app.render.figures.drawing import Drawn
from app.render.report import Figure, Section, Table, table
from app.render.wording import ci_is, counted, estimate, number, p_is, sentences, small_samples

_MOST_IN_WORDS, _MOST_DRAWN = 6, 20


def primary_section(results: Results) -> tuple[Section, list[Drawn]]:
    primary = results.primary
    if not (primary and any(mean.outcome == primary.outcome for mean in results.means)):
        outcome = results.plan.primary_outcome if results.plan and not primary else ""
        outcome = outcome or results.flow.outcome_label
        words = f"No student who is left has a value of {outcome}, so there is no result for it."
        return Section(id="primary", title="Main result", paragraphs=(words,)), []
    drawn, what = _figure(primary, results), "Conditions" if results.trials else "Main result"
    section = Section(
        id="primary",
        title="Confirmatory result" if primary.confirmatory else f"{what} (exploratory)",
        paragraphs=(*filter(None, [*_headlines(primary, results), _basis(primary, results)]),),
        figures=tuple(figure for figure, _ in drawn),
        tables=(_means(primary, results),),
    )
    return section, drawn


def _headlines(primary: Primary, results: Results) -> list[str]:
    outcome, contrasts = labels(results)[primary.outcome], primary.contrasts
    if reason := why_no_comparison(results):
        return [reason]
    said = [_in_words(contrast, outcome, results) for contrast in contrasts]
    if len(said) > _MOST_IN_WORDS:
        said = [f"The table of models gives the {len(said):,} differences in {outcome}."]
    return [
        f"This is provisional: {'; '.join(primary.provisional)}." * bool(primary.provisional),
        *(said or ["No two conditions can be compared yet."]),
    ]


def _in_words(contrast: Contrast, outcome: str, results: Results) -> str:
    first, second = contrast.conditions
    if (difference := contrast.difference) is None:
        return f"{first} and {second} are not compared on {outcome}. {contrast.note}"
    places = places_of(results, contrast.outcome)
    how = "lower than" if difference < 0 else "higher than" if difference else "the same as"
    said = f"On {outcome}, {first} was {how} {second}: a difference of {number(difference, places)}"
    if contrast.ci95 is None or (p := contrast.corrected_p) is None:
        return f"{said}. {contrast.note}"
    holm = "Holm-adjusted " * (contrast.p_holm is not None)
    said += f" ({ci_is(contrast.ci95, places)}; {holm}{p_is(p)})"
    if contrast.standardised is not None:
        said += f", or {number(abs(contrast.standardised))} SD"
    return sentences(f"{said}.", "" if contrast.exploratory else verdict(p, results), contrast.note)


def _basis(primary: Primary, results: Results) -> str:
    if not (fitted := [each for each in primary.contrasts if each.difference is not None]):
        return ""
    largest = max(fitted, key=lambda contrast: contrast.n)
    is_drawn = results.setting is None or results.simulated or is_randomised(results.setting)
    return sentences(
        f"The estimate is from {model_in_words(largest)}.",
        f"It leaves out {counted(largest.left_out, 'value')} for want of a covariate."
        if largest.left_out
        else "",
        f"Another {counted(largest.unpaired, 'student')} had only one value that could be used."
        if largest.unpaired
        else "",
        *primary.departures,
        small_samples([contrast.small for contrast in fitted]),
        ""
        if is_drawn
        else "Conditions were not drawn at random, so this may be no effect of them.",
    )


def _figure(primary: Primary, results: Results) -> list[Drawn]:
    rows = [
        Difference(pair(each), each.difference, each.ci95)
        for each in primary.contrasts[:_MOST_DRAWN]
        if each.difference is not None
    ]
    if not rows:
        return []
    outcome, places = labels(results)[primary.outcome], places_of(results, primary.outcome)
    line = ", and a line its 95% confidence interval" * any(row.ci95 for row in rows)
    figure = Figure(
        name="estimate",
        caption=f"The difference in {outcome}. A dot is the model's estimate{line}.",
        description=" ".join(
            f"{row.label}: {estimate(row.value, row.ci95, places)}." for row in rows
        ),
    )
    return [(figure, estimate_plot(outcome, rows, places, "Difference between conditions"))]


def _means(primary: Primary, results: Results) -> Table:
    means = [mean for mean in results.means if mean.outcome == primary.outcome]
    repeated = any(mean.n > mean.students for mean in means)
    places = places_of(results, primary.outcome)
    return table(
        "means",
        f"{labels(results)[primary.outcome]}, by condition, before any adjustment.",
        {"Condition": [mean.condition for mean in means]},
        {
            "Classes": [f"{mean.classes:,}" for mean in means if results.classes > 1],
            "Students": [f"{mean.students:,}" for mean in means],
            "Values": [f"{mean.n:,}" for mean in means if repeated],
            "Mean": [number(mean.mean, places) for mean in means],
            "SD": [number(mean.sd, places) for mean in means],
        },
    )
