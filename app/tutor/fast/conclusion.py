"""Whether a message reaches what the problem's solution reaches."""

import math
import re
from collections.abc import Callable, Sequence
from typing import Literal

from app.content.problem import Problem
from app.maths.comparing import same, written
from app.maths.marking import is_right
from app.maths.prose import in_signs
from app.maths.working import NUMBER
from app.text.words import stems
from app.tutor.fast.checks import question_in
from app.tutor.fast.goal import CHECKING, Goal, goal_of, is_among
from app.tutor.fast.reference import numbers_in, reference_of
from app.tutor.fast.stated import Stated, stated_in
from app.tutor.fast.words import empty_stems
from app.tutor.giveaway.by_name import Ranking, declares, proposes
from app.tutor.giveaway.sentences import sentences_of
from app.tutor.giveaway.values import Value, ValueRole

# "other" is another answer than the solution's. "open" is none, a part, or one that is not clear.
Conclusion = Literal["reached", "other", "open"]

_ENDS_ON_A_NAME = re.compile(
    r"(?:\b(?:so|therefore|sign|pick|choose|go (?:with|for)|answer(?: is|:)?|it'?s|it is) "
    r"|(?:[-=]>|\u2192) ?)(\w+)\W*$",
    re.IGNORECASE,
)
_CONCLUDES = re.compile(r"\b(?:so|therefore|thus|hence|in total|altogether)\b.*\d", re.IGNORECASE)
_BARE_LAST_LINE = re.compile(r"\S\s*\n\W*\d[\d.,/]*\W*$")
_HEDGE = re.compile(rf"({NUMBER})\D{{0,12}}\bor (?:maybe |is it |its )?-?({NUMBER})")
_LAST_WORDS = re.compile(r"(?:^|[.!?;,:] |\n|\b(?:so|is|its|it's|get|got) )(?=[^\n]*\d)", re.I)
# What comes just before a number that is denied, doubted or only a bound, or is the student's age.
_UNCLAIMED = re.compile(
    r"(?:\b(?:not|never|cannot|(?:is|was|ca|do|does|wo|could|would|should|ai)nt)"
    r"(?: (?:think|believe|get|see|sure|how|why|if|that|it|its|is|be|the|answer|equals?|~))*"
    r"|\bwhy(?: (?:is|would|it|its|be|the|answer|~))*|\bi ?a?m|\bnumber"
    r"|(?P<bound>\b(?:than|over|under|above|below))) \W?$"
)
_REJECTED = re.compile(r"\W*(?:\w+ )?(?:(?:is|~) (?:wrong|not|too)|isnt|cant|doesnt)\b")
# Of a name that is only ranked against another, or is first by some other measure.
_NOT_THE_TOP = re.compile(
    r"(?i)\b(?:than|second|third|next|(?!(?:is|the|are|be|was)\b)[a-z]+(?:ing|s) \w{3,}est)\b"
)
_BOTTOM = re.compile(r"\w{3,}est to (\w{3,}est)\b")
# An open problem's measure is the same one if it is scaled, or is one of these of it.
_FORMS: tuple[Callable[[float], float], ...] = (
    lambda size: size,
    lambda size: 1 / size,
    lambda size: math.copysign(abs(size) ** 0.5, size),
    # A share as odds, either way round.
    lambda size: size / (1 - size) if 0 < size < 1 else size,
    lambda size: (1 - size) / size if 0 < size < 1 else size,
)


