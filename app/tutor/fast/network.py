"""The fitted part: from a message's evidence to a score for each feature."""

from dataclasses import dataclass

import numpy as np

from app.tutor.fast.encoder import Floats
from app.tutor.fast.evidence import Evidence

LETTERS = "abcdefghijklm"


@dataclass(frozen=True)
class Network:
    """One hidden layer over the meaning and the signals, beside a linear one over the n-grams."""

    hidden: Floats
    hidden_bias: Floats
    output: Floats
    output_bias: Floats
    ngrams: Floats

    def scores(self, evidence: Evidence) -> Floats:
        """Log odds."""
        # Not `@`, which would wake the linear algebra library's threads.
        hidden = np.einsum("i,ij->j", dense(evidence), self.hidden) + self.hidden_bias
        deep = np.einsum("i,ij->j", np.maximum(hidden, 0), self.output)
        wide = self.ngrams[evidence.ngrams].sum(axis=0) * ngram_weight(evidence)
        scores: Floats = deep + wide + self.output_bias
        return scores


def dense(evidence: Evidence) -> Floats:
    return np.concatenate([evidence.meaning, [*evidence.signals.values()]], dtype=np.float32)


def ngram_weight(evidence: Evidence) -> float:
    return float(len(evidence.ngrams) ** -0.5)


def decided(scores: Floats) -> str:
    found = {letter for letter, score in zip(LETTERS, scores, strict=True) if score > -0.5}
    return "".join(sorted(found | {"j"} if "k" in found else found))


def is_close(scores: Floats) -> bool:
    return bool(np.abs(scores + 0.5).min() < 0.4)
