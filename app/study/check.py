"""What a study's design allows, but its researcher probably did not mean.

A study is refused, with the line and the cause, for:

- an empty step, one of two kinds, or a key that its kind ignores;
- a condition with no steps in some lesson, or an `only` or a contrast that names no condition;
- an `id` that a student would meet twice in a lesson, or that names two kinds of thing;
- `tutor: hints` with a problem that has none;
- a trial beside an answer box, if its strategy has no feature for a right answer;
- a crossover with too few lessons, or unequal weights;
- a covariate that is the primary outcome, has no score, is measured once the conditions differ, or
  names a subscale of several steps and not which;
- `n_turns` as the primary outcome, where no condition has a chat.

It gets a warning for:

- a primary outcome that some condition never measures, or that needs a chat or an `answer` that is
  not there;
- leaving out those who sent no message, where a condition has no chat;
- a tutor whose condition has no problems step;
- open questions of one test that read the same, or a questionnaire's subscale of one item;
- the paper's assent, where not every student gets one problem with a tutor.
"""

from collections.abc import Iterator
from datetime import date

from app.content.check import markup_warnings
from app.content.problem import load_problem
from app.files.mistakes import WarningAt
from app.render.wording import listed
from app.resources import PROBLEMS
from app.study.built_in_texts import is_built_in
from app.study.conditions.arms import arm_facts
from app.study.conditions.condition_file import condition_warnings
from app.study.design import Design, waits_differ
from app.study.gallery import english_only_texts
from app.study.measured import measured_by
from app.study.protocol import Protocol
from app.study.questions import add_up_alike, gain_questions, keyed_unalike, sizes_of
from app.study.steps import placed_steps, steps_of
from app.study.subscales import placed_subscales, subscale_outcomes


def study_warnings(protocol: Protocol, design: Design, today: date) -> Iterator[WarningAt]:
    yield from _of_conditions(protocol, design)
    yield from _of_sketches(design)
    yield from _of_texts(protocol, design)
    yield from _of_the_way_in(protocol, design)
    yield from _of_tests(design)
    yield from _of_open_questions(protocol)
    yield from _of_subscales(protocol)
    yield from _of_outcome(protocol, design)
    if (protocol.price_in is None) != (protocol.price_out is None):
        missing = "price_in" if protocol.price_in is None else "price_out"
        yield WarningAt((missing,), "with only one of the two prices, no cost can be shown.")
    if not protocol.keep_until:
        yield WarningAt(("keep_until",), "with no date to keep it until, the data is never erased.")
    elif protocol.keep_until < today:
        yield WarningAt(("keep_until",), "the date to keep the data until is past.")
    if not protocol.contact:
        told = "participants" if protocol.audience == "adults" else "parents"
        yield WarningAt(("contact",), f"the letters to {told} name no contact.")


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
        if not any(step.problems for step in steps_of(design.schedule, name)):
            yield WarningAt(place, f"{name} has no problems step, so nobody meets its tutor.")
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
        cause = "the conditions' tracers, early starts, models or reasoning differ, so their "
        cause += "students will wait for different times."
        if any(condition.tutor.answer_guard for condition in design.chats):
            cause = "a guarded reply comes late, so students will wait for different times."
        yield WarningAt(("equal_waits",), cause)


def _of_the_way_in(protocol: Protocol, design: Design) -> Iterator[WarningAt]:
    if design.id_parameter and not protocol.finish_url:
        cause = "with no finishing address, participants are not sent back to where they came from."
        yield WarningAt(("finish_url",), cause)
    if design.entry == "link" and design.chats and not protocol.token_budget:
        cause = f"with no token budget, anyone with the link can start {design.most_participants:,}"
        yield WarningAt(("token_budget",), f"{cause} chats at your cost.")
    if design.audience == "adults" and is_built_in(design.assent):
        yield WarningAt(
            ("assent",), "the assent is StratL's own for a school. Reword it for adults."
        )
    for place, step in placed_steps(design.lessons):
        names = filter(step.is_for, design.condition_weights)
        chatless = [name for name in names if design.tutor_kind(name) != "chat"]
        if step.min_messages and chatless:
            cause = f"nobody in {listed(chatless)} can send a message, so they may finish sooner."
            yield WarningAt((*place, "min_messages"), cause)


