"""Conditions across problems: least squares, with problem, class and any pre-test as covariates."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

import numpy as np
from numpy.typing import NDArray
from statsmodels.regression.linear_model import OLS

from app.analysis.comparisons import SMALL, among, corrected
from app.analysis.reading.sessions import SessionRow
from app.analysis.results import Contrast, MeasuredOutcome
from app.stats.t_tests import ROUNDING, t_test
from app.study.amendments.pooling import Pools, Versions

_ZERO = 1e-8

Floats = NDArray[np.float64]


def contrasts_of(
    measure: MeasuredOutcome,
    sessions: Sequence[SessionRow],
    conditions: Sequence[str],
    pools: Pools,
) -> list[Contrast]:
    """A pair's model takes the students of the versions that offered both."""
    pretests = measure.pretests if measure.outcome.adjusted else None
    valued = [each for each in sessions if each.id in measure.values]
    valued = [each for each in valued if pretests is None or each.id in pretests]
    models: dict[Versions, _Model] = {}
    contrasts = []
    for pair in combinations(conditions, 2):
        could, versions = pools.could_draw(*pair), pools.offering(*pair)
        rows = [session for session in valued if could(session.design_version)]
        covariates = {
            "problem": len({session.problem for session in rows}),
            "class": len({session.class_id for session in rows}),
            "pretest": len({pretests[session.id] for session in rows}) if pretests else 0,
        }
        sizes = Counter(session.condition for session in rows)
        contrast = Contrast(
            outcome=measure.outcome.id,
            conditions=pair,
            covariates=tuple(name for name, levels in covariates.items() if levels > 1),
            n=len(rows),
            small=min(sizes[name] for name in pair) < SMALL,
            exploratory=measure.outcome.exploratory,
            model_labelled=measure.outcome.model_labelled,
        )
        found: dict[str, object]
        if empty := " or ".join(name for name in pair if not sizes[name]):
            found = {"note": f"No student in {empty} has a value, so nothing can be compared."}
        else:
            if versions not in models:
                models[versions] = _Model(rows, measure.values, conditions, pretests or {})
            found = models[versions].difference(*map(conditions.index, pair))
        contrasts.append(contrast.model_copy(update=found | among(versions, pools)))
    return corrected(contrasts)


class _Model:
    """Class means are taken out first. That fits as a column a class would, in far less time."""

    def __init__(
        self,
        rows: Sequence[SessionRow],
        values: dict[str, float],
        conditions: Sequence[str],
        pretests: dict[str, float],
    ) -> None:
        problems = sorted({it.problem for it in rows})
        columns = [
            [values[it.id] for it in rows],
            *([float(it.condition == name) for it in rows] for name in conditions),
            *([float(it.problem == name) for it in rows] for name in problems),
            [pretests.get(it.id, 0.0) for it in rows],
        ]
        names, classes = np.unique([it.class_id for it in rows], return_inverse=True)
        centred = np.column_stack([_within(np.array(it), classes) for it in columns])
        outcome, design = centred[:, 0], centred[:, 1:]
        # The directions that the data can tell apart. No column need be picked to be dropped.
        _, strengths, directions = np.linalg.svd(design, full_matrices=False)
        self._basis = directions[strengths > _ZERO]
        self._df = len(rows) - len(names) - len(self._basis)
        if len(self._basis):
            self._fit = OLS(outcome, design @ self._basis.T, hasconst=False).fit()

    def difference(self, first: int, second: int) -> dict[str, object]:
        wanted = np.zeros(self._basis.shape[1])
        wanted[[first, second]] = 1, -1
        weights = self._basis @ wanted
        if np.abs(wanted - weights @ self._basis).max() > _ZERO:
            return {
                "note": "These conditions cannot be told apart from the covariates, as when each "
                "class has only one of them, so the model gives no difference."
            }
        estimate = float(weights @ self._fit.params)
        if self._df < 1:
            note = "There are too few students for so many covariates, so no test can be made."
            return {"difference": estimate, "note": note}
        if np.abs(self._fit.resid).max() <= ROUNDING:
            note = "The model leaves no variation unexplained, so no test can be made."
            return {"difference": estimate, "note": note}
        spread = weights @ self._fit.normalized_cov_params @ weights
        error = float(np.sqrt(self._fit.ssr / self._df * spread))
        test = t_test(estimate, error, float(self._df))
        return {"difference": estimate, "se": error, **vars(test)}


def _within(column: Floats, classes: NDArray[np.intp]) -> Floats:
    return column - (np.bincount(classes, column) / np.bincount(classes))[classes]
