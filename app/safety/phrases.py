"""Match the phrases of `distress.yaml`, whose first lines explain how they are written."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import product

from app.safety.spelling import BREAK, NUMBER, KnownWords, Spellings, undisguised, unstretched

MAX_GAP_WORDS = 4
# A shorter word is too often one slip away from another real word.
MIN_LETTERS_FOR_A_SLIP = 7

_PART = re.compile(r"\([^()]+\)|\[[^\[\]]+\]|\S+")
_WORD = re.compile(r"<\w+>|[a-z0-9]+\*?")

Words = tuple[str, ...]


@dataclass
class _Choice:
    """Alternatives, as a tree of their words."""

    then: dict[str, "_Choice"] = field(default_factory=dict)
    may_end: bool = False

    def add(self, words: Words) -> None:
        if words:
            self.then.setdefault(words[0], _Choice()).add(words[1:])
        else:
            self.may_end = True

    def ends(self, reading: Spellings, place: int) -> Iterator[int]:
        if self.may_end:
            yield place
        for word, end in reading.words.get(place, ()):
            if word in self.then:
                yield from self.then[word].ends(reading, end)


class _Gap:
    def ends(self, reading: Spellings, place: int) -> list[int]:
        first = bisect_left(reading.spaces, place)
        is_between_words = reading.spaces[first] == place
        return reading.spaces[first : first + MAX_GAP_WORDS + 1] if is_between_words else [place]


@dataclass(frozen=True, eq=False)
class _Phrase:
    label: str
    parts: tuple[_Choice | _Gap, ...]
    # A message that lacks a word from any of these sets is not worth walking through.
    needs: tuple[frozenset[str], ...]

    def ends(self, reading: Spellings, start: int) -> set[int]:
        places = {start}
        for part in self.parts:
            if not (places := {end for place in places for end in part.ends(reading, place)}):
                break
        return places


@dataclass(frozen=True)
class Match:
    label: str
    places: range


@dataclass(frozen=True)
class Written:
    """Phrases by label, and the lists that they name."""

    phrases: Mapping[str, Iterable[str]]
    lists: Mapping[str, str]


class Phrases:
    def __init__(self, sources: Iterable[Written], often_misspelt: str) -> None:
        self._by_first_word: dict[str, list[_Phrase]] = defaultdict(list)
        self._words: set[str] = set()
        for source in sources:
            self._add(source)
        long = (it for it in self._words if len(it) >= MIN_LETTERS_FOR_A_SLIP and "*" not in it)
        # With no other word to bear it out, "growing" would be taken for "groping".
        misspelt = [it for it in long if not self._is_enough(it)]
        misspelt += [word for (word,) in _alternatives(often_misspelt, {})]
        self._vocabulary = KnownWords(self._words, misspelt)

    def matches(self, text: str) -> Iterator[Match]:
        """No phrase is longer than a few words, so the time grows in step with the text."""
        reading = self._vocabulary.read(text)
        present = {word for found in reading.words.values() for word, _ in found}
        possible = {
            word: [
                phrase
                for phrase in self._by_first_word.get(word, ())
                if not any(map(present.isdisjoint, phrase.needs))
            ]
            for word in present
        }
        spaces = set(reading.spaces)
        for start in reading.starts:
            for phrase in {it for word, _ in reading.words.get(start, ()) for it in possible[word]}:
                for end in phrase.ends(reading, start) & spaces:
                    yield Match(phrase.label, range(start, end))

    def _is_enough(self, word: str) -> bool:
        alone = Spellings({0: [(word, 1)]}, [0, 1], [0])
        return any(phrase.ends(alone, 0) for phrase in self._by_first_word.get(word, ()))

    def _add(self, source: Written) -> None:
        made: dict[str, _Choice | _Gap] = {"...": _Gap()}
        for label, phrases in source.phrases.items():
            for phrase in phrases:
                written = _PART.findall(phrase)
                made |= {it: self._choice(it, source.lists) for it in written if it not in made}
                parts = tuple(made[it] for it in written)
                needed = [it for it in parts if isinstance(it, _Choice) and not it.may_end]
                if not needed or parts[0] is not needed[0]:
                    raise ValueError(f"A phrase must begin with words that it needs: {phrase}")
                compiled = _Phrase(label, parts, tuple(frozenset(it.then) for it in needed[:0:-1]))
                for word in needed[0].then:
                    self._by_first_word[word].append(compiled)

    def _choice(self, part: str, lists: Mapping[str, str]) -> _Choice:
        choice = _Choice(may_end=part.startswith("["))
        for words in _alternatives(part, lists):
            choice.add(words)
            self._words.update(words)
        return choice


def _alternatives(written: str, lists: Mapping[str, str]) -> Iterator[Words]:
    for alternative in undisguised(written).split(","):
        options = [_options(word, lists) for word in _WORD.findall(alternative)]
        if not options:
            raise ValueError(f"An alternative has no words: {written}")
        yield from (sum(chosen, ()) for chosen in product(*options))


def _options(word: str, lists: Mapping[str, str]) -> list[Words]:
    if special := {"<number>": NUMBER, "<break>": BREAK}.get(word):
        return [(special,)]
    if word.startswith("<"):
        return list(_alternatives(lists[word[1:-1]], lists))
    return [(unstretched(word),)]
