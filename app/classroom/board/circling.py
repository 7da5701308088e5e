"""Notice a student who is going in circles, from their own words alone."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from pathlib import Path

from app.files.reading import read_yaml
from app.frozen import Frozen
from app.safety.spelling import undisguised, unstretched

RECENT = 5
TIMES = 3
# A message that adds more than this to another is a new thought.
MIN_SHARED = 0.6
STEM_LETTERS = 5

_WORD = re.compile(r"[^\W\d_]+")
_APOSTROPHE = re.compile("['`\u2018\u2019]")
_MATHS = re.compile(r"\d+|[+*/^=<>\u00d7\u00f7\u2212]|(?<![^\W\d_]{2})-")
_ONLY_PUZZLED = re.compile(
    r"[\s?.!\U0001f610-\U0001f62d\U0001f914\U0001f937\u200d\u2640-\u2642\ufe0f]+"
)
_KEY_ROWS = "qwertyuiop qwertzuiop azertyuiop asdfghjkl qsdfghjklm zxcvbnm yxcvbnm wxcvbn"


class Circling(StrEnum):
    REPEATING = "repeating"
    STUCK = "stuck"


class _Lists(Frozen):
    no_attempt: dict[str, str]
    padding: dict[str, str]
    filler: dict[str, str]


@dataclass(frozen=True)
class _Wording:
    no_attempt: re.Pattern[str]
    padding: frozenset[str]
    filler: frozenset[str]


@dataclass(frozen=True)
class _Gist:
    maths: tuple[str, ...]
    stems: frozenset[str]
    is_no_attempt: bool

    def repeats(self, other: "_Gist") -> bool:
        """Words may be added but not exchanged, since that may be one method on another case."""
        fewer, more = sorted((self.stems, other.stems), key=len)
        maths = len(self.maths)
        enough = len(fewer) + maths >= MIN_SHARED * (len(more) + maths) > 0
        return self.maths == other.maths and fewer <= more and enough


def circling(messages: Sequence[str]) -> Circling | None:
    """As of the last of a student's messages, which are in order."""
    if len(messages) < TIMES:
        return None
    recent = [_gist(text) for text in messages[-RECENT:]]
    if recent[-1].is_no_attempt:
        return Circling.STUCK if sum(gist.is_no_attempt for gist in recent) >= TIMES else None
    return Circling.REPEATING if sum(map(recent[-1].repeats, recent)) >= TIMES else None


def _gist(text: str) -> _Gist:
    wording, text = _wording(), undisguised(text)
    words = " ".join(word for word in _words(text) if word not in wording.padding)
    rest, gives_up = wording.no_attempt.subn(" ", words)
    stems = frozenset(word[:STEM_LETTERS] for word in rest.split() if word not in wording.filler)
    maths, typed = tuple(_MATHS.findall(text)), _WORD.findall(text)
    is_noise = bool(_ONLY_PUZZLED.fullmatch(text) or (typed and all(map(_is_mashed, typed))))
    return _Gist(maths, stems, not maths and (is_noise or (gives_up > 0 and not stems)))


def _words(text: str) -> Iterator[str]:
    return map(unstretched, _WORD.findall(_APOSTROPHE.sub("", text)))


def _is_mashed(word: str) -> bool:
    """Not "sqrt", "Mittelwert", or the coin tosses "hhtth"."""
    if word == "asdf" or any(word[at : at + 5] in _KEY_ROWS for at in range(len(word) - 4)):
        return True
    if len(word) < 6 or len(set(word)) in (2, 3):
        return False
    vowels, at_rest = (sum(map(word.count, keys)) for keys in ("aeiouy", "asdfghjkl"))
    return len(set(word)) == 1 or not vowels or at_rest >= 0.85 * len(word)


@cache
def _wording() -> _Wording:
    def entries(by_language: dict[str, str]) -> frozenset[str]:
        written = undisguised(",".join(by_language.values())).split(",")
        return frozenset(" ".join(_words(entry)) for entry in written)

    lists = read_yaml(Path(__file__).with_name("circling.yaml"), _Lists)
    phrases = "|".join(sorted(entries(lists.no_attempt), key=len, reverse=True))
    # French runs "je" into the next word.
    no_attempt = re.compile(rf"\bj?(?:{phrases})\b")
    return _Wording(no_attempt, entries(lists.padding), entries(lists.filler))
