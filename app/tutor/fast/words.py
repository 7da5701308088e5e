"""A message's words, as hashed n-grams and as cues."""

import re
from functools import cache
from itertools import pairwise
from pathlib import Path
from zlib import crc32

import yaml

from app.text.words import COMMON_ENGLISH, LETTERS, plain

BUCKETS = 1 << 14

_WORD = re.compile(r"[^\W\d_]+|\d+(?:\.\d+)?|[?!=+*/^%(~-]|\.\.+")


@cache
def _lists() -> dict[str, dict[str, str]]:
    return dict(yaml.safe_load(Path(__file__).with_name("words.yaml").read_bytes()))


@cache
def _cues(speaker: str) -> dict[str, re.Pattern[str]]:
    patterns = _lists()[speaker].items()
    return {name: re.compile(r"\b(?:" + it.replace("| ", "|") + ")") for name, it in patterns}


@cache
def _foreign() -> frozenset[str]:
    return frozenset(_lists()["common"]["foreign"].split())


def cues(speaker: str, text: str) -> dict[str, float]:
    return {
        f"{speaker}_{name}": float(bool(it.search(text))) for name, it in _cues(speaker).items()
    }


def is_foreign(text: str) -> bool:
    words = [it for it in LETTERS.findall(plain(text)) if it.isalpha()]
    # Greek letters come singly in English mathematics. Chinese words may too.
    words = [it for it in words if len(it) > 1 or it > "\u2e80"]
    foreign = sum(it in _foreign() or not it.isascii() for it in words if "\u03c0" not in it)
    return foreign > sum(it in COMMON_ENGLISH for it in words)


def ngrams(student: str, question: str) -> list[int]:
    """Both texts are `plain`. Every number counts as the same word."""
    words = ["^", *_words(student), "$"]
    grams = {*words, *(f"{a} {b}" for a, b in pairwise(words))}
    for word in list(dict.fromkeys(words))[:80]:
        padded = f"<{word[:14]}>"  # Pieces of words survive misspelling.
        grams.update("#" + padded[n : n + 4] for n in range(len(padded) - 3))
    asked = ["^", *_words(question)]
    # How the answer opens, together with how the question does.
    grams.update(f"X{it} {words[1]}" for it in asked[1:3])
    grams.update("T" + it for it in (*asked, *map(" ".join, pairwise(asked))))
    return sorted({crc32(it.encode(errors="replace")) % BUCKETS for it in grams})


def _words(text: str) -> list[str]:
    return ["0" if it[0].isdigit() else it for it in _WORD.findall(text)]
