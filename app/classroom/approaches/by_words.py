"""Group messages by the words that they share, in English, French or German, with no model.

Each message is read alone, so `17 - 12 = 5` is seldom known for a range. If the problem lists no
approaches, most attempts stay in no group.
"""

import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from app.classroom.approaches.groups import MAX_NEW_GROUPS, MAX_TEXT_LENGTH, Group
from app.content.problem import Problem
from app.files.reading import read_yaml
from app.frozen import Frozen
from app.text.figures import with_descriptions
from app.text.words import PLURAL_ENDING, folded, stem

Vector = dict[str, float]

# What a term weighs, where an ordinary word weighs 1.
IDEA, HINT, NUMBER = 1.3, 0.8, 0.4
IN_THE_STATEMENT = 0.6  # Every approach uses the problem's own words and numbers.
# How like a listed approach a message must be to join it, and like another to make a new group.
LIKE_LISTED, LIKE_EACH_OTHER = 0.2, 0.35
MAX_TEXTS = 2000
MAX_LEFT_OVER = 300  # They are compared in pairs.
KEY_WORDS, FROM_TEXTS = 3, 8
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
        spellings = (f"(?P<{idea}>{'|'.join(lists.ideas[idea].split())})" for idea in lists.ideas)
        self.idea = re.compile("|".join(spellings).replace("*", r"\w*"))
        self.implies = {idea.upper(): lists.implies[idea].upper().split() for idea in lists.implies}
        self.signs = {idea: re.compile(sign) for idea, sign in lists.signs.items()}
        self.empty = frozenset(lists.empty.split())
        self.asking, self.proposing, self.aside = (
            re.compile(rf"\b(?:{phrases.replace(' |', '|')})\b")
            for phrases in (lists.asking, lists.proposing, lists.aside)
        )


def group_by_words(problem: Problem, texts: Sequence[str]) -> list[Group]:
    """Messages go to the listed approach that they are most like. The rest may form new groups."""
    tried = {text: _attempt_in(text[:MAX_TEXT_LENGTH]) for text in texts[:MAX_TEXTS]}
    attempts = {text: _terms(attempt) for text, attempt in tried.items() if attempt}
    listed = {approach: _terms(approach) for approach in problem.approaches}
    weights = _rarities([*attempts.values(), *listed.values()])
    for term in _terms(with_descriptions(problem.statement)).keys() & weights.keys():
        weights[term] *= IN_THE_STATEMENT
    # A word that only one approach has tells it from the others.
    rarities = _rarities([*listed.values()])
    telling = {term: weights[term] * rarity for term, rarity in rarities.items()}
    anchors = {name: _weighed(terms, telling) for name, terms in listed.items()}

    members, left = defaultdict(list), dict[str, Vector]()
    for text, terms in attempts.items():
        # Its length is only partly taken out, or a whole solution would be like nothing.
        vector = _weighed(terms, weights, power=0.5)
        fits = ((_product(vector, anchor), name) for name, anchor in anchors.items())
        likeness, name = max(fits, default=(0, ""))
        # A message that also complains, or runs its writer down, must not lead a group.
        mixed = tried[text].split() != text[:MAX_TEXT_LENGTH].split()
        if likeness >= LIKE_LISTED:
            members[name].append((mixed, -likeness, text))
        elif IDEA in terms.values() and not mixed and len(left) < MAX_LEFT_OVER:
            left[text] = _weighed(terms, weights)
    groups = [Group(tuple(text for *_, text in sorted(members[name])), name) for name in members]
    return groups + _new_groups(left)


def key_words(texts: Sequence[str]) -> list[str]:
    """Those that a group's first messages share most, to stand in for a title."""
    worded = [_words_of(text[:MAX_TEXT_LENGTH]) for text in texts[:FROM_TEXTS]]
    written = {term: word for words in reversed(worded) for term, word in words.items()}
    counts = Counter(term for words in worded for term in words)
    ranked = sorted(counts, key=lambda term: (-counts[term], not _is_idea(term)))
    return [written[term] for term in ranked[:KEY_WORDS]]


def _terms(text: str) -> Vector:
    terms = dict.fromkeys(sorted(_numbers_of(text)), NUMBER)
    terms |= dict.fromkeys(sorted(_hints_of(text)), HINT)
    return terms | {term: IDEA if _is_idea(term) else 1 for term in _words_of(text)}


def _rarities(documents: Sequence[Vector]) -> Vector:
    """From 1, for a term that only one has, so that the thresholds hold in a class of any size."""
    counts, size = Counter(term for terms in documents for term in terms), len(documents)
    return {term: math.log(1 + size / count, 1 + size) for term, count in counts.items()}


def _weighed(terms: Vector, weights: Vector, power: float = 1) -> Vector:
    weighed = {term: weight * weights[term] for term, weight in terms.items()}
    length = math.hypot(*weighed.values()) ** power
    return {term: weight / length for term, weight in weighed.items()}


def _product(one: Vector, other: Vector) -> float:
    return sum(weight * other.get(term, 0) for term, weight in one.items())


def _new_groups(vectors: Mapping[str, Vector]) -> list[Group]:
    """The message with most neighbours takes them, and so on while any has one."""
    near = {
        text: [peer for peer, other in vectors.items() if _product(own, other) >= LIKE_EACH_OTHER]
        for text, own in vectors.items()
    }
    groups: list[Group] = []
    while len(groups) < MAX_NEW_GROUPS:
        largest = max(near.values(), key=len, default=[])
        if len(largest) < 2:
            break
        groups.append(Group(tuple(largest)))
        taken = set(largest)
        near = {
            text: [peer for peer in others if peer not in taken]
            for text, others in near.items()
            if text not in taken
        }
    return groups


def _words_of(text: str) -> dict[str, str]:
    """Each term, with a word that gave it. An idea is in capitals, and any other word a stem."""
    patterns, found = _patterns(), dict[str, str]()
    for written in _WORD.findall(_unelided(text)):
        if (word := folded(written)) not in patterns.empty:
            idea = patterns.idea.fullmatch(word)
            term = str(idea.lastgroup).upper() if idea else stem(word, PLURAL_ENDING, STEM_LENGTH)
            found.setdefault(term, written)
    return found


def _is_idea(term: str) -> bool:
    return term.isupper()


def _hints_of(text: str) -> set[str]:
    """The ideas that it writes in symbols, or that its words imply."""
    patterns = _patterns()
    implied = {idea for term in _words_of(text) for idea in patterns.implies.get(term, ())}
    return implied | {idea.upper() for idea, sign in patterns.signs.items() if sign.search(text)}


def _numbers_of(text: str) -> set[str]:
    return {number.replace(",", ".") for number in _NUMBER.findall(text)}


def _attempt_in(text: str) -> str:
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