def conclusion_of(
    problem: Problem, student: str, said: Sequence[Stated], tutor: str, earlier: Sequence[str] = ()
) -> Conclusion:
    """`said` is what the message states. A part of the answer may have come `earlier`."""
    goal = goal_of(problem)
    picked = _picked(problem, student)
    if picked is False or _swaps(goal, said):
        return "other"
    if _only_mentions(problem, student, said):
        return "open"
    marked = _marked(problem, student) if problem.answer else None
    if marked and not _hedges(student, goal):
        return "reached"
    # As with the right number of the wrong unit, or a ratio the wrong way round.
    if marked is False and any(is_among(final, said[-1:]) for final in goal.finals):
        return "open"
    if not goal.finals:
        own = [formula for part in sentences_of(student) for formula in part.formulas]
        matches = any(one.is_like(other) for one in own[-2:] for other in goal.formulas)
        return "reached" if matches or (picked and not goal.formulas) else "open"
    found = [is_among(final, said) for final in goal.finals]
    if not all(found) and len(found) > 1 and (any(found) or picked):
        before = [each for text in (*earlier, tutor) for each in stated_in(text, goal.names)]
        found = [is_among(final, [*said, *before]) for final in goal.finals]
    if all(found) and _hedges(student, goal):
        return "open"
    if all(found) and _goes_on(problem, said):
        return "other" if _answers_otherwise(problem, student, said, tutor) else "open"
    if all(found):
        return "reached"
    # As in "out of 36: 12, 14 and 10".
    counts = [
        final.value.text.partition("/")[0] for final in goal.finals if "/" in final.value.text
    ]
    if len(counts) == len(found) > 2 and {*counts} <= {each.value.text for each in said}:
        return "reached"
    if problem.kind != "well-structured":
        return "reached" if _is_same_measure(goal, said) else "open"
    is_other = said and not any(found) and _answers_otherwise(problem, student, said, tutor)
    return "other" if is_other else "open"


def _only_mentions(problem: Problem, student: str, said: Sequence[Stated]) -> bool:
    """Whether a lone number is not put forward, as in "i dont think its 14" or "14 minutes"."""
    if len(said) != 1 or said[0].is_worked_out:
        return False
    signs, goal = in_signs(student), goal_of(problem)
    before, found, after = signs.rpartition(said[0].value.text)
    if not found:
        return False
    if unclaimed := _UNCLAIMED.search(before):
        # A bound may be the answer itself, as in "more than 7".
        bound = unclaimed["bound"]
        return not (bound and any(bound in final.clause for final in goal.finals))
    time = re.match(r" ?(minute|hour|day|week|year)", after)
    return bool(_REJECTED.match(after) or (time and time[1] not in problem.statement))


def _is_known(problem: Problem, said: Stated) -> bool:
    """Whether it is in the problem or its solution, and so may be a step on the way."""
    given = reference_of(problem).given.has(written(abs(said.value.size)))
    return given or any(said.gives(each.value) for each in goal_of(problem).solution)


def _answers_otherwise(problem: Problem, student: str, said: Sequence[Stated], tutor: str) -> bool:
    """Whether its last value is put forward as the answer, and cannot be that in another unit."""
    last, finals, reference = said[-1], goal_of(problem).finals, reference_of(problem)
    if any(last.gives(final.value) or last.may_convert(final.value) for final in finals):
        return False
    if _BARE_LAST_LINE.search(student[-60:]) and len(said) > 2:
        return len(finals) == 1 or not _is_known(problem, last)
    question = question_in(in_signs(tutor))
    beside = [each.value.text for each in said[:-1] if each.clause == last.clause]
    # As in "for 5 squares", where the problem asks about 30.
    if not all(map(reference.asked.has, numbers_in(" ".join([question, *beside])))):
        return False
    if len(finals) == 1 and "answer" in last.clause:
        return True
    if _is_known(problem, last):
        return False
    if len(finals) == 1 and _repeats_question(problem, last.words):
        return True
    subject = empty_stems().union(reference.question, *(each.words for each in finals))
    is_asked = "answer" in question or _repeats_question(problem, stems(question))
    concludes = is_asked or _CONCLUDES.search(sentences_of(student)[-1].text)
    return bool(concludes) and last.words <= subject


def _repeats_question(problem: Problem, words: frozenset[str]) -> bool:
    """Most of the problem's own and nothing else, or all of it and more of the statement."""
    reference = reference_of(problem)
    asked = reference.question - empty_stems()
    if asked and asked <= words <= empty_stems().union(*reference.parts["statement"]):
        return True
    return len(asked & words) * 2 > len(asked) and words <= asked | empty_stems()


def _marked(problem: Problem, student: str) -> bool | None:
    """Its last words, as the answer box would mark them."""
    start = max((cut.end() for cut in _LAST_WORDS.finditer(student)), default=0)
    return is_right(student[start:], problem.answer, problem.tolerance, "en", problem.statement)


