"""Check the arithmetic that a student wrote."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean, median
from typing import Literal

from app.maths.comparing import rounds_to, same, written
from app.maths.working import NUMBER, Chain, Side, evaluated

Verdict = Literal["right", "wrong", "sign"]

_CONVERSIONS = (60, 100, 1000, 1e6, 1 / 60, 1 / 100, 1 / 1000)
# After these, the number is not the value of what came before it.
_COMPARING = frozenset({"more", "less", "fewer", "too", "over", "under", "away", "off", "short"})
_FRACTION = re.compile(r"\d+/\d+|\(\d+ \+ \d+/\d+\)")
_LIST = re.compile(rf"-?{NUMBER}(?:(?:, and |, ?| and | )-?{NUMBER}){{2,30}}")
SUMMARIES: dict[str, Callable[[Sequence[float]], float]] = {
    "mean": fmean,
    "average": fmean,
    "median": median,
    "range": lambda data: max(data) - min(data),
    "total": sum,
    "sum": sum,
    "add": sum,
    "variance": lambda data: fmean(value * value for value in data) - fmean(data) ** 2,
}
_SUMMARY = "(" + "|".join(SUMMARIES) + ")"
_NAMED_BEFORE = re.compile(rf"{_SUMMARY}(?:ed|ing)?(?: of| up)? $")
_RESULT = re.compile(rf" ?[=~](?: \?)? ?(-?{NUMBER})(?! ?[-+*/\d])")
_NAMED_AFTER = re.compile(
    rf",? (?:(?:so|and|which|they|that|the|has a|with a) )*{_SUMMARY}s?"
    rf"(?: up)?(?: to| of| ?[=~](?: \?)?)? ?(-?{NUMBER})(?! ?[-+*/\d]|, ?\d)"
)


@dataclass(frozen=True)
class SumCheck:
    verdict: Verdict
    finding: str = ""
    stated: float | None = None


def check_sums(chains: Sequence[Chain], signs: str) -> Iterator[SumCheck]:
    for chain in chains:
        for left, right in pairwise(chain):
            if check := _check_step(left, right, goes_on=right is not chain[-1]):
                yield check
    yield from _check_lists(signs)


def check_result(calculation: Side, result: Side, in_percent: bool = False) -> SumCheck | None:
    value, stated = calculation.value, result.value
    if value is None or stated is None:
        return None
    readings = list(_readings(calculation, result, value))
    if in_percent:
        readings.append(value * 100)
    if any(_states(reading, calculation, result) for reading in readings):
        return SumCheck("right", stated=stated)
    shown = written(value * 100) + "%" if result.pieces[-1] == "%" else written(value)
    finding = f"{calculation.text} is {shown}, not {result.text}."
    return SumCheck("sign" if same(value, -stated) else "wrong", finding, stated)


def _check_step(left: Side, right: Side, goes_on: bool) -> SumCheck | None:
    if left.value is None or right.value is None or left.pieces[0] == "+":
        return None
    if right.joined_by in ("<", ">"):
        return None
    if left.is_number:  # Often a label, as in "week 3 = 141", so it is never held against them.
        holds = not right.is_number and same(left.value, right.value)
        return SumCheck("right", stated=left.value) if holds else None
    # A running total, as in "3 + 4 = 7 * 2 = 14".
    if not right.is_number and right.numbers and rounds_to(left.value, right.numbers[0]):
        carried = float(right.numbers[0])
        # Of "1/2 + 3/4 = 1/4", the 1 is no rounded total.
        is_a_result = ("/" in left.text or right.text[0] == "(") and _FRACTION.fullmatch(right.text)
        if goes_on or (same(left.value, carried) and not is_a_result):
            return SumCheck("right", stated=carried)
    check = check_result(left, right)
    if not check or check.verdict == "right":
        return check
    if right.joined_by != "=":
        if left.pieces[1:2] == ["-"] and len(left.pieces) == 3 and left.value < 0:
            # "The range 12-17 is 5", and "seasons 1-5 make 70".
            return SumCheck("right", stated=right.value) if check.verdict == "sign" else None
        if right.next_word in _COMPARING:
            return None
    # "100 - 20% - 20%" has no one meaning.
    changes = 1 < left.pieces.count("%") < len(left.numbers) and "*" not in left.pieces
    return None if changes else check


def _readings(calculation: Side, result: Side, value: float) -> Iterator[float]:
    """What a student who is right may have meant."""
    yield value
    pieces = calculation.pieces
    if "%" in pieces or "%" in result.pieces:
        yield from (value * 100, value / 100)
    if result.has_unit or calculation.has_unit:
        yield from (value * factor for factor in _CONVERSIONS)
    meant = None
    if len(pieces) > 4 and (pieces[-2] == "/" or pieces[-2] == "^") and "(" not in pieces:
        if pieces.count(pieces[-2]) == 1:  # "13 + 12 + 17 / 3", with its brackets left out.
            meant = evaluated(["(", *pieces[:-2], ")", *pieces[-2:]], {})
    elif pieces[0] == "-" and pieces[2:] == ["^", "2"]:
        meant = -value
    elif len(pieces) == 4 and pieces[1] in "+-" and pieces[3] == "%":  # "80 - 20%"
        meant = evaluated([pieces[0], "*", "(", "1", *pieces[1:], ")"], {})
    if meant is not None:
        yield meant


def _states(value: float, calculation: Side, result: Side) -> bool:
    stated = result.value or 0.0
    if same(value, stated):
        return True
    if value * stated < 0:
        return False
    if result.joined_by == "~ ?" and math.isclose(value, stated, rel_tol=0.05):
        return True
    # Its own numbers may have been rounded.
    rounded = "pi" in calculation.pieces or (
        any(len(number.partition(".")[2]) > 1 for number in calculation.numbers)
        and not {"*", "/", "^"}.isdisjoint(calculation.pieces)
    )
    if rounded and math.isclose(value, stated, rel_tol=0.002):
        return True
    if not result.is_number:
        return False
    number = result.numbers[0]
    zeros = len(number) - len(number.rstrip("0"))
    if zeros and abs(value) > 1000:
        step = 10 ** min(zeros, len(number) - 2)
        if value != int(value) and abs(value - stated) <= step / 2:
            return True
    return rounds_to(value * 100 if "%" in result.pieces else value, number)


def _check_lists(signs: str) -> Iterator[SumCheck]:
    """As in "the mean of 3, 4 and 8 is 5", and "3, 4, 8 add up to 15"."""
    for match in _LIST.finditer(signs):
        before = _NAMED_BEFORE.search(signs[max(match.start() - 20, 0) : match.start()])
        result = _RESULT.match(signs, match.end())
        if before and result:
            name, number = before[1], result[1]
        elif after := _NAMED_AFTER.match(signs, match.end()):
            name, number = after.groups()
        else:
            continue
        listed = [float(number) for number in re.findall(rf"-?{NUMBER}", match[0])]
        value = SUMMARIES[name](listed)
        if rounds_to(value, number):
            yield SumCheck("right", stated=float(number))
        else:
            what = f"The {'sum' if name == 'add' else name} of {', '.join(map(written, listed))}"
            yield SumCheck("wrong", f"{what} is {written(value)}, not {number}.", float(number))
