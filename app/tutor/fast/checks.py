"""Every exact check of a message: its sums, its algebra, and its answer to the tutor."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from app.tutor.fast.algebra import Equation, check_algebra, check_rewritten, equations_in
from app.tutor.fast.sums import Check, check_result, check_sums
from app.tutor.fast.working import Chain, working_in

# These keep the checks to a few milliseconds. A page of real working uses about half.
_STUDENT_BUDGET = 500
_TUTOR_BUDGET = 150
_SENTENCE_END = re.compile(r"(?<=[.!;?])(?<!~ \?) ")


@dataclass(frozen=True)
class Checks:
    sums: list[Check]
    algebra: list[Check]
    answer: Check | None  # Of a calculation or an equation in the tutor's question.
    chains: list[Chain]
    whole: bool

    @property
    def findings(self) -> str:
        every = [*self.sums, *self.algebra, *filter(None, [self.answer])]
        mistakes = list(dict.fromkeys(it.finding[:200] for it in every if it.finding))
        if mistakes:
            return " ".join(mistakes[:3])
        return "The working that could be checked is right." if every else ""


def check(student: str, tutor: str, given: Sequence[Equation] = ()) -> Checks:
    """Both texts are from `in_signs`. `given` are the equations of the problem's statement."""
    working = working_in(student, _STUDENT_BUDGET)
    asked = working_in(tutor, _TUTOR_BUDGET).chains
    sums = list(check_sums(working.chains, student))
    algebra = list(check_algebra(working.chains, [*given, *equations_in(asked)]))
    answer = _check_answer(working.chains, working_in(question_in(tutor), _TUTOR_BUDGET).chains)
    if answer and answer.verdict != "right" and (sums or algebra):
        answer = None  # They worked something out, which is checked for itself.
    return Checks(sums, algebra, answer, working.chains, working.whole)


def question_in(tutor: str) -> str:
    """The last question, or else the last sentence."""
    sentences = _SENTENCE_END.split(tutor)
    return next((it for it in reversed(sentences) if it.endswith("?")), sentences[-1])


def _check_answer(chains: Sequence[Chain], question: Sequence[Chain]) -> Check | None:
    answers = [it[-1] for it in chains][-6:]
    checks: list[Check | None] = []
    for asked in (it[0] for it in question if len(it) == 1 and len(it[0].pieces) > 1):
        if asked.letters:
            rewritten = [it for it in answers if it.letters and len(it.pieces) > 1]
            checks += [check_rewritten(asked, it) for it in rewritten if it.text != asked.text]
        elif not asked.is_number:
            results = [it for it in answers if it.text not in (asked.text, *asked.numbers)]
            checks += [check_result(asked, it) for it in results]
    for equation in equations_in(question)[-1:]:
        if len(equation.letters) == 1 and len(answers) == 1 and answers[0].value is not None:
            value = answers[0].value
            finding = f"{answers[0].text} does not solve {equation.text}."
            holds = equation.holds_at(value)
            checks.append(Check("right", stated=value) if holds else Check("wrong", finding, value))
    found = [it for it in checks if it]
    return next((it for it in found if it.verdict == "right"), found[-1] if found else None)
