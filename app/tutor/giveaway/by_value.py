"""Find the solution's results in a reply, however they are written."""

from collections.abc import Collection
from dataclasses import dataclass

from app.tutor.giveaway.sentences import Clause, Sentence, named
from app.tutor.giveaway.terms import Terms, has_cue, is_idea
from app.tutor.giveaway.values import SampledFormula, Value, ValueRole

# These turn up in any talk about mathematics.
_EVERYDAY = frozenset({*range(13), 0.5, 20, 60, 100, 1000})


@dataclass(frozen=True, eq=False)
class SolutionResult:
    value: Value
    is_answer: bool
    is_given: bool  # The statement has the same number, as a mean may equal one of the data.
    step: int | None
    label: Terms  # The words around it in the solution.
    owners: frozenset[str]
    is_new_to_owner: bool  # The number is not among its owner's data.

    @property
    def is_common(self) -> bool:
        """Whether the number alone tells nothing."""
        return self.is_given or self.value.size in _EVERYDAY


@dataclass(frozen=True, eq=False)
class SolutionWorking:
    formula: SampledFormula
    is_answer: bool


def tells(
    result: SolutionResult,
    value: Value,
    clause: Clause,
    sentence: Sentence,
    names: Collection[str],
    stated: Terms,
) -> bool:
    """Whether a value that equals the result is meant as that result."""
    if not result.is_common:
        return True
    if value.role in (ValueRole.OPERAND, ValueRole.CALCULATION):
        return False
    if value.letter and result.value.letter:
        return value.letter == result.value.letter
    if result.is_answer and value.role is ValueRole.STATED and has_cue("answer", clause.signs):
        return True
    owners = set(named(names, sentence.text))
    if owners and result.owners and not owners & result.owners:
        return False
    if value.role is ValueRole.WORKED_OUT:
        return result.is_answer or result.value.role is ValueRole.WORKED_OUT or not result.is_given
    shared = clause.terms & result.label
    if result.is_new_to_owner and owners == result.owners:
        return bool(shared) or value.role is ValueRole.STATED
    if result.is_given:
        return any(map(is_idea, shared - stated)) or (
            value.role is ValueRole.STATED and bool(shared - stated)
        )
    if result.owners:
        return bool(shared) or (bool(owners) and value.role is ValueRole.STATED)
    # As in "That leaves her with 4."
    return bool(shared) or (result.is_answer and clause.signs.rstrip(".!").endswith(value.text))


def shows(result: SolutionResult, value: Value, clause: Clause, sentence: Sentence) -> bool:
    """Whether a student's value is that result. They get the benefit of any doubt."""
    if not result.is_given:
        if result.is_common and value.role is ValueRole.OPERAND and result.is_answer:
            return False  # The 5 of 3/5 is not the answer 5.
        bare = result.value.text == f"{value.text}%"
        return bare or value.is_about(result.value) or result.value.is_about(value)
    claimed = (
        value.role not in (ValueRole.OPERAND, ValueRole.MENTIONED) or len(sentence.values) == 1
    )
    return value.is_about(result.value) and (claimed or bool(sentence.terms & result.label))


def settles(value: Value, sentence: Sentence) -> bool:
    """Whether the tutor puts a value forward as its own result, and does not merely quote it."""
    results = [found for found in sentence.values if found.is_result]
    quotes = sentence.is_question or has_cue("reports", sentence.plain)
    return value in results[-1:] and not quotes
