"""The values in a sentence, each with the part that it plays there."""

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

    def is_about(self, other: "Value") -> bool:
        """Whether they are equal, or one is the other rounded sensibly."""
        if abs(self.size - other.size) > abs(self.size) / 10:
            return False
        return same(self.size, other.size) or self._rounds(other, 2) or other._rounds(self, 3)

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
        it[0]
        for it in re.finditer(NUMBER, clause)
        if AFTER_A_LABEL.search(clause[max(it.start() - 12, 0) : it.start()])
    }
    values = (value for chain in chains for value in _values(chain))
    return [it for it in values if it.text not in labels or it.role is not ValueRole.MENTIONED]


def _values(chain: Chain) -> Iterator[Value]:
    alone = [it.text for it in chain if it.letters and len(it.pieces) == 1]
    for place, side in enumerate(chain):
        if not (side.is_number or _SCIENTIFIC.search(side.text)):
            for number, percent in re.findall(rf"({NUMBER})(%?)", side.text):
                yield Value(
                    float(number) / (100 if percent else 1), number + percent, ValueRole.OPERAND
                )
        if side.value is not None:
            role = _role(side, chain[:place], ends=place == len(chain) - 1)
            text = written(side.value) if role is ValueRole.CALCULATION else side.text.strip("{}")
            yield Value(side.value, text, role, alone[0] if alone else "")


def _role(side: Side, before: Chain, ends: bool) -> ValueRole:
    whole = side.value is not None and side.value.is_integer()
    is_division = whole and ("/" in side.text or not (side.is_number or "^" in side.text))
    if is_division or not (side.is_number or _PLAIN_VALUE.fullmatch(side.text)):
        return ValueRole.CALCULATION
    if ends and any(it.value is not None and not it.is_number for it in before):
        return ValueRole.WORKED_OUT
    return ValueRole.STATED if side.joined_by and ends else ValueRole.MENTIONED