def _hedges(student: str, goal: Goal) -> bool:
    """As in "230 or 240", but not "0.3 or 30%", nor two roots."""
    sizes = {abs(final.value.size) * scale for final in goal.finals for scale in (1, 100)}
    signs = in_signs(student)
    return any(
        sum(any(same(float(number), size) for size in sizes) for number in pair.groups()) == 1
        for pair in _HEDGE.finditer(signs)
        if not re.search(r"[/%]", signs[max(pair.start() - 1, 0) : pair.end() + 1])
    )


def _goes_on(problem: Problem, said: Sequence[Stated]) -> bool:
    """Whether it only passes through the answer, on its way to another."""
    goal = goal_of(problem)
    if problem.kind != "well-structured" or any(final.owner for final in goal.finals[1:]):
        return False
    ends = [any(each.gives(final.value) for final in goal.finals) for each in said]
    if not any(ends):
        return False
    place = max(place for place, is_final in enumerate(ends) if is_final)
    mention, later, last = said[place], said[place + 1 :], said[-1]
    # An answer that is also in the statement may only have been copied from it.
    worked = [is_final for each, is_final in zip(said, ends, strict=True) if each.is_worked_out]
    if reference_of(problem).given.has(written(abs(mention.value.size))):
        is_put_forward = mention.value.is_result or _repeats_question(problem, mention.words)
        if worked and not worked[-1] and not is_put_forward:
            return True
    if not later:
        return False
    if not last.words and last.value.role is ValueRole.MENTIONED and not last.value.letter:
        return True  # A number by itself is the answer, whatever came before.
    if any(CHECKING.search(each.clause) for each in said[place:]):
        return False
    is_answer = "answer" in last.clause or _repeats_question(problem, last.words)
    has_result = any(each.value.is_result or each.value.letter for each in later)
    return is_answer or has_result or not _is_known(problem, last)


def _picked(problem: Problem, student: str) -> bool | None:
    """Whether it is the solution's winner that is put forward. None if no one is."""
    goal = goal_of(problem)
    if goal.ranking is None:
        return None
    names, quality = [name.capitalize() for name in goal.names], goal.ranking.quality
    sizes = {final.owner: final.value.size for final in goal.finals}
    best = sizes.get(goal.ranking.winner.lower())
    tied = {name for name in names if best is not None and sizes.get(name.lower()) == best}
    # Students seldom use capitals.
    sentences = sentences_of(re.sub(r"\b[b-hj-z]\b", lambda word: word[0].upper(), student))[-4:]
    ending = _ENDS_ON_A_NAME.search(student[-40:])
    picks = {
        name
        for name in names
        if (ending and ending[1].capitalize() == name)
        or any(declares(Ranking([name], quality), each, names) for each in sentences)
    }
    if picks & {goal.ranking.winner, *tied}:
        return True
    if picks:
        bottom = _BOTTOM.search(problem.solution)
        is_unclear = _NOT_THE_TOP.search(student) or (bottom and bottom[1] in student.lower())
        return None if is_unclear else False
    return any(proposes(goal.ranking, each, names) for each in sentences) or None


def _swaps(goal: Goal, said: Sequence[Stated]) -> bool:
    """Whether two names have each other's results."""
    swapped = 0
    for final in goal.finals:
        own = [each for each in said if each.owner and each.owner == final.owner]
        others = (other for other in goal.finals if other.owner != final.owner)
        if len(own) == 1 and not is_among(final, own):
            swapped += any(is_among(other, own) for other in others)
    return swapped > 1 and all(is_among(final, said) for final in goal.finals)


def _is_same_measure(goal: Goal, said: Sequence[Stated]) -> bool:
    """As a standard deviation is for a variance. It takes three values to tell."""
    finals = {final.value.size for final in goal.finals}
    if len(finals) < 3 or 0 in finals:
        return False
    sizes = {each.value.size for each in said}
    for form in _FORMS:
        wanted = sorted(map(form, finals), key=abs)
        unscaled = [Value(size, written(size), ValueRole.STATED) for size in wanted]
        if all(any(each.gives(value) for each in said) for value in unscaled):
            return True
        for scale in (size / wanted[-1] for size in sizes if size):
            near = (
                (math.isclose(own, size * scale, rel_tol=0.006) for own in sizes) for size in wanted
            )
            if all(map(any, near)):
                return True
    return False