def _of_sketches(design: Design) -> Iterator[WarningAt]:
    drawn_for = {condition.name: condition.tutor for condition in design.chats_with_sketches}
    idle = [name for name, tutor in design.tutors.items() if tutor.takes_images]
    if idle := [name for name in idle if name not in drawn_for]:
        cause = f"no problems step of {listed(idle)} has `sketch: yes`"
        yield WarningAt(("images",), f"{cause}, so no image is ever sent.")
    if blind := [name for name, tutor in drawn_for.items() if not tutor.takes_images]:
        cause = f"the tutor of {listed(blind)} is told of a sketch, and cannot see it"
        yield WarningAt(("images",), f"{cause}. If its model takes images, write `images: yes`.")
    for name, tutor in drawn_for.items():
        steering = tutor.steering
        if tutor.takes_images and steering and steering.tracer == "fast" and not steering.hand_over:
            cause = f"in {name}, the fast tracer reads only a sketch's labels"
            yield WarningAt(("images",), f"{cause}. Let it hand over, or choose `full`.")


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
    if protocol.language != "en":
        yield from _left_in_english(protocol, design)
    if is_built_in(design.assent) and not _is_one_tutored_problem(design):
        cause = "it tells of one problem with an AI tutor, which is not what every student gets."
        yield WarningAt(("assent",), f"the assent is StratL's own: {cause}")


def _left_in_english(protocol: Protocol, design: Design) -> Iterator[WarningAt]:
    texts = [*protocol.markdown(), (("purpose",), protocol.purpose)]
    texts += [(("problems",), problem.statement) for problem in design.problems]
    for place, step in placed_steps(protocol.lessons):
        texts += [((*place, "questionnaire"), item.text) for item in step.questionnaire]
    if places := [place for place, text in texts if text.strip() in english_only_texts()]:
        cause = f"this and {len(places) - 1} more are" if places[1:] else "this is"
        yield WarningAt(places[0], f"of the template's texts, {cause} still in English.")


def _is_one_tutored_problem(design: Design) -> bool:
    for name in design.condition_weights:
        steps = [step for step in steps_of(design.schedule, name) if step.problems]
        if design.tutor_kind(name) != "chat" or sum(step.problems_each for step in steps) != 1:
            return False
    return True


def _of_outcome(protocol: Protocol, design: Design) -> Iterator[WarningAt]:
    outcome, names = protocol.analysis.primary_outcome, [*design.condition_weights]
    place = ("analysis", "primary_outcome")
    chatless = [name for name in names if design.tutor_kind(name) != "chat"]
    of_chats = outcome in ("pf_score", "n_rsms", "n_turns")
    if of_chats and chatless:
        cause = f"the primary outcome, {outcome}, is a measure of chats"
        yield WarningAt(place, f"{cause}, and there are none in {listed(chatless)}.")
    if chatless and "no_messages" in protocol.analysis.exclude:
        cause = f"nobody in {listed(chatless)} can send a message"
        yield WarningAt(
            ("analysis", "exclude"),
            f"{cause}, so to leave out those who sent none treats the arms unalike.",
        )
    if not design.lessons:
        return
    subscales = subscale_outcomes(design.lessons)

    def has_it(condition: str) -> bool:
        steps = steps_of(design.schedule, condition)
        return any(outcome in measured_by(step, subscales) for step in steps)

    if lacking := [name for name in names if not has_it(name)]:
        yield WarningAt(
            place, f"no step of {listed(lacking)} measures the primary outcome, {outcome}."
        )
    steps = (step for _, step in placed_steps(design.lessons) if step.id == outcome)
    posed = dict.fromkeys(name for step in steps for name in step.problem_ids)
    if unmarked := [name for name in posed if not design.problem(name).answer]:
        cause = f"the primary outcome, {outcome}, counts right answers"
        yield WarningAt(place, f"{cause}, and there is no `answer` in {listed(unmarked)}.")


def _of_tests(design: Design) -> Iterator[WarningAt]:
    pretest, posttest = design.pretest, design.posttest
    for number, _, cause in keyed_unalike(pretest, posttest):
        yield WarningAt(("posttest", number), cause)
    if pretest and posttest and not add_up_alike(pretest, posttest):
        shared = len(gain_questions(pretest, posttest)[0])
        counts = f"counts only the {shared} that both ask" if shared else "cannot be reported"
        yield WarningAt(("posttest",), f"{sizes_of(pretest, posttest)}, so a gain {counts}.")


def _of_open_questions(protocol: Protocol) -> Iterator[WarningAt]:
    for place, step in protocol.asking.items():
        first_with: dict[str, str] = {}
        for number, asked in enumerate(step.test):
            if asked.open and (twin := first_with.setdefault(asked.wording, asked.id)) != asked.id:
                yield WarningAt(
                    (*place, number, "text"),
                    f"the open questions {twin!r} and {asked.id!r} read the same, and a rater sees "
                    "no other question or answer. Word each so that it stands alone.",
                )


def _of_subscales(protocol: Protocol) -> Iterator[WarningAt]:
    for place, step, name in placed_subscales(protocol.asking):
        if [item.subscale for item in step.questionnaire].count(name) == 1:
            yield WarningAt(place, f"subscale: no other item of this questionnaire is in {name!r}.")
