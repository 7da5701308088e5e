"""All that a reply could give away of one problem, from its answer, solution and rubric."""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from app.content.problem import Problem
from app.maths.comparing import same
from app.text.figures import with_descriptions
from app.tutor.fast.reference import reference_of
from app.tutor.giveaway.by_name import Ranking, verdict_of
from app.tutor.giveaway.by_value import SolutionResult, SolutionWorking
from app.tutor.giveaway.by_words import StepTerms
from app.tutor.giveaway.sentences import (
    MAX_CHARACTERS,
    MAX_SENTENCE,
    Clause,
    Sentence,
    is_listed,
    named,
    sentences_of,
)
from app.tutor.giveaway.terms import Terms, is_idea, methods_in, terms_in, terms_of_step
from app.tutor.giveaway.values import Value, ValueRole

_MAX_LINES, _MAX_RESULTS, _MAX_STEPS = 100, 150, 20

# By name, the numbers that the statement gives of it.
Data = dict[str, frozenset[float]]

# A solution may also say where the tempting methods lead, and what else would do.
_ASIDE = re.compile(
    r"\b(?:wrongly|mistake\w*|tempting|common error|gives only|(?:picks?|ties) [A-Z]\w*)\b"
    r"|^(?:Also acceptable|Check\b)"
)
_CONCLUDES = re.compile(r"^(?:So|Therefore|Thus|Hence|Donc|Also)\b|\banswer\b|=")


@dataclass(frozen=True)
class SolutionLine:
    sentences: list[Sentence]

    @property
    def heading(self) -> str:
        """The "Mike" of "Mike: mean 14"."""
        heading, colon, _ = self.sentences[0].text[:30].partition(":")
        return heading if colon else ""


@dataclass(frozen=True, eq=False)
class SolutionKey:
    names: frozenset[str]  # Of the things that the problem compares.
    stated: Terms  # The statement's.
    given: frozenset[float]
    results: list[SolutionResult]
    workings: list[SolutionWorking]
    verdict: Ranking | None
    steps: list[StepTerms]
    methods: frozenset[str]
    answer: Value | None  # The problem's own, if that is one number.
    tolerance: float

    def as_meant(self, value: Value) -> Value:
        """As one of the results, if it is that in another language or within the tolerance."""
        if abs(value.size) in self.given:
            return value
        known = [result.value for result in self.results]
        if any(same(value.size, result.size) for result in known):
            return value
        # Chats are full of small whole numbers, as in "10 minutes left".
        in_passing = value.text.isdigit() and value.size < 100 and not value.is_result
        tolerance = 0 if in_passing else self.tolerance * (1 + 1e-9)
        if self.answer and abs(value.size - self.answer.size) <= tolerance:
            return replace(value, size=self.answer.size)
        spelt = next(filter(value.may_be_a_spelling_of, known), value)
        return replace(value, size=spelt.size)


@lru_cache(maxsize=64)
def key_of(problem: Problem) -> SolutionKey:
    posed = with_descriptions(problem.statement)
    statement = sentences_of(posed.replace(" | ", " ; ").replace("|", " "))
    lines = _lines_of(with_descriptions(problem.solution))
    sentences = [sentence for line in lines for sentence in line.sentences]
    names = frozenset(name.capitalize() for name in reference_of(problem).names)
    rubric = [step[:MAX_SENTENCE] for step in problem.rubric[:_MAX_STEPS]]
    steps = [
        StepTerms(number, step, terms_of_step(step)) for number, step in enumerate(rubric, start=1)
    ]
    verdict = verdict_of(sentences, statement, names)
    wordy = (sentence.text for sentence in sentences if not sentence.values)
    explained = [text for text in wordy if not named(names, text)][:_MAX_STEPS]
    used = methods_in(" ".join([*(sentence.text for sentence in sentences), *rubric]))
    keyed, data = sentences_of(problem.answer), _data(problem, statement, names)
    answer = _one_number(keyed)
    return SolutionKey(
        names=names,
        stated=_terms(statement),
        given=_sizes(statement),
        results=_results(lines, data, statement, steps, answer)[-_MAX_RESULTS:],
        workings=_with_answer([*_workings(lines, statement)], keyed),
        verdict=verdict,
        steps=[*steps, *(StepTerms(None, text, terms_of_step(text)) for text in explained)],
        methods=used - methods_in(posed),
        answer=answer,
        tolerance=problem.tolerance / 100 if "%" in problem.answer else problem.tolerance,
    )


