"""From a whole tutor back to a condition's keys, so that one key can change and no other."""

from typing import Any, TypeVar

from pydantic import BaseModel

from app.study.conditions.condition_file import usual_selector_intents, usual_unless
from app.study.languages import ANSWER_IN, translator
from app.tutor.tutor import Tutor, default_prompts, default_selector_prompts

Part = TypeVar("Part")


def keys_of(tutor: Tutor, language: str) -> dict[str, Any]:
    """Those that apply. One that follows another key, or StratL's own text, is empty."""
    usual, model = default_prompts(), tutor.model
    prompt = tutor.prompts.tutor
    if language != "en":
        prompt = prompt.removesuffix(f"\n\n{translator(language)(ANSWER_IN)}")
    keys: dict[str, Any] = {
        "intents_from": "nowhere",
        "model": model.name,
        "temperature": model.temperature,
        "top_p": model.top_p,
        "prompt": "" if prompt.rstrip() == usual.tutor.rstrip() else prompt,
        "sees_solution": tutor.sees_solution,
        "answer_guard": tutor.answer_guard is not None,
    }
    if (steering := tutor.steering) is None:
        return keys
    strategy = steering.strategy
    keys |= {"intents_from": "graph", "strategy": strategy.name, "placement": steering.placement}
    if strategy.features:
        keys["tracer"] = steering.tracer or "none"
    if steering.tracer:
        keys |= {
            "tracer_model": _unless(steering.tracer_model.name, model.name, ""),
            "tracer_prompt": _unless(tutor.prompts.tracer, usual.tracer, ""),
        }
    if steering.tracer == "fast":
        keys["hand_over"] = steering.hand_over
    if steering.may_call_tracer_model:
        keys["start_early"] = steering.start_early
    if selector := steering.selector:
        keys |= {
            "intents_from": "model",
            "selector_model": _unless(selector.model.name, model.name, ""),
            "selector_prompt": _unless(selector.prompt, default_selector_prompts().prompt, ""),
            "selector_intents": _unless(selector.among, usual_selector_intents(strategy), ()),
        }
    if guard := tutor.answer_guard:
        unless = guard.unless or ("none",)
        keys["answer_guard_unless"] = () if guard.unless == usual_unless(strategy) else unless
    return keys


def changed_alike(frozen: Part, before: Part, after: Part) -> Part:
    """`frozen`, changed only where `before` and `after` differ, so no upgrade comes in."""
    if before == after:
        return frozen
    if frozen == before or not (isinstance(after, BaseModel) and frozen and before):
        return after
    parts = {
        key: changed_alike(getattr(frozen, key), getattr(before, key), getattr(after, key))
        for key in type(after).model_fields
    }
    return after.model_copy(update=parts)


def _unless(value: Part, usual: Part, empty: Part) -> Part:
    return empty if value == usual else value
