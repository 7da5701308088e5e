"""Fit the network to labelled messages. It is seeded, so one machine always gets one result."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

import numpy as np
from scipy import sparse  # type: ignore[import-untyped]

from app.text.encoder import WIDTH, Floats
from app.tutor.fast.evidence import Evidence
from app.tutor.fast.network import (
    LETTERS,
    MEMBERS,
    PAIRS,
    Network,
    dense,
    ngram_weight,
    pairs_in,
    softmax,
)
from app.tutor.fast.words import BUCKETS

# All chosen by cross-validation.
_HIDDEN = 192
_PASSES = 40
_BATCH = 128
_RATE = 0.003
_MEANING_SCALE, _SIGNAL_SCALE = 2.5, 1.7
_INPUT_DROPOUT, _HIDDEN_DROPOUT, _NGRAM_DROPOUT = 0.25, 0.3, 0.4


def fit(
    evidence: Sequence[Evidence],
    labels: Sequence[str],
    tracked: Callable[[range], Iterable[int]] = iter,
) -> Network:
    random = np.random.default_rng(0)
    inputs = np.array([dense(message) for message in evidence])
    centre, scale = inputs.mean(axis=0), np.full(inputs.shape[1], _SIGNAL_SCALE, np.float32)
    scale[:WIDTH] = _MEANING_SCALE / np.sqrt(inputs[:, :WIDTH].var(axis=0).sum() + 1e-6)
    inputs = (inputs - centre) * scale
    ngrams = _ngram_rows(evidence)
    wanted = np.array([[letter in label for letter in LETTERS] for label in labels], np.float32)

    network = _unfitted(inputs.shape[1], random)
    optimisers = [
        _Adam(network.hidden, decay=0.5),
        _Adam(network.hidden_bias),
        _Adam(network.output, decay=0.5),
        _Adam(network.output_bias, rate_factor=5),
        _Descent(network.ngrams, rate_factor=150, decay=0.2),
        _Adam(network.pairs, rate_factor=5),
    ]
    batches = len(inputs) // _BATCH + 1
    for done in tracked(range(_PASSES)):
        for batch, rows in enumerate(np.array_split(random.permutation(len(inputs)), batches)):
            rate = _RATE * min(1, 2 * (1 - (done + batch / batches) / _PASSES))
            slopes = _slopes(network, inputs[rows], ngrams[rows], wanted[rows], random)
            for optimiser, slope in zip(optimisers, slopes, strict=True):
                optimiser.step(slope, rate)

    # The centring and scaling go into the first layer, so that reading needs neither.
    hidden = network.hidden * scale[:, None]
    return replace(network, hidden=hidden, hidden_bias=network.hidden_bias - centre @ hidden)


def _unfitted(inputs: int, random: np.random.Generator) -> Network:
    return Network(
        hidden=random.normal(0, 0.1, (inputs, _HIDDEN)).astype(np.float32),
        hidden_bias=np.zeros(_HIDDEN, np.float32),
        output=random.normal(0, 0.05, (_HIDDEN, len(LETTERS))).astype(np.float32),
        output_bias=np.full(len(LETTERS), -2, np.float32),
        ngrams=np.zeros((BUCKETS, len(LETTERS)), np.float32),
        pairs=np.zeros(PAIRS.shape[1], np.float32),
    )


def _ngram_rows(evidence: Sequence[Evidence]) -> sparse.csr_array:
    counts = [len(message.ngrams) for message in evidence]
    weights = np.repeat([ngram_weight(message) for message in evidence], counts).astype(np.float32)
    columns = np.array([bucket for message in evidence for bucket in message.ngrams], np.int32)
    return sparse.csr_array((weights, columns, np.cumsum([0, *counts])), (len(counts), BUCKETS))


def _slopes(
    network: Network,
    inputs: Floats,
    ngrams: sparse.csr_array,
    wanted: Floats,
    random: np.random.Generator,
) -> list[Floats]:
    """Of the labelled sets' log loss, for each of the network's arrays."""

    def kept(shape: tuple[int, ...], dropout: float) -> Floats:
        return np.divide(random.random(shape, np.float32) > dropout, 1 - dropout, dtype=np.float32)

    inputs = inputs * kept(inputs.shape, _INPUT_DROPOUT)
    ngrams.data *= kept(ngrams.data.shape, _NGRAM_DROPOUT)
    hidden = inputs @ network.hidden + network.hidden_bias
    gates = (hidden > 0) * kept(hidden.shape, _HIDDEN_DROPOUT)
    hidden *= gates
    scores = hidden @ network.output + ngrams @ network.ngrams + network.output_bias
    sets = softmax(scores @ MEMBERS.T + PAIRS @ network.pairs)
    error = sets @ MEMBERS - wanted
    hidden_error = error @ network.output.T * gates
    return [
        inputs.T @ hidden_error,
        hidden_error.sum(axis=0),
        hidden.T @ error,
        error.sum(axis=0),
        ngrams.T @ error,
        sets.sum(axis=0) @ PAIRS - pairs_in(wanted).sum(axis=0),
    ]


class _Descent:
    """Plain steps suit the n-grams: a rare one should stay small."""

    def __init__(self, weights: Floats, rate_factor: float = 1, decay: float = 0) -> None:
        self.weights, self.rate_factor, self.decay = weights, rate_factor, decay

    def step(self, slope: Floats, rate: float) -> None:
        self.weights *= 1 - rate * self.decay
        self.weights -= rate * self.rate_factor * slope


class _Adam(_Descent):
    def __init__(self, weights: Floats, rate_factor: float = 1, decay: float = 0) -> None:
        super().__init__(weights, rate_factor, decay)
        self.mean, self.square, self.steps = np.zeros_like(weights), np.zeros_like(weights), 0

    def step(self, slope: Floats, rate: float) -> None:
        self.steps += 1
        self.mean += 0.1 * (slope - self.mean)
        self.square += 0.01 * (slope * slope - self.square)
        unbiased = (1 - 0.99**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        super().step(unbiased * self.mean / (np.sqrt(self.square) + 1e-6), rate)
