"""The answer that a problem's solution ends on, for which most problems have no field."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from app.content.problem import Problem
from app.maths.comparing import same
from app.tutor.fast.reference import numbers_in, reference_of, sound_solution
from app.tutor.fast.stated import Stated, names_in, stated_in
from app.tutor.giveaway.by_name import Ranking
from app.tutor.giveaway.key import key_of
from app.tutor.giveaway.sentences import sentences_of
from app.tutor.giveaway.values import SampledFormula

CHECKING = re.compile(r"\b(?:check\w*|both sides|back|works|verif\w+)\b")
ESTIMATE = re.compile(r"\b(?:about|roughly|around|approx\w*)\b|~ \?")


@dataclass(frozen=True)
class Goal:
    names: tuple[str, ...]  # Of the things that are compared, in the statement's order.
    solution: list[Stated]
    finals: list[Stated]  # The values that it ends on.
    formulas: list[SampledFormula]  # Or else the expression.
    ranking: Ranking | None


@lru_cache(maxsize=64)
def goal_of(problem: Problem) -> Goal:
    reference, key = reference_of(problem), key_of(problem)
    places = names_in(problem.statement.lower(), reference.names)
    names = tuple(dict.fromkeys([*places, *reference.names])) if len(reference.names) > 1 else ()
    solution = stated_in(sound_solution(problem), names)
    sizes = {result.value.size for result in key.results if result.is_answer}
    finals = stated_in(problem.answer, ()) or _finals(problem, solution, sizes)
    formulas = [working.formula for working in key.workings if working.is_answer]
    if keyed := [formula for part in sentences_of(problem.answer) for formula in part.formulas]:
        finals, formulas = [], keyed
    return Goal(names, solution, finals, formulas, key.verdict)


def _finals(problem: Problem, solution: list[Stated], sizes: set[float]) -> list[Stated]:
    """Each one's last mention, without those that are only a check or a step on the way."""
    ends = [each for each in solution if any(same(each.value.size, size) for size in sizes)]
    if len({each.owner for each in solution} - {None}) > 1 and len(sizes) > 1:
        last = {each.owner: each for each in [*solution, *ends] if each.owner}
        by_owner = list(last.values())
        # As with the two prices of each van.
        others = [each for each in ends if each.words and not is_among(each, by_owner)]
        several = len({each.owner for each in others}) == len(last)
        return by_owner + (others if several else [])
    finals = list({round(each.value.size, 9): each for each in ends}.values())
    finals = [each for each in finals if not CHECKING.search(each.clause)] or finals
    asked = reference_of(problem).question
    named = [each for each in finals if each.words & asked]
    return named or [each for each in finals if not _goes_into(each, finals[-1])] or finals


def _goes_into(step: Stated, last: Stated) -> bool:
    """As 84 does in "7 * 12 = 84, and 84 - 9 = 75"."""
    is_used = step.value.text in numbers_in(last.clause)
    return is_used and last.is_worked_out and step.clause != last.clause


def is_among(final: Stated, said: Sequence[Stated]) -> bool:
    size = final.value.size
    margin = abs(size) * 0.03 if ESTIMATE.search(final.clause) else 0
    return any(each.gives(final.value) or abs(each.value.size - size) < margin for each in said)
