"""The values in a sentence, each with the part that it plays there, and its formulas."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from app.maths.comparing import rounds_to, same, written
from app.maths.numerals import AFTER_A_LABEL
from app.maths.working import NUMBER, Chain, Side

_PLAIN_VALUE = re.compile(
    rf"-?(?:{NUMBER}%?|\d+/\d+|\(?\d+ \+ \d+/\d+\)?|{NUMBER} \* 10\^[({{]?-?\d+[)}}]?"
    r"|\d*(?:pi|sqrt[({]?\d+[)}]?))"
)
_SCIENTIFIC = re.compile(r"\* 10\^")
_THREE_PLACES = re.compile(r"\.\d{3}$")


class ValueRole(Enum):
    OPERAND = auto()  # The 70 of "70/5".
    CALCULATION = auto()  # "70/5", or "20 - 6".
    MENTIONED = auto()  # "14 goals".
    STATED = auto()  # "It is 14".
    WORKED_OUT = auto()  # "70/5 = 14".


@dataclass(frozen=True)
class Value:
    size: float
    text: str
    role: ValueRole
    letter: str = ""  # The x of "x = 4".

    @property
    def is_result(self) -> bool:
        return self.role in (ValueRole.STATED, ValueRole.WORKED_OUT)

    def is_about(self, other: "Value") -> bool:
        """Whether they are equal, or one is the other rounded sensibly."""
        if abs(self.size - other.size) > abs(self.size) / 10:
            return False
        return same(self.size, other.size) or self._rounds(other, 2) or other._rounds(self, 3)

    def may_be_a_spelling_of(self, other: "Value") -> bool:
        """6.936 and 6,936 are each thousands in one language, and a decimal in another."""
        small, large = sorted((self, other), key=lambda value: abs(value.size))
        if not (1 <= abs(small.size) < 1000 and same(small.size * 1000, large.size)):
            return False
        is_whole = same(large.size, round(large.size))
        return is_whole and bool(round(large.size) % 10 or _THREE_PLACES.search(small.text))

    def _rounds(self, exact: "Value", least_digits: int) -> bool:
        number = self.text.strip("-%")
        if not re.fullmatch(NUMBER, number) or self.size * exact.size <= 0:
            return False
        # Nearly any whole number of two digits is some value rounded.
        if number.isdigit() and "%" not in self.text:
            least_digits = 3
        size = exact.size * 100 if "%" in self.text else exact.size
        return len(number.replace(".", "").lstrip("0")) >= least_digits and rounds_to(size, number)


def values_in(clause: str, chains: list[Chain]) -> list[Value]:
    """`chains` are the working in `clause`, which is from `in_signs`."""
    labels = {
        number[0]
        for number in re.finditer(NUMBER, clause)
        if AFTER_A_LABEL.search(clause[max(number.start() - 12, 0) : number.start()])
    }
    return [
        value
        for chain in chains
        for value in _values(chain)
        if value.text not in labels or value.role is not ValueRole.MENTIONED
    ]


def _values(chain: Chain) -> Iterator[Value]:
    alone = [side.text for side in chain if side.letters and len(side.pieces) == 1]
    for place, side in enumerate(chain):
        if not (side.is_number or _SCIENTIFIC.search(side.text)):
            for number, percent in re.findall(rf"({NUMBER})(%?)", side.text):
                size = float(number) / 100 if percent else float(number)
                yield Value(size, number + percent, ValueRole.OPERAND)
        if side.value is not None:
            role = _role(side, chain[:place], ends=place == len(chain) - 1)
            text = written(side.value) if role is ValueRole.CALCULATION else side.text.strip("{}")
            yield Value(side.value, text, role, alone[0] if alone else "")


def _role(side: Side, before: Chain, ends: bool) -> ValueRole:
    whole = side.value is not None and side.value.is_integer()
    is_division = whole and ("/" in side.text or not (side.is_number or "^" in side.text))
    if is_division or not (side.is_number or _PLAIN_VALUE.fullmatch(side.text)):
        return ValueRole.CALCULATION
    if ends and any(earlier.value is not None and not earlier.is_number for earlier in before):
        return ValueRole.WORKED_OUT
    return ValueRole.STATED if side.joined_by and ends else ValueRole.MENTIONED


@dataclass(frozen=True)
class SampledFormula:
    """An expression or an equation with letters, as its sides' values at a few points."""

    text: str
    sides: tuple[tuple[float, ...], ...]
    # Its brackets and uses of a letter. These tell an expansion from what was to be expanded.
    shape: tuple[bool, int]

    def is_like(self, other: "SampledFormula") -> bool:
        if (self.shape, len(self.sides)) != (other.shape, len(other.sides)):
            return False
        return any(
            all(all(map(same, one, two)) for one, two in zip(self.sides, sides, strict=True))
            for sides in (other.sides, other.sides[::-1])
        )


def formulas_in(chain: Chain) -> Iterator[SampledFormula]:
    candidates = [[side] for side in chain if _has_parts(side)]
    if len(chain) == 2 and all(len(side.pieces) > 1 or not side.letters for side in chain):
        candidates.append(chain)
    for sides in candidates:
        # Any letters will do, as long as they come in the same order of the alphabet.
        letters = sorted({letter for side in sides for letter in side.letters})
        renamed = dict(zip(letters, "xyz", strict=False))
        pieces = [[renamed.get(piece, piece) for piece in side.pieces] for side in sides]
        samples = [Side(part).samples for part in pieces]
        if renamed and None not in samples:
            every = [piece for side in sides for piece in side.pieces]
            brackets = any("(" in side.text.partition("/")[0] for side in sides)
            rest = "".join(f" {side.joined_by[:1]} {side.text}" for side in sides[1:])
            yield SampledFormula(
                text=sides[0].text + rest,
                sides=tuple(tuple(values or ()) for values in samples),
                shape=(brackets, sum(piece in renamed for piece in every)),
            )


def _has_parts(side: Side) -> bool:
    """A lone x^2 could be about anything."""
    return len(side.pieces) > 3 or not {"+", "-"}.isdisjoint(side.pieces[1:])
