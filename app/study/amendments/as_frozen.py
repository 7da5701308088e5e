"""What an amendment leaves untouched. It stays as it was frozen, whatever has changed since."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from pydantic import BaseModel

from app.content.problem import Problem
from app.files.mistakes import MistakeAt
from app.frozen import with_parts
from app.llm.chat import ModelSettings
from app.render.wording import listed
from app.study.base_prompt import base_prompt, has_base_prompt
from app.study.conditions.condition_file import usual_selector_intents, usual_unless
from app.study.design import AnyCondition, Design, ways_to_wait
from app.study.languages import ANSWER_IN, Audience, translator
from app.study.protocol import Arm, Protocol
from app.study.subscales import placed_subscales, subscale_outcomes
from app.tutor.strategies.strategy import Strategy
from app.tutor.tutor import Tutor, default_prompts, default_selector_prompts

Part = TypeVar("Part")


@dataclass(frozen=True)
class AsFrozen:
    amended: Protocol
    before: Protocol
    design: Design

    def keeps(self, *keys: str) -> bool:
        return self.amended.model_dump(include={*keys}) == self.before.model_dump(include={*keys})

    def tutor(self, arm: Arm) -> Tutor | None:
        """Also of an arm that is only renamed."""
        if not self.keeps("language"):
            return None
        alike = [old for old in self.before.conditions if old.tutor_keys == arm.tutor_keys]
        for old in sorted(alike, key=lambda old: old.name != arm.name):
            tutor = self.design.tutor(old.name)
            name = tutor.steering.strategy.name.lower() if tutor.steering else ""
            if _own_strategy(self.before, name) == _own_strategy(self.amended, name):
                return tutor
        return None

    def nearest(self, arm: Arm) -> Arm | None:
        """The frozen arm with the same base that this one is made from."""
        base = arm.tutor_keys["based_on"]
        return min(
            (old for old in self.before.conditions if old.tutor_keys["based_on"] == base),
            key=lambda old: (old.name != arm.name, len(old.changes.keys() - arm.changes.keys())),
            default=None,
        )

    def reasoning_alike(self, tutor: Tutor) -> Tutor:
        """A model that was frozen with no effort is sent none here, or the arms would differ."""
        frozen = (model for old in self.design.tutors.values() for model in old.models.values())
        unasked = {model.written for model in frozen if model.reasoning_effort is None}

        def alike(model: ModelSettings) -> ModelSettings:
            effort = None if model.written in unasked else model.reasoning_effort
            return model.model_copy(update={"reasoning_effort": effort})

        changed: Tutor = with_parts(tutor, (ModelSettings,), alike)
        return changed

    @property
    def embedded(self) -> Tutor | None:
        """An arm on the embedded model, which alone has a grammar."""
        return next((old for old in self.design.tutors.values() if old.model.grammar), None)

    @property
    def addressed(self) -> Audience:
        """Whom the frozen arms' usual prompt speaks of. A new arm must not differ by that too."""
        audiences: tuple[Audience, ...] = ("adults", "students")
        for audience in audiences:
            if any(has_base_prompt(old, audience) for old in self.design.tutors.values()):
                return audience
        return self.amended.audience

    def grounded_alike(self, tutor: Tutor) -> Tutor:
        """In a design from before grounding, an arm that gained it would differ by that too."""
        if not (tutor.grounding and (old := self.embedded)) or old.grounding:
            return tutor
        model = tutor.model.model_copy(update={"grammar": old.model.grammar})
        return tutor.model_copy(update={"grounding": None, "model": model})

    def handing_over_alike(self, tutor: Tutor) -> Tutor:
        """Fast tracers that were frozen before it was usual keep every turn, so a new one does."""
        chosen = {arm.name for arm in self.before.conditions if "hand_over" in arm.changes}
        usual = (old.steering for name, old in self.design.tutors.items() if name not in chosen)
        hands_over = {old.hand_over for old in usual if old and old.tracer == "fast"}
        if hands_over != {False} or not tutor.steering or tutor.steering.start_early:
            return tutor
        steering = tutor.steering.model_copy(update={"hand_over": False})
        return tutor.model_copy(update={"steering": steering})

    def starts_early(self, tutor: Tutor) -> bool:
        """Unasked. Not if an arm was frozen without, as all were before it was usual."""
        chosen = {
            arm.name for arm in self.before.conditions if arm.changes.get("start_early") is not None
        }
        usual = (old for name, old in self.design.tutors.items() if name not in chosen)
        could = (old.steering for old in usual if old.gains_by_starting_early)
        return tutor.gains_by_starting_early and all(old and old.start_early for old in could)

    def waits_alike(self, conditions: Sequence[AnyCondition]) -> bool:
        """Whether all that decided on equal waits is as it was."""
        ways = ways_to_wait(self.design.conditions)
        return self.keeps("equal_waits") and ways_to_wait(conditions) == ways

    def description(self, arm: Arm) -> str:
        """A design of release 0.1 holds none, and to add it would be an amendment."""
        for old, condition in zip(self.before.conditions, self.design.conditions, strict=True):
            if (old.name, old.description) == (arm.name, arm.description):
                return condition.description
        return arm.description

    def strategies(self) -> dict[str, Strategy]:
        """By name, so that to change an arm's tracer does not bring in an edited strategy."""
        named = {strategy.name.lower(): strategy for strategy in self.design.strategies}
        return {name: named[name] for name in named if not _own_strategy(self.before, name)}

    def problem(self, given: str | Problem) -> Problem | None:
        """In the language that it was frozen in."""
        return dict(zip(self.before.posed.values(), self.design.problems, strict=True)).get(given)

    def fixed_parts_changed(self) -> Iterator[MistakeAt]:
        """What students who are part of the way through depend on."""
        advice = "To change it, make a copy of the study."
        for key in ("assign_by", "crossover", "entry", "id_parameter"):
            if getattr(self.amended, key) != getattr(self.before, key):
                yield MistakeAt((key,), f"{key}: it is fixed once a study is open. {advice}")
        old, new = ([lesson.id for lesson in each.lessons] for each in (self.before, self.amended))
        if bool(old) != bool(new) or new[: len(old)] != old:
            cause = "an open study keeps its lessons' ids and order, and gains more only at the end"
            yield MistakeAt(("lessons",), f"lessons: {cause}. {advice}")
        had, has = ([arm.name for arm in each.conditions] for each in (self.before, self.amended))
        is_kept = has == had if self.before.crossover else {*had} <= {*has}
        if not is_kept and (len(old) > 1 or self.before.assign_by != "student"):
            cause = f"students keep their assignment, so {listed(had)} must stay as they are named"
            yield MistakeAt(("conditions",), f"conditions: {cause}. {advice}")
        turns = (
            [each.has_problems for each in study.lessons] for study in (self.before, self.amended)
        )
        if self.before.crossover and any(was != now for was, now in zip(*turns, strict=False)):
            cause = "a crossover's orders depend on which lessons have problems"
            yield MistakeAt(("lessons",), f"lessons: {cause}. {advice}")
        yield from self._subscales_renamed()

    def _subscales_renamed(self) -> Iterator[MistakeAt]:
        """One measure would have two names in the export, or one name two meanings."""
        old, new = (subscale_outcomes(each.schedule) for each in (self.before, self.amended))
        for place, step, name in placed_subscales(self.amended.asking):
            now = new[step.id, name]
            if (was := old.get((step.id, name), now)) != now:
                why, advice = "another step now has", "Give that step's subscale another name"
                if now == name:
                    why, advice = "no other step now has", "Keep it in the other step"
                cause = f"the outcome {was} would become {now}, because {why} the subscale {name!r}"
                yield MistakeAt(place, f"subscale: {cause}. {advice}, or copy the study.")
            elif now in self.design.listed_covariates:
                cause = f"its outcome, {now!r}, would have the name of a covariate. Rename it."
                yield MistakeAt(place, f"subscale: {cause}")

    def parts(self) -> dict[str, Any]:
        """Of those that are translated or filled in, by their keys in a design."""
        texts = ("greeting", "assent", "purpose", "questionnaire")
        kept = [key for key in texts if self.keeps(key, "language")]
        if self.keeps("lessons", "minutes", "language"):
            kept.append("lessons")
        return {key: getattr(self.design, key) for key in ("provider", *kept)}