def _one_number(keyed: list[Sentence]) -> Value | None:
    """Neither algebra, nor a ratio or a time, whose parts are no answers."""
    values = [value for sentence in keyed for value in sentence.values]
    whole = [value for value in values if value.role is not ValueRole.OPERAND]
    return replace(whole[0], role=ValueRole.STATED) if len(whole) == 1 else None


def _with_answer(workings: list[SolutionWorking], keyed: list[Sentence]) -> list[SolutionWorking]:
    """If the problem's answer is algebra, no other formula is the answer."""
    if not (answers := [formula for sentence in keyed for formula in sentence.formulas][-1:]):
        return workings
    steps = (working for working in workings if not working.formula.is_like(answers[0]))
    return [
        *(SolutionWorking(working.formula, is_answer=False) for working in steps),
        SolutionWorking(answers[0], is_answer=True),
    ]


def _terms(sentences: list[Sentence]) -> Terms:
    return frozenset(term for sentence in sentences for term in sentence.terms)


def _sizes(sentences: list[Sentence]) -> frozenset[float]:
    values = (value for sentence in sentences for value in sentence.values)
    return frozenset(abs(value.size) for value in values if value.role is not ValueRole.CALCULATION)


def _data(problem: Problem, statement: list[Sentence], names: frozenset[str]) -> Data:
    """From a name's column, or else from its row and the table's heading."""
    columns = reference_of(problem).series
    heading = _sizes([sentence for sentence in statement if " ; " in sentence.text][:1])
    data = {}
    for name in names:
        row = _sizes([sentence for sentence in statement if named([name], sentence.text)])
        data[name] = row | heading if row else frozenset(columns.get(name.lower(), ()))
    return data


def _results(
    lines: list[SolutionLine],
    data: Data,
    statement: list[Sentence],
    steps: list[StepTerms],
    answer: Value | None,
) -> list[SolutionResult]:
    names = frozenset(data)
    sizes, stated = _sizes(statement), _terms(statement)
    asked = _terms([sentence for sentence in statement if sentence.is_asked])
    given = [value for sentence in statement for value in sentence.values]
    assigned = {(value.letter, value.size) for value in given if value.letter}
    endings = _final_values(lines, names, lambda value: abs(value.size) in sizes)
    final = _answers({value.size for value in endings}, lines, answer)
    results = [
        SolutionResult(
            value=value,
            is_answer=value.size in final and value.role is not ValueRole.OPERAND,
            is_given=abs(value.size) in sizes,
            step=_step_of(label, steps, stated),
            label=(label | asked if value.size in final else label) - terms_in(" ".join(names)),
            owners=frozenset(named(names, f"{line.heading}: {sentence}")),
            is_new_to_owner=value.size not in (data.get(line.heading) or {value.size}),
        )
        for line in lines
        for sentence, label, value in _labelled(line)
        if value.role is not ValueRole.CALCULATION and value.size
        if (value.letter, value.size) not in assigned
    ]

    if answer and not any(
        result.is_answer and result.value.size == answer.size for result in results
    ):
        results.append(
            SolutionResult(
                value=answer,
                is_answer=True,
                is_given=abs(answer.size) in sizes,
                step=None,
                label=asked - terms_in(" ".join(names)),
                owners=frozenset(),
                is_new_to_owner=False,
            )
        )

    def is_wanted(result: SolutionResult) -> bool:
        if result.is_common:
            return result.value.role is not ValueRole.OPERAND
        # One result for each place where a value is worked out. An answer outranks its other uses.
        return result.is_answer or not any(same(result.value.size, size) for size in final)

    return list(filter(is_wanted, results))


