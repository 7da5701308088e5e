"""From pre-test to post-test."""

from collections.abc import Sequence

from app.analysis.comparisons import SMALL
from app.analysis.results import Gain, Results, label
from app.paper.figures.panel import Panel, PanelColumn, axis_for
from app.paper.figures.panels import pages_of
from app.paper.outcomes import described
from app.render.figures.drawing import Drawn
from app.render.report import Figure, Section, Table, remarks, table
from app.render.wording import estimate, number, numbered, p_value, sentences, small_samples

_TITLE = "Pre-test to post-test"


def gains_section(results: Results) -> tuple[Section, list[Drawn]]:
    drawn: list[Drawn] = []
    tables = []
    for outcome in results.outcomes:
        gains = [gain for gain in results.gains if gain.outcome == outcome.id]
        if any(gain.n for gain in gains):
            # The name of a file: gains, or gains_v2 for an amended test.
            figures, means = _of_form(gains, outcome.id.replace("gain", "gains"), label(outcome))
            drawn += figures
            tables.append(means)
    section = Section(
        id="gains",
        title=_TITLE,
        paragraphs=() if tables else ("No student took both tests.",),
        figures=tuple(figure for figure, _ in drawn),
        tables=tuple(tables),
    )
    return section, drawn


def _of_form(gains: Sequence[Gain], name: str, what: str) -> tuple[list[Drawn], Table]:
    caveats = sentences(
        small_samples([it.n < SMALL for it in gains if it.n]),
        "Gains within a condition are exploratory.",
    )
    conditions = [it.condition for it in gains]
    drawn = []
    for place, page in enumerate(pages_of(_panels(gains), conditions)):
        caption = sentences(
            f"{what}, of the students who took both tests. Only the gains have intervals.",
            page.legend,
            caveats,
        )
        figure = Figure(
            name=numbered(name, place), caption=caption, description=described(page, conditions)
        )
        drawn.append((figure, page.drawing))
    means = table(
        name,
        f"{what}: means by condition.",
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
    return drawn, means


def _panels(gains: Sequence[Gain]) -> list[Panel]:
    pairs = [pair for it in gains for pair in it.pairs]
    scores = axis_for("Score", [0, *(score for pair in pairs for score in pair)])
    changes = [0, *(after - before for before, after in pairs)]
    change = axis_for("Post-test less pre-test", changes, (it.ci95 for it in gains))
    return [
        Panel(
            "Pre-test", scores, [PanelColumn([a for a, _ in it.pairs], it.pretest) for it in gains]
        ),
        Panel(
            "Post-test",
            scores,
            [PanelColumn([b for _, b in it.pairs], it.posttest) for it in gains],
        ),
        Panel(
            "Gain",
            change,
            [PanelColumn([b - a for a, b in it.pairs], it.gain, it.ci95) for it in gains],
        ),
    ]
