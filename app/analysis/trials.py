"""Each trial's causal excursion effect (Boruvka et al. 2018): success on the draw, by student."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from app.analysis.comparisons import SMALL, corrected
from app.analysis.estimates import TrialEffect, TrialSide
from app.analysis.linear_model import FEW_DF
from app.analysis.reading.draws import DrawRow
from app.analysis.reading.export import Export
from app.errors import UserError
from app.stats.least_squares import LeastSquares, numbered
from app.stats.t_tests import t_test
from app.study.amendments.pooling import Versions, in_versions
from app.study.trials import StudyTrial, trial_forms
from app.tutor.strategies.words import in_words, spoken, when_it_holds

MAX_TRIALS = 200
"""Trials in an analysis."""

_WHY_NO_TEST = {
    "confounded": "The draws cannot be told from their chances, so the moves cannot be compared.",
    "saturated": "There are too few draws for a test.",
    "no_variation": "Success does not vary, but for the draw, so no test can be made.",
    "one_cluster": "One side was drawn for only one student, so no test can be made.",
}


def effects_of(export: Export) -> list[TrialEffect]:
    """The plan's trials are one family for Holm's correction, and the others another.

    No exclusion of the plan's applies, since what a student did later may follow from a draw.
    """
    plan, found = export.designs.plan, [*_effects(export)]
    if len(found) > MAX_TRIALS:
        raise UserError(f"The draws are of {len(found):,} trials, and the limit is {MAX_TRIALS}.")
    planned = []
    for name in plan.trials if plan else ():
        # Of an amended one, the form with the most draws.
        forms = [effect for effect in found if effect.id == name]
        planned += sorted(forms, key=lambda effect: effect.turns)[-1:]
    others = [effect for effect in found if effect not in planned]
    planned = [effect.model_copy(update={"exploratory": False}) for effect in planned]
    return [*_with_holm(planned), *_with_holm(others)]


def _with_holm(family: list[TrialEffect]) -> list[TrialEffect]:
    return corrected(family) if sum(each.p is not None for each in family) > 1 else family


def _effects(export: Export) -> Iterator[TrialEffect]:
    rows = defaultdict(list)
    for row in export.draws:
        rows[row.trial].append(row)
    designed = trial_forms(export.pools.designs)
    for name, forms in designed.items():
        own = rows.pop(name, [])
        if forms[1:] and any(all(row.version not in form for form in forms) for row in own):
            raise UserError(
                f"An amendment changed the trial {name}, so each of its draws needs its "
                "design_version. Keep that column as it was exported."
            )
        for form in forms:
            versions = tuple(form) if forms[1:] else ()
            of_form = [row for row in own if not versions or row.version in versions]
            yield effect_of(name, versions, of_form, form[max(form)])
    for name in sorted(rows):
        yield effect_of(name, (), rows[name], None)


def effect_of(
    name: str, versions: Versions, rows: Sequence[DrawRow], designed: StudyTrial | None
) -> TrialEffect:
    answered = [row for row in rows if row.next_message not in ("none", "answer")]
    by_raters = bool(answered) and all(row.rater_success is not None for row in answered)
    values = [bool(row.rater_success) if by_raters else row.success for row in rows]
    moves = ("to", "otherwise")
    known: dict[str, object] = {}
    if designed:
        strategy, arrow, trial = designed.strategy, designed.arrow, designed.trial
        moves = spoken(arrow.to), spoken(trial.otherwise or "nothing")
        known["when"] = when_it_holds(arrow, strategy)
        known["success"] = in_words(trial.success, strategy)
    sides = []
    for move, drawn in zip(moves, (True, False), strict=True):
        own = [(row, value) for row, value in zip(rows, values, strict=True) if row.drawn == drawn]
        delivered = [row.delivered for row, _ in own if row.delivered is not None]
        sides.append(
            TrialSide(
                move=move,
                turns=len(own),
                successes=sum(value for _, value in own),
                delivered=sum(delivered) if len(delivered) == len(own) else None,
                unanswered=sum(row.next_message == "none" for row, _ in own),
                by_answer=sum(row.next_message == "answer" for row, _ in own),
                untraced=0 if by_raters else sum(row.next_message == "untraced" for row, _ in own),
            )
        )
    students = len({row.student for row in rows})
    known |= {
        "trial": f"{name} ({in_versions(versions)})" if versions else name,
        "id": name,
        "design_versions": versions,
        "chances": sorted({row.chance for row in rows if row.chance}),
        "sides": sides,
        "turns": len(rows),
        "students": students,
        "small": students < SMALL,
        "model_labelled": not by_raters and any(row.next_message for row in rows),
        "by_raters": by_raters,
        "rows": [
            (row.student, row.chance, row.drawn, value)
            for row, value in zip(rows, values, strict=True)
        ],
    }
    return TrialEffect.model_validate(known | _estimate(rows, values, students))


def _estimate(rows: Sequence[DrawRow], values: Sequence[bool], students: int) -> dict[str, object]:
    if len({row.drawn for row in rows}) < 2:
        return {"note": "Only one side has been drawn." if rows else "Its arrow has not held yet."}
    # With the chance as a covariate, this is Boruvka's regression on the draw less its chance.
    found = LeastSquares(
        np.array(values, dtype=float),
        np.array([[row.drawn, row.chance or 0] for row in rows], dtype=float),
        np.zeros(len(rows), dtype=np.intp),
        numbered([row.student for row in rows]),
    ).estimate(np.array([1.0, 0.0]))
    if found.value is None or not (found.se and found.df):
        return {"difference": found.value, "note": _WHY_NO_TEST[found.obstacle or "no_variation"]}
    test = vars(t_test(found.value, found.se, found.df))
    small = students < SMALL or found.df < FEW_DF
    return {"difference": found.value, "se": found.se, "small": small, **test}
