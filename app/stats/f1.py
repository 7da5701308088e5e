"""Score a tracer's letters against labelled ones."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class F1Score:
    """A share is None where it has nothing to be a share of."""

    precision: float | None
    recall: float | None
    f1: float | None
    support: int


def score(pairs: Iterable[tuple[str, str]], letter: str | None = None) -> F1Score:
    """Of (predicted, labelled) letters: one feature's, or else micro-averaged over all."""
    hits = predicted = labelled = 0
    for pair in pairs:
        found, wanted = ({it for it in letters if letter in (None, it)} for letters in pair)
        hits += len(found & wanted)
        predicted += len(found)
        labelled += len(wanted)
    return F1Score(
        precision=hits / predicted if predicted else None,
        recall=hits / labelled if labelled else None,
        f1=2 * hits / (predicted + labelled) if predicted + labelled else None,
        support=labelled,
    )