def _answers(endings: set[float], lines: list[SolutionLine], answer: Value | None) -> set[float]:
    """A solution that goes on past the problem's answer ends on a check, or on a remark.

    One that never has that value may end on it in another unit, or rounded.
    """
    if answer is None:
        return endings
    values = (value for line in lines for sentence in line.sentences for value in sentence.values)
    alike = {value.size for value in values if same(value.size, answer.size)}
    goes_on = alike and endings.isdisjoint(alike)
    return {answer.size, *alike, *(() if goes_on else endings)}


def _labelled(line: SolutionLine) -> Iterator[tuple[str, Terms, Value]]:
    for sentence in line.sentences:
        lead = terms_in(line.heading)
        for clause in sentence.clauses:
            if not clause.values:  # As in "Rounded down, they use 246 seats".
                lead |= clause.terms
            yield from ((sentence.text, lead | clause.terms, value) for value in clause.values)


def _step_of(label: Terms, steps: list[StepTerms], stated: Terms) -> int | None:
    """The one step whose words are most like those around a value."""
    telling = {term for term in label if is_idea(term) or term not in stated}
    new = telling - stated
    fits = {step.number: len(step.terms & telling) + len(step.terms & new) for step in steps}
    best = [number for number, fit in fits.items() if fit == max(fits.values()) > 1]
    return best[0] if len(best) == 1 else None


def _workings(lines: list[SolutionLine], statement: list[Sentence]) -> Iterator[SolutionWorking]:
    given = [formula for sentence in statement for formula in sentence.formulas]
    clauses = (clause for sentence in statement for clause in sentence.clauses)
    spelt = "".join(clause.signs for clause in clauses).replace(" ", "")
    sentences = [sentence for line in lines for sentence in line.sentences]
    with_maths = [sentence for sentence in sentences if sentence.values or sentence.formulas]
    for sentence in with_maths:
        for formula in sentence.formulas:
            if not (formula.text.replace(" ", "") in spelt or any(map(formula.is_like, given))):
                # It is the answer where the solution ends on it, and not on a value.
                final = sentence is with_maths[-1] and formula in sentence.clauses[-1].formulas[-1:]
                yield SolutionWorking(formula, is_answer=final and len(formula.sides) == 1)


def _lines_of(solution: str) -> list[SolutionLine]:
    """Without its asides."""
    lines: list[SolutionLine] = []
    since_list = None
    for text in solution[:MAX_CHARACTERS].splitlines()[:_MAX_LINES]:
        listed, kept = is_listed(text), []
        for sentence in sentences_of(text):
            if listed:
                since_list = 0
            elif since_list is not None:
                since_list += 1
            # A list of results is followed by its conclusion, and then by remarks.
            may_be_remark = (since_list or 0) > 1 and sentence.values and not sentence.formulas
            is_remark = may_be_remark and not _CONCLUDES.search(sentence.text)
            if not (is_remark or _ASIDE.search(sentence.text)):
                kept.append(sentence)
        if kept:
            lines.append(SolutionLine(kept))
    return lines


def _final_values(
    lines: list[SolutionLine], names: Collection[str], is_given: Callable[[Value], bool]
) -> Iterator[Value]:
    """What the last line of results ends on, or else each line of a list by name."""

    def ends(clause: Clause) -> list[Value]:
        working = (ValueRole.OPERAND, ValueRole.CALCULATION)
        shown = [value for value in clause.values if value.role not in working]
        stated = [value for value in shown if value.role is not ValueRole.MENTIONED]
        alone = shown if len(clause.signs.split()) < 4 else []
        return stated or [value for value in shown if not is_given(value)] or alone

    def ending(line: SolutionLine) -> list[Value]:
        before_the_end = r"\b[Ss]o |[,;] " if line.heading in names else r"\b[Ss]o "
        for sentence in reversed(line.sentences):
            tail = re.split(before_the_end, sentence.text)[-1]
            for part in (Sentence(tail), sentence):
                if found := [value for clause in part.clauses for value in ends(clause)]:
                    return found
                if line.heading in names and part.values:
                    return part.values[-1:]
            if sentence.formulas:
                break
        return []

    concluding = [line for line in lines if ending(line)]
    if concluding and concluding[-1].heading in names:
        yield from (value for line in concluding if line.heading in names for value in ending(line))
    elif concluding:
        yield from ending(concluding[-1])
