"""One model for every design: least squares on condition, covariates and fixed effects."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np

from app.analysis.comparisons import SMALL, among, corrected
from app.analysis.estimates import Contrast
from app.analysis.observations import Covariate, Observed, OutcomeData, Pair
from app.analysis.summaries import pooled_sd
from app.errors import UserError
from app.render.wording import listed
from app.stats.least_squares import Floats, LeastSquares, Obstacle, numbered
from app.stats.t_tests import ROUNDING, t_test
from app.study.amendments.pooling import Versions

MAX_MODEL_CELLS = 50_000_000
"""Rows times columns in a linear model."""
FEW_DF = 4  # Below this, Tipton (2015) found CR2 tests unsure.


@dataclass(frozen=True)
class ModelChoice:
    by_class: bool = False
    crossover: bool = False
    covariates: tuple[Covariate, ...] = ()

    def covariates_of(self, data: OutcomeData) -> list[Covariate]:
        every = {each.name: each for each in (*self.covariates, *data.adjusted_for)}
        if not data.has_baseline:
            every.pop(data.outcome.measures, None)
        # One that never varies would only cost the rows that lack it.
        return [each for each in every.values() if len({*each.of(data.rows)} - {None}) > 1]


def contrasts_of(
    data: OutcomeData, choice: ModelChoice, planned: Sequence[Pair] = ()
) -> list[Contrast]:
    """The planned pairs are one family for Holm's correction, and all the others another.

    A pair's model takes the students of the versions that offered both.
    """
    pairs = combinations(data.conditions, 2)
    others = [pair for pair in pairs if pair not in planned and pair[::-1] not in planned]
    models: dict[Versions, _Model] = {}

    def contrast(pair: Pair) -> Contrast:
        if (versions := data.pools.offering(*pair)) not in models:
            could = data.pools.could_draw(*pair)
            models[versions] = _Model(
                data, [row for row in data.rows if could(row.version)], choice
            )
        found = models[versions].contrast(pair, pair not in planned or data.outcome.exploratory)
        return found.model_copy(update=among(versions, data.pools))

    return [*corrected([*map(contrast, planned)]), *corrected([*map(contrast, others)])]


class _Model:
    def __init__(self, data: OutcomeData, given: Sequence[Observed], choice: ModelChoice) -> None:
        self._outcome, self._given = data.outcome, {row.condition for row in given}
        covariates = choice.covariates_of(data)
        complete = _with_all(given, covariates)
        met = defaultdict(list)
        for row in complete:
            met[row.student].append(row.condition)
        self._is_paired = choice.crossover and any(len({*own}) > 1 for own in met.values())
        self._rows = rows = [
            row for row in complete if len(met[row.student]) > 1 or not self._is_paired
        ]
        students = [row.student for row in rows]
        self._sizes = Counter(name for name, _ in {(row.condition, row.student) for row in rows})

        effects = {}
        if self._is_paired:
            effects["student"] = students
        elif not choice.by_class:
            is_class = all(row.block == row.class_id for row in rows)
            effects["class" if is_class else "block"] = [row.block for row in rows]
        absorbed = next(iter(effects.values()), [""] * len(rows))
        others = {
            "problem": [row.problem for row in rows],
            "lesson": [f"{row.lesson} {row.form}" for row in rows],
        }
        self._unit, self._clusters = None, None
        if choice.by_class:
            self._unit, self._clusters = "class", [row.class_id for row in rows]
        elif len({*students}) < len(rows):
            self._unit, self._clusters = "student", students

        fixed = _varying((others | effects).items())
        values = [(each.name, each.of(rows)) for each in covariates]
        self._facts = {
            "outcome": data.outcome.id,
            "fixed_effects": fixed,
            "covariates": (*fixed, *_varying(values)),
            "categories": {
                name: len({*own}) for name, own in values if own and isinstance(own[0], str)
            },
            "clustered_by": self._unit,
            "clusters": None if self._clusters is None else len({*self._clusters}),
            "n": len(rows),
            "students": len({*students}),
            "left_out": len(given) - len(complete),
            "unpaired": len(complete) - len(rows),
            "model_labelled": data.outcome.model_labelled,
        }
        self._remark = ""
        if choice.crossover and not self._is_paired:
            self._remark = "No student has this under two conditions, so it compares students."
        if len(self._sizes) > 1:
            self._names = sorted(self._sizes)
            terms: list[Sequence[Any]] = [
                [row.condition for row in rows],
                *others.values(),
                *(own for _, own in values),
            ]
            columns = _columns(terms)
            clusters = None if self._clusters is None else numbered(self._clusters)
            outcome = np.array([row.value for row in rows], dtype=float)
            self._fit = LeastSquares(outcome, columns, numbered(absorbed), clusters)
            self._width, self._sd = columns.shape[1], pooled_sd(rows)

    def contrast(self, pair: Pair, exploratory: bool) -> Contrast:
        small = min(self._sizes[name] for name in pair) < SMALL
        known = self._facts | {"conditions": pair, "small": small, "exploratory": exploratory}
        if empty := [name for name in pair if not self._sizes[name]]:
            what = "a value"
            if self._given.issuperset(empty):
                what = "values in two lessons" if self._is_paired else "a value"
                what += ", with every covariate" * bool(self._facts["left_out"])
            note = f"No student in {listed(empty, 'or')} has {what}, so nothing can be compared."
            return Contrast.model_validate(known | {"note": note})
        wanted = np.zeros(self._width)
        wanted[[*map(self._names.index, pair)]] = 1, -1
        # A spreadsheet may have saved the score 4/3 as 1.33.
        found = self._fit.estimate(wanted, ROUNDING if self._outcome.kind == "score" else 0)
        known |= {"difference": found.value, "se": found.se, "note": self._remark}
        if found.value is not None and self._sd:
            known["standardised"] = found.value / self._sd
        if found.obstacle:
            known["note"] = self._why_not(found.obstacle, pair)
        elif found.value is not None and found.se and found.df:
            known |= vars(t_test(found.value, found.se, found.df))
            known["small"] = small or found.df < FEW_DF
        return Contrast.model_validate(known)

    def _why_not(self, obstacle: Obstacle, pair: Pair) -> str:
        if obstacle == "confounded":
            return (
                "These conditions cannot be told apart from the covariates, as when each class or "
                "lesson has only one of them, so the model gives no difference."
            )
        if obstacle == "saturated":
            return "There are too few students for so many covariates, so no test can be made."
        if obstacle == "no_variation":
            return "The model leaves no variation unexplained, so no test can be made."
        unit, units = self._unit, "classes" if self._unit == "class" else "students"
        met = {*zip((row.condition for row in self._rows), self._clusters or (), strict=True)}
        counts = Counter(condition for condition, _ in met)
        cause = f"the estimate rests on a single {unit}"
        if lone := [name for name in pair if counts[name] == 1]:
            cause = f"{listed(lone)} {'each have' if lone[1:] else 'has'} only one {unit}"
        return (
            f"There are too few {units} for a test: {cause}, so an effect of the condition cannot "
            f"be told from one of the {unit}."
        )


def _with_all(rows: Sequence[Observed], covariates: Sequence[Covariate]) -> list[Observed]:
    found = zip(rows, *(each.of(rows) for each in covariates), strict=True)
    return [row for row, *own in found if None not in own]


def _varying(terms: Iterable[tuple[str, Sequence[object]]]) -> tuple[str, ...]:
    return tuple(name for name, values in terms if len({*values}) > 1)


def _columns(terms: Sequence[Sequence[Any]]) -> Floats:
    """One for a quantity, and one for each category, in sorted order."""
    widths = [len({*own}) if isinstance(own[0], str) else 1 for own in terms]
    if (size := len(terms[0])) * sum(widths) > MAX_MODEL_CELLS:
        raise UserError(
            f"A model of {size:,} rows would need {sum(widths):,} columns, and the limit is "
            f"{MAX_MODEL_CELLS:,} cells. Leave out a covariate that has many categories."
        )
    columns, start = np.zeros((size, sum(widths))), 0
    for own, width in zip(terms, widths, strict=True):
        if isinstance(own[0], str):
            columns[np.arange(size), start + numbered(own)] = 1
        else:
            columns[:, start] = own
        start += width
    return columns
