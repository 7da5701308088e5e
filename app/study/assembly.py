"""Make a protocol's design: look up what it names, and fill in the rest from the settings."""

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from app.content.check import picture_mistakes, problem_mistakes
from app.content.problem import Problem
from app.errors import UserError
from app.files.mistakes import MistakeAt, Mistakes, Place
from app.maths.key import check_key
from app.render.wording import listed
from app.settings import Settings
from app.study.amendments.as_frozen import AsFrozen, changed_alike, keys_of
from app.study.base_prompt import addressing
from app.study.conditions.condition_file import (
    ConditionFile,
    in_place_of_fast,
    is_embedded,
    lacks_a_tracer,
    make_tutor,
    with_changes,
    without_ignored,
)
from app.study.design import AnyCondition, ChatlessCondition, Condition, Design, waits_differ
from app.study.fast_version import pinned, pinned_version
from app.study.languages import ANSWER_IN, LANGUAGES, Language, translator
from app.study.protocol import Arm, Protocol
from app.study.questionnaire import Questionnaire
from app.study.questions import LIST_THEM, gain_questions, keyed_unalike, parts_of
from app.study.steps import LessonPlan, placed_steps, problem_name, steps_of
from app.study.trials import trial_mistakes, unread_answer_boxes
from app.text.figures import figures_within
from app.tutor.grounding.grammar import QUESTION_WORDS
from app.tutor.strategies.strategy import Strategy
from app.tutor.tutor import Tutor, default_answer_guard, default_prompts

_COPIED = (
    *("title", "minutes", "language", "guardian_consent", "assent", "pretest", "posttest"),
    *("posttest_later", "analysis", "purpose", "contact", "keep_until", "score_name"),
    *("waiting_room", "support_message", "masking", "assign_by", "stratify_by", "crossover"),
    *("audience", "entry", "id_parameter", "max_participants"),
)


@dataclass(frozen=True)
class Library:
    """Finds what a protocol names, or raises `UserError`."""

    condition: Callable[[str], ConditionFile]
    strategy: Callable[[str], Strategy]
    problem: Callable[[str], Problem]


def make_design(
    protocol: Protocol,
    settings: Settings,
    library: Library,
    amending: tuple[Protocol, Design] | None = None,
) -> Design:
    """May raise `Mistakes`. Whatever an amendment does not touch stays as it was frozen."""
    frozen = AsFrozen(protocol, *amending) if amending else None
    found: list[MistakeAt] = []
    conditions: list[AnyCondition] = []
    for number, arm in enumerate(protocol.conditions):
        with _noting(found, ("conditions", number)):
            conditions.append(_condition(arm, protocol, settings, library, frozen))
    posed = {}
    for place, given in protocol.posed.items():
        with _noting(found, place):
            if frozen and (problem := frozen.problem(given)):
                posed[problem_name(given)] = _as_now_spoken(problem, given, frozen, library)
            else:
                posed[problem_name(given)] = problem_for(given, protocol, library)
    found += _mistakes_in_tests(protocol, frozen)
    found += _problems_without_hints(protocol, posed)
    if len(conditions) == len(protocol.conditions):
        found += trial_mistakes(conditions, protocol.analysis)
        # To mend a frozen strategy splits its arm, which no other amendment should force.
        if not (frozen and frozen.keeps("conditions", "strategies", "problems", "lessons")):
            found += unread_answer_boxes(conditions, protocol.schedule, posed)
    if frozen:
        found += frozen.fixed_parts_changed()
    for place, text in protocol.markdown():
        if not (frozen and frozen.keeps(str(place[0]))):
            found += picture_mistakes(text, place)
    found += _figures_in_plain_text(protocol)
    if found:
        raise Mistakes(found)

    translated, equal_waits = protocol.translated(), protocol.equal_waits
    if frozen and equal_waits == "auto" and frozen.waits_alike(conditions):
        equal_waits = frozen.design.equal_waits
    parts = {key: getattr(translated, key) for key in _COPIED} | {
        "greeting": protocol.greeting or translator(protocol.language)(default_prompts().greeting),
        "finish_host": urlsplit(protocol.finish_url).hostname or "",
        "questionnaire": Questionnaire(items=translated.questionnaire),
        "provider": settings.destination,
        "lessons": tuple(_filled_in(lesson, posed, protocol) for lesson in translated.lessons),
    }
    design = Design(
        equal_waits=waits_differ(conditions) if equal_waits == "auto" else equal_waits,
        conditions=tuple(conditions),
        problems=tuple(posed.values()),
        **parts | (frozen.parts() if frozen else {}),
    )
    if frozen:
        return pinned(design, pinned_version(frozen.design.tutors.values()) or "")
    return design


def _condition(
    arm: Arm, protocol: Protocol, settings: Settings, library: Library, frozen: AsFrozen | None
) -> AnyCondition:
    description = frozen.description(arm) if frozen else arm.description
    shared: dict[str, Any] = {"name": arm.name, "weight": arm.weight, "description": description}
    if arm.tutor != "chat":
        return ChatlessCondition(tutor=arm.tutor, **shared)
    if frozen and (tutor := frozen.tutor(arm)):
        return Condition(tutor=_seeing(tutor, arm, protocol, settings), **shared)
    return Condition(tutor=tutor_for(arm, protocol, settings, library, frozen), **shared)


