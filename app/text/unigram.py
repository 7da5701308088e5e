"""Split text into the pieces of an XLM-R vocabulary.

`tokenizers` does the same, but needs 350 MB for these 250,000 pieces. Their hashes need 4.
"""

import json
import re
import unicodedata
from array import array
from functools import lru_cache
from pathlib import Path

import numpy as np

START, END, UNKNOWN = 0, 2, 3
_LONGEST_PIECE, _WORDS_REMEMBERED = 16, 5000
_UNKNOWN_SCORE = -30.0  # Below every piece's.
# One at a time, since parsing the whole file would hold up every other thread.
_ENTRY = re.compile(rb'\[\s*("(?:[^"\\]|\\.)*"),\s*(-?\d[\d.e-]*)\s*\]')


class Unigram:
    def __init__(self, tokenizer_json: Path) -> None:
        hashes, scores = array("q"), array("f")
        for entry in _ENTRY.finditer(tokenizer_json.read_bytes()):
            hashes.append(_hash(json.loads(entry[1].decode())))
            scores.append(float(entry[2]))
        # The first are marks such as <s>, which nobody may type.
        self._ids = np.argsort(hashes[UNKNOWN + 1 :]).astype(np.int32) + UNKNOWN + 1
        self._hashes, self._scores = np.array(hashes)[self._ids], np.array(scores)[self._ids]
        self._pieces_of = lru_cache(_WORDS_REMEMBERED)(self._likeliest)

    def ids(self, text: str) -> list[int]:
        words = unicodedata.normalize("NFKC", text).split()
        return [START, *(piece for word in words for piece in self._pieces_of(f"▁{word}")), END]

    def _likeliest(self, word: str) -> list[int]:
        spans = [
            (start, end)
            for end in range(1, len(word) + 1)
            for start in range(max(0, end - _LONGEST_PIECE), end)
        ]
        hashes = np.array([_hash(word[start:end]) for start, end in spans])
        places = self._hashes.searchsorted(hashes) % len(self._hashes)
        known = (self._hashes[places] == hashes).tolist()
        found = zip(known, self._ids[places].tolist(), self._scores[places].tolist(), strict=True)
        # By where it ends: the best split's score, and its last piece's start and id.
        best = {0: (0.0, 0, UNKNOWN)}
        for (start, end), (is_known, piece, score) in zip(spans, found, strict=True):
            if is_known or end == start + 1:
                total = best[start][0] + (score if is_known else _UNKNOWN_SCORE)
                if end not in best or total > best[end][0]:
                    best[end] = total, start, piece if is_known else UNKNOWN
        pieces: list[int] = []
        end = len(word)
        while end:
            _, end, piece = best[end]
            if piece != UNKNOWN or pieces[-1:] != [UNKNOWN]:
                pieces.append(piece)
        return pieces[::-1]


def _hash(piece: str) -> int:
    """As strings, "te" and "整" hash alike."""
    return hash(piece.encode(errors="replace"))
