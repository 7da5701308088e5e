"""Compare expressions by their values at fixed points."""

import math
import random
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from app.maths.arithmetic import Token, Unreadable, Value, letters_in, value_of

# The signs tell |x| from x.
_RANGES = ((1, 9), (1, 9), (0, 1), (-9, -1), (-9, 9), (-9, 9), (-9, 9), (50, 900), (-900, -50))

Samples = list[Value | None]


def samples_of(tokens: Sequence[Token]) -> Samples:
    """At each point, or None where it has no value. Raises `Unreadable` if it has none at all."""
    letters = letters_in(tokens)
    values: Samples = []
    for trial in range(len(_RANGES) if letters else 1):
        try:
            values.append(value_of(tokens, {letter: _point(letter, trial) for letter in letters}))
        except ArithmeticError:
            values.append(None)
    if all(value is None for value in values):
        raise Unreadable
    return values if letters else values * len(_RANGES)


def agree(given: Samples, wanted: Samples, margin: Fraction) -> bool:
    pairs = [(a, b) for a, b in zip(given, wanted, strict=True) if a is not None and b is not None]
    return bool(pairs) and all(is_close(value, key, margin) for value, key in pairs)


def is_close(value: Value, key: Value, margin: Fraction) -> bool:
    if isinstance(value, Fraction) and isinstance(key, Fraction):
        return abs(value - key) <= margin
    # Roots and pi leave rounding errors, which matter most where they should cancel to zero.
    return math.fabs(value - key) <= margin + 1e-12 * (math.fabs(key) or 1)


@lru_cache(maxsize=512)
def _point(letter: str, trial: int) -> Fraction:
    low, high = _RANGES[trial]
    share = Fraction(int(random.Random(f"{letter}{trial}").random() * 9972) + 1, 9973)
    return low + (high - low) * share
