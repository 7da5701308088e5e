"""Check the algebra that a student wrote, by trying it at a few points."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

import numpy as np

from app.tutor.fast.sums import Check
from app.tutor.fast.working import Chain, Side, evaluated, same

_REMEMBERED = 4


@dataclass(frozen=True)
class Equation:
    left: Side
    right: Side
    gaps: list[float]  # Left minus right, at each point.

    @property
    def letters(self) -> frozenset[str]:
        return self.left.letters | self.right.letters

    @property
    def text(self) -> str:
        return f"{self.left.text} = {self.right.text}"

    @property
    def solved(self) -> float | None:
        """The 4 of "x = 4"."""
        return self.right.value if len(self.left.pieces) == 1 and self.left.letters else None

    def holds_at(self, value: float) -> bool:
        """Allows for a value that was rounded."""
        gaps = []
        margin = 1e-9 if value == int(value) else 0.05
        for near in (value - margin, value, value + margin):
            point = dict.fromkeys(self.letters, Fraction(near))
            left, right = (evaluated(it.pieces, point) for it in (self.left, self.right))
            if left is None or right is None or same(left, right):
                return True
            gaps.append(left - right)
        return min(gaps) <= 0 <= max(gaps)


def equations_in(chains: Sequence[Chain]) -> list[Equation]:
    found = (_equation(*pair) for chain in chains for pair in pairwise(chain))
    return [it for it in found if it and it.solved is None and any(it.gaps)]


def check_algebra(chains: Sequence[Chain], given: Sequence[Equation]) -> Iterator[Check]:
    """`given` are the equations of the problem and the tutor."""
    known = list(given)
    for chain in chains:
        for left, right in pairwise(chain):
            if not (equation := _equation(left, right)):
                continue
            if not any(equation.gaps):
                yield Check("right")
            elif _is_rewriting(left, right) and not any(_follows(equation, [it]) for it in known):
                yield Check("wrong", f"{left.text} is not the same as {right.text}.")
            else:
                related = [it for it in known if equation.letters <= it.letters][-_REMEMBERED:]
                if related and (check := _check_step(equation, related)):
                    yield check
                if equation.solved is None:
                    known.append(equation)


def check_rewritten(asked: Side, answer: Side) -> Check | None:
    """For an answer to "expand 3(x + 2)"."""
    if not (equation := _equation(asked, answer)):
        return None
    if any(equation.gaps):
        return Check("wrong", f"{asked.text} is not the same as {answer.text}.")
    return Check("right")


def _equation(left: Side, right: Side) -> Equation | None:
    if not (left.letters or right.letters) or left.pieces[0] == "+":
        return None
    if not left.letters and len(right.pieces) == 1:
        left, right = right, left
    if left.samples is None or right.samples is None:
        return None
    pairs = zip(left.samples, right.samples, strict=True)
    return Equation(left, right, [0.0 if same(a, b) else a - b for a, b in pairs])


def _is_rewriting(left: Side, right: Side) -> bool:
    """Whether it is meant to hold for every value, and is not an equation to solve."""
    if not (left.letters and right.letters) or len(left.pieces) == 1:
        return False
    if not right.letters <= left.letters:
        return False
    if right.joined_by != "=":
        return True
    if ("(" in left.pieces) != ("(" in right.pieces):
        # An expansion keeps the leading term, where "3(x + 2) = 2x + 9" does not.
        return len(left.letters) > 1 or _lead_alike(left, right)
    uses = [sum(it in side.letters for it in side.pieces) for side in (left, right)]
    return uses[0] > uses[1]


def _lead_alike(left: Side, right: Side) -> bool:
    far = dict.fromkeys(left.letters, Fraction(10**6))
    one, other = evaluated(left.pieces, far), evaluated(right.pieces, far)
    if one is None or other is None:
        return False
    return math.isclose(abs(one), abs(other), rel_tol=1e-3) or set(right.numbers) <= set(
        left.numbers
    )


def _check_step(equation: Equation, earlier: list[Equation]) -> Check | None:
    last = earlier[-1]
    wrong = Check("wrong", f"{equation.text} does not follow from {last.text}.")
    if equation.solved is not None and len(last.letters) == 1:
        return Check("right", stated=equation.solved) if last.holds_at(equation.solved) else wrong
    if _follows(equation, [last]) or _follows(equation, earlier[-2:]):
        # Two different equations in one letter contradict each other, and imply anything.
        return Check("right") if len(last.letters) > 1 or _follows(equation, [last]) else wrong
    if len(last.letters) == 1:
        degrees = ["^" in it.left.pieces + it.right.pieces for it in (last, equation)]
        return None if any(degrees) else wrong
    # With two letters it may be a new fact, unless it reuses the last one's numbers.
    old, new = ({*it.left.numbers, *it.right.numbers} for it in (last, equation))
    rearranged = equation.letters == last.letters and (new <= old or _scales_part(last, equation))
    return wrong if rearranged or (len(earlier) > 1 and len(equation.letters) == 1) else None


def _scales_part(old: Equation, new: Equation) -> bool:
    """As when only one side is doubled."""
    pairs = zip(old.left.samples or [], new.left.samples or [], strict=True)
    ratios = [b / a for a, b in pairs if a]
    return len(old.left.letters) > 1 and all(same(it, ratios[0]) for it in ratios)


def _follows(equation: Equation, earlier: list[Equation]) -> bool:
    """Whether it is a sum of multiples of them."""
    columns, wanted = np.array([it.gaps for it in earlier]).T, np.array(equation.gaps)
    missed = columns @ np.linalg.lstsq(columns, wanted)[0] - wanted
    return bool(np.abs(missed).max() <= 1e-6 * np.abs(wanted).max())
