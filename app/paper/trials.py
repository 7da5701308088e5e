"""Trials on arrows: each one's effect, and how it was found."""

from collections.abc import Sequence

from app.analysis.estimates import TrialEffect, TrialSide
from app.analysis.results import MODEL_LABELLED, Results
from app.analysis.trial_words import effect_in_words, points_of
from app.paper.figures.estimate import Difference, estimate_plot
from app.paper.names import DAGGER, small_note, verdict
from app.render.figures.drawing import Drawn
from app.render.report import Figure, Section, Table, remarks, table
from app.render.wording import (
    ABSENT,
    MINUS,
    estimate,
    listed,
    p_value,
    part,
    sentences,
)

_MOST_IN_WORDS, _MOST_DRAWN = 6, 20


def trials_section(results: Results) -> tuple[Section, list[Drawn]]:
    trials = results.trials
    planned = [each for each in trials if not each.exploratory]
    leading = planned or trials
    said = [_headline(each, results) for each in leading if len(leading) <= _MOST_IN_WORDS]
    drawn = _figure(leading)
    section = Section(
        id="trials",
        title="Confirmatory result" if planned else "Trials on arrows (exploratory)",
        paragraphs=tuple(said),
        figures=tuple(figure for figure, _ in drawn),
        tables=(_effects(trials), _sides(trials)),
    )
    return section, drawn


def in_points(effect: TrialEffect) -> str:
    """With its interval, as the strategy's figure has it."""
    value, interval = points_of(effect)
    return "no estimate" if value is None else f"{estimate(value, interval, 1)} points"


def trials_in_words(results: Results) -> str:
    """For the methods."""
    if not (trials := results.trials):
        return ""
    described = [_described(each) for each in trials if each.when]
    read = {
        "Success was read by the tracer, and is model-labelled": [
            each.trial for each in trials if each.model_labelled
        ],
        "Success was read by raters": [each.trial for each in trials if each.by_raters],
    }
    return sentences(
        *described,
        "Each draw came from the study's seed, and no student, teacher or rater was shown it. With "
        "no next message, success was 0." * bool(described),
        *(
            f"{words}." if not all(read.values()) else f"{words}, in {listed(names)}."
            for words, names in read.items()
            if names
        ),
        "A trial's effect is the causal excursion effect (Boruvka et al., 2018), by least squares "
        "of success on the draw, with CR2 errors clustered by student. It compares what was drawn, "
        "whether or not it was delivered, over all students who did not withdraw.",
        "Where its chance varied, that was a covariate." * any(each.chances[1:] for each in trials),
        "A right answer in the answer box counted as a right message."
        * any(side.by_answer for each in trials for side in each.sides),
        "Holm's correction across trials applies to p, not to intervals."
        * any(each.p_holm is not None for each in trials),
    )


def _described(effect: TrialEffect) -> str:
    first, second = (side.move for side in effect.sides)
    chances = [f"{chance:g}" for chance in effect.chances]
    odds = f", with a chance of {listed(chances, 'or')}," if chances else ""
    return (
        f"In the trial {effect.trial}, the tutor's move was drawn at each turn with "
        f"“{effect.when}”: {first}{odds} or else {second}. Success was “{effect.success}” in the "
        "student's next message."
    )


def _headline(effect: TrialEffect, results: Results) -> str:
    if effect.difference is None:
        return f"The trial {effect.trial} has no result. {effect.note}"
    p = None if effect.exploratory else effect.corrected_p
    said = f"In the trial {effect.trial}, {effect_in_words(effect)}"
    return sentences(said, "" if p is None else verdict(p, results))


def _figure(trials: Sequence[TrialEffect]) -> list[Drawn]:
    rows = [
        Difference(each.trial, value, interval)
        for each in trials[:_MOST_DRAWN]
        for value, interval in [points_of(each)]
        if value is not None
    ]
    if not rows:
        return []
    line = ", and a line its 95% confidence interval" * any(row.ci95 for row in rows)
    figure = Figure(
        name="trials",
        caption=f"Each trial's first move against its second. A dot is the estimate{line}.",
        description=" ".join(f"{row.label}: {estimate(row.value, row.ci95, 1)}." for row in rows),
    )
    title = "Success on the next message" + f" ({MODEL_LABELLED})" * trials[0].model_labelled
    return [(figure, estimate_plot(title, rows, 1, "Difference, in percentage points"))]


def _effects(trials: Sequence[TrialEffect]) -> Table:
    holm, mixed = any(each.p_holm is not None for each in trials), not trials[0].exploratory
    return table(
        "trial-effects",
        "Each trial's effect on success, in percentage points.",
        {
            "Trial": [
                each.trial + " (exploratory)" * (mixed and each.exploratory) for each in trials
            ],
            "Moves": [f" {MINUS} ".join(side.move for side in each.sides) for each in trials],
        },
        {
            "Turns": [f"{each.turns:,}" for each in trials],
            "Students": [f"{each.students:,}" + DAGGER * each.small for each in trials],
            "Difference [95% CI]": [estimate(*points_of(each), 1) for each in trials],
            "Holm p" if holm else "p": [p_value(each.corrected_p) for each in trials],
        },
        [
            small_note(each.small for each in trials),
            *remarks([(each.trial, each.note) for each in trials]),
        ],
    )


def _sides(trials: Sequence[TrialEffect]) -> Table:
    sides = [side for each in trials for side in each.sides]

    def delivered(side: TrialSide) -> str:
        return ABSENT if side.delivered is None else part(side.delivered, side.turns)

    is_known = any(side.delivered is not None for side in sides if side.turns)
    return table(
        "trial-draws",
        "What was drawn, and what came of it.",
        {
            "Trial": [each.trial for each in trials for _ in each.sides],
            "Move": [side.move for side in sides],
        },
        {
            "Drawn": [f"{side.turns:,}" for side in sides],
            "Delivered": [delivered(side) for side in sides if is_known],
            "No next message": [f"{side.unanswered:,}" for side in sides if is_known],
            "Not traced": [
                f"{side.untraced:,}" for side in sides if any(s.untraced for s in sides)
            ],
            "Right in the box": [
                f"{side.by_answer:,}" for side in sides if any(each.by_answer for each in sides)
            ],
            "Success": [part(side.successes, side.turns) for side in sides],
        },
        [
            "A move is delivered if a complete reply was steered by it, and not by the other. A "
            "draw with no next message, or one that could not be traced, is no success." * is_known
        ],
    )
