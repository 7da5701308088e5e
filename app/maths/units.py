"""Read a unit as people write it, and convert between units."""

import re
from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Any

import yaml

from app.maths.arithmetic import Value
from app.maths.rewriting import Rewrites
from app.text.words import folded

if TYPE_CHECKING:
    from pint import UnitRegistry

# All that a spelling may mean, as pint writes it: a pound is money or a mass.
Unit = frozenset[str]

MAX_FACTORS = 4
_FACTOR = re.compile(
    r"(?:(?P<before>square|sq|quadrat|cubic|cu|kubik)(?:\.? |(?=[^\W\d_]{2})))?"
    r"(?:(?:degrees?|degrés?|deg|grad) (?=celsius|centigrade|fahrenheit|kelvin|[cfk]\b))?"
    r"(?P<name>\u00b0(?: ?[cf]\b)?|[$€£¢]|[^\W\d_]++(?!'\w))"
    r"(?:(?:\^[({]?|(?=(?:[23]|-[123])(?!\d|\.\d|/)))(?P<power>-?[1-4])(?!\d)[)}]?"
    r"| (?P<after>carrés?|square|cubes?)\b)?",
    re.IGNORECASE,
)
_JOIN = re.compile(
    r"(?P<per> ?(?:p(?=/))?/ ?\(?| à l'"
    r"| (?:per|pro|par|je|each|every|(?:in )?an?|in (?:der|einer)|die|en une?|l[ea]) )"
    r"| ?\* ?|[ .-]|(?=\u00b0)",
    re.IGNORECASE,
)
_RESPELT = Rewrites(
    (r"^(k?m)([sh]\^?[({]?-)", r"\1 \2"),  # ms^-1 is no millisecond.
    (r"^(k?m|k)\.?p\.?h\b\.?", r"\1ph"),
    (r"^km h$", "kmh"),
)
_POWERS = {"s": 2, "q": 2, "ca": 2, "cu": 3, "k": 3}


@dataclass(frozen=True)
class _Spellings:
    symbols: dict[str, set[str]]
    any_case: dict[str, set[str]]
    currencies: frozenset[str]


@cache
def _spellings() -> _Spellings:
    table = yaml.safe_load(Path(__file__).with_name("units.yaml").read_bytes())
    symbols, any_case = defaultdict(set), defaultdict(set)
    for unit, (own_symbols, names) in (table["units"] | table["plain_units"]).items():
        prefixes = table["prefixes"] if unit in table["units"] else {}
        for prefix, (sign, spoken) in {"": ("", ""), **prefixes}.items():
            if prefix + unit in table["unused"]:
                continue
            for symbol in own_symbols.split():
                symbols[sign + symbol].add(prefix + unit)
            for start, name in product(spoken.split() or [""], names.split()):
                any_case[start + name].add(prefix + unit)
                any_case[f"{start}{name}s"].add(prefix + unit)
    names = {*any_case}
    for symbol, units in symbols.items():
        if folded(symbol) not in names:
            # "CM" is a typed "cm", but "mw" may be "mW" or "MW".
            any_case[folded(symbol)] |= symbols.get(symbol.lower(), units)
    for symbol in table["with_a_plural"]:
        any_case[f"{symbol}s"] |= symbols[symbol]
    return _Spellings(dict(symbols), dict(any_case), frozenset(table["currencies"]))


def unit_named(name: str, any_case: bool = True) -> Unit:
    """Empty if it is none. A single letter in the wrong case is a unit only with `any_case`."""
    spellings, name = _spellings(), name.replace(" ", "")
    if name in spellings.symbols:
        return frozenset(spellings.symbols[name])
    return frozenset(spellings.any_case.get(folded(name), ()) if any_case or name[1:] else ())


def read_unit(text: str, any_case: bool = True) -> tuple[Unit, str]:
    """The unit that the text starts with, if any, and the rest of the text."""
    text = _RESPELT.applied(text)
    factors: list[list[str]] = []
    end = start = 0
    sign, after_a_space = 1, False
    while len(factors) < MAX_FACTORS and (factor := _FACTOR.match(text, start)):
        name, rest = factor["name"], text[factor.end() :]
        # After a mere space, a word is more of the unit only if it is a symbol, as in "N m".
        is_more = not after_a_space or (name in _spellings().symbols and name != "in")
        is_a_word = name.lower() == "in" and not factor["power"] and rest.strip(" .)")
        if not (names := unit_named(name, any_case)) or is_a_word or not is_more:
            break
        word = (factor["before"] or factor["after"] or "").lower()
        power = sign * int(factor["power"] or _POWERS.get(word[:2]) or _POWERS.get(word[:1], 1))
        factors.append([each if power == 1 else f"({each})**{power}" for each in sorted(names)])
        end = factor.end()
        if not (join := _JOIN.match(text, end)):
            break
        start, sign = join.end(), -1 if join["per"] else sign
        after_a_space = join[0] in (" ", ".", "-")
    return frozenset(" * ".join(each) for each in product(*factors) if each), text[end:]


def currencies_in(unit: Unit) -> frozenset[str]:
    words = {word for meaning in unit for word in re.findall(r"\w+", meaning)}
    return _spellings().currencies & words


def converted(value: Value, unit: str, wanted: str) -> Value | None:
    """None if the units measure different things."""
    if unit == wanted:
        return value
    registry = _registry()
    from pint import PintError

    try:
        result = registry.Quantity(Fraction(value), unit).to(wanted).magnitude
    except PintError:
        return None
    # Radians bring in pi, which is never exact.
    is_exact = isinstance(value, Fraction) and "radian" not in unit + wanted
    return Fraction(result) if is_exact else float(result)


@cache
def _registry() -> "UnitRegistry[Any]":
    """It takes half a second to load, and most answers are in their key's own unit."""
    from pint import UnitRegistry

    registry: UnitRegistry[Any] = UnitRegistry(non_int_type=Fraction)
    for definition in (
        "money = [money]",
        *(f"{currency} = money" for currency in _spellings().currencies),
        "small_coin = money / 100",
        "metric_pound = 500 * gram",
        "unstated = [unstated]",
    ):
        registry.define(definition)
    return registry
