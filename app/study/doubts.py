"""What a study's design allows, but its researcher probably did not mean."""

from collections.abc import Iterator
from datetime import date

from app.content.check import markup_doubts
from app.content.mistakes import Doubt
from app.content.problem import load_problem
from app.resources import PROBLEMS
from app.study.arms import arm_facts
from app.study.design import Design, waits_differ
from app.study.protocol import Protocol
from app.study.questions import gain_questions, keyed_unalike
from app.study.recipe import doubts as recipe_doubts


def doubts(protocol: Protocol, design: Design, today: date) -> Iterator[Doubt]:
    yield from _of_conditions(protocol, design)
    yield from _of_texts(protocol, design)
    yield from _of_tests(design)
    if (protocol.price_in is None) != (protocol.price_out is None):
        missing = "price_in" if protocol.price_in is None else "price_out"
        yield Doubt((missing,), "with only one of the two prices, no cost can be shown.")
    if not protocol.keep_until:
        yield Doubt(("keep_until",), "with no date to keep it until, the data is never erased.")
    elif protocol.keep_until < today:
        yield Doubt(("keep_until",), "the date to keep the data until is past.")
    if not protocol.contact:
        yield Doubt(("contact",), "the letters to parents name no contact.")


def _of_conditions(protocol: Protocol, design: Design) -> Iterator[Doubt]:
    first_with: dict[object, str] = {}
    for number, (arm, condition) in enumerate(
        zip(protocol.conditions, design.conditions, strict=True)
    ):
        place, name, tutor = ("conditions", number), condition.name, condition.tutor
        if (twin := first_with.setdefault(arm_facts(tutor).behaviour, name)) != name:
            yield Doubt(place, f"{name} and {twin} are the same tutor.")
        # Only a study that release 0.1 froze can be so.
        if not tutor.steering and "strategy" in arm.changes:
            yield Doubt(place, f"{name} was frozen unsteered, so its strategy is not used.")
        for _, text in recipe_doubts(arm, tutor):
            yield Doubt(place, f"in {name}, {text}")
    steerings = (condition.tutor.steering for condition in design.conditions)
    used = {steering.strategy.name.lower() for steering in steerings if steering}
    for strategy in protocol.strategies:
        if strategy.name.lower() not in used:
            cause = f"no condition names the study's own strategy {strategy.name!r}"
            yield Doubt(("conditions",), f"{cause}, so no student gets it.")
    if waits_differ(design.conditions) and not design.equal_waits:
        cause = "the conditions' tracers differ, so their students will wait for different times."
        if any(condition.tutor.answer_guard for condition in design.conditions):
            cause = "a guarded reply comes late, so students will wait for different times."
        yield Doubt(("equal_waits",), cause)


def _of_texts(protocol: Protocol, design: Design) -> Iterator[Doubt]:
    for place, text in protocol.markdown():
        yield from markup_doubts(text, place)
    for problem in design.problems:
        is_bundled = (PROBLEMS / f"{problem.id}.yaml").is_file() and problem == load_problem(
            problem.id
        )
        if not is_bundled:
            for _, text in markup_doubts(problem):
                yield Doubt(("problems",), f"in {problem.id!r}, {text}")
        elif protocol.language != "en":
            yield Doubt(("problems",), f"{problem.id!r} is in English. Translate a copy of it.")


def _of_tests(design: Design) -> Iterator[Doubt]:
    pretest, posttest = design.pretest, design.posttest
    for number in keyed_unalike(pretest, posttest):
        cause = "the pre-test asks the same question, with another right answer or tolerance."
        yield Doubt(("posttest", number), cause)
    if pretest and posttest and len(pretest) != len(posttest):
        shared = len(gain_questions(pretest, posttest)[0])
        counts = f"counts only the {shared} that both ask" if shared else "cannot be reported"
        lengths = f"the tests have {len(pretest)} and {len(posttest)} questions"
        yield Doubt(("posttest",), f"{lengths}, so a gain {counts}.")
