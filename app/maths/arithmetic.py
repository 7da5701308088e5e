"""Work out a school expression, exactly where possible. Nothing in it is ever run as code."""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction

MAX_DEPTH = 30
"""Levels of nesting in an answer's expression. A deeper one is left for a person to mark."""
MAX_BITS = 2_000
"""Bits up to which an answer's numbers are worked out exactly."""

Value = Fraction | float
NAMES = ("pi", "sqrt", "frac")
# A number, a variable's letter, a sign, or one of NAMES.
Token = Fraction | str

CLOSERS = {"(": ")", "[": "]", "{": "}"}


class Unreadable(ValueError):
    """It is not an expression."""


def value_of(tokens: Sequence[Token], variables: Mapping[str, Fraction]) -> Value:
    """Raises ArithmeticError where it has no value, or one too large to work out."""
    reader = _Reader(tokens, variables)
    value = reader.sum()
    if reader.next != "":
        raise Unreadable
    return value


def letters_in(tokens: Sequence[Token]) -> frozenset[str]:
    words = (token for token in tokens if isinstance(token, str))
    return frozenset(word for word in words if len(word) == 1 and word.isalpha())


class _Reader:
    def __init__(self, tokens: Sequence[Token], variables: Mapping[str, Fraction]) -> None:
        self.rest = ["", *reversed(tokens)]
        self.variables = variables
        self.depth = 0
        self.within_bars = False
        self.closed_at = 0  # How much was left when a bracket last closed.

    @property
    def next(self) -> Token:
        return self.rest[-1]

    def take(self, *wanted: str) -> Token:
        return self.rest.pop() if self.next in wanted else ""

    def sum(self) -> Value:
        value = self.product()
        while sign := self.take("+", "-"):
            value = _bounded(value + self.product() * (1 if sign == "+" else -1))
        return value

    def product(self) -> Value:
        value = self.power()
        while True:
            if self.take("/"):
                value = _bounded(value / self.power())
            elif self.take("*") or self.starts_a_factor():
                value = _bounded(value * self.power())
            else:
                return value

    def starts_a_factor(self) -> bool:
        """As in 2x, 2(3) and (3)2. After a number, another does not: "3 4" is two answers."""
        if isinstance(self.next, Fraction):
            return self.closed_at == len(self.rest)
        if self.next == "|":
            return not self.within_bars
        return self.next.isalpha() or self.next in CLOSERS

    def power(self) -> Value:
        negative = False
        while sign := self.take("+", "-"):
            negative ^= sign == "-"
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise Unreadable
        value = self.atom()
        if self.take("%"):
            value /= 100
        if self.take("^"):
            value = _raised(value, self.power())
        self.depth -= 1
        return -value if negative else value

    def atom(self) -> Value:
        token = self.rest.pop() if self.next != "" else ""
        if isinstance(token, Fraction):
            return token
        if token in CLOSERS:
            return self.until(CLOSERS[token])
        if token == "|":
            value = self.until("|")
            return max(value, -value)
        if token == "frac":
            return _bounded(self.atom() / self.atom())
        if token == "sqrt":
            degree = self.until("]") if self.take("[") else Fraction(2)
            return _raised(self.atom(), 1 / degree)
        if token == "pi":
            return math.pi
        if token in self.variables:
            return self.variables[token]
        raise Unreadable

    def until(self, closer: str) -> Value:
        outer, self.within_bars = self.within_bars, closer == "|"
        value = self.sum()
        self.within_bars = outer
        if not self.take(closer):
            raise Unreadable
        self.closed_at = len(self.rest)
        return value


def _raised(base: Value, exponent: Value) -> Value:
    if isinstance(base, Fraction) and isinstance(exponent, Fraction) and exponent.denominator == 1:
        if _bits(base) * abs(exponent) <= MAX_BITS:
            return base**exponent.numerator
    elif base < 0 and isinstance(exponent, Fraction) and exponent.denominator % 2:
        return _raised(-base, exponent) * (-1 if exponent.numerator % 2 else 1)
    try:
        value = math.pow(base, exponent)
    except ValueError:
        raise ArithmeticError from None
    if base and not value:  # Too small for a float, and yet not zero.
        raise OverflowError
    return _bounded(value)


def _bounded(value: Value) -> Value:
    if isinstance(value, Fraction) and _bits(value) <= MAX_BITS:
        return value
    if not math.isfinite(value):
        raise OverflowError
    return float(value)


def _bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())
