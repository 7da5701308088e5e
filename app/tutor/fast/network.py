"""The fitted part: from a message's evidence to the chance of each feature."""

from dataclasses import dataclass
from itertools import combinations, compress

import numpy as np

from app.text.encoder import Floats
from app.tutor.fast.evidence import Evidence

LETTERS = "abcdefghijklm"
# Below a half, since F1 counts a miss as heavily as a false alarm, and misses are commoner.
THRESHOLD = 0.3
# It is unsure when it expects to have more letters wrong than this.
CLOSE_CALL = 0.7

# It weighs whole sets of features, so that "right" and "wrong" compete, and k comes with j.
_SETS = [
    {*letters}
    for size in range(5)
    for letters in combinations(LETTERS, size)
    if ("j" in letters or "k" not in letters) and (size < 4 or "j" in letters or "f" in letters)
]
MEMBERS = np.array([[letter in letters for letter in LETTERS] for letters in _SETS], np.float32)
_MISTAKEN = np.array([bool(letters & {*"abc"}) and not letters & {*"fj"} for letters in _SETS])
_NO_SLIP = np.array([letters.isdisjoint("bc") for letters in _SETS])


def pairs_in(members: Floats) -> Floats:
    """For each row of features, which pairs of them it has."""
    first, second = np.triu_indices(len(LETTERS), 1)
    return members[:, first] * members[:, second]


PAIRS = pairs_in(MEMBERS)


@dataclass(frozen=True)
class Network:
    """One hidden layer over the meaning and the signals, beside a linear one over the n-grams."""

    hidden: Floats
    hidden_bias: Floats
    output: Floats
    output_bias: Floats
    ngrams: Floats
    pairs: Floats  # How well each two features go together.

    def set_scores(self, evidence: Evidence) -> Floats:
        hidden = np.maximum(_product(dense(evidence), self.hidden) + self.hidden_bias, 0)
        words = self.ngrams[evidence.ngrams].sum(axis=0) * ngram_weight(evidence)
        scores = _product(hidden, self.output) + words + self.output_bias
        return _product(scores, MEMBERS.T) + _product(self.pairs, PAIRS.T)


def per_letter(set_scores: Floats) -> Floats:
    """The chance of each feature."""
    return _product(softmax(set_scores), MEMBERS)


def if_mistaken(set_scores: Floats) -> Floats:
    """The same, once it is known that the message has a mistake in it."""
    return _product(softmax(set_scores[_MISTAKEN]), MEMBERS[_MISTAKEN])


def if_no_slip(set_scores: Floats) -> Floats:
    """The same, once it is known that its numbers and its algebra are right."""
    return _product(softmax(set_scores[_NO_SLIP]), MEMBERS[_NO_SLIP])


def dense(evidence: Evidence) -> Floats:
    return np.concatenate([evidence.meaning, [*evidence.signals.values()]], dtype=np.float32)


def ngram_weight(evidence: Evidence) -> float:
    return float(max(len(evidence.ngrams), 1) ** -0.5)


def softmax(scores: Floats) -> Floats:
    # The floor keeps clear of numbers so small that the processor slows down.
    odds: Floats = np.exp(np.maximum(scores - scores.max(axis=-1, keepdims=True), -30))
    odds /= odds.sum(axis=-1, keepdims=True)
    return odds


def decided(chances: Floats) -> str:
    return "".join(compress(LETTERS, chances > THRESHOLD))


def is_close(chances: Floats) -> bool:
    return bool(np.minimum(chances, 1 - chances).sum() > CLOSE_CALL)


def _product(row: Floats, matrix: Floats) -> Floats:
    """Not `@`, which would set the linear algebra library's threads spinning."""
    product: Floats = np.einsum("i,ij->j", row, matrix)
    return product
