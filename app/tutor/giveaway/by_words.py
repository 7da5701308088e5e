"""Find a step that a reply tells in words, by the terms that it brings and the student had not."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from app.tutor.giveaway.sentences import Sentence
from app.tutor.giveaway.terms import Terms, has_cue, is_idea, is_telling

# A new term counts 1, and a telling one 2. Terms that the student has add up to 1 more.
ENOUGH = 2


@dataclass(frozen=True, eq=False)
class StepTerms:
    number: int | None  # None for a sentence of the solution that explains the method.
    text: str
    terms: Terms


def told(steps: Sequence[StepTerms], sentence: Sentence, known: Terms) -> Iterator[StepTerms]:
    """`known` are the terms of the statement and of the student."""
    if has_cue("reports", sentence.plain):
        return
    asks = sentence.is_question and not has_cue("suggests", sentence.plain)
    weights = {step: _weight(step, sentence.terms, known, asks) for step in steps}
    for step in sorted(steps, key=lambda step: (step.number is None, -weights[step])):
        # What one step accounts for is not new to the next.
        if _weight(step, sentence.terms, known, asks) >= ENOUGH:
            known |= step.terms
            yield step


def _weight(step: StepTerms, terms: Terms, known: Terms, asks: bool) -> float:
    shared = step.terms & terms
    new = shared - known
    if asks:  # A question is open unless it carries the method itself.
        return _worth(filter(is_idea, new)) + (1 if len(new) > 2 else 0)
    if not new:
        return 0
    ideas = set(filter(is_idea, step.terms))
    if len(shared) > 1 and (
        shared == step.terms or (len(ideas) > 1 and ideas <= shared and ideas & new)
    ):
        context = 1.0
    elif len(new) > 1 or new & ideas:
        context = min(len(shared & known) / 2, 1)
    else:
        context = 0
    if step.number is None:  # The solution's sentences are long, and so match more by chance.
        context -= 1
    return _worth(new) + context


def _worth(terms: Iterable[str]) -> int:
    return sum(2 if is_telling(term) else 1 for term in terms)