def _seeing(tutor: Tutor, arm: Arm, protocol: Protocol, settings: Settings) -> Tutor:
    takes_images = protocol.images if arm.images is None else arm.images
    if takes_images and is_embedded(tutor.model, settings):
        cause = "images: the embedded model cannot see them. Write `images: no`, or use a provider."
        raise Mistakes([MistakeAt(("images",), cause)])
    return tutor.model_copy(update={"takes_images": takes_images})


def _filled_in(lesson: LessonPlan, posed: dict[str, Problem], protocol: Protocol) -> LessonPlan:
    steps = []
    for step in lesson.steps:
        if step.problems:
            ids = tuple(posed[name].id for name in step.problem_ids)
            minutes = step.minutes or protocol.minutes
            step = step.model_copy(update={"problems": ids, "minutes": minutes})
        steps.append(step)
    return lesson.model_copy(update={"steps": tuple(steps)})


def _problems_without_hints(protocol: Protocol, posed: dict[str, Problem]) -> Iterator[MistakeAt]:
    for number, arm in enumerate(protocol.conditions):
        steps = steps_of(protocol.schedule, arm.name)
        met = dict.fromkeys(name for step in steps for name in step.problem_ids if name in posed)
        if arm.tutor == "hints" and (bare := [name for name in met if not posed[name].hints]):
            cause = f"{arm.name} gives a problem's own hints, and there are none in {listed(bare)}"
            yield MistakeAt(("conditions", number, "tutor"), f"tutor: {cause}.")


def _figures_in_plain_text(protocol: Protocol) -> Iterator[MistakeAt]:
    texts: dict[Place, Any] = {
        (key,): getattr(protocol, key) for key in ("title", "purpose", "contact")
    }
    texts |= {(*place, "title"): step.title for place, step in placed_steps(protocol.lessons)}
    for place, step in protocol.asking.items():
        texts |= {(*place, at): item.model_dump() for at, item in enumerate(step.questionnaire)}
    for place in (place for place, text in texts.items() if figures_within(text)):
        yield MistakeAt(place, "this is plain text, so a figure cannot be shown in it.")


def _mistakes_in_tests(protocol: Protocol, frozen: AsFrozen | None) -> Iterator[MistakeAt]:
    readable = True
    for place, step in protocol.asking.items():
        for number, question in enumerate(step.test):
            for key in question.answers if question.kind == "value" else ():
                try:
                    check_key(key)
                except ValueError as error:
                    readable = False
                    advice = f" To accept several, {LIST_THEM}" if parts_of(key)[1:] else ""
                    yield MistakeAt((*place, number, "answer"), f"answer: {error}{advice}")
    if not readable or (frozen and frozen.keeps("pretest", "posttest", "analysis")):
        return
    pretest, posttest = protocol.pretest, protocol.posttest
    for number, key, cause in keyed_unalike(pretest, posttest):
        yield MistakeAt(("posttest", number, key), f"{key}: {cause} Make them agree.")
    if protocol.analysis.primary_outcome == "gain" and not gain_questions(pretest, posttest)[0]:
        cause = (
            "a gain needs tests with as many points, or questions that both ask. Choose posttest"
        )
        yield MistakeAt(("analysis", "primary_outcome"), f"primary_outcome: {cause}.")


def tutor_for(
    arm: Arm, protocol: Protocol, settings: Settings, library: Library, frozen: AsFrozen | None
) -> Tutor:
    own = {strategy.name.lower(): strategy for strategy in protocol.strategies}
    known = (frozen.strategies() if frozen else {}) | own

    def strategy_named(name: str) -> Strategy:
        return known.get(name.strip().lower()) or library.strategy(name)

    if frozen and (old := frozen.nearest(arm)):
        had, language = frozen.design.tutor(old.name), frozen.design.language
        keys = {"name": arm.name} | keys_of(had, language, frozen.addressed)
        as_it_was = _as_it_was(had, keys, language, settings)
        if keys.get("start_early") == frozen.starts_early(had):
            del keys["start_early"]  # It follows the other keys, as in a draft.
        # Only for a key that is handed back to the base is today's base asked.
        if handed_back := old.tutor_keys.keys() - arm.tutor_keys.keys():
            kept = {key: keys[key] for key in keys.keys() - handed_back}
            keys = _base(arm, library).chosen | kept
        # An effort that nobody chose must not leave another model reasoning.
        if had.model.reasoning_effort is None and arm.model != old.model:
            keys = keys | {"reasoning_effort": ""}
        condition = without_ignored(keys | arm.changes, arm.changes, strategy_named)
        amended = _spoken(condition, protocol.language, settings, strategy_named)
        tutor = changed_alike(had, as_it_was, amended)
    else:
        condition = with_changes(_base(arm, library), arm.changes, strategy_named)
        if frozen and settings.embedded and (other := frozen.embedded) and not condition.model:
            # The default may have changed since, and the arms would differ by that too.
            condition = condition.model_copy(update={"model": other.model.name})
        tutor = _spoken(condition, protocol.language, settings, strategy_named)
    if not condition.prompt:
        tutor = addressing(tutor, frozen.addressed if frozen else protocol.audience)
    if frozen and not condition.reasoning_effort:
        tutor = frozen.reasoning_alike(tutor)
    if frozen and condition.hand_over is None:
        tutor = frozen.handing_over_alike(tutor)
    if frozen:
        tutor = frozen.grounded_alike(tutor)
    if condition.start_early is None:
        is_usual = frozen.starts_early(tutor) if frozen else tutor.gains_by_starting_early
        tutor = tutor.starting_early(is_usual)
    needs_one = {"strategy", "intents_from"} & arm.changes.keys() and "tracer" not in arm.changes
    if needs_one and tutor.steering and lacks_a_tracer(tutor.steering):
        base = arm.based_on or arm.name
        cause = f"these intents depend on the student's features, and {base} has no tracer"
        raise Mistakes([MistakeAt(("tracer",), f"tracer: {cause}. Choose one.")])
    return _seeing(tutor, arm, protocol, settings)


