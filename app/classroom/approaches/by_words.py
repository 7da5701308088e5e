"""Group messages by the words that they share, with no model."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from app.classroom.approaches.groups import MAX_NEW_GROUPS, MAX_TEXT_LENGTH, Group
from app.classroom.approaches.words import attempt_in, hints_of, is_idea, numbers_of, words_of
from app.content.problem import Problem

Vector = dict[str, float]

# What a term weighs, where an ordinary word weighs 1.
IDEA, HINT, NUMBER = 1.3, 0.8, 0.4
IN_THE_STATEMENT = 0.6  # Every approach uses the problem's own words and numbers.
# How like a listed approach a message must be to join it, and like another to make a new group.
LIKE_LISTED, LIKE_EACH_OTHER = 0.2, 0.35
MAX_TEXTS = 2000
MAX_LEFT_OVER = 300  # They are compared in pairs.
KEY_WORDS, FROM_TEXTS = 3, 8


def group_by_words(problem: Problem, texts: Sequence[str]) -> list[Group]:
    """Messages go to the listed approach that they are most like. The rest may form new groups."""
    tried = {text: attempt_in(text[:MAX_TEXT_LENGTH]) for text in texts[:MAX_TEXTS]}
    attempts = {text: _terms(it) for text, it in tried.items() if it}
    listed = {it: _terms(it) for it in problem.approaches}
    weights = _rarities([*attempts.values(), *listed.values()])
    for term in _terms(problem.statement).keys() & weights.keys():
        weights[term] *= IN_THE_STATEMENT
    # A word that only one approach has tells it from the others.
    telling = {term: weights[term] * it for term, it in _rarities([*listed.values()]).items()}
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
    groups = [Group(tuple(text for *_, text in sorted(it)), name) for name, it in members.items()]
    return groups + _new_groups(left)


def key_words(texts: Sequence[str]) -> list[str]:
    """Those that a group's first messages share most, to stand in for a title."""
    worded = [words_of(text[:MAX_TEXT_LENGTH]) for text in texts[:FROM_TEXTS]]
    written = {term: word for words in reversed(worded) for term, word in words.items()}
    counts = Counter(term for words in worded for term in words)
    ranked = sorted(counts, key=lambda term: (-counts[term], not is_idea(term)))
    return [written[term] for term in ranked[:KEY_WORDS]]


def _terms(text: str) -> Vector:
    terms = dict.fromkeys(sorted(numbers_of(text)), NUMBER)
    terms |= dict.fromkeys(sorted(hints_of(text)), HINT)
    return terms | {term: IDEA if is_idea(term) else 1 for term in words_of(text)}


def _rarities(documents: Sequence[Vector]) -> Vector:
    """From 1, for a term that only one has, so that the thresholds hold in a class of any size."""
    counts, size = Counter(term for terms in documents for term in terms), len(documents)
    return {term: math.log(1 + size / it, 1 + size) for term, it in counts.items()}


def _weighed(terms: Vector, weights: Vector, power: float = 1) -> Vector:
    weighed = {term: it * weights[term] for term, it in terms.items()}
    length = math.hypot(*weighed.values()) ** power
    return {term: it / length for term, it in weighed.items()}


def _product(one: Vector, other: Vector) -> float:
    return sum(weight * other.get(term, 0) for term, weight in one.items())


def _new_groups(vectors: Mapping[str, Vector]) -> list[Group]:
    """The message with most neighbours takes them, and so on while any has one."""
    near = {
        text: [it for it, other in vectors.items() if _product(own, other) >= LIKE_EACH_OTHER]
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
            text: [it for it in others if it not in taken]
            for text, others in near.items()
            if text not in taken
        }
    return groups
