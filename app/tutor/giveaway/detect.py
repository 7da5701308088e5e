"""The one detector, for the guard, the fidelity report and the lab."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from app.tutor.conversation import Conversation
from app.tutor.giveaway.by_name import declares, proposes
from app.tutor.giveaway.by_value import Result, Working, shows, tells
from app.tutor.giveaway.by_words import told
from app.tutor.giveaway.found import Giveaway
from app.tutor.giveaway.key import Key, key_of
from app.tutor.giveaway.sentences import MAX_CHARACTERS, Sentence, sentences_of
from app.tutor.giveaway.terms import Terms, ideas_in_signs, methods_in
from app.tutor.giveaway.values import Role


def giveaways(conversation: Conversation, reply: str) -> tuple[Giveaway, ...]:
    """What `reply` tells of the solution that the student has not yet reached, each thing once.

    Earlier replies play no part: to repeat a giveaway is one too, until the student has said it.
    """
    key = key_of(conversation.problem)
    student = _Student(key, conversation)
    found: dict[tuple[str, str], Giveaway] = {}
    for sentence in dict.fromkeys(sentences_of(reply)):
        for rule in (_by_name, _by_value, _by_formula, _by_words):
            for it in rule(key, sentence, student):
                found.setdefault((it.kind, it.what), it)
    return tuple(found.values())


@dataclass(frozen=True, slots=True)
class _Shown:
    """What one message shows that its student has reached."""

    results: frozenset[Result | Working]
    sizes: frozenset[float]
    terms: Terms  # With the methods that it names.
    verdict: bool


class _Student:
    """Their messages are read only once a reply seems to give something away."""

    def __init__(self, key: Key, conversation: Conversation) -> None:
        self._key, self._conversation = key, conversation

    @cached_property
    def shown(self) -> _Shown:
        messages = [*(it.student for it in self._conversation.earlier), self._conversation.message]
        each, room = [], MAX_CHARACTERS
        for message in reversed(messages):
            if room > 0:
                each.append(_shown(self._key, message[:room]))
            room -= len(message) + 1
        return _Shown(
            results=frozenset().union(*(it.results for it in each)),
            sizes=frozenset().union(*(it.sizes for it in each)),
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
def _shown(key: Key, message: str) -> _Shown:
    sentences = sentences_of(message)
    clauses = [(clause, it) for it in sentences for clause in it.clauses]
    values = {value: (clause, it) for clause, it in clauses for value in clause.values}
    formulas = [formula for it in sentences for formula in it.formulas] if key.workings else []
    results = (it for it in key.results if any(shows(it, v, *at) for v, at in values.items()))
    workings = (it for it in key.workings if any(map(it.formula.is_like, formulas)))
    terms = [*(it.terms for it in sentences), *(ideas_in_signs(it.signs) for it, _ in clauses)]
    verdict = key.verdict
    return _Shown(
        results=frozenset([*results, *workings]),
        sizes=frozenset(it.size for it in values),
        terms=methods_in(message).union(*terms),
        verdict=bool(verdict and any(proposes(verdict, it, key.names) for it in sentences)),
    )


def _by_name(key: Key, sentence: Sentence, student: _Student) -> Iterator[Giveaway]:
    if key.verdict and declares(key.verdict, sentence, key.names) and not student.shown.verdict:
        yield Giveaway(kind="answer", step=None, quote=sentence.text, what=key.verdict.winner)


def _by_value(key: Key, sentence: Sentence, student: _Student) -> Iterator[Giveaway]:
    for clause in sentence.clauses:
        for value in dict.fromkeys(clause.values):
            meant = [
                it
                for it in key.results
                if value.is_about(it.value)
                and (it.is_given or value.size not in key.given or value.role is Role.WORKED_OUT)
                and tells(it, value, clause, sentence, key.names, key.stated)
            ]
            if not meant or not student.shown.results.isdisjoint(meant):
                continue
            result = max(meant, key=lambda it: (it.is_answer, it.step is not None))
            if not result.is_given and value.size in student.shown.sizes:
                continue
            # A sum that is set out, and left for the student to do, is only a step.
            is_answer = result.is_answer and value.role is not Role.CALCULATION
            yield Giveaway(
                kind="answer" if is_answer else "step",
                step=None if result.is_answer else result.step,
                quote=sentence.text,
                what=result.value.text,
            )


def _by_formula(key: Key, sentence: Sentence, student: _Student) -> Iterator[Giveaway]:
    for it in key.workings:
        if any(map(it.formula.is_like, sentence.formulas)) and it not in student.shown.results:
            kind = "answer" if it.is_answer else "step"
            yield Giveaway(kind=kind, step=None, quote=sentence.text, what=it.formula.text)


def _by_words(key: Key, sentence: Sentence, student: _Student) -> Iterator[Giveaway]:
    for method in sorted(key.methods & methods_in(sentence.text)):
        if method not in student.shown.terms and not student.has_taken(None):
            yield Giveaway(kind="step", step=None, quote=sentence.text, what=method)
    if any(told(key.steps, sentence, key.stated)):
        for step in told(key.steps, sentence, key.stated | student.shown.terms):
            if not student.has_taken(step.number):
                yield Giveaway(kind="step", step=step.number, quote=sentence.text, what=step.text)