def _base(arm: Arm, library: Library) -> ConditionFile:
    try:
        return library.condition(arm.based_on or arm.name)
    except UserError as error:
        advice = "" if arm.based_on else " To give one a new name, add `based_on: V1` or the like."
        raise Mistakes([MistakeAt(("based_on",), f"{error}{advice}")]) from None


def _as_it_was(had: Tutor, keys: dict[str, Any], language: Language, settings: Settings) -> Tutor:
    """What this release and these settings make of a frozen tutor's keys."""
    strategies = {had.steering.strategy.name: had.steering.strategy} if had.steering else {}
    try:
        condition = ConditionFile.model_validate(keys)
        return _spoken(condition, language, settings, strategies.__getitem__)
    except Mistakes:  # Its model is not on this server, and the amendment may name another.
        return had


def _spoken(
    condition: ConditionFile,
    language: Language,
    settings: Settings,
    strategies: Callable[[str], Strategy],
) -> Tutor:
    if condition.tracer == "fast" and condition.intents_from != "nowhere" and language != "en":
        limit = f"reads only English, and this study is in {LANGUAGES[language]}"
        full = {"tracer": in_place_of_fast(condition, limit), "hand_over": False}
        condition = condition.model_copy(update=full)
    tutor = make_tutor(condition, settings, strategies)
    return tutor if language == "en" else _speaking(tutor, language)


def _speaking(tutor: Tutor, language: str) -> Tutor:
    _, grammar = translator(language), tutor.model.grammar
    prompt = f"{tutor.prompts.tutor.rstrip()}\n\n{_(ANSWER_IN)}"
    if grammar:
        grammar = grammar.replace(QUESTION_WORDS, _(QUESTION_WORDS))
    prompts = tutor.prompts.model_copy(update={"tutor": prompt})
    model = tutor.model.model_copy(update={"grammar": grammar})
    if guard := tutor.answer_guard:
        guard = guard.model_copy(update={"stand_ins": default_answer_guard(language).stand_ins})
    if grounding := tutor.grounding:
        grounding = grounding.model_copy(update={"openings": {}})  # They are English.
    parts = {"prompts": prompts, "model": model, "answer_guard": guard, "grounding": grounding}
    return tutor.model_copy(update=parts)


def problem_for(given: str | Problem, protocol: Protocol, library: Library) -> Problem:
    problem = given if isinstance(given, Problem) else library.problem(given)
    if mistakes := problem_mistakes(problem):
        raise Mistakes(MistakeAt((), f"{problem.id}, {mistake}") for mistake in mistakes)
    if isinstance(given, Problem):
        return given
    _ = translator(protocol.language)
    return problem.model_copy(update={"title": _(problem.title), "statement": _(problem.statement)})


def _as_now_spoken(
    problem: Problem, given: str | Problem, frozen: AsFrozen, library: Library
) -> Problem:
    """A frozen problem takes a new language only where its words are StratL's own translation."""
    if frozen.keeps("language") or isinstance(given, Problem):
        return problem
    try:
        source = library.problem(given)
    except UserError:
        return problem
    was, now = translator(frozen.design.language), translator(frozen.amended.language)
    english = {key: getattr(source, key) for key in ("title", "statement")}
    own = {key: now(text) for key, text in english.items() if was(text) == getattr(problem, key)}
    return problem.model_copy(update=own)


@contextlib.contextmanager
def _noting(found: list[MistakeAt], place: Place) -> Iterator[None]:
    try:
        yield
    except Mistakes as mistakes:
        found += (MistakeAt((*place, *mistake.place), str(mistake)) for mistake in mistakes.found)
    except UserError as error:
        found.append(MistakeAt(place, str(error)))
