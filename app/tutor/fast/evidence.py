"""Everything that the network is shown of one message."""

from dataclasses import dataclass

from app.content.problem import Problem
from app.maths.prose import in_signs
from app.text.encoder import Encoder, Floats
from app.text.words import plain
from app.tutor.fast import signals
from app.tutor.fast.checks import check, question_in
from app.tutor.fast.reference import Reference, numbers_in, reference_of
from app.tutor.fast.words import ngrams

MAX_STUDENT_LENGTH = 1_200
_MAX_TUTOR_LENGTH = 400


@dataclass(frozen=True)
class Evidence:
    meaning: Floats
    ngrams: list[int]
    signals: signals.Signals
    findings: str
    whole: bool
    # The problem has one answer, and the message ends on a number that is no part of it.
    other_answer: bool


def gather(encoder: Encoder, problem: Problem, tutor: str, student: str) -> Evidence:
    whole = len(student) <= MAX_STUDENT_LENGTH
    if not whole:
        half = MAX_STUDENT_LENGTH // 2
        # At spaces, since half a number would read as a mistake.
        student = f"{student[:half].rpartition(' ')[0]} ; {student[-half:].partition(' ')[2]}"
    if len(tutor) > _MAX_TUTOR_LENGTH:  # Its question comes at the end.
        tutor = tutor[-_MAX_TUTOR_LENGTH:].partition(" ")[2]
    reference = reference_of(problem)
    signs, tutor_signs = in_signs(student), in_signs(tutor)
    words, tutor_words = plain(student), plain(tutor)
    checks = check(signs, tutor_signs, reference.working)
    covered = signals.of_solution(signs, tutor_signs, reference)
    is_unfinished = problem.kind == "well-structured" and not covered["gives_last_result"]
    return Evidence(
        meaning=encoder.meaning(student),
        ngrams=ngrams(words, question_in(tutor_words)),
        signals=signals.of_checks(checks, reference)
        | signals.of_numbers(signs, tutor_signs, checks, reference)
        | covered
        | signals.of_names(signs, tutor_signs, reference)
        | signals.of_words(words, tutor_words, reference)
        | {f"is_{kind}": float(problem.kind == kind) for kind in ("invention", "well-structured")},
        findings=checks.findings,
        whole=whole and checks.whole,
        other_answer=is_unfinished and _ends_elsewhere(signs, reference),
    )


def _ends_elsewhere(signs: str, reference: Reference) -> bool:
    if not (reference.lines and (numbers := numbers_in(signs))):
        return False
    return not (reference.results.has(numbers[-1]) or reference.given.has(numbers[-1]))
