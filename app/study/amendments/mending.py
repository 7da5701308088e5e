"""Which later key, or guide, marks the answers that were given to an earlier version's test."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from app.study.design import Design
from app.study.questions import Question
from app.study.steps import Step


def mended_test(design: Design, lesson: str, step: Step, later: Iterable[Design]) -> list[Question]:
    """`later` is oldest first. Options' order, points and subscales stay as students had them."""
    mended, own = [*step.test], _namesakes(design, lesson, step)
    # Each is followed from version to version, since one may rename it and the next mend it.
    followed, before = [*step.test], step.test
    for other in later:
        namesakes = _namesakes(other, lesson, step)
        same = [each for each in namesakes if not step.only or any(map(each.is_for, step.only))]
        if not same and len(namesakes) == len(own):  # Its conditions were renamed.
            same = [namesakes[own.index(step)]]
        if (test := tuple(question for each in same for question in each.test)) == before:
            continue
        had, has = _by_wording(before), _by_wording(test)
        keeps_all = all(question.wording in has for question in before)
        for place, was in enumerate(followed):
            if now := _successor(was, had[was.wording], has[was.wording], keeps_all):
                followed[place], mended[place] = now, _with_key_of(now, mended[place])
        before = test
    return mended


def _namesakes(design: Design, lesson: str, step: Step) -> list[Step]:
    """Another lesson's may ask the same of other figures. A short form's post-test can move."""
    plans = (plan for plan in design.schedule if plan.id == lesson or not design.lessons)
    return [each for plan in plans for each in plan.steps if each.id == step.id]


def _by_wording(test: Iterable[Question]) -> defaultdict[str, list[Question]]:
    alike = defaultdict(list)
    for question in test:
        alike[question.wording].append(question)
    return alike


def _successor(
    was: Question, had: Sequence[Question], has: Sequence[Question], keeps_all: bool
) -> Question | None:
    """Words such as "And their median?" tell a question only while those around it stay."""
    taken, is_told = {each.id for each in had}, keeps_all and len(has) == len(had) == 1
    new = (each for each in has if each.id not in taken)
    renamed = (each for each in new if is_told or each.key_words == was.key_words)
    return next((each for each in has if each.id == was.id), None) or next(renamed, None)


def _with_key_of(later: Question, asked: Question) -> Question:
    if asked.open:  # A guide for five points cannot score an answer out of three.
        fits = later.points == asked.points
        return asked.model_copy(update={"open": later.open}) if fits else asked
    options = tuple(each for each in asked.options if " ".join(each.split()) in later.key_words)
    key = {"answer": options or later.answer, "tolerance": later.tolerance}
    return asked.model_copy(update=key)
