"""Read a test question's right answer."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from app.maths.answer import read_answer
from app.maths.answer_words import words_in
from app.maths.arithmetic import NAMES, Unreadable
from app.maths.notation import in_notation
from app.maths.quantity import Expected, Quantity
from app.maths.sampling import samples_of
from app.maths.times import TIME, with_colons
from app.maths.units import read_unit, unit_named

MAX_ANSWER_LENGTH = 200
"""Characters in a value that a student types, in a right answer, or in an option."""

_NAME = re.compile("|".join(NAMES))
# The first word after a number: a unit, what is counted, or variables.
_TAIL = re.compile(r"^[^a-zA-Z]*[\d)}*](?P<space> ?)(?P<word>[^\W\d_]+)")
_NEVER_A_UNIT = re.compile(r"\d[aknjvwM]\b")
_NEVER_A_VARIABLE = frozenset("JNVWKL\u03a9")
_UNKNOWN_OPERATION = re.compile(r"\d!|\b(?:sin|cos|tan|log|ln|exp|abs)\b")
_OF_RATIOS = re.compile(r"ratio|scale|rapport|échelle|verhältnis|ma(?:ß|ss)stab", re.IGNORECASE)


@dataclass(frozen=True)
class Key:
    quantity: Quantity
    label: str  # The x of "x = 3".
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
def meanings_of(key: str, question: str = "") -> tuple[Key, ...]:
    """Empty if it cannot be read. "2m" is a length or algebra, and "1h30" is long or a time."""
    if len(key) > MAX_ANSWER_LENGTH or _UNKNOWN_OPERATION.search(key):
        return ()
    found: list[Key] = []
    text = in_notation(key, "en")
    value = _last_side(key, "en")
    tail = _TAIL.match(value)
    symbol = tail["word"] if tail and tail["space"] else ""
    as_a_number = Expected(unit=not _NEVER_A_UNIT.search(text), words=words_in(key), symbol=symbol)
    for written in dict.fromkeys([with_colons(text, expects_a_time=False), text]):
        with suppress(Unreadable):
            found.append(_read(written, as_a_number, question))
    if _may_be_algebra(value, tail, question, is_a_number=bool(found)):
        with suppress(Unreadable):
            letters = variables_in(key, "en")
            found.append(_read(in_notation(key, "en", letters), Expected(letters), question))
    # "4 pm" is no 4 of something.
    return tuple(each for each in found if each.may_be_a_time or not _is_a_time_only(text))


def _is_a_time_only(text: str) -> bool:
    return bool(re.search(r"\d ?(?:[ap]\.?m\b|uhr\b|o'? ?clock)", text, re.IGNORECASE))


def _may_be_algebra(
    value: str, tail: re.Match[str] | None, question: str, is_a_number: bool
) -> bool:
    if tail is None:
        return not is_a_number
    word = tail["word"]
    is_unit = bool(unit_named(word, any_case=False)) and word != "mn"
    if not is_a_number:  # "6 L/100 km" is refused, and not taken for algebra.
        return not (is_unit and tail["space"]) or bool(re.search(r"\w ?[-+]", value))
    if tail["space"]:
        is_plausible = not is_unit and word.islower()
    else:
        is_plausible = not (is_unit and word[1:]) and word not in _NEVER_A_VARIABLE
    if not question or _NEVER_A_UNIT.search(value):
        return is_plausible
    return is_plausible and all(_is_a_variable(letter, question) for letter in word)


def _is_a_variable(letter: str, question: str) -> bool:
    """Whether the question may use it as one: alone, or in a short term."""
    alone = rf"(?<![^\W\d_])(?<!['\u2019]){letter}(?![^\W\d_]|['\u2019])"
    in_a_term = rf"[\d$({{*/^+=-] ?[a-z]{{0,2}}{letter}[a-z]{{0,2}}(?![a-z])"
    return bool(re.search(f"{alone}|{in_a_term}", question, re.IGNORECASE))


def _last_side(written: str, language: str) -> str:
    return _NAME.sub("*", in_notation(written, language, "k").rpartition("=")[2].strip())


def variables_in(written: str, language: str) -> frozenset[str]:
    """If it is read as algebra. Raises `Unreadable` if it cannot be."""
    value = _last_side(written, language)
    start, _, last = value.rpartition(" ")
    unit, rest = read_unit(last)
    if unit and not rest and last[1:2].isalpha() and re.search(r"[\w)]$", start):  # "2x cm"
        value = start
    words = re.findall(r"[^\W\d_]+", value.lower())
    is_algebra = len(value) == 1 or re.search(r"[\d+*/^|{-]|^[xyz]+$", value.lower())
    if not (words and is_algebra) or max(map(len, words)) > 3:
        raise Unreadable
    return frozenset("".join(words))


def _read(text: str, expected: Expected, question: str) -> Key:
    answer = read_answer(text, expected)
    [quantity, *others] = answer.claims
    is_an_equation = any(not value.is_a_number for value in answer.on_the_way)
    if others or is_an_equation or quantity.letters != expected.letters:
        raise Unreadable
    if quantity.letters and len(quantity.terms) > 1:
        raise Unreadable
    for term in quantity.terms:
        samples_of(term)
    may_be_a_time = bool(TIME.search(text)) and not _OF_RATIOS.search(question)
    return Key(quantity, answer.label, may_be_a_time)
