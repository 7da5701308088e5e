"""The values that a text states, each with whom it is said of and the words around it."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice

from app.maths.comparing import rounds_to, same
from app.maths.prose import in_signs
from app.maths.working import NUMBER, working_in
from app.text.words import stems
from app.tutor.fast.reference import SENTENCE_END, without_bold
from app.tutor.giveaway.values import Value, ValueRole, values_in

ARTICLE = re.compile(r"\ba (?=(?!is|and|has|gets?|was|then|would|with|wins?|because)[a-z]{2})")

_MAX_CLAUSES, _BUDGET = 80, 200
_UNIT_FACTORS = (7, 12, 24, 60, 100, 1000)
_CLAUSE_END = re.compile(r"[,;] | (?:and|but|so|then|because|since|which|while) ")
_DENIED = re.compile(rf"\b(?:not|isnt|cant be|instead of|rather than) -?{NUMBER}%?")
# Not a letter in algebra, nor a part of a unit.
_WORD = re.compile(r"(?<![\w^*/+])[a-z]+(?![\w^*/+(]| (?:centi|kilo|milli)?metre| cm\b)")
_PRONOUN = re.compile(
    r"(?i)\b((?:the|that|this|which|each|any|every) (?:[\w.]+ )?)one\b(?! \w+d\b)"
)
_DIGIT = re.compile(r"\d")


@dataclass(frozen=True)
class Stated:
    value: Value
    owner: str | None
    words: frozenset[str]  # The stems of its clause, without names.
    heading: frozenset[str]  # Those before a colon that opens its line, as in "Quotas: A 32.92".
    clause: str

    @property
    def is_worked_out(self) -> bool:
        return self.value.role is ValueRole.WORKED_OUT

    def gives(self, wanted: Value) -> bool:
        """Exactly, rounded sensibly, or as a percentage with its sign left out or put in."""
        own, size = self.value, wanted.size
        if "%" in wanted.text and size > 0:  # "Down 36%" is also "-36%", "36" and "0.36".
            own = Value(abs(own.size), own.text, own.role)
            if "%" not in own.text and same(own.size, size * 100):
                return True
        if own.is_about(wanted) or ("%" in own.text and same(own.size * 100, size)):
            return True
        # "3.0" for 2.97, and "0.3" for 0.33, but not "3".
        is_decimal = bool(re.fullmatch(r"-?\d*\.\d+", own.text))
        is_near = abs(own.size - size) <= abs(size) / 10
        return is_decimal and is_near and rounds_to(size, own.text)

    def may_convert(self, wanted: Value) -> bool:
        """Whether it could be the same amount in another unit."""
        pairs = ((self.value.size, wanted.size), (wanted.size, self.value.size))
        return any(same(one * factor, other) for one, other in pairs for factor in _UNIT_FACTORS)


def stated_in(text: str, names: Collection[str]) -> list[Stated]:
    """In their order, without sums and what goes into them. `names` are in lower case."""
    found = []
    named = frozenset().union(*map(stems, names))
    # The last ones, since a conclusion comes at the end.
    for heading, owner, clause in list(islice(_clauses(text, names), 400))[-_MAX_CLAUSES:]:
        claimed = _DENIED.sub(" ", clause)
        if owner:  # "E -3" is no algebra, and "mike-5" is no negative number.
            claimed = re.sub(rf"\b{owner}(?:-(?=\d)| \+?(?=-?[\d.]))", " ; ", claimed)
        found += [
            Stated(value, owner, stems(clause) - named, heading - named, clause)
            for value in values_in(claimed, working_in(claimed, _BUDGET).chains)
            if value.role not in (ValueRole.OPERAND, ValueRole.CALCULATION)
        ]
    return found


def names_in(signs: str, names: Collection[str]) -> list[str]:
    return list(dict.fromkeys(name for name, _ in _places(signs, names)))


def _places(signs: str, names: Collection[str]) -> Iterator[tuple[str, re.Match[str]]]:
    for word in _WORD.finditer(signs):
        forms = (word[0], word[0].removesuffix("s"), f"{word[0]}s")[: 3 if len(word[0]) > 3 else 1]
        owner = next((form for form in forms if form in names), None)
        if owner and not ARTICLE.match(signs, word.start()):
            yield owner, word


def _clauses(text: str, names: Collection[str]) -> Iterator[tuple[frozenset[str], str | None, str]]:
    """Those with a number in them. A name holds until the next one, or the end of its line."""
    for line in _PRONOUN.sub(r"\1", text).splitlines():
        heading, colon, _ = line[:40].partition(": ")
        words = stems(heading) if colon and not _DIGIT.search(heading) else frozenset()
        owner = None
        for sentence in SENTENCE_END.split(line.lstrip("-* ") if line[1:2] == " " else line):
            for clause in _CLAUSE_END.split(in_signs(without_bold(sentence))):
                for name, part in _parts(clause, names):
                    owner = name or owner
                    if _DIGIT.search(part):
                        yield words, owner, part


def _parts(clause: str, names: Collection[str]) -> list[tuple[str | None, str]]:
    """A part for each name, in "mike 5 dave 4" and in "5 for mike 4 for dave"."""
    places = list(_places(clause, names))
    if len(places) < 2:
        return [(places[0][0] if places else None, clause)]
    before, after = clause[: places[0][1].start()], clause[places[-1][1].end() :]
    if _DIGIT.search(before) and not _DIGIT.search(after):
        cuts = [word.end() for _, word in places[:-1]]
    else:
        cuts = [word.start() for _, word in places[1:]]
    spans = zip(places, [0, *cuts], [*cuts, len(clause)], strict=True)
    return [(name, clause[start:end]) for (name, _), start, end in spans]
