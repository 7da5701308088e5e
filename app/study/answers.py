"""Mark an answer in a pre-test or post-test by its value."""

import math
import random
import re
from fractions import Fraction
from functools import lru_cache
from itertools import groupby, pairwise

from app.maths.arithmetic import Token, Unreadable, Value, value_of
from app.study.notation import expressions_in, variables_in_key

MAX_ANSWER_LENGTH = 200

# Two expressions are equal if they agree wherever they are tried. The signs tell |x| from x.
_RANGES = ((1, 9), (1, 9), (0, 1), (-9, -1), (-9, 9), (-9, 9), (-9, 9), (50, 900), (-900, -50))


def is_right(given: str, key: str, tolerance: float = 0, language: str = "en") -> bool | None:
    """None if it is blank or cannot be read as a value. `tolerance` is absolute."""
    if len(given) > MAX_ANSWER_LENGTH:
        return None
    # In Germany 3.142 is thousands, but Swiss schools write a decimal point, as French is read.
    if language == "de" and _mark(given, key, tolerance, "fr"):
        return True
    return _mark(given, key, tolerance, language)


def check_key(key: str) -> None:
    if len(key) > MAX_ANSWER_LENGTH:
        raise ValueError(f"an answer may have at most {MAX_ANSWER_LENGTH} characters.")
    if re.search(r"\d\{?,\}?\d", key):
        raise ValueError("write one value, with a decimal point and no commas, such as 12500.5.")
    try:
        _read_key(key)
    except Unreadable:
        raise ValueError(
            f"{key!r} cannot be read as a value. Write one number or expression, "
            "such as 14, 0.5, 3/4, 25% or 2x+1."
        ) from None


@lru_cache(maxsize=8192)
def _mark(given: str, key: str, tolerance: float, language: str) -> bool | None:
    try:
        variables, wanted, in_percent = _read_key(key)
        claims = [_claim(it, variables) for it in expressions_in(given, variables, language)]
        margin = Fraction(str(tolerance)) if math.isfinite(tolerance) else Fraction()
        verdicts = [_matches(it, wanted, in_percent, margin) for it in claims]
    except (Unreadable, OverflowError):
        return None
    return all(verdicts) if verdicts else None


@lru_cache(maxsize=512)
def _read_key(key: str) -> tuple[frozenset[str], list[Value | None], bool]:
    variables = variables_in_key(key[: MAX_ANSWER_LENGTH + 1])
    expressions = expressions_in(key[: MAX_ANSWER_LENGTH + 1], variables, "en")
    if len(expressions) != 1 or len(key) > MAX_ANSWER_LENGTH:
        raise Unreadable
    *left, tokens = _sides(expressions[0]) or [[]]
    if not all(map(_is_a_letter, left)):  # An equation has no one value.
        raise Unreadable
    return variables, _values(tokens), tokens[-1] == "%"


def _sides(tokens: list[Token]) -> list[list[Token]]:
    return [list(side) for equals, side in groupby(tokens, lambda it: it == "=") if not equals]


def _is_a_letter(tokens: list[Token]) -> bool:
    return len(tokens) == 1 and tokens[0] in _letters(tokens)


def _letters(tokens: list[Token]) -> set[str]:
    return {it for it in tokens if isinstance(it, str) and len(it) == 1 and it.isalpha()}


def _claim(tokens: list[Token], variables: frozenset[str]) -> list[Token]:
    """What "x = 4", "4 = x" and "8/2 = 4" come to. "x = 3 x = 4" comes to no one thing."""
    sides = _sides(tokens)
    sides = [it for it in sides if not _is_a_letter(it)] or sides
    if any(_letters(side) - variables for side in sides[:-1]):
        raise Unreadable
    return sides[-1]


def _matches(
    tokens: list[Token], wanted: list[Value | None], in_percent: bool, margin: Fraction
) -> bool:
    if any(isinstance(a, Fraction) and isinstance(b, Fraction) for a, b in pairwise(tokens)):
        return False
    values = _values(tokens)
    scales = [Fraction(1)]
    if in_percent:
        margin /= 100
        scales += [Fraction(1, 100)] * (tokens[-1] != "%")
    elif tokens[-1] == "%" and not -1 <= (wanted[0] or 0) <= 1:
        # "What percentage...?" has the key 25 as often as 25%.
        scales.append(Fraction(100))
    pairs = [(a, b) for a, b in zip(values, wanted, strict=True) if a is not None and b is not None]
    return bool(pairs) and any(
        all(_is_close(value * scale, key, margin) for value, key in pairs) for scale in scales
    )


def _values(tokens: list[Token]) -> list[Value | None]:
    """At each trial point, or None where it has none."""
    letters = _letters(tokens)
    values: list[Value | None] = []
    for trial in range(len(_RANGES) if letters else 1):
        try:
            values.append(value_of(tokens, {it: _point(it, trial) for it in letters}))
        except ArithmeticError:
            values.append(None)
    if all(value is None for value in values):
        raise Unreadable
    return values if letters else values * len(_RANGES)


@lru_cache(maxsize=512)
def _point(letter: str, trial: int) -> Fraction:
    low, high = _RANGES[trial]
    return low + (high - low) * Fraction(
        int(random.Random(f"{letter}{trial}").random() * 9972) + 1, 9973
    )


def _is_close(value: Value, key: Value, margin: Fraction) -> bool:
    if isinstance(value, Fraction) and isinstance(key, Fraction):
        return abs(value - key) <= margin
    # Roots and pi leave rounding errors, which matter most where they should cancel to zero.
    return math.fabs(value - key) <= margin + 1e-12 * (math.fabs(key) or 1)
