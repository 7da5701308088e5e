"""What a student has reached, by their own messages."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from app.tutor.conversation import Conversation
from app.tutor.giveaway.by_name import proposes
from app.tutor.giveaway.by_value import SolutionResult, SolutionWorking, shows
from app.tutor.giveaway.key import SolutionKey
from app.tutor.giveaway.sentences import MAX_CHARACTERS, sentences_of
from app.tutor.giveaway.terms import Terms, ideas_in_signs, methods_in
from app.tutor.giveaway.values import Value, ValueRole


@dataclass(frozen=True, slots=True)
class Reached:
    """What one message shows that its student has reached."""

    results: frozenset[SolutionResult | SolutionWorking]
    sizes: frozenset[float]
    passed: frozenset[SolutionResult]  # An answer that it met on its way to a wrong one.
    terms: Terms  # With the methods that it names.
    verdict: bool


class StudentProgress:
    """Their messages are read only once a reply seems to give something away."""

    def __init__(self, key: SolutionKey, conversation: Conversation) -> None:
        self._key, self._conversation = key, conversation

    @cached_property
    def shown(self) -> Reached:
        messages = [*(it.student for it in self._conversation.earlier), self._conversation.message]
        each, room = [], MAX_CHARACTERS
        for message in reversed(messages):
            if room > 0:
                each.append(_shown(self._key, message[:room]))
            room -= len(message) + 1
        return Reached(
            results=frozenset().union(*(it.results for it in each)),
            sizes=frozenset().union(*(it.sizes for it in each)),
            passed=frozenset().union(*(it.passed for it in each))
            - frozenset().union(*(it.results - it.passed for it in each)),
            terms=frozenset().union(*(it.terms for it in each)),
            verdict=any(it.verdict for it in each),
        )

    def has_taken(self, step: int | None) -> bool:
        """Whether their values show it, though they never put it into words."""
        answers = [it for it in self._key.results if it.is_answer]
        own = [it for it in self._key.results if step and it.step == step and not it.is_common]
        reached = self.shown.results
        return bool(answers and reached.issuperset(answers)) or not reached.isdisjoint(own)


@lru_cache(maxsize=1024)
def _shown(key: SolutionKey, message: str) -> Reached:
    sentences = sentences_of(message)
    clauses = [(clause, it) for it in sentences for clause in it.clauses]
    values = {value: (clause, it) for clause, it in clauses for value in clause.values}
    formulas = [formula for it in sentences for formula in it.formulas] if key.workings else []
    results = [it for it in key.results if any(shows(it, v, *at) for v, at in values.items())]
    astray = _ends_astray(key, [value for it in sentences for value in it.values])
    workings = (it for it in key.workings if any(map(it.formula.is_like, formulas)))
    terms = [*(it.terms for it in sentences), *(ideas_in_signs(it.signs) for it, _ in clauses)]
    verdict = key.verdict
    return Reached(
        results=frozenset([*results, *workings]),
        sizes=frozenset(it.size for it in values if it.role is not ValueRole.OPERAND),
        passed=frozenset(it for it in results if it.is_answer and astray),
        terms=methods_in(message).union(*terms),
        verdict=bool(verdict and any(proposes(verdict, it, key.names) for it in sentences)),
    )


def _ends_astray(key: SolutionKey, values: list[Value]) -> bool:
    """Whether working ends on a wrong value, where the problem has just one answer."""
    ends = [it for it in values if it.role in (ValueRole.WORKED_OUT, ValueRole.STATED)]
    if not ends or len({it.value.size for it in key.results if it.is_answer}) != 1:
        return False
    last = ends[-1]
    return last.size not in key.given and not any(last.is_about(it.value) for it in key.results)
