"""A frozen study's file, with whatever has changed on the server since then written into it."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

from app.errors import UserError
from app.files.mistakes import Mistakes
from app.settings import Settings, split_model
from app.study.amendments.as_frozen import keys_of
from app.study.assembly import Library, problem_for, tutor_for
from app.study.conditions.arms import arm_facts
from app.study.design import Design
from app.study.protocol import Arm, Protocol
from app.study.steps import problem_name
from app.tutor.tutor import Tutor

Given = ParamSpec("Given")
Made = TypeVar("Made")

_MODELS = ("model", "tracer_model", "selector_model")


def as_it_was_frozen(
    protocol: Protocol, frozen: Design, settings: Settings, library: Library
) -> Protocol:
    """A draft follows the materials that it names, so a plain copy could be another study."""
    strategies = {strategy.name.lower(): strategy for strategy in protocol.strategies}
    for strategy in frozen.strategies:
        if _if_it_can(library.strategy, strategy.name) != strategy:
            strategies.setdefault(strategy.name.lower(), strategy)
    protocol = protocol.model_copy(update={"strategies": tuple(strategies.values())})

    arms = []
    for arm in protocol.conditions:
        if tutor := frozen.tutors.get(arm.name):
            today = _if_it_can(tutor_for, arm, protocol, settings, library, None)
            had = arm_facts(tutor.pinned_to("")).behaviour  # No file can name its version.
            if not today or arm_facts(today).behaviour != had:
                if today and arm_facts(today.starting_early(False)).behaviour == had:
                    arm = Arm.model_validate(arm.written() | {"start_early": False})
                else:
                    arm = _written_out(arm, tutor, frozen, settings)
        arms.append(arm)
    # Steps name their problems, so one that has changed is written out once, beside them.
    problems = {problem_name(given): given for given in protocol.problems}
    for given, problem in zip(protocol.posed.values(), frozen.problems, strict=True):
        if _if_it_can(problem_for, given, protocol, library) != problem:
            problems[problem_name(given)] = problem
    own = {"conditions": tuple(arms), "problems": tuple(problems.values())}
    return protocol.model_copy(update=own)


def _written_out(arm: Arm, tutor: Tutor, frozen: Design, settings: Settings) -> Arm:
    keys = {"name": arm.name} | keys_of(tutor, frozen.language, frozen.audience)
    # Another provider has other models.
    if frozen.provider not in ("", settings.destination):
        keys |= {key: "" for key in _MODELS if not split_model(keys.get(key, ""))[1]}
        if tutor.model.reasoning_effort is None:  # Nobody chose it.
            keys["reasoning_effort"] = ""
    own = {key: keys[key] for key in keys if keys[key] not in ("", (), None)}
    # V1 has every key's usual value.
    rest = {"based_on": "V1", "weight": arm.weight, "description": arm.description}
    given = {key: value for key, value in rest.items() if value}
    return Arm.model_validate(own | given | {"images": arm.images})


def _if_it_can(
    make: Callable[Given, Made], *args: Given.args, **kwargs: Given.kwargs
) -> Made | None:
    """None for what has been deleted or broken since."""
    try:
        return make(*args, **kwargs)
    except (Mistakes, UserError):
        return None
