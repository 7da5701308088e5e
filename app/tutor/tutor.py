"""All that decides how a tutor behaves. A study's condition is one of these, with a name."""

from functools import cache
from pathlib import Path
from typing import Literal

import yaml
from pydantic import Field

from app.files.reading import read_yaml
from app.frozen import Frozen, off_unless_given
from app.llm.chat import ModelSettings
from app.tutor.strategies.strategy import Strategy

Placement = Literal["first-system", "last-system", "last-user"]
TracerName = Literal["full", "no-justification", "short-memory", "features-first", "fast"]


class Prompts(Frozen):
    tutor: str
    steering: str
    tracer: str
    tracer_answer: str
    tracer_answer_without_justification: str
    greeting: str
    tracer_answer_features_first: str = off_unless_given("")  # Only with that tracer.


class SelectorPrompts(Frozen):
    prompt: str
    answer: str


@cache
def default_prompts(tracer: TracerName | None = None) -> Prompts:
    usual = read_yaml(Path(__file__).with_name("prompts.yaml"), Prompts)
    if tracer == "features-first":
        return usual
    return usual.model_copy(update={"tracer_answer_features_first": ""})


@cache
def default_selector_prompts() -> SelectorPrompts:
    return read_yaml(Path(__file__).with_name("selector.yaml"), SelectorPrompts)


class Selector(SelectorPrompts):
    """A model that picks among a strategy's intents, in place of its arrows: the paper's V4."""

    model: ModelSettings
    among: tuple[str, ...] = Field(min_length=1)
    brief: bool = False  # As `brief_tracer`.


class Steering(Frozen):
    """Where a tutor's intents come from, and where they go in its prompt."""

    strategy: Strategy
    # With no tracer no feature ever holds, which suits a constant intent: the paper's V3.
    tracer: TracerName | None = "full"
    tracer_model: ModelSettings
    # Caps the length of the tracer's answer. A small model otherwise lists letters without end.
    brief_tracer: bool = False
    placement: Placement = "last-user"
    selector: Selector | None = None
    # The fast tracer leaves the turns that it is unsure of to the full one.
    hand_over: bool = off_unless_given(False)
    start_early: bool = off_unless_given(False)
    fast_version: str = off_unless_given("")
    """The fast tracer's weights and rules in a study's design. With none, any will do."""

    @property
    def may_call_tracer_model(self) -> bool:
        """In an ordinary turn. It also stands in for a fast tracer that cannot be loaded."""
        return self.hand_over if self.tracer == "fast" else self.tracer is not None


class AnswerGuard(Frozen):
    """Holds back a reply that gives something away, and asks again."""

    note: str
    # One of these is sent if every try gives something away.
    stand_ins: tuple[str, ...] = Field(min_length=1)
    tries: int = Field(ge=1, le=10)
    # Under one of these intents a reply may tell a step, though never the answer.
    unless: tuple[str, ...] = ()


@cache
def default_answer_guard(language: str = "en") -> AnswerGuard:
    usual = yaml.safe_load(Path(__file__).with_name("guard.yaml").read_bytes())
    return AnswerGuard(**usual | {"stand_ins": usual["stand_ins"][language]})


class Opening(Frozen):
    """The words that a small model's sentences may start with, under one intent."""

    say: tuple[str, ...] = ()
    ask: tuple[str, ...] = ()
    ends: bool = False  # No question follows.


class Grounding(Frozen):
    """A small model is told what exact checks find, and its reply is checked in turn."""

    reminder: str
    heading: str
    openings: dict[str, Opening]  # By intent.
    # The usual base prompt forbids the answer, and a small model does not always keep to that.
    strikes_answer: bool = True


@cache
def default_grounding() -> Grounding:
    return read_yaml(Path(__file__).with_name("grounding") / "grounding.yaml", Grounding)


class Tutor(Frozen):
    model: ModelSettings
    prompts: Prompts = Field(default_factory=default_prompts)
    sees_solution: bool = True
    # With no steering, the tutor has the base prompt alone: the paper's V2.
    steering: Steering | None = None
    answer_guard: AnswerGuard | None = off_unless_given(None)
    grounding: Grounding | None = off_unless_given(None)
    # Its model and its tracer's are shown sketches. Otherwise they are told of them.
    takes_images: bool = off_unless_given(False)

    @property
    def gains_by_starting_early(self) -> bool:
        """The embedded model takes one call at a time, and a selector's pick cannot be guessed."""
        steering = self.steering
        if not (steering and steering.may_call_tracer_model):
            return False
        return not (steering.selector or steering.brief_tracer or self.model.grammar)

    def starting_early(self, early: bool) -> "Tutor":
        steering = self.steering and self.steering.model_copy(update={"start_early": early})
        return self.model_copy(update={"steering": steering})

    def pinned_to(self, fast_version: str) -> "Tutor":
        """An early start's guess changes no result, so only a tracer is pinned."""
        if self.steering is None:
            return self
        pin = {"fast_version": fast_version if self.steering.tracer == "fast" else ""}
        return self.model_copy(update={"steering": self.steering.model_copy(update=pin)})

    @property
    def models(self) -> dict[str, ModelSettings]:
        """By what they do: every model that may be sent a student's words."""
        models = {"tutor": self.model}
        if self.steering and self.steering.tracer:
            models["tracer"] = self.steering.tracer_model
        if self.steering and self.steering.selector:
            models["selector"] = self.steering.selector.model
        return models
