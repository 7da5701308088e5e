"""From pre-test to post-test."""

from app.reports.analysis.comparisons import SMALL
from app.reports.analysis.results import Results
from app.reports.paper.figures.drawing import Drawn
from app.reports.paper.figures.panel import Column, Panel, axis_for
from app.reports.paper.figures.panels import pages_of
from app.reports.paper.outcomes import described
from app.reports.paper.report import Figure, Section
from app.reports.paper.tables import remarks, table
from app.reports.paper.wording import estimate, number, numbered, p_value, sentences, small_samples

_TITLE = "Pre-test to post-test"


def gains_section(results: Results) -> tuple[Section, list[Drawn]]:
    gains = results.gains
    if not any(it.n for it in gains):
        return Section(id="gains", title=_TITLE, paragraphs=("No student took both tests.",)), []
    caveats = sentences(
        small_samples([it.n < SMALL for it in gains if it.n]),
        "Gains within a condition are exploratory.",
    )
    conditions = [it.condition for it in gains]
    drawn = []
    for place, page in enumerate(pages_of(_panels(results), conditions)):
        caption = sentences(
            "Test scores of the students who took both tests. Only the gains have intervals.",
            page.legend,
            caveats,
        )
        figure = Figure(
            name=numbered("gains", place), caption=caption, description=described(page, conditions)
        )
        drawn.append((figure, page.drawing))
    means = table(
        "gains",
        "Mean gains from pre-test to post-test, by condition.",
        {"Condition": conditions},
        {
            "n": [f"{it.n:,}" for it in gains],
            "Missing": [f"{it.missing:,}" for it in gains],
            "Pre-test": [number(it.pretest) for it in gains],
            "Post-test": [number(it.posttest) for it in gains],
            "Gain [95% CI]": [estimate(it.gain, it.ci95) for it in gains],
            "Paired p": [p_value(it.p) for it in gains],
        },
        [
            sentences("Those missing did not take both tests, and are left out.", caveats),
            *remarks([(it.condition, it.note) for it in gains]),
        ],
    )
    figures = tuple(figure for figure, _ in drawn)
    return Section(id="gains", title=_TITLE, figures=figures, tables=(means,)), drawn


def _panels(results: Results) -> list[Panel]:
    gains = results.gains
    pairs = [pair for it in gains for pair in it.pairs]
    scores = axis_for("Score", [0, *(score for pair in pairs for score in pair)])
    changes = [0, *(after - before for before, after in pairs)]
    change = axis_for("Post-test less pre-test", changes, (it.ci95 for it in gains))
    return [
        Panel("Pre-test", scores, [Column([a for a, _ in it.pairs], it.pretest) for it in gains]),
        Panel("Post-test", scores, [Column([b for _, b in it.pairs], it.posttest) for it in gains]),
        Panel(
            "Gain", change, [Column([b - a for a, b in it.pairs], it.gain, it.ci95) for it in gains]
        ),
    ]
