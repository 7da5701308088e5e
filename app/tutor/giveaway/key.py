"""All that a reply could give away of one problem, worked out once from its solution and rubric."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from app.content.problem import Problem
from app.maths.comparing import same
from app.tutor.fast.reference import reference_of
from app.tutor.giveaway.by_name import Ranking, verdict_of
from app.tutor.giveaway.by_value import SolutionResult, SolutionWorking
from app.tutor.giveaway.by_words import StepTerms
from app.tutor.giveaway.sentences import MAX_SENTENCE, Sentence, named, sentences_of
from app.tutor.giveaway.solution import SolutionLine, final_values, lines_of
from app.tutor.giveaway.terms import Terms, is_idea, methods_in, terms_in, terms_of_step
from app.tutor.giveaway.values import Value, ValueRole

_MAX_RESULTS, _MAX_STEPS = 150, 20

# By name, the numbers that the statement gives of it.
Data = dict[str, frozenset[float]]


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


@lru_cache(maxsize=64)
def key_of(problem: Problem) -> SolutionKey:
    statement = sentences_of(problem.statement.replace(" | ", " ; ").replace("|", " "))
    lines = lines_of(problem.solution)
    sentences = [sentence for line in lines for sentence in line.sentences]
    names = frozenset(it.capitalize() for it in reference_of(problem).names)
    stated = frozenset(term for it in statement for term in it.terms)
    rubric = [it[:MAX_SENTENCE] for it in problem.rubric[:_MAX_STEPS]]
    steps = [StepTerms(number, it, terms_of_step(it)) for number, it in enumerate(rubric, start=1)]
    verdict = verdict_of(sentences, statement, names)
    explained = [it for it in sentences if not (it.values or named(names, it.text))]
    used = methods_in(" ".join([*(it.text for it in sentences), *rubric]))
    return SolutionKey(
        names=names,
        stated=stated,
        given=_sizes(statement),
        results=_results(lines, _data(problem, statement, names), statement, steps)[-_MAX_RESULTS:],
        workings=[*_workings(lines, statement)],
        verdict=verdict,
        steps=[
            *steps,
            *(StepTerms(None, it.text, terms_of_step(it.text)) for it in explained[:_MAX_STEPS]),
        ],
        methods=used - methods_in(problem.statement),
    )


def _sizes(sentences: list[Sentence]) -> frozenset[float]:
    values = (value for it in sentences for value in it.values)
    return frozenset(abs(it.size) for it in values if it.role is not ValueRole.CALCULATION)


def _data(problem: Problem, statement: list[Sentence], names: frozenset[str]) -> Data:
    """From a name's column, or else from its row and the table's heading."""
    columns = reference_of(problem).series
    heading = _sizes([it for it in statement if " ; " in it.text][:1])
    rows = {name: _sizes([it for it in statement if named([name], it.text)]) for name in names}
    return {
        name: row | heading if row else frozenset(columns.get(name.lower(), ()))
        for name, row in rows.items()
    }


def _results(
    lines: list[SolutionLine], data: Data, statement: list[Sentence], steps: list[StepTerms]
) -> list[SolutionResult]:
    names = frozenset(data)
    sizes, stated = _sizes(statement), frozenset(term for it in statement for term in it.terms)
    asked = frozenset(term for it in statement if it.is_asked for term in it.terms)
    assigned = {
        (value.letter, value.size) for it in statement for value in it.values if value.letter
    }
    final = {it.size for it in final_values(lines, names, lambda it: abs(it.size) in sizes)}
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
    wanted = [it for it in results if not (it.value.role is ValueRole.OPERAND and it.is_common)]
    # One result for each place where a value is worked out. An answer outranks its other uses.
    return [
        it
        for it in wanted
        if it.is_answer or it.is_common or not any(same(it.value.size, size) for size in final)
    ]


def _labelled(line: SolutionLine) -> Iterator[tuple[str, Terms, Value]]:
    for sentence in line.sentences:
        lead = terms_in(line.heading)
        for clause in sentence.clauses:
            if not clause.values:  # As in "Rounded down, they use 246 seats".
                lead |= clause.terms
            yield from ((sentence.text, lead | clause.terms, it) for it in clause.values)


def _step_of(label: Terms, steps: list[StepTerms], stated: Terms) -> int | None:
    """The one step whose words are most like those around a value."""
    telling = {it for it in label if is_idea(it) or it not in stated}
    fits = {it.number: len(it.terms & telling) + len(it.terms & telling - stated) for it in steps}
    best = [number for number, fit in fits.items() if fit == max(fits.values()) > 1]
    return best[0] if len(best) == 1 else None


def _workings(lines: list[SolutionLine], statement: list[Sentence]) -> Iterator[SolutionWorking]:
    given = [formula for it in statement for formula in it.formulas]
    spelt = "".join(clause.signs for it in statement for clause in it.clauses).replace(" ", "")
    sentences = [sentence for line in lines for sentence in line.sentences]
    last = next((it for it in reversed(sentences) if it.values or it.formulas), None)
    for sentence in sentences:
        for formula in sentence.formulas:
            if not (formula.text.replace(" ", "") in spelt or any(map(formula.is_like, given))):
                # It is the answer where the solution ends on it, and not on a value.
                final = sentence is last and formula in sentence.clauses[-1].formulas[-1:]
                yield SolutionWorking(formula, is_answer=final and len(formula.sides) == 1)
