"""Least squares with fixed effects, and classical or cluster-robust (CR2) errors.

CR2 and its degrees of freedom are Bell and McCaffrey's (2002), in the form that Pustejovsky and
Tipton (2018) give for fixed effects. No Python library has them.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse  # type: ignore[import-untyped]

Floats = NDArray[np.float64]
Groups = NDArray[np.intp]  # Each row's group, numbered from 0 with no gaps.

_ZERO, _NEAR = 1e-9, 1e-7

Obstacle = Literal["confounded", "saturated", "no_variation", "one_cluster"]


@dataclass(frozen=True)
class Estimated:
    """Only with no obstacle has it an error. If it is confounded, it has no value either."""

    value: float | None = None
    se: float | None = None
    df: float | None = None
    obstacle: Obstacle | None = None


def numbered(labels: object) -> Groups:
    return np.unique(np.asarray(labels), return_inverse=True)[1].astype(np.intp)


def within(columns: Floats, groups: Groups) -> Floats:
    """Each column less its group's mean."""
    members = sparse.csr_array((np.ones(len(groups)), (groups, np.arange(len(groups)))))
    means: Floats = members @ columns / np.bincount(groups)[:, None]
    return columns - means[groups]


class LeastSquares:
    """The means of `effects` are taken out first, which fits as a column for each would."""

    def __init__(
        self, outcome: Floats, columns: Floats, effects: Groups, clusters: Groups | None = None
    ) -> None:
        # On one scale, so that a covariate's unit cannot decide what counts as nothing.
        spread = np.linalg.norm(columns - columns.mean(axis=0), axis=0)
        self._scale = np.where(np.ptp(columns, axis=0) > 0, spread, np.inf)
        centred = within((columns - columns.mean(axis=0)) / self._scale, effects)
        self._outcome = within(outcome[:, None], effects)[:, 0]
        self._noise = 1e-11 * float(np.abs(outcome).max())
        # The directions that the data can tell apart. No column need be picked to be dropped.
        basis, strengths, directions = np.linalg.svd(centred, full_matrices=False)
        told = strengths > _ZERO
        self._basis, self._strengths = basis[:, told], strengths[told]
        self._directions = directions[told]
        self._residuals = self._outcome - self._basis @ (self._basis.T @ self._outcome)
        self.squares = float(self._residuals @ self._residuals)
        self.df = int(len(outcome) - (effects.max() + 1) - told.sum())
        self._robust = None if clusters is None else _CR2(self._basis, effects, clusters)

    def estimate(self, wanted: Floats, rounding: float = 0) -> Estimated:
        """Of the sum of the columns' coefficients, each times its number in `wanted`.

        Residuals within `rounding` of 0 are no variation.
        """
        scaled = wanted / self._scale
        along = self._directions @ scaled
        untold = np.linalg.norm(scaled - along @ self._directions)
        if np.isinf(self._scale[wanted != 0]).any() or untold > _NEAR * np.linalg.norm(scaled):
            return Estimated(obstacle="confounded")
        weights = self._basis @ (along / self._strengths)
        value = float(weights @ self._outcome)
        if self.df < 1:
            return Estimated(value, obstacle="saturated")
        if np.abs(self._residuals).max() <= max(rounding, self._noise):
            return Estimated(value, obstacle="no_variation")
        if self._robust:
            return self._robust.error_of(value, weights, self._residuals)
        variance = self.squares / self.df * (weights @ weights)
        return Estimated(value, float(np.sqrt(variance)), float(self.df))


class _SameSize(NamedTuple):
    """Clusters with as many rows, stacked so that numpy takes them at once."""

    rows: Groups  # Cluster by row.
    vectors: Floats  # Of each one's part of the hat matrix.
    stretches: Floats  # What the inverse root of its complement does to each vector, less 1.


class _CR2:
    def __init__(self, basis: Floats, effects: Groups, clusters: Groups) -> None:
        self._clusters, size = clusters, len(clusters)
        pairs = np.unique(np.column_stack([effects, clusters]), axis=0)
        # An effect that lies within one cluster changes nothing (their Theorem 2).
        shared = np.flatnonzero((np.bincount(pairs[:, 0]) > 1)[effects])
        heights = 1 / np.sqrt(np.bincount(effects))[effects[shared]]
        of_effects = sparse.csr_array((heights, (shared, effects[shared])), (size, len(pairs)))
        self._hat_root = sparse.hstack([of_effects, sparse.csr_array(basis)], format="csr")
        # Within a cluster, only the few effects that it meets need a column.
        met = numbered(clusters[shared].astype(np.int64) * len(pairs) + effects[shared])
        first = np.full(clusters.max() + 1, size)
        np.minimum.at(first, clusters[shared], met)
        places = met - first[clusters[shared]]
        local = np.zeros((size, places.max(initial=-1) + 1))
        local[shared, places] = heights
        self._stacks = self._stacked(np.hstack([local, basis]))

    def _stacked(self, root: Floats) -> list[_SameSize]:
        sizes, stacks = np.bincount(self._clusters)[self._clusters], []
        in_order = np.argsort(self._clusters, kind="stable")
        for size in np.unique(sizes):
            rows = in_order[sizes[in_order] == size].reshape(-1, size)
            vectors, strengths, _ = np.linalg.svd(root[rows], full_matrices=False)
            left = 1 - strengths**2
            roots = np.where(left > _ZERO, 1 / np.sqrt(np.maximum(left, _ZERO)), 0)
            stacks.append(_SameSize(rows, vectors, roots - 1))
        return stacks

    def error_of(self, value: float, weights: Floats, residuals: Floats) -> Estimated:
        adjusted = weights.copy()
        for rows, vectors, stretches in self._stacks:
            along = np.einsum("crv,cr->cv", vectors, weights[rows]) * stretches
            adjusted[rows] += np.einsum("crv,cv->cr", vectors, along)
        by_cluster = sparse.csr_array((adjusted, (self._clusters, np.arange(len(weights)))))
        fitted = by_cluster @ self._hat_root
        own = np.bincount(self._clusters, adjusted**2)
        lost = (fitted * fitted).sum(axis=1)
        expected = (own - lost).sum()
        # It falls short just when the estimate could not be made without some one cluster.
        if expected < (1 - _NEAR) * (weights @ weights):
            return Estimated(value, obstacle="one_cluster")
        variance = ((by_cluster @ residuals) ** 2).sum()
        if variance <= _ZERO**2 * (weights @ weights) * (residuals @ residuals):
            return Estimated(value, obstacle="no_variation")
        crossed = fitted.T @ fitted
        squares = (own**2).sum() - 2 * own @ lost + (crossed * crossed).sum()
        return Estimated(value, float(np.sqrt(variance)), float(expected**2 / squares))
