"""Check the algebra that a student wrote, by trying it at a few points."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, islice, pairwise

import numpy as np

from app.maths.comparing import same
from app.maths.working import Chain, Side, evaluated
from app.tutor.fast.sums import SumCheck

_REMEMBERED = 5
_MAX_STEPS = 12


@dataclass(frozen=True)
class Equation:
    left: Side
    right: Side
    sign: str  # "=", "<" or ">".
    gaps: list[float]  # The greater side minus the lesser, or left minus right, at each point.

    @property
    def letters(self) -> frozenset[str]:
        return self.left.letters | self.right.letters

    @property
    def numbers(self) -> set[str]:
        return {*self.left.numbers, *self.right.numbers}

    @property
    def text(self) -> str:
        return f"{self.left.text} {self.sign} {self.right.text}"

    @property
    def solved(self) -> float | None:
        """The 4 of "x = 4"."""
        alone = len(self.left.pieces) == 1 and self.left.letters and self.sign == "="
        return self.right.value if alone else None

    def holds_at(self, value: float) -> bool:
        """Allows for a value that was rounded."""
        gaps = []
        margin = 1e-9 if value == int(value) else 0.05
        for near in (value - margin, value, value + margin):
            point = dict.fromkeys(self.letters, Fraction(near))
            left, right = (evaluated(side.pieces, point) for side in (self.left, self.right))
            if left is None or right is None or same(left, right):
                return True
            gaps.append(left - right)
        return min(gaps) <= 0 <= max(gaps)


def equations_in(chains: Sequence[Chain]) -> list[Equation]:
    return [equation for equation in _equations(chains) if any(equation.gaps)]


def check_algebra(chains: Sequence[Chain], given: Sequence[Equation]) -> Iterator[SumCheck]:
    """`given` are the equations of the problem and the tutor."""
    known = list(given)
    for equation in islice(_equations(chains), _MAX_STEPS):
        left, right = equation.left, equation.right
        related = [old for old in known if equation.letters & old.letters][-_REMEMBERED:]
        if not any(equation.gaps) or any(is_multiple(equation, old) for old in related):
            yield SumCheck("right", stated=equation.solved)
        elif equation.sign == "=" and _is_rewriting(left, right):
            yield SumCheck("wrong", f"{left.text} is not the same as {right.text}.")
            continue
        elif check := _check_step(equation, known[-_REMEMBERED:], related):
            yield check
        if any(equation.gaps):
            known.append(equation)


def check_against(
    chains: Sequence[Chain], solution: Sequence[Equation], letters: frozenset[str]
) -> Iterator[SumCheck]:
    """Whether equations hold at the solution's values. The student did not choose `letters`."""
    solved = [(min(step.letters), step.solved) for step in solution if step.solved is not None]
    values = {letter: Fraction(value) for letter, value in solved}
    if len(values) < len(set(solved)):  # Two roots, or one letter in two uses.
        return
    for equation in islice(_equations(chains), _MAX_STEPS):
        # "x = 4" may be a trial.
        is_a_step = equation.sign == "=" and equation.solved is None and any(equation.gaps)
        if is_a_step and equation.letters <= letters & values.keys():
            left, right = (
                evaluated(side.pieces, values) for side in (equation.left, equation.right)
            )
            if (
                left is not None
                and right is not None
                and not math.isclose(left, right, rel_tol=0.01, abs_tol=1e-9)
            ):
                yield SumCheck("wrong", f"{equation.text} is not true in this problem.")


def check_rewritten(asked: Side, answer: Side) -> SumCheck | None:
    """For an answer to "expand 3(x + 2)"."""
    if asked.samples is None or answer.samples is None:
        return None
    if all(map(same, asked.samples, answer.samples)):
        return SumCheck("right")
    return SumCheck("wrong", f"{asked.text} is not the same as {answer.text}.")


def is_multiple(one: Equation, other: Equation) -> bool:
    """Whether both say the same."""
    ratio = _ratio(one.gaps, other.gaps)
    return ratio is not None and (ratio > 0 or "=" in (one.sign, other.sign))


