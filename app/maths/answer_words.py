"""Tell the words that leave an answer's value alone from those that may not."""

import re
from collections.abc import Collection
from difflib import get_close_matches
from functools import cache
from pathlib import Path

import yaml

from app.text.words import folded

WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")

_NEARLY = 0.8  # By difflib's ratio. "Milion" and "sqaured" are well within it.
_A_PART = re.compile(r"\w+(?:teen|tie|ion)ths?|\w+iemes?|\w+(?:[sf]t|zehnt)el")


@cache
def _lists() -> dict[str, frozenset[str]]:
    lists = yaml.safe_load(Path(__file__).with_name("words.yaml").read_bytes())
    return {name: frozenset(words.split()) for name, words in lists.items()}


def _plain(word: str) -> str:
    return folded(word).replace("'", "")


def says(word: str) -> bool:
    return _plain(word) in _lists()["says"] or word.lower().endswith("'s")


def is_harmless(word: str) -> bool:
    # French runs its small words together, as in "l'aire".
    parts = map(_plain, word.split("'"))
    harmless = _lists()["harmless"]
    return says(word) or _plain(word) in harmless or all(part in harmless for part in parts)


def denies(word: str) -> bool:
    return _plain(word) in _lists()["denies"] or word.lower().startswith("n'")


def words_in(text: str) -> frozenset[str]:
    return frozenset(map(_plain, WORD.findall(text)))


def may_change_a_value(word: str, well_spelt: Collection[str]) -> bool:
    """Of a word after the number. Any other is taken for the thing that is counted."""
    lists, plain = _lists(), _plain(word)
    if is_harmless(word) or plain in lists["things"]:
        return False
    changes = lists["changes"]
    if denies(word) or plain in changes or _A_PART.fullmatch(plain):
        return True
    if len(plain) < 3 or plain in well_spelt:
        return False
    if plain in lists["directions"]:
        return True
    is_shortened = not re.search("[aeiouy]", plain) or any(w.startswith(plain) for w in changes)
    is_misspelt = bool(get_close_matches(plain, changes, 1, _NEARLY))
    return is_shortened or is_misspelt or plain.startswith(("minus", "negativ"))


def are_alike(one: str, other: str) -> bool:
    """As "goal" and "goals" are. Symbols, such as "keV" and "MeV", must be the same."""
    one, other = _plain(one), _plain(other)
    return one == other or (len(one) > 3 and bool(get_close_matches(one, [other], 1, _NEARLY)))
