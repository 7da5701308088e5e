"""Times of day, and the many ways to write one."""

import re
from collections.abc import Sequence

from app.maths.arithmetic import Value
from app.maths.rewriting import Rewrites

TIME = re.compile(r"(?<![\d.:])\d\d?(?: ?: ?[0-5]\d){1,2}(?![\d.:])")
HALVES_OF_DAY = ("am", "pm")
HALF_A_DAY = 12 * 60 * 60

_HOUR, _MINUTES = r"(?<![\d.:])(\d\d?)", r"([0-5]\d)(?![\d.:])"
_CLEARLY = Rewrites(
    (r"(?<![^\W\d_])([ap])\.m\b\.?", r"\1m"),
    (rf"{_HOUR}(?: ?h ?| uhr | heures? ){_MINUTES}(?! ?m)", r"\1:\2"),
    (rf"{_HOUR}\.{_MINUTES}(?= ?(?:[ap]m|uhr)\b)", r"\1:\2"),
    (rf"{_HOUR} ?(?:(?=[ap]m\b)|uhr\b|o'? ?clock)", r"\1:00 "),
    (r"(?<=:\d\d) ?(?:h|uhr)\b", ""),
    (r"(?<![\d.:])0(\d:\d\d)\b(?! ?[ap]m\b|:)", r"\1 am"),
)
_PERHAPS = Rewrites(
    # "1.20" for the scale 1:20 is no time.
    (rf"(?!1\.){_HOUR}\.{_MINUTES}", r"\1:\2"),
    (rf"{_HOUR} ?(?:h|heures?)$", r"\1:00"),
)


def with_colons(text: str, expects_a_time: bool) -> str:
    """`text` is from `in_notation`. A time is written as 16:30, or as 4:30 pm."""
    text = _CLEARLY.applied(text)
    return _CLEARLY.applied(_PERHAPS.applied(text)) if expects_a_time else text


def seconds_of(terms: Sequence[Value], half_of_day: str) -> Value:
    hours = terms[0] % 12 + 12 * HALVES_OF_DAY.index(half_of_day) if half_of_day else terms[0]
    return sum(term * 60 ** (2 - place) for place, term in enumerate([hours, *terms[1:]]))
