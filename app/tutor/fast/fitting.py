"""Fit the network to labelled messages. The same messages give the same weights."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse, special  # type: ignore[import-untyped]

from app.tutor.fast.evidence import Evidence
from app.tutor.fast.network import LETTERS, Network, dense, ngram_weight
from app.tutor.fast.words import BUCKETS


def fit(evidence: Sequence[Evidence], labels: Sequence[str]) -> Network:
    random = np.random.default_rng(0)
    inputs = np.array([dense(it) for it in evidence])
    centre = inputs.mean(axis=0)
    inputs -= centre
    grams = sparse.csr_array(
        (
            np.concatenate([[ngram_weight(it)] * len(it.ngrams) for it in evidence]),
            np.concatenate([it.ngrams for it in evidence]),
            np.cumsum([0, *(len(it.ngrams) for it in evidence)]),
        ),
        shape=(len(evidence), BUCKETS),
        dtype=np.float32,
    )
    wanted = np.array([[it in label for it in LETTERS] for label in labels], np.float32)
    shapes = [(inputs.shape[1], 128), (128,), (128, 13), (13,), (BUCKETS, 13)]
    weights = [random.normal(0, 0.03, it).astype(np.float32) for it in shapes]
    weights[3] -= 2
    weights[4] *= 0
    squares = [np.zeros_like(it) for it in weights]
    for _ in range(30):
        for batch in np.array_split(random.permutation(len(inputs)), len(inputs) // 64 + 1):
            x = inputs[batch] * (random.random(inputs[batch].shape, np.float32) > 0.2) / 0.8
            hidden = np.maximum(x @ weights[0] + weights[1], 0)
            scores = hidden @ weights[2] + weights[3] + grams[batch] @ weights[4]
            error = special.expit(scores) - wanted[batch]
            back = error @ weights[2].T * (hidden > 0)
            slopes = [
                x.T @ back,
                back.sum(0),
                hidden.T @ error,
                error.sum(0),
                grams[batch].T @ error,
            ]
            for weight, square, slope, rate in zip(
                weights, squares, slopes, (0.01, 0.01, 0.01, 0.01, 0.1), strict=True
            ):
                square += slope**2
                weight -= rate * slope / (np.sqrt(square) + 1e-2)
    weights[1] -= centre @ weights[0]
    return Network(*weights)
