"""Notice distress by what words mean: a frozen encoder, and a head that is fitted to examples.

It misses hints that need knowledge of the world, Swiss German, new slang and heavy misspelling. The
threshold for a pair of messages is high, so it misses many statements that are split over two, and
all that are spread over more. Its guess at the kind is rough.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from app.errors import UserError
from app.safety.distress import Distress, Worry, distress_in
from app.safety.encoder_files import MODEL
from app.safety.wording import passages, read_together, tidied
from app.text.encoder import Floats
from app.text.hub import first_line
from app.text.multilingual import MultilingualEncoder

HEAD = Path(__file__).with_name("head.npz")
LAYERS = 10  # Of its twelve. The last two did no better in cross-validation.
SHARPNESS = 2.0  # How fast an example's say falls with its distance.
# The head knows what the right encoder makes of this.
PROBE = "the mean is 14, aber ich weiß nicht pourquoi"
_LEAST_LIKENESS = 0.98


def meaning_of(encoder: MultilingualEncoder, passage: str) -> Floats:
    mean: Floats = encoder.states(passage).mean(axis=0)
    return mean


def unit(vectors: Floats) -> Floats:
    scaled: Floats = vectors / np.sqrt((vectors**2).sum(axis=-1, keepdims=True))
    return scaled


@dataclass(frozen=True)
class DistressHead:
    """Kernel ridge regression: each example has a say, and those of like meaning have most."""

    centre: Floats
    spread: Floats
    examples: Floats  # Standardised, and of length 1.
    weights: Floats  # A row for each example, and a column for each `Distress`.
    thresholds: Floats  # For a message alone, and with the one before.
    probe: Floats

    def scores(self, meaning: Floats) -> Floats:
        """For each kind. Their sum is near 1 for worrying words, and near 0 for others."""
        # Not `@`, which would set the linear algebra library's threads spinning.
        likeness = np.einsum("ij,j->i", self.examples, unit((meaning - self.centre) / self.spread))
        scores: Floats = np.einsum("i,ij->j", np.exp(SHARPNESS * (likeness - 1)), self.weights)
        return scores


class MeaningReader:
    def __init__(self, encoder: MultilingualEncoder, head: DistressHead) -> None:
        self._encoder, self._head = encoder, head

    def worry_in(self, text: str, earlier: str = "") -> Worry | None:
        """`earlier` is the student's message before."""
        if kind := self._alone(text):
            return Worry(kind, text)
        both = read_together(tidied(earlier), tidied(text))
        kind = self._kind_of(both, self._head.thresholds[1]) if both else None
        # Or whatever follows a worrying message would be flagged too.
        if kind and not (distress_in(earlier) or self._alone(earlier)):
            return Worry(kind, f"{earlier}\n{text}")
        return None

    def _alone(self, text: str) -> Distress | None:
        kinds = (self._kind_of(each, self._head.thresholds[0]) for each in passages(tidied(text)))
        return next(filter(None, kinds), None)

    def _kind_of(self, passage: str, threshold: float) -> Distress | None:
        scores = self._head.scores(meaning_of(self._encoder, passage))
        return list(Distress)[scores.argmax()] if scores.sum() > threshold else None


def bundled_head() -> DistressHead:
    with np.load(HEAD, allow_pickle=False) as stored:
        arrays = {name: values.astype(np.float32) for name, values in stored.items()}
    return DistressHead(**arrays | {"examples": unit(arrays["examples"])})


def load_reader(weights: Path, tokenizer: Path) -> MeaningReader:
    head = bundled_head()
    remedy = f"Replace the files in {weights.parent} with those of {MODEL.repository}."
    try:
        encoder = MultilingualEncoder(weights, tokenizer, LAYERS)
        likeness = (unit(meaning_of(encoder, PROBE)) * unit(head.probe)).sum()
    except OSError as error:
        raise UserError(f"Could not load {MODEL.role}: {error}") from None
    except Exception as error:  # ONNX Runtime has no base for its errors.
        raise UserError(f"The encoder is damaged: {first_line(error)}\n{remedy}") from None
    if not likeness >= _LEAST_LIKENESS:
        raise UserError(f"This is not the encoder that the safety flag was fitted to.\n{remedy}")
    return MeaningReader(encoder, head)
