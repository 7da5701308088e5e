"""Times and ratios. math-verify reads a colon as a division, and so would take 4:30 for 2:15."""

import re
from fractions import Fraction
from typing import NamedTuple

from app.maths.arithmetic import Value
from app.maths.times import seconds_of

_DRESSING = re.compile(r"\\(?:text\w*|mathrm|mbox)|\\[ ,;!]|[\s~{}]")
_CLOCK = re.compile(r"([01]?\d|2[0-4])(?::([0-5]\d))?(?::([0-5]\d))?(?:([ap])\.?m\.?)?", re.I)


class Time(NamedTuple):
    hour: int
    minute: int
    second: int
    half: str  # "a", "p", or empty if it does not say.

    @property
    def of_day(self) -> Value:
        return seconds_of([*map(Fraction, self[:3])], self.half and f"{self.half}m")


def time_in(answer: str) -> Time | None:
    found = _CLOCK.fullmatch(_DRESSING.sub("", answer.rpartition("=")[2]))
    if not found or not (found[2] or found[4]):
        return None
    hour, minute, second, half = found.groups("")
    return Time(int(hour), int(minute or 0), int(second or 0), half.lower())


def same_time(one: Time, other: Time) -> bool:
    """Either may leave out a.m. or p.m., as it may a unit."""
    if one.half and other.half:
        return one.of_day == other.of_day
    return one.of_day == other.of_day or one[:3] == other[:3]


def ratio_in(answer: str) -> list[str]:
    """Its terms. It has none unless it has a colon, and is no set such as {x : x > 0}."""
    terms = re.split(r"(?<!\\):", answer.rpartition("=")[2])
    return terms if len(terms) > 1 and "\\{" not in answer else []
