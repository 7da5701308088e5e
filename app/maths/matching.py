"""Whether one value is a key's: True, False, or None where that is for a person to say."""

import math
import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import permutations, product

from app.maths.answer_words import are_alike
from app.maths.arithmetic import Token, Unreadable, Value, value_of
from app.maths.key import Key
from app.maths.quantity import Quantity
from app.maths.sampling import agree, is_close, samples_of
from app.maths.times import HALF_A_DAY, HALVES_OF_DAY, seconds_of
from app.maths.units import converted, currencies_in, unit_named

Verdict = bool | None

# What a word, or a unit that the key lacks, may hide: "3 lower" for -3, or "20 cm" for 0.2.
_BY_A_WORD = (100, 10**3, 10**6, 10**9)
_BY_A_UNIT = tuple(10**power for power in range(1, 10))
_BY_AN_OLD_UNIT = (3, 7, 12, 16, 24, 60, 3600, Fraction(18, 5))
_ALSO_SHORT_FOR = {"m": ("minute", "mile", "mole"), "k": ("kilo",)}
_OLD_UNIT = re.compile("second|minute|hour|day|week|month|year|inch|foot|yard|ounce")


def unanimous(verdicts: Iterable[Verdict]) -> Verdict:
    found = set(verdicts)
    return found.pop() if len(found) == 1 else None


def matches(given: Quantity, key: Key, margin: Fraction, subject: Sequence[str] = ()) -> Verdict:
    """`subject` are the words before the value. Raises `Unreadable` if it is no expression."""
    wanted = key.quantity
    if len(given.terms) > 1 or len(wanted.terms) > 1:
        return _as_ratio_or_time(given, key)
    if given.letters or wanted.letters:
        return _as_algebra(given, wanted, margin)
    value, right = _value(given.tokens), _value(wanted.tokens)
    words = (*subject, *given.words)
    if wanted.unit:
        # In "900 jools" and "in km it is 2", the unit is one that was not read.
        unread = given.words if given.unit else subject
        if any(map(unit_named, unread)) or (given.words and not given.unit):
            return None
        if given.unit and given.tokens[-1] != "%":
            return _in_units(value, given, right, wanted, margin)
    # The key names what it counts, or a unit that we do not know. So may the answer.
    alike = bool(given.words and wanted.words) and are_alike(wanted.words[0], given.words[0])
    if wanted.words and not alike and (given.words or given.unit != wanted.unit):
        return None
    if (verdict := _as_number(value, given, right, wanted, margin)) is not False:
        return verdict
    factors: list[Fraction | int] = [*_BY_A_WORD] if words else []
    if words and value > 0:
        factors.append(-1)
    if given.unit:
        factors += _BY_A_UNIT
    if any(map(_OLD_UNIT.search, given.unit)):
        factors += _BY_AN_OLD_UNIT
    scaled = (each for factor in factors for each in (value * factor, value / factor))
    return None if right and any(is_close(each, right, margin) for each in scaled) else False


def _value(tokens: Sequence[Token]) -> Value:
    try:
        return value_of(tokens, {})
    except ArithmeticError:
        raise Unreadable from None


def _as_number(
    value: Value, given: Quantity, right: Value, wanted: Quantity, margin: Fraction
) -> Verdict:
    in_percent = given.tokens[-1] == "%"
    if wanted.tokens[-1] == "%":
        values = [value] if in_percent else [value, value / 100]
        return not given.unit and any(is_close(each, right, margin / 100) for each in values)
    if in_percent and wanted.unit:
        return False
    if is_close(value, right, margin):
        return True
    # "What percentage...?" has the key 25 as often as 25%. But 0.5 may be a probability.
    if in_percent and is_close(value * 100, right, margin):
        return True if math.fabs(right) > 1 else None
    return False


