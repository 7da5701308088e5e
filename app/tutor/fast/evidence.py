"""Everything that is known of one message before the network weighs it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from app.content.problem import Problem
from app.maths.prose import in_signs
from app.text.encoder import Encoder, Floats
from app.text.words import plain
from app.tutor.fast import signals
from app.tutor.fast.checks import Checks, check, question_in
from app.tutor.fast.conclusion import Conclusion, conclusion_of
from app.tutor.fast.goal import goal_of
from app.tutor.fast.reference import Reference, numbers_in, reference_of, without_bold
from app.tutor.fast.results import check_results
from app.tutor.fast.stated import stated_in
from app.tutor.fast.sums import SumCheck
from app.tutor.fast.words import ngrams

MAX_STUDENT_LENGTH = 1_200
"""Characters of a message that the fast tracer reads. It skips the middle of a longer one, and is
unsure.
"""
_MAX_TUTOR_LENGTH = 400
# What else a number may mean: "25 + 380 = 405 million", "16.000" for 16000, "1,250" for 1.25.
_OTHER_READINGS = [
    (re.compile(r"(?<=\d) (?:dozen|hundred|thousand|[mb]illion)s?\b", re.IGNORECASE), ""),
    (re.compile(r"(?<=\d)(?<!\b0)\.(?=\d{3}(?!\d))"), ""),
    (re.compile(r"(?<=\d),(?=\d{3}(?![\d,]))"), "."),
]


@dataclass(frozen=True)
class Evidence:
    meaning: Floats
    ngrams: list[int]
    signals: signals.Signals
    checks: Checks  # Of the working.
    results: list[SumCheck]  # Of what is stated with none.
    conclusion: Conclusion
    has_one_answer: bool
    gives_the_key: bool  # The problem's `answer`, and not in reply to some other sum.
    whole: bool

    @property
    def has_error(self) -> bool:
        return self.checks.has_error or any(check.finding for check in self.results)

    @property
    def is_borne_out(self) -> bool:
        """Whether its results were checked, and are right."""
        return not self.has_error and (bool(self.results) or self.conclusion == "reached")

    @property
    def has_other_answer(self) -> bool:
        return self.has_one_answer and self.conclusion == "other"


def gather(
    encoder: Encoder, problem: Problem, tutor: str, student: str, earlier: Sequence[str] = ()
) -> Evidence:
    """`earlier` are the student's last few messages."""
    whole = len(student) <= MAX_STUDENT_LENGTH
    if not whole:
        half = MAX_STUDENT_LENGTH // 2
        # At spaces, since half a number would read as a mistake.
        student = f"{student[:half].rpartition(' ')[0]} ; {student[-half:].partition(' ')[2]}"
    if len(tutor) > _MAX_TUTOR_LENGTH:  # Its question comes at the end.
        tutor = tutor[-_MAX_TUTOR_LENGTH:].partition(" ")[2]
    reference = reference_of(problem)
    tutor_signs = in_signs(without_bold(tutor))
    meant, signs, checks = checked_as_meant(without_bold(student), tutor_signs, reference)
    words, tutor_words = plain(student), plain(tutor)
    said = stated_in(meant, goal_of(problem).names)
    results = check_results(problem, tutor_signs, said)
    conclusion = conclusion_of(problem, meant, said, tutor, earlier)
    is_meant = checks.sums or (len(said) == 1 and not numbers_in(question_in(tutor_signs)))
    return Evidence(
        meaning=encoder.meaning(student),
        ngrams=ngrams(words, question_in(tutor_words)),
        signals=signals.of_checks(checks, reference)
        | signals.of_numbers(signs, tutor_signs, checks, reference)
        | signals.of_solution(signs, tutor_signs, reference)
        | signals.of_names(signs, tutor_signs, reference)
        | signals.of_words(words, tutor_words, reference)
        | {f"is_{kind}": float(problem.kind == kind) for kind in ("invention", "well-structured")}
        | signals.of_results(results, conclusion),
        checks=checks,
        results=results,
        conclusion=conclusion,
        has_one_answer=problem.kind == "well-structured",
        gives_the_key=bool(problem.answer and conclusion == "reached" and is_meant),
        whole=whole and checks.whole,
    )


def checked_as_meant(student: str, tutor: str, reference: Reference) -> tuple[str, str, Checks]:
    """The first reading of its numbers in which the working is right, or else the usual one."""
    others = (pattern.sub(instead, student) for pattern, instead in _OTHER_READINGS)
    readings: list[tuple[str, str, Checks]] = []
    for text in dict.fromkeys([student, *others]):
        signs = in_signs(text)
        checks = check(signs, tutor, reference.working, reference.solved)
        if not checks.has_error and (checks.every or not readings):
            return text, signs, checks
        readings.append((text, signs, checks))
    return readings[0]
