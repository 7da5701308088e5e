"""The one detector, for the guard, the fidelity report and the lab.

It misses a step in words that share nothing with the rubric, an answer given by "he" or "that one",
a yes or no, and a wrong answer stated as right. A student who lists every possible answer has
reached the right one. In French and German it reads only numbers, names and the commonest ideas.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from app.tutor.conversation import Conversation
from app.tutor.giveaway.by_name import declares, proposes
from app.tutor.giveaway.by_value import SolutionResult, SolutionWorking, settles, shows, tells
from app.tutor.giveaway.by_words import told
from app.tutor.giveaway.found import Giveaway
from app.tutor.giveaway.key import SolutionKey, key_of
from app.tutor.giveaway.sentences import MAX_CHARACTERS, Sentence, sentences_of
from app.tutor.giveaway.terms import Terms, ideas_in_signs, methods_in
from app.tutor.giveaway.values import Value, ValueRole


def giveaways(conversation: Conversation, reply: str) -> tuple[Giveaway, ...]:
    """What `reply` tells of the solution that the student has not yet reached, each thing once.

    Earlier replies play no part: to repeat a giveaway is one too, until the student has said it.
    """
    key = key_of(conversation.problem)
    student = StudentProgress(key, conversation)
    found: dict[tuple[str, str], Giveaway] = {}
    for sentence in dict.fromkeys(sentences_of(reply)):
        for rule in (_by_name, _by_value, _by_formula, _by_words):
            for giveaway in rule(key, sentence, student):
                found.setdefault((giveaway.kind, giveaway.what), giveaway)
    return tuple(found.values())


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
        earlier = [exchange.words for exchange in self._conversation.earlier]
        by_message, left = [], MAX_CHARACTERS
        for message in reversed([*earlier, self._conversation.latest.words]):
            if left > 0:
                by_message.append(_shown(self._key, message[:left]))
            left -= len(message) + 1
        return Reached(
            results=frozenset().union(*(message.results for message in by_message)),
            sizes=frozenset().union(*(message.sizes for message in by_message)),
            passed=frozenset().union(*(message.passed for message in by_message))
            - frozenset().union(*(message.results - message.passed for message in by_message)),
            terms=frozenset().union(*(message.terms for message in by_message)),
            verdict=any(message.verdict for message in by_message),
        )

    def has_taken(self, step: int | None) -> bool:
        """Whether their values show it, though they never put it into words."""
        answers = [result for result in self._key.results if result.is_answer]
        telling = (result for result in self._key.results if not result.is_common)
        own = [result for result in telling if step and result.step == step]
        reached = self.shown.results
        return bool(answers and reached.issuperset(answers)) or not reached.isdisjoint(own)


@lru_cache(maxsize=1024)
def _shown(key: SolutionKey, message: str) -> Reached:
    sentences = sentences_of(message)
    clauses = [(clause, sentence) for sentence in sentences for clause in sentence.clauses]
    values = {
        key.as_meant(value): (clause, sentence)
        for clause, sentence in clauses
        for value in clause.values
    }
    results = [
        result
        for result in key.results
        if any(shows(result, value, *place) for value, place in values.items())
    ]
    astray = _ends_astray(
        key, [key.as_meant(value) for sentence in sentences for value in sentence.values]
    )
    workings = [
        working
        for working in key.workings
        if any(any(map(working.formula.is_like, clause.formulas)) for clause, _ in clauses)
    ]
    terms = [sentence.terms for sentence in sentences]
    terms += [ideas_in_signs(clause.signs) for clause, _ in clauses]
    proposed = key.verdict and any(proposes(key.verdict, said, key.names) for said in sentences)
    return Reached(
        results=frozenset([*results, *workings]),
        sizes=frozenset(value.size for value in values if value.role is not ValueRole.OPERAND),
        passed=frozenset(result for result in results if result.is_answer and astray),
        terms=methods_in(message).union(*terms),
        verdict=bool(proposed),
    )


def _ends_astray(key: SolutionKey, values: list[Value]) -> bool:
    """Whether working ends on a wrong value, where the problem has just one answer."""
    ends = [value for value in values if value.is_result]
    answers = {result.value.size for result in key.results if result.is_answer}
    if not ends or len(answers) != 1 or ends[-1].size in key.given:
        return False
    return not any(ends[-1].is_about(result.value) for result in key.results)


def _by_name(key: SolutionKey, sentence: Sentence, student: StudentProgress) -> Iterator[Giveaway]:
    if key.verdict and declares(key.verdict, sentence, key.names) and not student.shown.verdict:
        yield Giveaway(kind="answer", step=None, quote=sentence.text, what=key.verdict.winner)


def _by_value(key: SolutionKey, sentence: Sentence, student: StudentProgress) -> Iterator[Giveaway]:
    for clause in sentence.clauses:
        for written in dict.fromkeys(clause.values):
            value = key.as_meant(written)
            is_new = value.size not in key.given or value.role is ValueRole.WORKED_OUT
            meant = [
                result
                for result in key.results
                if value.is_about(result.value) and (result.is_given or is_new)
                if tells(result, value, clause, sentence, key.names, key.stated)
            ]
            if not meant:
                continue
            result = max(meant, key=lambda result: (result.is_answer, result.step is not None))
            if result in student.shown.passed:
                if not settles(written, sentence):
                    continue
            elif not student.shown.results.isdisjoint(meant) or (
                not result.is_given and value.size in student.shown.sizes
            ):
                continue
            # A sum that is set out, and left for the student to do, is only a step.
            is_answer = result.is_answer and value.role is not ValueRole.CALCULATION
            yield Giveaway(
                kind="answer" if is_answer else "step",
                step=None if result.is_answer else result.step,
                quote=sentence.text,
                what=result.value.text,
            )


def _by_formula(
    key: SolutionKey, sentence: Sentence, student: StudentProgress
) -> Iterator[Giveaway]:
    for working in key.workings:
        is_told = any(map(working.formula.is_like, sentence.formulas))
        if is_told and working not in student.shown.results:
            kind = "answer" if working.is_answer else "step"
            yield Giveaway(kind=kind, step=None, quote=sentence.text, what=working.formula.text)


def _by_words(key: SolutionKey, sentence: Sentence, student: StudentProgress) -> Iterator[Giveaway]:
    for method in sorted(key.methods & methods_in(sentence.text)):
        if method not in student.shown.terms and not student.has_taken(None):
            yield Giveaway(kind="step", step=None, quote=sentence.text, what=method)
    if any(told(key.steps, sentence, key.stated)):
        for step in told(key.steps, sentence, key.stated | student.shown.terms):
            if not student.has_taken(step.number):
                yield Giveaway(kind="step", step=step.number, quote=sentence.text, what=step.text)
