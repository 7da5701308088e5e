"""What an arm of a study gets, read from the tutor that runs. `arm_words` says it in words."""

import hashlib
from collections.abc import Iterable
from functools import cache
from typing import Any, Literal

from pydantic_core import to_json

from app.frozen import Frozen
from app.study.base_prompt import base_prompts
from app.study.design import NoChat, TutorKind
from app.tutor.strategies.strategy import STRATEGIES, Strategy, load_strategy
from app.tutor.tutor import (
    Placement,
    Steering,
    TracerName,
    Tutor,
    default_prompts,
    default_selector_prompts,
)

_OPENING_LENGTH = 48


class PromptFacts(Frozen):
    fingerprint: str
    usual: bool
    opening: str


class StrategyFacts(Frozen):
    fingerprint: str  # Of what it does. Its name, title and description are no part of that.
    name: str
    title: str
    bundled: bool  # It has a bundled strategy's name, and does just what that does.
    borrows_from: str  # The title of a bundled one whose name or title it has, though it differs.


class ArmFacts(Frozen):
    """Two arms are the same tutor if no field differs. One that does not apply is None."""

    tutor: TutorKind = "chat"
    intents_from: Literal["graph", "model", "nowhere"] | None = None
    strategy: StrategyFacts | None = None
    placement: Placement | None = None

    tracer: TracerName | Literal["none"] | None = None
    fast_version: str | None = None
    hand_over: bool | None = None
    start_early: bool | None = None
    tracer_model: str | None = None
    tracer_prompt: PromptFacts | None = None

    selector_model: str | None = None
    selector_prompt: PromptFacts | None = None
    selector_intents: tuple[str, ...] | None = None

    prompt: PromptFacts | None = None
    sees_solution: bool | None = None
    takes_images: bool | None = None
    model: str | None = None
    temperature: float | Literal["unset"] | None = None
    top_p: float | Literal["unset"] | None = None
    reasoning_effort: str | None = None
    output_limit: int | Literal["usual"] | None = None

    answer_guard: bool | None = None
    answer_guard_unless: tuple[str, ...] | None = None

    # Fingerprints of what no condition can set, but a release or a server can.
    reply_settings: str | None = None
    steering_settings: str | None = None
    selector_settings: str | None = None
    guard_settings: str | None = None

    def value(self, aspect: str) -> object:
        found = getattr(self, aspect)
        return found.fingerprint if isinstance(found, PromptFacts | StrategyFacts) else found

    @property
    def behaviour(self) -> tuple[object, ...]:
        """Equal for the same tutor, whatever it and its strategy are called."""
        return tuple(map(self.value, ArmFacts.model_fields))


def arm_facts(tutor: Tutor | NoChat) -> ArmFacts:
    if isinstance(tutor, str):
        return ArmFacts(tutor=tutor)
    model, guard = tutor.model, tutor.answer_guard
    facts: dict[str, Any] = {
        "intents_from": "nowhere",
        "prompt": _prompt(tutor.prompts.tutor, base_prompts("students") + base_prompts("adults")),
        "sees_solution": tutor.sees_solution,
        "takes_images": tutor.takes_images,
        "model": model.label,
        "temperature": "unset" if model.temperature is None else model.temperature,
        "top_p": "unset" if model.top_p is None else model.top_p,
        "reasoning_effort": (model.reasoning_effort or "").replace("unset", ""),
        "output_limit": model.output_limit or "usual",
        "answer_guard": guard is not None,
        "reply_settings": _fingerprint([model.max_tokens, model.grammar]),
    }
    if tutor.grounding:
        # Its other parts follow from the strategy and the prompt.
        told = [tutor.grounding.reminder, tutor.grounding.heading]
        facts["reply_settings"] = _fingerprint([facts["reply_settings"], *told])
    if guard:
        facts["guard_settings"] = _fingerprint(guard.model_dump(exclude={"unless"}))
    if guard and tutor.steering:
        facts["answer_guard_unless"] = tuple(sorted({*guard.unless}))
    if tutor.steering:
        facts |= _of_steering(tutor, tutor.steering)
    return ArmFacts(**facts)


def differing(arms: Iterable[ArmFacts]) -> tuple[str, ...]:
    """The fields that tell apart two of the arms to which they apply."""
    arms = list(arms)
    return tuple(
        aspect
        for aspect in ArmFacts.model_fields
        if len({arm.value(aspect) for arm in arms} - {None}) > 1
    )


def _of_steering(tutor: Tutor, steering: Steering) -> dict[str, Any]:
    own_words = {"tutor", "tracer", "greeting"}
    usual = default_prompts(steering.tracer)
    if tutor.prompts.tracer_answer_features_first == usual.tracer_answer_features_first:
        own_words.add("tracer_answer_features_first")  # It follows from the tracer.
    unnamed = {"name", "provider", "host", "reasoning_effort"}  # The tutor's effort decides it.
    facts: dict[str, Any] = {
        "intents_from": "model" if steering.selector else "graph",
        "strategy": strategy_facts(steering.strategy),
        "placement": steering.placement,
        "tracer": steering.tracer or "none",
        "steering_settings": _fingerprint(
            [
                tutor.prompts.model_dump(exclude=own_words),
                steering.tracer_model.model_dump(exclude=unnamed),
                steering.brief_tracer,
            ]
        ),
    }
    if steering.tracer:
        facts["tracer_model"] = steering.tracer_model.label
        facts["tracer_prompt"] = _prompt(tutor.prompts.tracer, [default_prompts().tracer])
    if steering.tracer == "fast":
        facts["fast_version"] = steering.fast_version
        facts["hand_over"] = steering.hand_over
    if steering.may_call_tracer_model:
        facts["start_early"] = steering.start_early
    if selector := steering.selector:
        facts["selector_model"] = selector.model.label
        facts["selector_prompt"] = _prompt(selector.prompt, [default_selector_prompts().prompt])
        facts["selector_intents"] = selector.among
        facts["selector_settings"] = _fingerprint(
            [selector.answer, selector.brief, selector.model.model_dump(exclude=unnamed)]
        )
    return facts


def _prompt(text: str, usual: Iterable[str]) -> PromptFacts:
    words = " ".join(text.split())
    opening = words[:_OPENING_LENGTH].rstrip() + ("…" if len(words) > _OPENING_LENGTH else "")
    return PromptFacts(
        fingerprint=_fingerprint(text.strip()),
        usual=text.strip() in map(str.strip, usual),
        opening=opening,
    )


def strategy_facts(strategy: Strategy) -> StrategyFacts:
    fingerprint, bundled, borrows_from = _strategy_fingerprint(strategy), False, ""
    for name, title, original in _bundled_strategies():
        if fingerprint == original:
            bundled |= strategy.name == name
        elif strategy.name.lower() == name or strategy.title.casefold() == title.casefold():
            borrows_from = title
    return StrategyFacts(
        fingerprint=fingerprint,
        name=strategy.name,
        title=strategy.title,
        bundled=bundled,
        borrows_from=borrows_from,
    )


@cache
def _bundled_strategies() -> list[tuple[str, str, str]]:
    bundled = (load_strategy(str(path)) for path in sorted(STRATEGIES.glob("*.yaml")))
    return [(graph.name, graph.title, _strategy_fingerprint(graph)) for graph in bundled]


def _strategy_fingerprint(strategy: Strategy) -> str:
    return _fingerprint(strategy.model_dump(mode="json", exclude={"name", "title", "description"}))


def _fingerprint(value: object) -> str:
    return hashlib.sha256(to_json(value)).hexdigest()[:8]
