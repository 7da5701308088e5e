"""A message's words, as hashed n-grams and as cues."""

import re
from functools import cache
from itertools import pairwise
from pathlib import Path
from zlib import crc32

import yaml

from app.text.words import COMMON_ENGLISH, LETTERS, plain, stems

BUCKETS = 1 << 14

_WORD = re.compile(r"[^\W\d_]+|\d+(?:\.\d+)?|[?!=+*/^%(~-]|\.\.+")


@cache
def _lists() -> dict[str, dict[str, str]]:
    return dict(yaml.safe_load(Path(__file__).with_name("words.yaml").read_bytes()))


@cache
def _cues(speaker: str) -> dict[str, re.Pattern[str]]:
    patterns = _lists()[speaker].items()
    return {name: re.compile(r"\b(?:" + cue.replace("| ", "|") + ")") for name, cue in patterns}


@cache
def _foreign() -> frozenset[str]:
    return frozenset(_lists()["common"]["foreign"].split())


@cache
def empty_stems() -> frozenset[str]:
    """Of words that say nothing of which result is meant."""
    return stems(_lists()["common"]["empty"])


def cues(speaker: str, text: str) -> dict[str, float]:
    patterns = _cues(speaker).items()
    return {f"{speaker}_{name}": float(bool(cue.search(text))) for name, cue in patterns}


def is_foreign(text: str) -> bool:
    words = [word for word in LETTERS.findall(plain(text)) if word.isalpha()]
    # Greek letters come singly in English mathematics. Chinese words may too.
    words = [word for word in words if len(word) > 1 or word > "\u2e80"]
    without_pi = (word for word in words if "\u03c0" not in word)
    foreign = sum(word in _foreign() or not word.isascii() for word in without_pi)
    return foreign > sum(word in COMMON_ENGLISH for word in words)


def ngrams(student: str, question: str) -> list[int]:
    """Both texts are `plain`. Every number counts as the same word."""
    words = ["^", *_words(student), "$"]
    grams = {*words, *map(" ".join, pairwise(words))}
    for word in list(dict.fromkeys(words))[:80]:
        padded = f"<{word[:14]}>"  # Pieces of words survive misspelling.
        grams.update("#" + padded[start : start + 4] for start in range(len(padded) - 3))
    asked = ["^", *_words(question)]
    # How the answer opens, together with how the question does.
    grams.update(f"X{word} {words[1]}" for word in asked[1:3])
    grams.update("T" + gram for gram in (*asked, *map(" ".join, pairwise(asked))))
    return sorted({crc32(gram.encode(errors="replace")) % BUCKETS for gram in grams})


def _words(text: str) -> list[str]:
    return ["0" if word[0].isdigit() else word for word in _WORD.findall(text)]
