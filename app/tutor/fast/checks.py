"""Every exact check of a message: its sums, its algebra, and its answer to the tutor."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from app.maths.working import Chain, Side, working_in
from app.tutor.fast.algebra import check_against, check_algebra, check_rewritten, equations_in
from app.tutor.fast.sums import SumCheck, check_result, check_sums

# These keep the checks to a few milliseconds. Some 50 short sums fit.
_STUDENT_BUDGET = 550
_TUTOR_BUDGET = 150
_SENTENCE_END = re.compile(r"(?<=[.!;?])(?<!~ \?) ")
ASKS = re.compile(r"^(?:how|what|whats|why|can|could|tell|please|pls)\b")
_REWRITE = re.compile(r"expand|simplif|factori|collect|multiply (?:\w+ )?out|tidy")
_GET = re.compile(r"you get|come to|that (?:make|give)|work (?:it|that) out")
_SOLVE = re.compile(r"solve|value of|(?:what|find|~) (?:is |does |must )?[a-z]\b(?! [a-z]{4})")


@dataclass(frozen=True)
class Checks:
    sums: list[SumCheck]
    algebra: list[SumCheck]
    answer: SumCheck | None  # Of a calculation or an equation in the tutor's question.
    chains: list[Chain]
    heard: list[Chain]  # The tutor's.
    whole: bool

    @property
    def every(self) -> list[SumCheck]:
        return [*self.sums, *self.algebra, *filter(None, [self.answer])]

    @property
    def has_error(self) -> bool:
        return any(check.verdict != "right" for check in self.every)

    @property
    def findings(self) -> str:
        every = self.every
        mistakes = list(dict.fromkeys(check.finding[:200] for check in every if check.finding))
        if mistakes:
            return " ".join(mistakes[:3])
        return "The working that could be checked is right." if every else ""


def check(
    student: str, tutor: str, statement: Sequence[Chain] = (), solution: Sequence[Chain] = ()
) -> Checks:
    """Both texts are from `in_signs`. The chains are the problem's algebra."""
    heard = working_in(tutor, _TUTOR_BUDGET, _letters([*statement, *solution])).chains
    letters = _letters([*statement, *heard])
    working = working_in(student, _STUDENT_BUDGET, letters)
    sums = list(check_sums(working.chains, student))
    algebra = list(check_algebra(working.chains, equations_in([*statement, *heard])))
    if not algebra:
        algebra = list(check_against(working.chains, equations_in(solution), letters))
    answers = [] if ASKS.search(student) else [chain[-1] for chain in working.chains][-6:]
    answer = _check_answer(answers, tutor, heard)
    if answer and answer.verdict != "right" and _first_right(sums + algebra):
        answer = None  # They worked something out, which is checked for itself.
    return Checks(sums, algebra, answer, working.chains, heard, working.whole)


def question_in(tutor: str) -> str:
    """The last question, or else the last sentence."""
    sentences = _SENTENCE_END.split(tutor)
    questions = [sentence for sentence in sentences if sentence.endswith("?")]
    return (questions or sentences)[-1]


def _letters(chains: Sequence[Chain]) -> frozenset[str]:
    return frozenset().union(*(side.letters for chain in chains for side in chain))


def _check_answer(answers: list[Side], tutor: str, heard: list[Chain]) -> SumCheck | None:
    """Right if any of the answers is right for anything that was asked."""
    words = question_in(tutor)
    question = heard if words == tutor else working_in(words, _TUTOR_BUDGET, _letters(heard)).chains
    rewrite, in_percent = _REWRITE.search(words), "%" in words or "percent" in words
    checks: list[SumCheck] = []
    for asked in _open(question) or _open(heard):
        new = [answer for answer in answers if answer.text not in (asked.text, *asked.numbers)]
        if len(answers) == 1 and answers[0].is_number and question:  # Then it is no copy.
            new = answers
        if asked.letters:
            alike = [answer for answer in new if answer.letters and len(answer.pieces) > 1]
            made = [check_rewritten(asked, answer) for answer in alike or (new if rewrite else [])]
            is_the_question = len(answers) < 3 and bool(rewrite or question)
        else:
            made = [check_result(asked, answer, in_percent) for answer in new]
            # Not in "what is 20 + 6, over 56?", where more is asked than was understood.
            ends_it = bool(question) and question[-1][0].text == asked.text
            is_the_question = ends_it or bool(not question and _GET.search(words))
        checks += [own for own in made if own and (is_the_question or own.verdict == "right")]
    for equation in equations_in(question or heard)[-1:]:
        value = answers[0].value if len(answers) == 1 else None
        solvable = len(equation.letters) == 1 and equation.sign == "=" and equation.solved is None
        if value is not None and solvable:
            if equation.holds_at(value):
                checks.append(SumCheck("right", stated=value))
            elif _SOLVE.search(words):
                finding = f"{answers[0].text} does not solve {equation.text}."
                checks.append(SumCheck("wrong", finding, value))
    return _first_right(checks) or (checks[-1] if checks else None)


def _first_right(checks: list[SumCheck]) -> SumCheck | None:
    return next((check for check in checks if check.verdict == "right"), None)


def _open(chains: list[Chain]) -> list[Side]:
    """The expressions that are given without a result."""
    alone = (chain[0] for chain in chains if len(chain) == 1)
    return [side for side in alone if len(side.pieces) > 2 and not side.is_number][-3:]
