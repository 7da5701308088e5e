"""The intraclass correlation: the share of the variance that lies between classes."""

import numpy as np

from app.stats.least_squares import Floats, Groups, LeastSquares, numbered


def intraclass_correlation(values: Floats, classes: Groups, arms: Groups) -> float | None:
    """By analysis of variance, once the arms' means are taken out (Henderson's third method).

    It is below 0 if classes differ less than chance would have them.
    """
    columns = np.eye(arms.max() + 1)[arms]
    plain = LeastSquares(values, columns, np.zeros_like(arms))
    by_class = LeastSquares(values, columns, classes)
    if not 0 < by_class.df < plain.df or plain.squares < 1e-12:
        return None
    cells = numbered(arms.astype(np.int64) * len(values) + classes)
    weight = len(values) - (np.bincount(cells)[cells] / np.bincount(arms)[arms]).sum()
    inside = by_class.squares / by_class.df
    between = (plain.squares - plain.df * inside) / weight
    return float(between / (between + inside))
