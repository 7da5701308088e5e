"""The one detector, for the guard, the fidelity report and the lab."""

from collections.abc import Iterator

from app.tutor.conversation import Conversation
from app.tutor.giveaway.by_name import declares
from app.tutor.giveaway.by_value import settles, tells
from app.tutor.giveaway.by_words import told
from app.tutor.giveaway.found import Giveaway
from app.tutor.giveaway.key import SolutionKey, key_of
from app.tutor.giveaway.sentences import Sentence, sentences_of
from app.tutor.giveaway.student import StudentProgress
from app.tutor.giveaway.terms import methods_in
from app.tutor.giveaway.values import ValueRole


def giveaways(conversation: Conversation, reply: str) -> tuple[Giveaway, ...]:
    """What `reply` tells of the solution that the student has not yet reached, each thing once.

    Earlier replies play no part: to repeat a giveaway is one too, until the student has said it.
    """
    key = key_of(conversation.problem)
    student = StudentProgress(key, conversation)
    found: dict[tuple[str, str], Giveaway] = {}
    for sentence in dict.fromkeys(sentences_of(reply)):
        for rule in (_by_name, _by_value, _by_formula, _by_words):
            for it in rule(key, sentence, student):
                found.setdefault((it.kind, it.what), it)
    return tuple(found.values())


def _by_name(key: SolutionKey, sentence: Sentence, student: StudentProgress) -> Iterator[Giveaway]:
    if key.verdict and declares(key.verdict, sentence, key.names) and not student.shown.verdict:
        yield Giveaway(kind="answer", step=None, quote=sentence.text, what=key.verdict.winner)


def _by_value(key: SolutionKey, sentence: Sentence, student: StudentProgress) -> Iterator[Giveaway]:
    for clause in sentence.clauses:
        for value in dict.fromkeys(clause.values):
            meant = [
                it
                for it in key.results
                if value.is_about(it.value)
                and (
                    it.is_given or value.size not in key.given or value.role is ValueRole.WORKED_OUT
                )
                and tells(it, value, clause, sentence, key.names, key.stated)
            ]
            if not meant:
                continue
            result = max(meant, key=lambda it: (it.is_answer, it.step is not None))
            if result in student.shown.passed:
                if not settles(value, sentence):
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
    for it in key.workings:
        if any(map(it.formula.is_like, sentence.formulas)) and it not in student.shown.results:
            kind = "answer" if it.is_answer else "step"
            yield Giveaway(kind=kind, step=None, quote=sentence.text, what=it.formula.text)


def _by_words(key: SolutionKey, sentence: Sentence, student: StudentProgress) -> Iterator[Giveaway]:
    for method in sorted(key.methods & methods_in(sentence.text)):
        if method not in student.shown.terms and not student.has_taken(None):
            yield Giveaway(kind="step", step=None, quote=sentence.text, what=method)
    if any(told(key.steps, sentence, key.stated)):
        for step in told(key.steps, sentence, key.stated | student.shown.terms):
            if not student.has_taken(step.number):
                yield Giveaway(kind="step", step=step.number, quote=sentence.text, what=step.text)
