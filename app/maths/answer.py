"""Find what a test's answer claims, among its working and its words."""

import re
from dataclasses import dataclass

from app.maths.answer_words import WORD, denies, is_harmless, may_change_a_value, says
from app.maths.arithmetic import NAMES, Unreadable
from app.maths.quantity import Expected, Quantity, read_quantity
from app.maths.rewriting import Rewrites
from app.maths.units import unit_named

_NAME = rf"\b(?:{'|'.join(NAMES)})"


def _without_and(words: re.Match[str]) -> str:
    """As in "2 hours and 30 minutes"."""
    return f"{words[1]} " if unit_named(words[1]) else words[0]


_TIDIED = Rewrites(
    (r"(?<=[ \d])[:;=]-?[()D]+$|(?<=\d)[.,]-+(?= |$)", ""),  # A smiley, and "14.-".
    (r"[\U0001f600-\U0001f64f\U0001f44d\u2705\u2713\u2714]", " "),
    (r"(?:\(| )(?:to )?\d ?(?:d\.?p\.?|s\.?f\.?|decimal places?|sig figs?)\)?$", ""),
    (r"\b(sq|cu|ca|approx|std|min)\. ", r"\1 "),
    (r"(?<=\d )([^\W\d_]+) (?:and|et|und) (?=\d+ ?[^\W\d_])", _without_and),
    (r"^[\"'\u201c-\u201e\u00ab] ?(.*?) ?[\"'\u201c-\u201e\u00bb]\W*$", r"\1"),
    (r"(?<![\d./])(\d+/\d+)%$", r"(\1)%"),
    (r"\b(?:il y|il|elle|on) a\b|(?-i:(?<=[a-zé]{2}) a(?= \d))(?<!half a)|\bi\.e\.", " is"),
    # A label, as in "Answer: 5", "f(2) = 7", "P(red) = 0.5" and "x_1 = 3".
    (r"(^|[.,;] )(?:\D*?[^\W\d_]|(?:q|question|frage) ?\d+) ?:(?= ?\S)", r"\1 answer ="),
    (r"(?<![\w)])([a-z])(?:'?\([^()]*\)|_\{?\w+\}?|\d)(?= ?[=\u2248])", r"\1"),
    (r"^(?:\(?[a-f]\)|\d\)|q\d+[.)]) (?=\S)|(?<=^[a-z])\)$", ""),
)
_REASON = re.compile(r",? (?:because|bc|cause|cos|cuz|since|car|parce qu[e']|weil|denn)\b", re.I)
_CONCLUDES = re.compile(r"\b(?:so|donc|also) \D{0,12}[\d./]+\W*$", re.I)
_ALTERNATIVE = re.compile(r" (?:or|ou|oder) (?=[-$€£(]?\.?\d|[a-z] ?=|[a-z]$|sqrt|frac)", re.I)
_STATEMENT_END = re.compile(r"[,;]|[.!?] (?!\d)|\b(?:so|and|then|donc|et|also|und)\b", re.I)
_ASIDE = re.compile(r"(?<=[\d%]) \(([^()]*\d[^()]*)\)$")
_EQUALS = re.compile(rf"[=\u2248\u2192]|{WORD.pattern}")
_OPERATOR = re.compile(rf"[\w)}}%] ?[-+*/^:(]|\d[a-z]\b|{_NAME}", re.I)
# Recurring digits, as in "0.1(6)" and "0.16...", a range, and a sign that is not settled.
_TWO_MEANINGS = re.compile(r"\d\.\d+(?:\(\d+\)$| ?\.\.)|\+ ?-|^\W*\d+\. \d")
_IN_ALGEBRA = re.compile(
    r"\d([a-z])\b|\b([a-z]) ?[-+*/^(]|[-+*/(] ?([a-z])\b|\d ([xyz])\b", re.IGNORECASE
)


@dataclass
class WrittenAnswer:
    claims: list[Quantity]  # Several, as in "1/2 or 0.5".
    on_the_way: list[Quantity]  # The values in its working.
    subject: list[str]  # The words before it, as in "Dave's mean is".
    label: str = ""  # The x of "x = 3".


