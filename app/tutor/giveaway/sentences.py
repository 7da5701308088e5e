"""A text as its sentences and clauses. Each is read only as far as a rule asks."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from textwrap import wrap

from app.maths.prose import in_signs
from app.maths.working import Chain, working_in
from app.text.words import plain
from app.tutor.giveaway.terms import Terms, terms_in
from app.tutor.giveaway.values import SampledFormula, Value, formulas_in, values_in

MAX_CHARACTERS, MAX_SENTENCE = 20_000, 400
_BUDGET = 400

_END = re.compile(r"(?<=[.!?])\s+|(?<=[.!?]\*\*)\s+|\n")
_MARKER = re.compile(r"^[ \t]*(?:[-*+\u2022]|\d\d?[.)])[ \t]+", re.MULTILINE)
_CLAUSE_END = re.compile(r"[,;:] | (?:and|but|so|or) ")
_EMPHASIS = re.compile(r"(?<![\w)}])[*_]{1,3}(?=\S)|(?<=\S)[*_]{1,3}(?![\w({\\-])|`")
_MAY_HOLD_VALUES = re.compile(r"[\d=+^]")


@dataclass(frozen=True)
class Clause:
    signs: str

    @cached_property
    def _chains(self) -> list[Chain]:
        return working_in(self.signs, _BUDGET).chains

    @cached_property
    def values(self) -> list[Value]:
        return values_in(self.signs, self._chains)

    @cached_property
    def formulas(self) -> list[SampledFormula]:
        return [formula for chain in self._chains for formula in formulas_in(chain)]

    @cached_property
    def terms(self) -> Terms:
        return terms_in(self.signs)


@dataclass(frozen=True)
class Sentence:
    text: str

    @cached_property
    def plain(self) -> str:
        return plain(self.text)

    @cached_property
    def terms(self) -> Terms:
        return terms_in(self.text)

    @cached_property
    def clauses(self) -> list[Clause]:
        """None, if it has no mathematics."""
        signs = in_signs(_EMPHASIS.sub("", self.text).replace("{.}", "."))
        if not _MAY_HOLD_VALUES.search(signs):
            return []
        return [Clause(part) for part in _CLAUSE_END.split(signs)]

    @property
    def values(self) -> list[Value]:
        return [value for clause in self.clauses for value in clause.values]

    @property
    def formulas(self) -> list[SampledFormula]:
        return [formula for clause in self.clauses for formula in clause.formulas]

    @property
    def is_question(self) -> bool:
        return self.text.rstrip("*_\"')$ ").endswith("?")

    @property
    def is_asked(self) -> bool:
        """Of a statement's: whether it sets the task."""
        return self.is_question or "**" in self.text


def sentences_of(text: str) -> list[Sentence]:
    text = text[:MAX_CHARACTERS].encode(errors="replace").decode()  # A record takes no surrogate.
    parts = []
    for whole in map(str.strip, _END.split(_MARKER.sub("", text))):
        parts += wrap(whole, MAX_SENTENCE) if len(whole) > MAX_SENTENCE else [whole]
    return [Sentence(part) for part in parts if part]


def is_listed(line: str) -> bool:
    return bool(_MARKER.match(line))


def named(names: Collection[str], text: str) -> list[str]:
    """In their order. A capital is needed where the name is one letter."""
    words = re.findall(
        r"(?<![\w\\'\u2019])(?!^A (?!is|has|gets?|and|wins|should)[a-z]{2})\w+", text
    )
    spelt = (word.capitalize() if len(word) > 1 else word for word in words)
    return list(dict.fromkeys(word for word in spelt if word in names))