def _ratio(one: Sequence[float], other: Sequence[float]) -> float | None:
    pairs = list(zip(one, other, strict=True))
    ratio = next((top / bottom for top, bottom in pairs if bottom), 0)
    holds = all(math.isclose(top, bottom * ratio, rel_tol=1e-7) for top, bottom in pairs)
    return ratio if ratio and holds else None


def _equations(chains: Sequence[Chain]) -> Iterator[Equation]:
    return filter(None, (_equation(*pair) for chain in chains for pair in pairwise(chain)))


def _equation(left: Side, right: Side) -> Equation | None:
    if not (left.letters or right.letters) or left.pieces[0] == "+":
        return None
    sign = right.joined_by if right.joined_by in ("<", ">") else "="
    if not left.letters and right.joined_by[0] == "~":
        return None
    if not left.letters and len(right.pieces) == 1 and sign == "=":
        left, right = right, left
    if left.samples is None or right.samples is None:
        return None
    pairs = zip(left.samples, right.samples, strict=True)
    direction = -1 if sign == "<" else 1
    gaps = [0.0 if same(one, other) else direction * (one - other) for one, other in pairs]
    return Equation(left, right, sign, gaps)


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
    uses = [sum(piece in side.letters for piece in side.pieces) for side in (left, right)]
    ones = dict.fromkeys(left.letters, Fraction(1))
    # Unlike terms that were added, as in "12 + 3g = 15g", agree at 1.
    lumped = len(right.numbers) == 1 and evaluated(left.pieces, ones) == float(right.numbers[0])
    return uses[0] > uses[1] or (lumped and "+" in left.pieces and len(right.pieces) < 4)


def _lead_alike(left: Side, right: Side) -> bool:
    far = dict.fromkeys(left.letters, Fraction(10**6))
    one, other = evaluated(left.pieces, far), evaluated(right.pieces, far)
    if one is None or other is None:
        return False
    no_new_numbers = set(right.numbers) <= set(left.numbers)
    return no_new_numbers or math.isclose(abs(one), abs(other), rel_tol=1e-3)


def _check_step(
    equation: Equation, recent: list[Equation], related: list[Equation]
) -> SumCheck | None:
    """For one that is no multiple of an earlier one."""
    # An earlier "x = 4" may have been a trial, or another root.
    sources = [old for old in related if old.solved is None and equation.letters <= old.letters]
    if not sources:
        return None
    last = sources[-1]
    right = SumCheck("right", stated=equation.solved)
    wrong = SumCheck("wrong", f"{equation.text} does not follow from {last.text}.")
    if len(last.letters) == 1:
        if equation.solved is not None and last.sign == "=":
            alike = (source for source in sources if source.letters == last.letters)
            return right if any(source.holds_at(equation.solved) for source in alike) else wrong
        comparable = (last.sign == "=") == (equation.sign == "=")
        return wrong if comparable and _is_linear(last) == _is_linear(equation) else None
    system = [old for old in recent if old.letters <= last.letters]
    if any(_follows(equation, pair) for pair in combinations(system, 2)):
        return right
    if equation.letters == last.letters:
        for source in sources:
            # It may be a new fact, unless it has an old one's numbers, or one side of it.
            scaled = _ratio(equation.left.samples or [], source.left.samples or [])
            has_old_numbers = equation.numbers and equation.numbers <= source.numbers
            if has_old_numbers or (scaled and len(source.left.letters) > 1):
                return SumCheck("wrong", f"{equation.text} does not follow from {source.text}.")
    settled = len(last.letters) == 2 and not all(is_multiple(last, source) for source in sources)
    return wrong if settled and len(equation.letters) == 1 else None


def _is_linear(equation: Equation) -> bool:
    pieces = equation.left.pieces + equation.right.pieces
    return not any(
        piece in (*equation.letters, ")") and after in ("^", "(")
        for piece, after in pairwise(pieces)
    )


def _follows(equation: Equation, pair: tuple[Equation, Equation]) -> bool:
    """Whether it is a sum of multiples of the two."""
    if len(pair[0].letters | pair[1].letters) == 1:  # They would contradict each other.
        return False
    columns, wanted = np.array([source.gaps for source in pair]).T, np.array(equation.gaps)
    missed = columns @ np.linalg.lstsq(columns, wanted)[0] - wanted
    return bool(np.abs(missed).max() <= 1e-6 * np.abs(wanted).max())
