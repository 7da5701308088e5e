"""A frozen study's file, with whatever has changed on the server since then written into it."""

from typing import Any

from app.content.mistakes import Mistakes
from app.errors import UserError
from app.settings import Settings
from app.study.arms import arm_facts
from app.study.assembly import Library, make_design
from app.study.design import Design
from app.study.protocol import Arm, Protocol
from app.study.recipe import without_ignored
from app.study.tutor_keys import keys_of
from app.tutor.strategy import Strategy
from app.tutor.tutor import Tutor

_MODELS = ("model", "tracer_model", "selector_model")


def as_it_was_frozen(
    protocol: Protocol, frozen: Design, settings: Settings, library: Library
) -> Protocol:
    """A draft follows the materials that it names, so a plain copy could be another study."""
    strategies = {strategy.name.lower(): strategy for strategy in protocol.strategies}
    for steering in filter(None, (condition.tutor.steering for condition in frozen.conditions)):
        if _strategy_today(steering.strategy.name, library) != steering.strategy:
            strategies.setdefault(steering.strategy.name.lower(), steering.strategy)
    protocol = protocol.model_copy(update={"strategies": tuple(strategies.values())})

    def today(**only: Any) -> Design | None:
        sound = {"conditions": (Arm(name="V2"),), "problems": ("consistency",)}
        plain = Protocol(slug="any", title="Any", language=protocol.language, **sound)
        try:
            tried = plain.model_copy(update={"strategies": protocol.strategies, **only})
            return make_design(tried, settings, library)
        except Mistakes:
            return None

    arms, problems = [], []
    for arm, condition in zip(protocol.conditions, frozen.conditions, strict=True):
        made = today(conditions=(arm,))
        if made and _same(made.conditions[0].tutor, condition.tutor):
            arms.append(arm)
        else:
            arms.append(_written_out(arm, condition.tutor, frozen, settings))
    for given, problem in zip(protocol.problems, frozen.problems, strict=True):
        made = today(problems=(given,))
        problems.append(given if made and made.problems[0] == problem else problem)
    return protocol.model_copy(update={"conditions": tuple(arms), "problems": tuple(problems)})


def _same(one: Tutor, other: Tutor) -> bool:
    return arm_facts(one).behaviour == arm_facts(other).behaviour


def _written_out(arm: Arm, tutor: Tutor, frozen: Design, settings: Settings) -> Arm:
    def its_strategy(name: str) -> Strategy:
        assert tutor.steering
        return tutor.steering.strategy

    keys = {"name": arm.name} | keys_of(tutor, frozen.language)
    keys = without_ignored(keys, (), its_strategy).chosen
    # Another provider has other models.
    elsewhere = _MODELS if frozen.provider not in ("", settings.destination) else ()
    own = {key: keys[key] for key in keys if keys[key] not in ("", ()) and key not in elsewhere}
    # V1 has every key's usual value.
    rest = {"based_on": "V1", "weight": arm.weight, "description": arm.description}
    return Arm.model_validate(own | {key: value for key, value in rest.items() if value})


def _strategy_today(name: str, library: Library) -> Strategy | None:
    try:
        return library.strategy(name)
    except UserError:
        return None