def _own_strategy(protocol: Protocol, name: str) -> str | None:
    named = (strategy for strategy in protocol.strategies if strategy.name.lower() == name)
    return next((strategy.model_dump_json() for strategy in named), None)


def keys_of(tutor: Tutor, language: str, audience: Audience) -> dict[str, Any]:
    """From a whole tutor back to a condition's keys, so that one can change and no other.

    One that follows another key, or is StratL's own text, is empty.
    """
    usual, model = default_prompts(), tutor.model
    prompt = tutor.prompts.tutor
    if language != "en":
        prompt = prompt.removesuffix(f"\n\n{translator(language)(ANSWER_IN)}")
    keys: dict[str, Any] = {
        "intents_from": "nowhere",
        "model": model.written,
        "temperature": model.temperature,
        "top_p": model.top_p,
        "reasoning_effort": model.reasoning_effort or "unset",
        "output_limit": model.output_limit,
        "prompt": "" if prompt.rstrip() == base_prompt(audience) else prompt,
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
            "tracer_model": _unless(steering.tracer_model.written, model.written, ""),
            "tracer_prompt": _unless(tutor.prompts.tracer, usual.tracer, ""),
        }
    if steering.tracer == "fast":
        keys["hand_over"] = steering.hand_over
    if steering.may_call_tracer_model:
        keys["start_early"] = steering.start_early
    if selector := steering.selector:
        keys |= {
            "intents_from": "model",
            "selector_model": _unless(selector.model.written, model.written, ""),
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
