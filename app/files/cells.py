"""What one cell holds. Each reader raises ValueError with words that follow the cell's value."""

import re
import string
import unicodedata
from collections.abc import Callable, Collection

_MISSING = {"", "na", "n/a", "n.a.", "#n/a", "nan", "null", ".", "-", "\u2013", "\u2014"}
_MISSING |= {"#null!", *(f".{letter}" for letter in string.ascii_lowercase)}  # SPSS's and Stata's.
_NUMBER = re.compile(r"[+-]?(?:[0-9]++[.,]?[0-9]*+|[.,][0-9]+)(?:e[+-]?[0-9]{1,3})?")
_GROUPED = re.compile(r"[0-9]{1,3}(?:[., '\u2019][0-9]{3})+")
# A spreadsheet writes these in its own language.
_FLAGS = {
    **dict.fromkeys(("true", "yes", "wahr", "vrai"), True),
    **dict.fromkeys(("false", "no", "falsch", "faux"), False),
}
_LARGEST = 10**9


def name(cell: str) -> str:
    """As typed, less stray spaces and characters that cannot be seen."""
    words = " ".join(unicodedata.normalize("NFKC", cell).split())
    return words if words.isprintable() else "".join(filter(str.isprintable, words)).strip()


def key(cell: str) -> str:
    """For names that are the same in any letter case."""
    return name(cell).casefold()


def word(cell: str) -> str:
    """A header or a keyword, so that `Timed out` is `timed_out`. Empty if it is missing."""
    return "" if is_missing(cell) else re.sub(r"[ -]", "_", key(cell))


def is_missing(cell: str) -> bool:
    return key(cell) in _MISSING


def optional_key(cell: str) -> str:
    return "" if is_missing(cell) else key(cell)


def number(cell: str) -> float | None:
    if (value := _any_number(cell)) is not None and abs(value) > _LARGEST:
        raise ValueError("is too large")
    return value


def _any_number(cell: str) -> float | None:
    if is_missing(cell):
        return None
    text = key(cell).removeprefix("'").replace("\u2212", "-")
    if not _NUMBER.fullmatch(text):
        raise ValueError("is not a number")
    return float(text.replace(",", ".")) + 0.0  # So that -0 is 0.


def between(low: int, high: int) -> Callable[[str], float | None]:
    def read(cell: str) -> float | None:
        value = number(cell)
        if value is not None and not low <= value <= high:
            raise ValueError(f"is not from {low} to {high:,}")
        return value

    return read


def whole(low: int = 0, high: int = _LARGEST) -> Callable[[str], int | None]:
    in_range = between(low, high)

    def read(cell: str) -> int | None:
        if (value := in_range(cell)) is None:
            return None
        if not value.is_integer():
            raise ValueError("is not a whole number")
        return int(value)

    return read


def milliseconds(cell: str) -> float | None:
    """Of any size or sign, since a clock may have been set. Here 1.250 can only be 1250."""
    text = key(cell)
    return _any_number(re.sub(r"\D", "", text) if _GROUPED.fullmatch(text) else text)


def flag(cell: str) -> bool:
    if key(cell) in _FLAGS:
        return _FLAGS[key(cell)]
    try:
        return bool(whole(0, 1)(cell))
    except ValueError:
        raise ValueError("is neither 1 nor 0") from None


def one_of(words: Collection[str]) -> Callable[[str], str]:
    def read(cell: str) -> str:
        if word(cell) and word(cell) not in words:
            raise ValueError(f"is not one of {', '.join(words)}")
        return word(cell)

    return read
