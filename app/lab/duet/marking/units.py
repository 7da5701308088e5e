"""Take the unit off an answer. math-verify would drop it, and so take 5 m for 5 cm."""

import re
from fractions import Fraction
from typing import NamedTuple


class Unit(NamedTuple):
    measures: str
    size: Fraction


_KNOWN = {
    name: Unit(measures, Fraction(size))
    for measures, sizes in {
        "length": {
            "mm millimeter millimetre": "0.001",
            "cm centimeter centimetre": "0.01",
            "m meter metre": "1",
            "km kilometer kilometre": "1000",
            "in inch inches": "0.0254",
            "ft foot feet": "0.3048",
            "yd yard": "0.9144",
            "mi mile": "1609.344",
        },
        "mass": {"mg milligram": "0.001", "g gram": "1", "kg kilogram": "1000"},
        "time": {"s sec second": "1", "min minute": "60", "h hr hour": "3600", "day": "86400"},
        "capacity": {"ml milliliter millilitre": "0.001", "l liter litre": "1"},
        "money": {"cent": "0.01", "dollar": "1"},
    }.items()
    for names, size in sizes.items()
    for name in names.split()
}
_DOLLAR = Unit("money^1", Fraction(1))
_POWERS = {"square": 2, "sq": 2, "squared": 2, "cubic": 3, "cubed": 3, "2": 2, "3": 3}
_POWER = r"(?:\s*\^\s*\{?[23]\}?)?"
_SPACE = r"(?:\s|~|\\[ ,;:!])"
# Words in \text, or after a space. A single letter is a unit only after a plain number.
_AT_THE_END = re.compile(
    rf"""(?<=[\d}})]|i) (?:
      (?: {_SPACE}* /? \\(?:text|textrm|mbox|mathrm) \s* \{{ (?!\s*[ie]\s*\}}) [A-Za-z ./^23]+ \}}
          {_POWER} )+
    | (?<!\ i) (?: {_SPACE}+ (?!pi\b) [A-Za-z][A-Za-z./]+ {_POWER} )+
    ) \Z""",
    re.VERBOSE,
)
_AFTER_A_NUMBER = re.compile(rf"-?[\d.,]+((?:\s+[mgshlL](?:/[sh])?|[cmk]m|[mk]g|ml){_POWER})")
# These change the value, or make the answer a choice of two.
_NO_UNIT = re.compile(r"\b(?:or|and|not|to|times|hundred|thousand|[mb]illion|[ap]\.?m)\b", re.I)


def without_unit(answer: str) -> tuple[str, Unit | None]:
    """A word that is no known unit, such as apples, is dropped and gives None."""
    if found := _AFTER_A_NUMBER.fullmatch(answer):
        start = found.start(1)
    elif (found := _AT_THE_END.search(answer)) and not _is_value(answer, found):
        start = found.start()
    else:
        return answer, _DOLLAR if "\\$" in answer else None
    written = re.sub(r"\\[a-z]+", " ", answer[start:].lower())
    if "percent" in written:
        return answer[:start] + "\\%", None
    words = re.findall(r"[a-z]+|[23/]", written)
    power = next((_POWERS[it] for it in words if it in _POWERS), 1)
    match [it for it in words if it not in _POWERS]:
        case [name] if unit := _KNOWN.get(name) or _KNOWN.get(name.removesuffix("s")):
            return answer[:start], Unit(f"{unit.measures}^{power}", unit.size**power)
    return answer[:start], None


def _is_value(answer: str, found: re.Match[str]) -> bool:
    # As in `2 + 3 ab`, where nothing but the letters' length suggests a word.
    algebra = "\\" not in found[0] and found[0].split()[0].lower() not in _KNOWN
    short = algebra and len(found[0].split()[0].partition("^")[0]) < 4
    return short or bool(_NO_UNIT.search(found[0])) or not re.search(r"\d|\\pi", answer)
