"""What a study's design allows, but its researcher probably did not mean."""

from collections.abc import Iterator
from datetime import date

from app.content.check import markup_warnings
from app.content.problem import load_problem
from app.files.mistakes import WarningAt
from app.resources import PROBLEMS
from app.study.conditions.arms import arm_facts
from app.study.conditions.condition_file import condition_warnings
from app.study.design import Design, waits_differ
from app.study.protocol import Protocol
from app.study.questions import gain_questions, keyed_unalike


def study_warnings(protocol: Protocol, design: Design, today: date) -> Iterator[WarningAt]:
    yield from _of_conditions(protocol, design)
    yield from _of_texts(protocol, design)
    yield from _of_tests(design)
    if (protocol.price_in is None) != (protocol.price_out is None):
        missing = "price_in" if protocol.price_in is None else "price_out"
        yield WarningAt((missing,), "with only one of the two prices, no cost can be shown.")
    if not protocol.keep_until:
        yield WarningAt(("keep_until",), "with no date to keep it until, the data is never erased.")
    elif protocol.keep_until < today:
        yield WarningAt(("keep_until",), "the date to keep the data until is past.")
    if not protocol.contact:
        yield WarningAt(("contact",), "the letters to parents name no contact.")


def _of_conditions(protocol: Protocol, design: Design) -> Iterator[WarningAt]:
    first_with: dict[object, str] = {}
    pairs = zip(protocol.conditions, design.conditions, strict=True)
    for number, (arm, condition) in enumerate(pairs):
        place, name, tutor = ("conditions", number), condition.name, condition.tutor
        looks = next(group[0] for group in design.alike_conditions if name in group)
        if (twin := first_with.setdefault((arm_facts(tutor).behaviour, looks), name)) != name:
            yield WarningAt(place, f"{name} and {twin} are the same tutor.")
        if isinstance(tutor, str):
            continue
        # Only a study that release 0.1 froze can be so.
        if not tutor.steering and "strategy" in arm.changes:
            yield WarningAt(place, f"{name} was frozen unsteered, so its strategy is not used.")
        for _, text in condition_warnings(arm, tutor):
            yield WarningAt(place, f"in {name}, {text}")
    used = {strategy.name.lower() for strategy in design.strategies}
    for strategy in protocol.strategies:
        if strategy.name.lower() not in used:
            cause = f"no condition names the study's own strategy {strategy.name!r}"
            yield WarningAt(("conditions",), f"{cause}, so no student gets it.")
    if waits_differ(design.conditions) and not design.equal_waits:
        cause = "the conditions' tracers differ, so their students will wait for different times."
        if any(condition.tutor.answer_guard for condition in design.chats):
            cause = "a guarded reply comes late, so students will wait for different times."
        yield WarningAt(("equal_waits",), cause)


def _of_texts(protocol: Protocol, design: Design) -> Iterator[WarningAt]:
    for place, text in protocol.markdown():
        yield from markup_warnings(text, place)
    for problem in design.problems:
        has_bundled_name = (PROBLEMS / f"{problem.id}.yaml").is_file()
        if not (has_bundled_name and problem == load_problem(problem.id)):
            for _, text in markup_warnings(problem):
                yield WarningAt(("problems",), f"in {problem.id!r}, {text}")
        elif protocol.language != "en":
            yield WarningAt(("problems",), f"{problem.id!r} is in English. Translate a copy of it.")


def _of_tests(design: Design) -> Iterator[WarningAt]:
    pretest, posttest = design.pretest, design.posttest
    for number in keyed_unalike(pretest, posttest):
        cause = "the pre-test asks the same question, with another right answer or tolerance."
        yield WarningAt(("posttest", number), cause)
    if pretest and posttest and len(pretest) != len(posttest):
        shared = len(gain_questions(pretest, posttest)[0])
        counts = f"counts only the {shared} that both ask" if shared else "cannot be reported"
        lengths = f"the tests have {len(pretest)} and {len(posttest)} questions"
        yield WarningAt(("posttest",), f"{lengths}, so a gain {counts}.")
