"""Read a test question's right answer."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from app.maths.answer import read_answer
from app.maths.answer_words import words_in
from app.maths.arithmetic import Unreadable
from app.maths.notation import in_notation
from app.maths.quantity import NAMES, Expected, Quantity
from app.maths.sampling import samples_of
from app.maths.units import unit_named

MAX_ANSWER_LENGTH = 200

_A_TIME = re.compile(r"(?<![\d.:])\d\d?(?: ?: ?[0-5]\d){1,2}(?![\d.:])")
# Straight after a number, any other letter may be a variable too.
_ONLY_A_UNIT = re.compile(r"[\d)}] [^\W\d_]|[^\W\d_]{2}(?<!mn)|[JNVWK\u03a9\u00b0]")


@dataclass(frozen=True)
class Key:
    quantity: Quantity
    may_be_a_time: bool


def check_key(key: str) -> None:
    if len(key) > MAX_ANSWER_LENGTH:
        raise ValueError(f"an answer may have at most {MAX_ANSWER_LENGTH} characters.")
    if re.search(r"\d\{?,\}?\d", key):
        raise ValueError("write one value, with a decimal point and no commas, such as 12500.5.")
    if not meanings_of(key):
        raise ValueError(
            f"{key!r} cannot be read as a value. Write one number or expression, "
            "such as 14, 0.5, 3/4, 25%, 900 J, 2:3 or 2x+1."
        )


@lru_cache(maxsize=512)
def meanings_of(key: str) -> tuple[Key, ...]:
    """Two for "2m", which is a length or algebra. None if it cannot be read."""
    if len(key) > MAX_ANSWER_LENGTH:
        return ()
    found: list[Key] = []
    with suppress(Unreadable):
        found.append(_read(key, frozenset()))
    value = in_notation(key, "en", "k").rpartition("=")[2].strip()
    if not (found and _ONLY_A_UNIT.search(re.sub("|".join(NAMES), "", value))):
        with suppress(Unreadable):
            found.append(_read(key, _variables(value)))
    return tuple(dict.fromkeys(found))


def _variables(value: str) -> frozenset[str]:
    start, _, last = value.rpartition(" ")
    if last[1:] and unit_named(last) and re.search(r"[\w)]$", start):  # As in "2x cm".
        value = start
    without_names = re.sub("|".join(NAMES), "*", value.lower())
    words = re.findall(r"[^\W\d_]+", without_names)
    is_algebra = len(value) == 1 or re.search(r"[\d+*/^|{-]|^[xyz]+$", without_names)
    if words and (not is_algebra or max(map(len, words)) > 3):
        raise Unreadable
    return frozenset("".join(words))


def _read(key: str, letters: frozenset[str]) -> Key:
    text = in_notation(key, "en", letters)
    # In a key, "3a" and "3n" are algebra, and "300K" is a temperature.
    may_have_unit = not re.search(r"\d(?: ?[aknM]|[jvw])\b", text)
    answer = read_answer(text, Expected(letters, may_have_unit, words_in(key)))
    [quantity, *others] = answer.claims
    is_an_equation = any(not value.is_a_number for value in answer.on_the_way)
    if others or is_an_equation or quantity.letters != letters:
        raise Unreadable
    if letters and len(quantity.terms) > 1:
        raise Unreadable
    for term in quantity.terms:
        samples_of(term)
    return Key(quantity, may_be_a_time=bool(_A_TIME.search(text)))
