"""Find known words in what a student typed, however it is spelt, spaced or disguised."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate

from app.text.words import folded

NUMBER, BREAK = "#", "."
# Shorter words too often spell another by chance.
MIN_LETTERS_TO_JOIN = 6

_UNSEEN = re.compile(r"[\u00ad\u200b-\u200f\u2060\ufeff]")
_LATEX_COMMAND = re.compile(r"\\(?:text|math|operator|mbox|emph|q?quad)[a-z]*")
_TOKEN = re.compile(r"[a-z0-9]+(?:[*!@][a-z]+)*|[.,;:!?\n\U0001f300-\U0001faff]")
_STRETCH = re.compile(r"(.)\1+")
_SPELT_OUT_UMLAUT = re.compile(r"(?<=[aou])e")
_PRONOUNS = "ij"  # They get run into the next word: "iwanna", "jveux".
_LOOK_ALIKES = str.maketrans("013457!@", "oieastia")


def undisguised(text: str) -> str:
    """With no capitals, accents, invisible characters or LaTeX text commands."""
    text = folded(text.replace("\u00b4", "'"))
    return _LATEX_COMMAND.sub(" ", _UNSEEN.sub("", text)).replace("œ", "oe")


def unstretched(word: str) -> str:
    return _STRETCH.sub(lambda run: run[1], word)


@dataclass(frozen=True)
class Spellings:
    """Every way to read a message. A place is a count of the letters before it."""

    # By place: each known word that starts there, and the place where it ends.
    words: dict[int, list[tuple[str, int]]]
    # Where the typed words begin and end, in order.
    spaces: list[int]
    # Where a phrase may begin.
    starts: list[int]


class KnownWords:
    def __init__(self, words: Iterable[str], may_be_misspelt: Iterable[str]) -> None:
        """Words are plain and unstretched. One that ends in * takes any ending."""
        self._words = frozenset(words)
        self._beginnings = {it[:n] for it in self._words for n in range(1, len(it) + 1)}
        self._longest = max(map(len, self._words)) + 1
        self._by_slip: dict[str, set[str]] = defaultdict(set)
        for word in may_be_misspelt:
            for slip in _slips(word):
                self._by_slip[slip].add(word)

    def read(self, text: str) -> Spellings:
        typed: list[str] = []
        breaks = {0}
        for token in _TOKEN.findall(undisguised(text)):
            if token[0].isalnum():
                typed.append(NUMBER if token.isdigit() else unstretched(token))
            else:
                breaks.add(len(typed))
        spaces = [0, *accumulate(map(len, typed))]
        words: dict[int, list[tuple[str, int]]] = defaultdict(list)
        for index in {*breaks, len(typed)}:
            words[spaces[index]].append((BREAK, spaces[index]))
        for index, (word, place) in enumerate(zip(typed, spaces, strict=False)):
            for start, known, end in self._inside(word):
                words[place + start].append((known, place + end))
            following = typed[index : index + self._longest]
            for known, length in (*self._meant(word), *self._joined(following)):
                words[place].append((known, place + length))
        inside = [at + 1 for word, at in zip(typed, spaces, strict=False) if word[0] in _PRONOUNS]
        return Spellings(dict(words), spaces, spaces + inside)

    def _inside(self, word: str) -> Iterator[tuple[int, str, int]]:
        """The word itself, and those that were run together in it: "dont", "killmyself"."""
        reached = {0, 1} if word[0] in _PRONOUNS else {0}
        for start in range(len(word)):
            if start not in reached:
                continue
            for end in range(start + 1, len(word) + 1):
                if (piece := word[start:end]) not in self._beginnings:
                    break
                if piece in self._words:
                    reached.add(end)
                    yield start, piece, end
                if f"{piece}*" in self._words:
                    yield start, f"{piece}*", len(word)

    def _meant(self, word: str) -> list[tuple[str, int]]:
        """For "waere", "k1ll", "d*e" and "suicdal"."""
        if word in self._words or len(word) > self._longest:
            return []
        letters = _SPELT_OUT_UMLAUT.sub("", word).translate(_LOOK_ALIKES)
        spellings = {unstretched(letters.replace("*", vowel)) for vowel in "aeiou"} - {word}
        meant = {
            known
            for spelling in spellings
            for start, known, end in self._inside(spelling)
            if end - start == len(spelling)
        }
        for slip in _slips(word):
            meant.update(it for it in self._by_slip.get(slip, ()) if _is_a_slip_of(word, it))
        return [(known, len(word)) for known in meant]

    def _joined(self, following: list[str]) -> Iterator[tuple[str, int]]:
        """For "my self" and "k m s"."""
        word = following[0]
        for count, more in enumerate(following[1:], start=2):
            if (word := word + more) not in self._beginnings:
                return
            if word in self._words and (len(word) >= MIN_LETTERS_TO_JOIN or len(word) == count > 2):
                yield word, len(word)


def _slips(word: str) -> set[str]:
    """Two words share one if they are a slip apart, other than in their first letter."""
    return {word[:n] + word[n + 1 :] for n in range(1, len(word) + 1)}


def _is_a_slip_of(typed: str, word: str) -> bool:
    """Of two words that share a slip: one letter is missing, extra or wrong, or two are swapped."""
    wrong = sum(one != other for one, other in zip(typed, word, strict=False))
    return len(typed) != len(word) or wrong == 1 or (wrong == 2 and sorted(typed) == sorted(word))
