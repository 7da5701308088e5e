"""When two numbers count as the same."""

import math


def same(one: float, other: float) -> bool:
    return math.isclose(one, other, rel_tol=1e-9, abs_tol=1e-12)


def rounds_to(value: float, number: str) -> bool:
    """Whether rounding or cutting off the value's digits gives the number as it is written."""
    step = 10.0 ** -len(number.partition(".")[2])
    gap = abs(value) - abs(float(number))
    return -step * (0.5 + 1e-6) <= gap < step * (1 - 1e-6)


def written(value: float) -> str:
    return f"{value:.0f}" if 1e4 <= abs(value) < 1e15 and value == int(value) else f"{value:.6g}"
