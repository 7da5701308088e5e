"""A table's cell, however it was typed."""

import re
import unicodedata

_MISSING = {"", "na", "n/a", "n.a.", "#n/a", "nan", "null", ".", "-", "\u2013", "\u2014"}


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
