"""The local tagger: a frozen encoder, and a head that is fitted to the examples."""

import hashlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from app.reports.acts.dialogue import Chunked, Dialogue, Tagged, chunked, with_tags
from app.reports.acts.evidence import LAYERS, Evidence, evidence_in, row_of
from app.reports.acts.tags import TAGS
from app.tutor.fast.encoder import Floats, load_encoder

HEAD = Path(__file__).with_name("head.npz")


@dataclass(frozen=True)
class Head:
    meaning: Floats
    ngrams: Floats
    bias: Floats

    def tag(self, evidence: Evidence) -> str:
        # Not `@`, which would set the linear algebra library's threads spinning.
        scores = np.einsum("i,ij->j", evidence.meaning, self.meaning) + self.bias
        scores += np.einsum("i,ij->j", row_of(evidence), self.ngrams[evidence.ngrams])
        return TAGS[int(scores.argmax())]


@cache
def bundled_head() -> Head:
    with np.load(HEAD, allow_pickle=False) as arrays:
        return Head(**{name: it.astype(np.float32) for name, it in arrays.items()})


def head_name() -> str:
    return f"local-{hashlib.sha256(HEAD.read_bytes()).hexdigest()[:8]}"


def tags_of(message: Chunked) -> list[str]:
    return [*map(bundled_head().tag, evidence_in(message, load_encoder(LAYERS)))]


def tagged_locally(dialogue: Dialogue) -> list[Tagged]:
    each = zip(dialogue.messages, chunked(dialogue.messages), strict=True)
    return [with_tags(message, it.chunks, tags_of(it)) for message, it in each]