def _in_units(
    value: Value, given: Quantity, right: Value, wanted: Quantity, margin: Fraction
) -> Verdict:
    if given.unit & wanted.unit:
        return is_close(value, right, margin)
    if is_close(value, right, margin) and _may_be_the_same_unit(given, wanted):
        return None
    currencies = currencies_in(given.unit), currencies_in(wanted.unit)
    if all(currencies) and currencies[0] != currencies[1]:
        return None
    verdicts: list[Verdict] = []
    for unit, keys_unit in product(given.unit, wanted.unit):
        if (in_keys_unit := converted(value, unit, keys_unit)) is None:
            continue
        if is_close(in_keys_unit, right, margin):
            verdicts.append(True)
        else:
            verdicts.append(None if _may_be_meant(value, in_keys_unit, right) else False)
    if verdicts:
        return unanimous(verdicts)
    # "5 €" for 5 €/kg, and "12 square units" for 12 cm^2, may be all that was asked.
    is_unstated = any("unstated" in meaning for meaning in given.unit | wanted.unit)
    return None if all(currencies) or is_unstated else False


def _may_be_the_same_unit(given: Quantity, wanted: Quantity) -> bool:
    if given.spelling.casefold() == wanted.spelling.casefold():  # "nm" for "Nm".
        return True
    # "8 hours a day" for 8 h. It may also be a word that only looks like more of the unit.
    if any(meaning.startswith(f"{keys} * ") for meaning, keys in product(given.unit, wanted.unit)):
        return True
    also = _ALSO_SHORT_FOR.get(given.spelling.lower().partition("/")[0], ())
    return any(meaning.startswith(also) for meaning in wanted.unit)


def _may_be_meant(typed: Value, in_keys_unit: Value, right: Value) -> bool:
    """As "1.6 km" for a mile is rounded, and a rise of "5 K" is one of 5 °C."""
    if not typed or not in_keys_unit:
        return False
    power = math.log10(math.fabs(in_keys_unit / typed))
    if math.isclose(power, round(power), abs_tol=1e-9):
        return False
    is_a_rise = typed == right and abs(in_keys_unit - typed) == Fraction("273.15")
    return is_a_rise or math.isclose(in_keys_unit, right, rel_tol=0.011)


def _as_algebra(given: Quantity, wanted: Quantity, margin: Fraction) -> Verdict:
    right = samples_of(wanted.tokens)
    if len(wanted.tokens) == 1 and (given.unit or given.words):  # "It is a B" does not choose A.
        return None
    if given.unit and not given.letters:  # "4 metres" for "4m".
        return None
    if agree(samples_of(given.tokens), right, margin):
        return True
    # 3x + 1 for 3n + 1 may have been left to the student. Another letter for "B" was not.
    own, keys = sorted(given.letters - wanted.letters), sorted(wanted.letters - given.letters)
    if len(own) == len(keys) == len(wanted.letters) < 3 and len(wanted.tokens) > 1:
        for order in permutations(keys):
            renamed: dict[Token, Token] = dict(zip(own, order, strict=True))
            if agree(samples_of([renamed.get(t, t) for t in given.tokens]), right, margin):
                return None
    return False


def _as_ratio_or_time(given: Quantity, key: Key) -> Verdict:
    terms, right = ([_value(term) for term in each.terms] for each in (given, key.quantity))
    if len(terms) == 1 or len(right) == 1:  # Neither is a division.
        return None
    if len(terms) != len(right):
        return None if key.may_be_a_time else False
    crossed = ((a * right[0], b * terms[0]) for a, b in zip(terms, right, strict=True))
    in_proportion = any(terms) and all(is_close(a, b, Fraction()) for a, b in crossed)
    in_proportion &= bool(right[0]) or terms == right
    if not key.may_be_a_time:
        return in_proportion
    if any(word.lower() not in HALVES_OF_DAY for word in given.words):  # "In the evening"
        return None
    half, keys_half = _half_of_day(given), _half_of_day(key.quantity)
    gap = seconds_of(terms, half) - seconds_of(right, keys_half)
    if gap == 0 or (terms == right and not (half and (keys_half or right[0] == 12))):
        return True
    if half and keys_half:
        return False
    # 10:30 may be a ratio, and 4:30 may be in the afternoon.
    return None if (in_proportion and not keys_half) or gap % HALF_A_DAY == 0 else False


def _half_of_day(time: Quantity) -> str:
    return next((word.lower() for word in time.words if word.lower() in HALVES_OF_DAY), "")
