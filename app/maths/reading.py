"""Show a student what value their answer is taken for. It never sees the key, so it tells none.

While a student types a value, a line under the box shows how it is read. The line never depends on
the key, and nothing is worked out or converted, since that could answer the question. Marking also
uses the key's unit and letters, so it can read more than this line does.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from decimal import Context, Inexact
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from app.maths.answer import read_answer
from app.maths.arithmetic import CLOSERS, Token, Unreadable
from app.maths.key import MAX_ANSWER_LENGTH, variables_in
from app.maths.notation import in_notation
from app.maths.number_words import PART_OR_FACTOR, in_digits
from app.maths.numerals import SWISS_DECIMAL, StandIn
from app.maths.quantity import Expected, Quantity
from app.maths.rewriting import Rewrites
from app.maths.sampling import samples_of
from app.maths.symbols import DOT_ABOVE, OVERLINE, in_plain_symbols
from app.maths.times import with_colons

_EXACT = Context(prec=2 * MAX_ANSWER_LENGTH, traps=[Inexact])
_PART_OR_FACTOR = re.compile(rf"(?<![^\W\d_]){PART_OR_FACTOR}", re.IGNORECASE)
_ENDS_IN_ZERO = re.compile(r"\d+\.\d*0(?!\d)")
_NO_BASE = re.compile(r"\\frac|\\sqrt|[\d.{,}]+\\text")  # Of a power, unless it is in brackets.
_IN_LATEX = Rewrites(
    (r" ?[^\W\d_]+[-+ ]?", r"\\text{\g<0>}"),
    (rf"(?:\d{OVERLINE})+", lambda run: rf"\overline{{{run[0].replace(OVERLINE, '')}}}"),
    (rf"(\d){DOT_ABOVE}", r"\\dot{\1}"),
    (r" ?\.\.\.", r"\\ldots{}"),
)


class ReadValue(NamedTuple):
    latex: str
    words: str  # Its unit, or what is counted. A time, a ratio or a price is all words.


NOT_SHOWN = ReadValue("", "")  # It is one value, but any form of it could tell or mislead.


def as_read(given: str, language: str) -> ReadValue | None:
    """None unless it is one value. Nothing is worked out or converted, so it is no calculator."""
    if len(given) > MAX_ANSWER_LENGTH or not _one_value(given, language):
        return None
    plain = in_plain_symbols(given)
    # Its figures would answer "Write in figures".
    is_spelt = in_digits(plain, language) != plain or _PART_OR_FACTOR.search(plain)
    # Marking takes whichever meaning is right.
    if is_spelt or (language == "de" and SWISS_DECIMAL.search(plain)):
        return NOT_SHOWN
    as_typed: dict[Fraction, str] = {}

    def stand_in(number: re.Match[str]) -> str:
        digits = f"1.{len(as_typed):0{MAX_ANSWER_LENGTH}}1"  # Longer than any that was typed.
        as_typed[Fraction(digits)] = _IN_LATEX.applied(number[0])
        return digits

    if not (found := _one_value(given, language, stand_in)):
        return NOT_SHOWN
    value, text = found
    # Their parts would be shown as a sum, or without a sign or a zero: 1 h 30 min, $5 and 9:05.
    if value.terms[1:] or (value.unit and not value.spelling):
        return NOT_SHOWN if as_typed else ReadValue("", text)
    # Marking may take 9.30 for a time.
    as_typed |= {Fraction(number): number for number in _ENDS_IN_ZERO.findall(text)}
    latex = _Typesetter(value.tokens, "." if language == "en" else "{,}", as_typed).sum()
    return ReadValue(_bare(latex), " ".join([value.spelling, *value.words]).strip())


def _one_value(
    given: str, language: str, stand_in: StandIn | None = None
) -> tuple[Quantity, str] | None:
    """With the text that it was read from."""
    for text, expected in _ways_to_read(given, language, stand_in):
        with suppress(Unreadable, OverflowError):
            value, *others = read_answer(text, expected).claims
            for term in value.terms:
                samples_of(term)
            if not others:
                return value, text
    return None


def _ways_to_read(
    given: str, language: str, stand_in: StandIn | None
) -> Iterator[tuple[str, Expected]]:
    text = in_notation(given, language, (), stand_in)
    has_a_unit = bool(re.search(r"\d [^\W\d_]", text))
    yield with_colons(text, expects_a_time=False), Expected(unit=has_a_unit)
    with suppress(Unreadable):
        letters = variables_in(given, language)
        yield in_notation(given, language, letters, stand_in), Expected(letters)


class _Typesetter:
    """For an expression that `arithmetic` has read. It groups as that does: 1/2x is half of x."""

    def __init__(
        self, tokens: Sequence[Token], point: str, as_typed: Mapping[Fraction, str]
    ) -> None:
        self.rest = ["", *reversed(tokens)]
        self.point = point
        self.as_typed = as_typed
        self.within_bars = False

    def take(self, *wanted: str) -> Token:
        return self.rest.pop() if self.rest[-1] in wanted else ""

    def sum(self) -> str:
        latex = self.product()
        while sign := self.take("+", "-"):
            latex += f"{sign}{self.product()}"
        return latex

    def product(self) -> str:
        before, last, times = "", self.power(), False
        while self.rest[-1] not in ("", "+", "-", *CLOSERS.values()):
            if self.rest[-1] == "|" and self.within_bars:
                break
            if self.take("/"):
                last = _over(last, self.power())
            else:
                before, times = _beside(before, last, times), bool(self.take("*"))
                last = self.power()
        return _beside(before, last, times)

    def power(self) -> str:
        signs = ""
        while sign := self.take("+", "-"):
            signs += str(sign)
        latex = self.atom() + (r"\%" if self.take("%") else "")
        if self.take("^"):
            base = _bracketed(latex) if _NO_BASE.match(latex) else latex
            latex = f"{base}^{{{_bare(self.power())}}}"
        return signs + latex

    def atom(self) -> str:
        token = self.rest.pop()
        if isinstance(token, Fraction):
            return self.number(token)
        if token in CLOSERS:
            return _bracketed(self.until(token))
        if token == "|":
            return rf"\left|{self.until(token)}\right|"
        if token == "frac":
            return _over(self.atom(), self.atom())
        if token == "sqrt":
            degree = f"[{self.until('[')}]" if self.take("[") else ""
            return rf"\sqrt{degree}{{{_bare(self.atom())}}}"
        return r"\pi" if token == "pi" else token

    def until(self, opener: str) -> str:
        outer, self.within_bars = self.within_bars, opener == "|"
        latex = self.sum()
        self.within_bars = outer
        self.rest.pop()
        return latex

    def number(self, number: Fraction) -> str:
        digits = _EXACT.divide(number.numerator, number.denominator)
        return self.as_typed.get(number, f"{digits:f}").replace(".", self.point)


def _beside(before: str, factor: str, times: bool) -> str:
    # With no sign, 2 and a half would be a mixed number.
    needs_a_sign = times or factor[0].isdigit() or factor.startswith(r"\frac")
    return (r" \times " if needs_a_sign else " ").join(filter(None, (before, factor)))


def _bracketed(latex: str) -> str:
    return rf"\left({latex}\right)"


def _bare(latex: str) -> str:
    """Without brackets around the whole of it."""
    inner = latex.removeprefix(r"\left(").removesuffix(r"\right)")
    depths = accumulate((sign == "(") - (sign == ")") for sign in inner)
    return inner if _bracketed(inner) == latex and min(depths) >= 0 else latex


def _over(top: str, bottom: str) -> str:
    return rf"\frac{{{_bare(top)}}}{{{_bare(bottom)}}}"
