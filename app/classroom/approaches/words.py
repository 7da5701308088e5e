"""Read a message in English, French or German as the terms that may tell its approach."""

import re
import unicodedata
from functools import cache
from pathlib import Path

from app.files.reading import read_yaml
from app.frozen import Frozen
from app.text.words import folded, stem

STEM_LENGTH = 5
FEWEST_PIECES = 3  # Words or numbers. Anything shorter is mostly an answer to the tutor.

_WORD = re.compile(r"(?<![\\a-z])[^\W\d_]{2,}")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_PIECE = re.compile(r"\d+(?:[.,]\d+)*|\w+")
_ELIDED = re.compile(r"\b[dlsn]'")  # French: l'écart.
_SENTENCE = re.compile(r"(?<=[.?!])\s+")


class _Lists(Frozen):
    ideas: dict[str, str]
    implies: dict[str, str]
    signs: dict[str, str]
    empty: str
    asking: str
    proposing: str
    aside: str


class _Patterns:
    def __init__(self, lists: _Lists) -> None:
        spellings = (f"(?P<{idea}>{'|'.join(it.split())})" for idea, it in lists.ideas.items())
        self.idea = re.compile("|".join(spellings).replace("*", r"\w*"))
        self.implies = {idea.upper(): it.upper().split() for idea, it in lists.implies.items()}
        self.signs = {idea: re.compile(it) for idea, it in lists.signs.items()}
        self.empty = frozenset(lists.empty.split())
        self.asking, self.proposing, self.aside = (
            re.compile(rf"\b(?:{it.replace(' |', '|')})\b")
            for it in (lists.asking, lists.proposing, lists.aside)
        )


def words_of(text: str) -> dict[str, str]:
    """Each term, with a word that gave it. An idea is in capitals, and any other word a stem."""
    patterns, found = _patterns(), dict[str, str]()
    for written in _WORD.findall(_unelided(text)):
        if (word := folded(written)) not in patterns.empty:
            idea = patterns.idea.fullmatch(word)
            term = str(idea.lastgroup).upper() if idea else stem(word, STEM_LENGTH)
            found.setdefault(term, written)
    return found


def is_idea(term: str) -> bool:
    return term.isupper()


def hints_of(text: str) -> set[str]:
    """The ideas that it writes in symbols, or that its words imply."""
    patterns = _patterns()
    implied = {idea for term in words_of(text) for idea in patterns.implies.get(term, ())}
    return implied | {idea.upper() for idea, sign in patterns.signs.items() if sign.search(text)}


def numbers_of(text: str) -> set[str]:
    return {it.replace(",", ".") for it in _NUMBER.findall(text)}


def attempt_in(text: str) -> str:
    """Less the sentences that ask for help, or speak of something else. May be empty."""
    patterns = _patterns()

    def counts(sentence: str) -> bool:
        plain = folded(_unelided(sentence)).replace("-", " ")
        asks = plain.endswith("?") and not patterns.proposing.search(plain)
        return not (asks or patterns.asking.match(plain) or patterns.aside.search(plain))

    attempt = " ".join(filter(counts, _SENTENCE.split(text.strip())))
    return attempt if len(_PIECE.findall(attempt)) >= FEWEST_PIECES else ""


@cache
def _patterns() -> _Patterns:
    return _Patterns(read_yaml(Path(__file__).with_name("words.yaml"), _Lists))


def _unelided(text: str) -> str:
    lower = unicodedata.normalize("NFC", text).lower().replace("\u2019", "'")
    return _ELIDED.sub("", lower).replace("'", "")
