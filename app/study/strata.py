"""Which of their classmates a student is blocked with, by the covariates of `stratify_by`."""

import json
import math
import statistics
from collections.abc import Mapping, Sequence

from app.study.randomisation import lot

# With more numbers than this in a class, most blocks would never fill.
MAX_LEVELS = 3

Covariates = Mapping[str, str]


def stratum_label(
    seed: str, names: Sequence[str], own: Covariates, classmates: Sequence[Covariates]
) -> str:
    """It tells nothing of the values, since it is kept after a withdrawal."""
    levels = [
        _level(own.get(name, ""), [each.get(name, "") for each in classmates]) for name in names
    ]
    return lot(seed, f"stratum/{json.dumps(levels)}").hex()[:8]


def _level(value: str, in_class: Sequence[str]) -> str:
    """A quantity is cut in two at the class's median. Those who lack a value are a level."""
    numbers = [_number(each) for each in in_class if each]
    if (own := _number(value)) is None or None in numbers:
        return value.casefold()
    known = [number for number in numbers if number is not None]
    if len({*known}) <= MAX_LEVELS:
        return repr(own)
    # Ties at the median go to whichever half makes the two more alike in size.
    median = statistics.median(known)
    ties_go_up = sum(each < median for each in known) > sum(each > median for each in known)
    return "high" if own > median or (own == median and ties_go_up) else "low"


def _number(text: str) -> float | None:
    try:
        return number if math.isfinite(number := float(text)) else None
    except ValueError:
        return None
