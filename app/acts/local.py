"""The local tagger: a frozen encoder, and a head that is fitted to the examples."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path
from zlib import crc32

import numpy as np

from app.acts.dialogue import Chunked, Dialogue, Tagged, chunked, with_tags
from app.acts.tags import TAGS
from app.text.encoder import Encoder, Floats, load_encoder
from app.text.formulas import Formula, scan
from app.text.words import plain

BUCKETS = 1 << 15
LAYERS = 3
_ENDS = 300  # Characters read at each end of a long chunk.

_WORD = re.compile(r"[^\W\d_]+|\d[\d.,/]*\d|\d|[?!=,:]")
_ASKS = re.compile(
    r"\?|^\W*+(?:\w+,? )?(?:what|whats|how|why|which|where|(?:can|could|do|did) (?:you|u)|is it"
    r"|(?:please )?(?:tell|walk|talk|show) me|explain)\b",
    re.IGNORECASE | re.MULTILINE,
)


@dataclass(frozen=True)
class ChunkEvidence:
    """With no neighbour's tag, or which act follows which would echo the head's own examples."""

    meaning: Floats
    ngrams: list[int]


def evidence_in(message: Chunked, encoder: Encoder) -> Iterator[ChunkEvidence]:
    heard = message.heard[-2 * _ENDS :]
    last = heard.rpartition("\n")[2]
    asked = "last" if _ASKS.search(last) else "earlier" if _ASKS.search(heard) else "no"
    said = 2 * message.goes_on  # How far into the reply it is. A lone "Sure." hardly counts.
    for number, chunk in enumerate(message.chunks):
        text = _without_latex(chunk)
        words = ["0" if it[0].isdigit() else it for it in _WORD.findall(plain(text))]
        setting = f"{asked != 'no'} {min(said, 3)}"
        marks = {
            f"asked {asked} {min(said, 3)}",
            f"{setting} {min(len(words).bit_length(), 5)} long",
            f"{setting} {'?' in words} {'0' in words}",
            f"{setting} opens {words[:1]}",
            f"place {min(number, 3)} {number == len(message.chunks) - 1}",
        }
        # Several buckets each, so that the penalty on weights holds these back less.
        grams = {f"{copy} {it}" for it in marks for copy in range(3)} | _ngrams(words)
        buckets = {crc32(it.encode(errors="replace")) % BUCKETS for it in grams}
        yield ChunkEvidence(_pooled(encoder.states(text)), sorted(buckets))
        said += 1 if len(words) < 4 and "0" not in words else 2


def row_of(evidence: ChunkEvidence) -> Floats:
    """The weight of each of its n-grams."""
    return np.full(len(evidence.ngrams), len(evidence.ngrams) ** -0.5, np.float32)


def _pooled(states: Floats) -> Floats:
    """The whole, how it opens, and what stands out anywhere in it."""
    return np.concatenate([states.mean(axis=0), states[1:3].mean(axis=0), states.max(axis=0)])


def _without_latex(chunk: str) -> str:
    """What a formula says has no bearing on the act, and would use up the encoder's tokens."""
    text = "".join(
        ("x = 0" if "=" in it.latex else "0") if isinstance(it, Formula) else it.source
        for it in scan(chunk)
    )
    return text if len(text) <= 2 * _ENDS else f"{text[:_ENDS]} {text[-_ENDS:]}"


def _ngrams(words: list[str]) -> set[str]:
    edged = ["^", *words, "$"]
    grams = {*edged, *map(" ".join, pairwise(edged)), " ".join(edged[:3]), " ".join(edged[:4])}
    grams.update(f"early {it}" for it in words[:4])
    grams.update(f"{it} ?" for it in words if "?" in words)
    for word in words[:12]:
        padded = f"<{word[:12]}>"  # Pieces of words survive misspelling.
        grams.update("#" + padded[n : n + 4] for n in range(len(padded) - 3))
    return grams


HEAD = Path(__file__).with_name("head.npz")


@dataclass(frozen=True)
class Head:
    meaning: Floats
    ngrams: Floats
    bias: Floats

    def tag(self, evidence: ChunkEvidence) -> str:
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
