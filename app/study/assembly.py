"""Make a protocol's design: look up what it names, and fill in the rest from the settings."""

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date

from app.content.mistakes import Doubt, MistakeAt, Mistakes, Place
from app.content.problem import Problem, load_problem
from app.errors import UserError
from app.resources import PROBLEMS
from app.settings import Settings
from app.study.answers import check_key
from app.study.design import Condition, Design, waits_differ
from app.study.languages import LANGUAGES, translator
from app.study.protocol import Arm, Protocol
from app.study.questionnaire import Questionnaire
from app.study.questions import SITTINGS
from app.study.recipe import QUESTION_WORDS, Recipe, in_place_of_fast, make_tutor
from app.tutor.strategy import Strategy
from app.tutor.tutor import Tutor, default_answer_guard, default_prompts

# Its translations name their own language, and end the tutor's prompt.
ANSWER_IN = "Always write to the student in English, whatever language the rest of this is in."

_COPIED = (
    *("title", "minutes", "language", "guardian_consent", "assent", "pretest", "posttest"),
    *("posttest_later", "analysis", "purpose", "contact", "keep_until"),
    *("waiting_room", "support_message"),
)


@dataclass(frozen=True)
class Library:
    """Finds what a protocol names, or raises `UserError`."""

    condition: Callable[[str], Recipe]
    strategy: Callable[[str], Strategy]
    problem: Callable[[str], Problem]


def make_design(
    protocol: Protocol,
    settings: Settings,
    library: Library,
    amending: tuple[Protocol, Design] | None = None,
) -> Design:
    """May raise `Mistakes`. Whatever an amendment does not touch stays as it was frozen."""
    tutors, problems = _untouched(protocol, *amending) if amending else ({}, {})
    found: list[MistakeAt] = []
    conditions, posed = [], []
    for number, arm in enumerate(protocol.conditions):
        with _noting(found, ("conditions", number)):
            tutor = tutors.get(arm.name) or _tutor(arm, protocol, settings, library)
            conditions.append(Condition(name=arm.name, weight=arm.weight, tutor=tutor))
    for number, given in enumerate(protocol.problems):
        with _noting(found, ("problems", number)):
            posed.append(problems.get(given) or _problem(given, protocol, library))
    for sitting in SITTINGS:
        for number, question in enumerate(getattr(protocol, sitting)):
            try:
                check_key(question.answer)
            except ValueError as error:
                found.append(MistakeAt((sitting, number, "answer"), f"answer: {error}"))
    if found:
        raise Mistakes(found)

    greeting = protocol.greeting or translator(protocol.language)(default_prompts().greeting)
    if amending and _alike(protocol, amending[0], "greeting", "language"):
        greeting = amending[1].greeting
    equal_waits = protocol.equal_waits
    return Design(
        equal_waits=waits_differ(conditions) if equal_waits == "auto" else equal_waits,
        greeting=greeting,
        conditions=tuple(conditions),
        problems=tuple(posed),
        questionnaire=Questionnaire(items=protocol.questionnaire),
        provider=amending[1].provider if amending else settings.destination,
        **{key: getattr(protocol, key) for key in _COPIED},
    )


def doubts(protocol: Protocol, design: Design, today: date) -> Iterator[Doubt]:
    first_with: dict[str, str] = {}
    for number, it in enumerate(design.conditions):
        if (twin := first_with.setdefault(it.tutor.model_dump_json(), it.name)) != it.name:
            yield Doubt(("conditions", number), f"{it.name} and {twin} are the same tutor.")
    if waits_differ(design.conditions) and not design.equal_waits:
        cause = "the conditions' tracers differ, so their students will wait for different times."
        if any(it.tutor.answer_guard for it in design.conditions):
            cause = "a guarded reply comes late, so students will wait for different times."
        yield Doubt(("equal_waits",), cause)
    for problem in design.problems if protocol.language != "en" else ():
        if (PROBLEMS / f"{problem.id}.yaml").is_file() and problem == load_problem(problem.id):
            yield Doubt(("problems",), f"{problem.id!r} is in English. Translate a copy of it.")
    if not protocol.keep_until:
        yield Doubt(("keep_until",), "with no date to keep it until, the data is never erased.")
    elif protocol.keep_until < today:
        yield Doubt(("keep_until",), "the date to keep the data until is past.")
    if not protocol.contact:
        yield Doubt(("contact",), "the letters to parents name no contact.")


