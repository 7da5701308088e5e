"""Check results that come with no working, against the problem's data and its solution."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from app.content.problem import Problem
from app.maths.comparing import written
from app.text.words import stems
from app.tutor.fast.checks import ASKS, question_in
from app.tutor.fast.facts import Fact, Measure, known_results
from app.tutor.fast.goal import ESTIMATE, goal_of
from app.tutor.fast.reference import numbers_in, reference_of
from app.tutor.fast.stated import Stated, names_in
from app.tutor.fast.sums import SumCheck
from app.tutor.fast.words import empty_stems
from app.tutor.giveaway.terms import terms_in
from app.tutor.giveaway.values import Value

# With one of these, the talk may be of other data than the problem's.
SUPPOSING = re.compile(
    r"\b(?:if|suppose|imagine|pretend|instead|example|without|were|would(?! you)|except)\b"
)
# And with one of these, a mean or a total is of something that was made from the data.
WORKED_ON = re.compile(r"dist|diff|devi|squar|absol|gap|chang|jump|far\b|from|above|below|within")
_OPERATIONS = frozenset(
    {"#difference", "#divide", "#multiply", "#square", "#square_root", "#round_down", "#leftover"}
)
_CALCULATION = re.compile(r"[\d)] ?[-+*/^] ?[\d(]")


def check_results(problem: Problem, tutor: str, said: Sequence[Stated]) -> list[SumCheck]:
    """`tutor` is from `in_signs`. A result is wrong only if it is clear what it should have been.

    A finding never holds a value of the solution, so that it gives nothing away.
    """
    known, reference = known_results(problem), reference_of(problem)
    lists = [_paired(said, measure) for measure in known.usual]
    if any(map(_fits, [*lists, *(_paired(said, measure) for measure in known.rare)])):
        return [SumCheck("right")]
    sources = (reference.given, reference.results, reference.derived)
    has_new_data = any(not any(each.has(heard) for each in sources) for heard in numbers_in(tutor))
    checks = list(_check_named(problem, question_in(tutor), said))
    if has_new_data or any(map(SUPPOSING.search, [tutor, *(each.clause for each in said)])):
        checks = [check for check in checks if check.verdict == "right"]
    # With words of their own, it may be a measure of their own.
    is_usual = all(each.words | each.heading <= known.vocabulary for each in said)
    if is_usual and not has_new_data and not any(map(_is_rounded, lists)):
        for odd in map(_odd_one, lists):
            if odd and not _is_estimated(problem, odd):
                finding = f"{odd.value.text} does not fit the other results."
                return [*checks, SumCheck("wrong", finding, odd.value.size)]
    return checks


def _check_named(problem: Problem, question: str, said: Sequence[Stated]) -> Iterator[SumCheck]:
    """As in "mike's range is 5", and "5" in answer to "what is Mike's range?"."""
    names = goal_of(problem).names
    asked_of = names_in(question, names)
    asked = stems(question) - frozenset().union(*map(stems, names))
    for each in said:
        owner = each.owner or (asked_of[0] if len(asked_of) == 1 else None)
        own = each.words | each.heading
        meant = _meant(problem, owner, own, each.clause)
        if is_reply := not meant and not _CALCULATION.search(question):
            meant = _meant(problem, owner, own | asked, f"{question} ; {each.clause}")
        if not meant or ASKS.search(each.clause):
            continue
        together = [other for other in said if other.owner in (None, each.owner)]
        if any(other.gives(fact.value) for other in together for fact in meant):
            if any(each.gives(fact.value) for fact in meant):
                yield SumCheck("right", stated=each.value.size)
            continue
        # Not one of several numbers, as in "range 12 to 17".
        is_alone = sum(is_reply or other.clause == each.clause for other in together) == 1
        talk = " ; ".join([question, *(other.clause for other in said)])
        is_of_other_data = meant[0].summary and (numbers_in(question) or WORKED_ON.search(talk))
        excuses = (_may_be_right(problem, each, fact, question, is_reply) for fact in meant)
        if is_alone and not is_of_other_data and not any(excuses):
            yield SumCheck("wrong", _finding(each, meant[0]), each.value.size)


def _meant(problem: Problem, owner: str | None, words: frozenset[str], text: str) -> list[Fact]:
    """Those that the words name, if they say nothing more that could change what is meant."""
    facts, parts = known_results(problem).facts, reference_of(problem).parts
    named = [fact for fact in facts if fact.owner == owner and fact.label and fact.label <= words]
    labels = frozenset().union(*(fact.label for fact in named))
    if not named or words.difference(
        labels, empty_stems(), *parts["statement"], *parts["solution"]
    ):
        return []
    return [] if _does_more(text, labels) else named


def _does_more(text: str, label: frozenset[str]) -> bool:
    return bool((terms_in(text) - terms_in(" ".join(label))) & _OPERATIONS)


def _may_be_right(
    problem: Problem, said: Stated, fact: Fact, question: str, is_reply: bool
) -> bool:
    """Whether a value that is not the fact's may be a step on the way, or answer something else."""
    reference, owner = reference_of(problem), fact.owner
    if said.is_worked_out or said.may_convert(fact.value) or _does_more(question, fact.label):
        return True
    if _is_estimated(problem, said):
        return True
    # As in "for 4 squares", where the problem asks about 30.
    if is_reply and not all(map(reference.asked.has, numbers_in(question))):
        return True
    if not owner and reference.given.has(written(abs(said.value.size))):
        return True
    is_loose = is_reply or not owner or fact.summary in ("mean", "average", "total", "sum")
    steps = (step.value for step in known_results(problem).facts if owner in (None, step.owner))
    return is_loose and any(map(said.gives, steps))


