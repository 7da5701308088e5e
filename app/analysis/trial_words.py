"""A trial's effect in words, for the report and for the strategy that keeps its better move."""

from app.analysis.estimates import TrialEffect
from app.render.wording import ci_is, number, p_is, percent
from app.stats.intervals import Interval


def points_of(effect: TrialEffect) -> tuple[float | None, Interval | None]:
    """Its difference and interval. A t interval can pass what two shares could differ by."""
    value, interval = effect.difference, effect.ci95
    cut = (100 * max(-1, interval[0]), 100 * min(1, interval[1])) if interval else None
    return None if value is None else 100 * value, cut


def effect_in_words(effect: TrialEffect) -> str:
    """A sentence that begins with "success", of one that has a difference."""
    (value, interval), (first, second) = points_of(effect), effect.sides
    whose = " (model-labelled)" * effect.model_labelled + " (labelled by raters)" * effect.by_raters
    rates = (
        f"followed {percent(first.rate)} of the draws of “{first.move}” and "
        f"{percent(second.rate)} of those of “{second.move}”"
    )
    if len(effect.chances) > 1:  # The plain rates would mix draws of unlike chances.
        rates = f"after “{first.move}” against “{second.move}”, at equal chance"
    said = f"success{whose} {rates}: a difference of {number(value, 1)} points"
    if interval is None or (p := effect.corrected_p) is None:
        return f"{said}. {effect.note}"
    holm = "Holm-adjusted " * (effect.p_holm is not None)
    return f"{said} ({ci_is(interval, 1)}; {holm}{p_is(p)})."