def read_answer(text: str, expected: Expected) -> WrittenAnswer:
    """`text` is from `in_notation`. Raises `Unreadable` if any of it is not understood."""
    reader = _Reader(expected)
    text = _TIDIED.applied(text).strip()
    if _TWO_MEANINGS.search(text):
        raise Unreadable
    stated, *reasons = _REASON.split(text)
    if reader.has_value(stated):
        reason = " ".join(reasons)
        _refuse_denials(reason)
        if _CONCLUDES.search(reason):
            raise Unreadable
        text = stated
    if not expected.letters:
        text = _ASIDE.sub(r" or \1", text)
    for alternative in _ALTERNATIVE.split(text):
        reader.read(alternative)
    return reader.answer


def _refuse_denials(text: str) -> None:
    if any(map(denies, WORD.findall(text))):
        raise Unreadable


class _Reader:
    def __init__(self, expected: Expected) -> None:
        self.expected = expected
        self.answer = WrittenAnswer([], [], [])

    def has_value(self, text: str) -> bool:
        if re.search(rf"\d|{_NAME}", text, re.IGNORECASE):
            return True
        words = [word.lower() for word in WORD.findall(text)]
        return any(set(word) <= self.expected.letters and len(word) < 5 for word in words)

    def read(self, text: str) -> None:
        statements = [part.strip() for part in _STATEMENT_END.split(text)]
        valued = [statement for statement in statements if self.has_value(statement)] or [text]
        last = statements.index(valued[-1]) if valued[-1] in statements else 0
        for place, statement in enumerate(statements):
            if statement not in valued:
                self._read_remark(statement)
                # "12 and more" says more than 12.
                if place > last and not all(map(is_harmless, WORD.findall(statement))):
                    raise Unreadable
        for statement in valued[:-1]:
            sides = self._sides(statement)
            if len(sides) > 1 and any(_OPERATOR.search(side) for side in sides[:-1]):
                for side in sides:
                    self._read_working(side, self._value(side))
            else:
                self._read_claim(sides)
        self._read_claim(self._sides(valued[-1]))

    def _read_remark(self, text: str) -> None:
        words = WORD.findall(text)
        changes = any(may_change_a_value(word, self.expected.words) for word in words)
        if changes or WORD.sub("", text).strip(" .!?'"):
            raise Unreadable
        self._note(words)

    def _note(self, words: list[str]) -> None:
        self.answer.subject.extend(word for word in words if word[1:] and not is_harmless(word))

    def _sides(self, statement: str) -> list[str]:
        """Parted by equals signs, and by words such as "is". The last has the value."""
        sides, start = [], 0
        for found in _EQUALS.finditer(statement):
            if not found[0][0].isalpha() or says(found[0]):
                sides.append(statement[start : found.start()].strip())
                start = found.end()
        sides.append(statement[start:].strip())
        valued = [place for place, side in enumerate(sides) if self.has_value(side)]
        last = valued[-1] if valued else len(sides) - 1
        for side in sides[last + 1 :]:  # As in "4 = x", and "5 is the mean".
            self._read_remark(side)
        return sides[: last + 1]

    def _read_claim(self, sides: list[str]) -> None:
        *lead, last = sides
        claim = read_quantity(last, self.expected)
        for side in lead:
            value = self._value(side)
            # "2x = 6" does not say 6. The m of "2m * 3m = 6 m^2" is a unit.
            letters = {"".join(found) for found in _IN_ALGEBRA.findall(side)}
            unknowns = {
                letter.lower() for letter in letters if not (claim.unit and unit_named(letter))
            }
            if unknowns - self.expected.letters and (value is None or value.letters):
                raise Unreadable
            if value and value.is_bare:  # Of "3 = 4", neither is working.
                self.answer.claims.append(value)
            self._read_working(side, value)
        if lead and len(lead[0]) == 1 and lead[0].isalpha():
            self.answer.label = lead[0].lower()
        self.answer.claims.append(claim)

    def _read_working(self, side: str, value: Quantity | None) -> None:
        """If the side is not one `value`, each number in it counts."""
        if value:
            self.answer.on_the_way.append(value)
            return
        _refuse_denials(side)
        if re.search(r"[<>\u2260\u2264\u2265\u00b1]", side):
            raise Unreadable
        numbers = map(self._value, re.findall(r"[0-9]*\.?[0-9]+", side))
        self.answer.on_the_way.extend(filter(None, numbers))
        self._note(WORD.findall(side))

    def _value(self, text: str) -> Quantity | None:
        try:
            return read_quantity(text, self.expected)
        except Unreadable:
            return None