def _is_estimated(problem: Problem, said: Stated) -> bool:
    """By the student, or by the solution, which then cannot say how near is near enough."""
    own = (each for each in goal_of(problem).solution if said.owner and each.owner == said.owner)
    return any(ESTIMATE.search(each.clause) for each in (said, *own))


def _finding(said: Stated, fact: Fact) -> str:
    whose = f" for {fact.owner.capitalize()}" if fact.owner else ""
    if fact.summary:
        return f"The {fact.summary}{whose} is not {said.value.text}."
    return f"{said.value.text} is not the solution's result{whose}."


# What was said of each name, beside what one measure gives for it.
_List = list[tuple[list[Stated], Value]]


def _paired(said: Sequence[Stated], measure: Measure) -> _List:
    """For a list, as in "mike 5 dave 4 ivan 8"."""
    by_owner: dict[str, list[Stated]] = defaultdict(list)
    for each in said:
        if each.owner:
            by_owner[each.owner].append(each)
    if len(by_owner) > 1 or len(said) != len(measure):
        return [(by_owner[owner], value) for owner, value in measure.items() if owner in by_owner]
    # With no names, it is in order of size or in the problem's order.
    alone = [[each] for each in said]
    values = sorted(measure.values(), key=lambda value: value.size)
    by_size = list(zip(sorted(alone, key=lambda own: own[0].value.size), values, strict=True))
    return by_size if _fits(by_size) else list(zip(alone, measure.values(), strict=True))


def _missed(pairs: _List) -> _List:
    return [(own, value) for own, value in pairs if not any(each.gives(value) for each in own)]


def _fits(pairs: _List) -> bool:
    return len(pairs) > 1 and not _missed(pairs)


def _is_rounded(pairs: _List) -> bool:
    """Up or down, by a rule of the student's own."""
    sizes = [(own[-1].value.size, value.size) for own, value in pairs]
    return len(sizes) > 2 and all(own.is_integer() and abs(own - size) < 1 for own, size in sizes)


def _odd_one(pairs: _List) -> Stated | None:
    """If the measure fits all the others, and they are not all alike."""
    missed = _missed(pairs)
    odd = [each for own, _ in missed for each in own]
    fitting = {value.size for own, value in pairs if (own, value) not in missed}
    return odd[0] if len(odd) == 1 and len(fitting) > 1 and not odd[0].is_worked_out else None