def differences(before: Design, after: Design) -> list[str]:
    """The parts that an amendment changes, in the words of the study's file."""
    found = []
    for key in Design.model_fields:
        old, new = getattr(before, key), getattr(after, key)
        if old != new and key in ("conditions", "problems"):
            changed = [it for it in (*old, *new) if it not in old or it not in new]
            names = sorted({getattr(it, "id", None) or it.name for it in changed})
            found.append(f"{key} ({', '.join(names) or 'order'})")
        elif old != new:
            found.append(key)
    return found


def _tutor(arm: Arm, protocol: Protocol, settings: Settings, library: Library) -> Tutor:
    try:
        base = library.condition(arm.based_on or arm.name)
    except UserError as error:
        advice = "" if arm.based_on else " To give one a new name, add `based_on: V1` or the like."
        raise Mistakes([MistakeAt(("based_on",), f"{error}{advice}")]) from None
    recipe = Recipe.model_validate(base.model_dump() | arm.changes)
    if recipe.tracer == "fast" and recipe.intents_from != "nowhere" and protocol.language != "en":
        limit = f"reads only English, and this study is in {LANGUAGES[protocol.language]}"
        recipe = recipe.model_copy(update={"tracer": in_place_of_fast(recipe, limit)})
    own = {strategy.name.lower(): strategy for strategy in protocol.strategies}
    tutor = make_tutor(recipe, settings, lambda it: own.get(it.lower()) or library.strategy(it))
    return tutor if protocol.language == "en" else _speaking(tutor, protocol.language)


def _speaking(tutor: Tutor, language: str) -> Tutor:
    _, grammar = translator(language), tutor.model.grammar
    prompt = f"{tutor.prompts.tutor.rstrip()}\n\n{_(ANSWER_IN)}"
    grammar = grammar and grammar.replace(QUESTION_WORDS, _(QUESTION_WORDS))
    prompts = tutor.prompts.model_copy(update={"tutor": prompt})
    model = tutor.model.model_copy(update={"grammar": grammar})
    if guard := tutor.answer_guard:
        guard = guard.model_copy(update={"stand_ins": default_answer_guard(language).stand_ins})
    return tutor.model_copy(update={"prompts": prompts, "model": model, "answer_guard": guard})


def _problem(given: str | Problem, protocol: Protocol, library: Library) -> Problem:
    if isinstance(given, Problem):
        return given
    problem, _ = library.problem(given), translator(protocol.language)
    return problem.model_copy(update={"title": _(problem.title), "statement": _(problem.statement)})


def _untouched(
    protocol: Protocol, before: Protocol, frozen: Design
) -> tuple[dict[str, Tutor], dict[str | Problem, Problem]]:
    if not _alike(protocol, before, "language"):
        return {}, {}
    old = {arm.name: (arm.based_on, arm.changes) for arm in before.conditions}
    tutors = {
        arm.name: frozen.tutor(arm.name)
        for arm in protocol.conditions
        if old.get(arm.name) == (arm.based_on, arm.changes)
        and _alike(protocol, before, "strategies")
    }
    return tutors, dict(zip(before.problems, frozen.problems, strict=True))


def _alike(one: Protocol, other: Protocol, *keys: str) -> bool:
    return one.model_dump(include={*keys}) == other.model_dump(include={*keys})


@contextlib.contextmanager
def _noting(found: list[MistakeAt], place: Place) -> Iterator[None]:
    try:
        yield
    except Mistakes as mistakes:
        found += (MistakeAt((*place, *it.place), str(it)) for it in mistakes.found)
    except UserError as error:
        found.append(MistakeAt(place, str(error)))
