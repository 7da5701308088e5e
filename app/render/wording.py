"""Numbers and lists, as a paper prints them."""

import unicodedata
from collections.abc import Iterable, Sequence

from app.stats.intervals import Interval

ABSENT = "\N{EN DASH}"
MINUS = "\N{MINUS SIGN}"


def number(value: float | None, places: int = 2) -> str:
    return ABSENT if value is None else f"{value:z,.{places}f}".replace("-", MINUS)


def span(interval: Interval | None, places: int = 2) -> str:
    return f"[{number(interval[0], places)}, {number(interval[1], places)}]" if interval else ABSENT


def ci_is(interval: Interval, places: int = 2) -> str:
    return f"95% CI {number(interval[0], places)} to {number(interval[1], places)}"


def estimate(value: float | None, interval: Interval | None, places: int = 2) -> str:
    return (
        f"{number(value, places)} {span(interval, places)}" if interval else number(value, places)
    )


def percent(share: float | None) -> str:
    """Only none is 0%, and only all is 100%."""
    if share is None:
        return ABSENT
    if 0 < share < 0.01 or 0.99 < share < 1:
        return "<1%" if share < 0.01 else ">99%"
    return f"{share:.0%}"


def part(count: int, whole: int) -> str:
    return f"{count:,} ({percent(count / whole)})" if count and whole else f"{count:,}"


def p_value(p: float | None) -> str:
    return "<0.001" if p is not None and p < 0.001 else number(p, 3)


def p_is(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p_value(p)}"


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))


def small_samples(small: Sequence[bool]) -> str:
    return f"{'The' if all(small) else 'Some'} samples are small." if any(small) else ""


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def lower_first(text: str) -> str:
    return text[:1].lower() + text[1:]


def one_line(text: str) -> str:
    """Without the control characters that a terminal would obey, or that XML forbids."""
    spaced = unicodedata.normalize("NFC", " ".join(text.split()))
    return spaced if spaced.isprintable() else "".join(filter(_harmless, spaced))


def _harmless(character: str) -> bool:
    return character.isprintable() or character in "\u200c\u200d"  # Some scripts need joiners.


def numbered(name: str, page: int) -> str:
    """The file of a table or figure that goes on over several pages, counted from 0."""
    return f"{name}-{page + 1}" if page else name


def listed(things: Iterable[str], last: str = "and") -> str:
    *others, final = things
    return f"{', '.join(others)} {last} {final}" if others else final
