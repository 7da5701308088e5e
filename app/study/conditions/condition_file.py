"""A condition as its file describes it. What it leaves out comes from the server's settings."""

from collections.abc import Callable, Collection, Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field

from app.errors import UserError
from app.files.fields import AnyCase, Format, Slug
from app.files.mistakes import MistakeAt, Mistakes, WarningAt
from app.files.reading import find_file, read_yaml
from app.frozen import Frozen
from app.llm.chat import Effort, ModelSettings
from app.llm.embedded.known import is_known
from app.settings import DEFAULT_PROVIDER_MODEL, EMBEDDED, Settings, split_model
from app.tutor.fast.serving import unknown_features
from app.tutor.grounding.grammar import THREE_SENTENCES
from app.tutor.strategies.strategy import Strategy, load_strategy
from app.tutor.tutor import (
    AnswerGuard,
    Grounding,
    Placement,
    Selector,
    Steering,
    TracerName,
    Tutor,
    default_answer_guard,
    default_grounding,
    default_prompts,
    default_selector_prompts,
)
from app.tutor.vocabulary import Names, paper_vocabulary

CONDITIONS = Path(__file__).parent

MAX_OUTPUT_LIMIT = 32_000
"""Tokens in a condition's `output_limit`."""

_ADDED_LATER = {"reasoning_effort", "output_limit"}  # One that was stored before lacks them.

Prompt = Annotated[str, Field(max_length=20_000)]
ModelName = Annotated[str, Field(max_length=200)]


class ConditionFile(Frozen):
    """A condition is one way to tutor: its strategy, tracer, prompts and models."""

    format: Format = 1
    name: Slug
    """Its name in studies and exports."""
    description: str = Field(default="", max_length=2000)
    """A note for people. No model reads it."""

    intents_from: Annotated[Literal["graph", "model", "nowhere"], AnyCase] = "graph"
    """What picks the tutor's next intents: the strategy's graph, a model (the selector), or
    nothing. `nowhere` takes no `strategy`, `placement` or `answer_guard_unless`, and no key of the
    tracer or the selector.
    """
    strategy: str = "productive-failure"
    """The name of a bundled or saved strategy."""
    placement: Annotated[Placement, AnyCase] = "last-user"
    """Where the intents' instructions go. `last-user` is after the student's latest message: every
    provider takes it, and prompt caches hold. `first-system` is the end of the system message, as
    in the paper, which defeats those caches. `last-system` is a last system message, as in the
    authors' program, which some providers reject or move.
    """

    tracer: Annotated[Literal[TracerName, "none"], AnyCase] = "full"
    """What says which features hold of a message. `full` is a model that gets the problem, the
    solution, the whole conversation and its own earlier assessments. `features-first` answers with
    the letters before its reason, and `no-justification` with the letters alone. `short-memory`
    gets only the last three exchanges. `fast` runs locally, with no language model. `none` takes no
    other key of the tracer, and no `start_early`.
    """
    tracer_model: ModelName = ""
    """The tracer's model. Default: the tutor's."""
    tracer_prompt: Prompt = ""
    """The opening of the tracer's prompt. Default: StratL's own."""
    hand_over: bool | None = None
    """Whether the `fast` tracer leaves the turns that it is unsure of to `full`. Default: yes, but
    no with the embedded model.
    """
    start_early: bool | None = None
    """Whether the reply starts on guessed intents while a model traces the message. Default: yes in
    a study, but no with a selector, the embedded model, or a `fast` tracer that does not hand over.
    """

    selector_model: ModelName = ""
    """With `intents_from: model`, the model that picks intents. Default: the tutor's."""
    selector_prompt: Prompt = ""
    """The opening of the selector's prompt. Give your own with any strategy but Productive Failure.
    Default: a description of Productive Failure.
    """
    selector_intents: Names = ()
    """The intents that the selector picks among. Default: all with an instruction, except the group
    `affective`.
    """

    model: ModelName = ""
    """The tutor's model: `NAME` at the server's provider, or `NAME@provider` at a further one.
    Default: `STRATL_MODEL`.
    """
    temperature: float | None = Field(default=None, ge=0, le=2)
    """The tutor's sampling temperature. Default: 1, or 0.5 with the embedded model."""
    top_p: float | None = Field(default=None, gt=0, le=1)
    """The tutor's nucleus sampling. Default: 1."""
    reasoning_effort: Annotated[Literal[Effort, ""], AnyCase] = ""
    """How much the tutor reasons before it replies. `none` switches reasoning off where the
    provider allows, and `unset` leaves it to the provider. If the model refuses any other, the
    reply ends as `rejected`. The tracer and selector are told not to reason, except under `unset`.
    Default: `none`, or `unset` with the embedded model.
    """
    output_limit: int | None = Field(default=None, ge=16, le=MAX_OUTPUT_LIMIT)
    """The tokens of a reply, with its reasoning. A reply that needs more ends as `length`. Default:
    few at first, and more if the model needs them.
    """
    prompt: Prompt = ""
    """The opening of the tutor's prompt. Default: StratL's own."""
    sees_solution: bool | None = None
    """Whether the tutor gets the problem's solution. Default: yes, but no with the
    embedded model.
    """

    answer_guard: bool = False
    """Whether a reply that gives away a step or the answer is held back, and written again."""
    answer_guard_unless: Names = ()
    """The intents under which the answer guard lets a step through, or `none`. Default: `correct`,
    `hint`, `offload`, `state`, `reflect` and `simplify`.
    """

    @property
    def chosen(self) -> dict[str, Any]:
        """The keys that its author set. A stored one has all, so there the usual ones are not."""
        stored = self.model_fields_set >= ConditionFile.model_fields.keys() - _ADDED_LATER
        return self.model_dump(
            include={*ConditionFile.model_fields}, exclude_unset=True, exclude_defaults=stored
        )


def load_condition(name_or_path: str) -> ConditionFile:
    return read_yaml(find_file(name_or_path, CONDITIONS, "condition"), ConditionFile)


def ignored_keys(condition: ConditionFile, strategy: Strategy | None = None) -> dict[str, str]:
    """Each key that it sets to no effect, with the reason. To turn off what is off is harmless."""
    selector = ("selector_model", "selector_prompt", "selector_intents")
    tracing = ("tracer", "tracer_model", "tracer_prompt", "hand_over", "start_early")
    rules = (
        (
            condition.intents_from == "nowhere",
            ("strategy", "placement", *tracing, *selector, "answer_guard_unless"),
            "this condition is not steered, as V2 is not. Use a steered one, such as V1",
        ),
        (condition.intents_from == "graph", selector, "no model picks this condition's intents"),
        (condition.tracer == "none", tracing, "this condition has no tracer"),
        (strategy and not strategy.features, tracing, "the strategy has no features to trace"),
        (condition.tracer != "fast", ("hand_over",), "only the fast tracer hands turns over"),
        (
            condition.tracer == "fast" and condition.hand_over is False,
            ("start_early",),
            "no model traces here, so there is nothing to start before",
        ),
        (not condition.answer_guard, ("answer_guard_unless",), "there is no `answer_guard`"),
    )
    chosen, ignored = condition.chosen, dict[str, str]()
    off = {"tracer": "none", "answer_guard_unless": ("none",)}
    for holds, keys, reason in rules:
        for key in keys:
            if holds and chosen.get(key) and chosen[key] != off.get(key):
                ignored.setdefault(key, reason)
    return ignored


def with_changes(
    base: ConditionFile, changes: Mapping[str, Any], strategy_named: Callable[[str], Strategy]
) -> ConditionFile:
    """Without the keys of `base` that the changes turn off, as no steering does its strategy."""
    kept = {*changes, *ignored_keys(base)}
    return without_ignored(base.chosen | dict(changes), kept, strategy_named)


def without_ignored(
    keys: Mapping[str, Any], kept: Collection[str], strategy_named: Callable[[str], Strategy]
) -> ConditionFile:
    """Those in `kept` stay even so, to be refused."""
    whole = ConditionFile.model_validate(keys)
    turned_off = ignored_keys(whole, _strategy_of(whole, strategy_named)).keys() - {*kept}
    return ConditionFile.model_validate({key: keys[key] for key in keys if key not in turned_off})


def make_tutor(
    condition: ConditionFile,
    settings: Settings,
    strategy_named: Callable[[str], Strategy] = load_strategy,
) -> Tutor:
    """Whole, so that no later change to a file or a setting alters it. May raise `Mistakes`."""
    strategy = _strategy_of(condition, strategy_named)
    # The embedded model traces worse than the fast tracer does, so nothing is handed to it.
    is_usual = condition.tracer == "fast" and condition.hand_over is None
    if is_usual and is_embedded(_in_role(condition, settings, "tracer_model"), settings):
        condition = condition.model_copy(update={"hand_over": False})
    if ignored := ignored_keys(condition, strategy):
        raise Mistakes(
            MistakeAt((key,), f"{key}: it would have no effect, because {reason}.")
            for key, reason in ignored.items()
        )
    model = _in_role(condition, settings, "model")
    embedded = is_embedded(model, settings)
    temperature = 0.5 if embedded else 1.0
    model = model.model_copy(
        update={
            "temperature": temperature if condition.temperature is None else condition.temperature,
            "top_p": condition.top_p or 1.0,
            "grammar": THREE_SENTENCES if embedded else None,
            "reasoning_effort": condition.reasoning_effort or model.reasoning_effort,
            "output_limit": condition.output_limit,
        }
    )
    steering = _steering(condition, settings, strategy) if strategy else None
    usual = default_prompts(steering.tracer if steering else None)
    own = {
        "tutor": condition.prompt or usual.tutor,
        "tracer": condition.tracer_prompt or usual.tracer,
    }
    return Tutor(
        model=model,
        prompts=usual.model_copy(update=own),
        # A small model that has the solution tends to recite it.
        sees_solution=not embedded if condition.sees_solution is None else condition.sees_solution,
        steering=steering,
        grounding=_grounding(condition, strategy) if embedded else None,
        answer_guard=_answer_guard(condition, steering) if condition.answer_guard else None,
    )


def condition_warnings(condition: ConditionFile, tutor: Tutor) -> Iterator[WarningAt]:
    if tutor.model.asks_for_reasoning and (tutor.model.output_limit or 4000) < 1000:
        cause = "reasoning counts against it, so there may be no room left for a reply."
        yield WarningAt(("output_limit",), cause)
    if (steering := tutor.steering) is None:
        return
    strategy = steering.strategy
    if lacks_a_tracer(steering):
        cause = "with no tracer, no feature ever holds, and the intents need them."
        yield WarningAt(("tracer",), cause)
    usual = steering.selector and steering.selector.prompt == default_selector_prompts().prompt
    if usual and "productive-failure" not in strategy.name:
        yield WarningAt(("selector_prompt",), "the usual prompt describes Productive Failure.")
    if condition.tracer == "fast" and steering.tracer == "full":
        cause = "the fast tracer would hand over every turn, so `full` is used."
        yield WarningAt(("tracer",), cause)
    if steering.start_early and not tutor.gains_by_starting_early:
        cause = "the embedded model takes one call at a time, so no reply will start early."
        if steering.selector:
            cause = "the guess follows the graph, so a model's pick will seldom match it."
        yield WarningAt(("start_early",), cause)
    if steering.placement == "last-system":
        cause = "some providers reject or move a last system message."
        if tutor.model.is_gemini:
            cause = "Gemini keeps one system message, so this runs as `first-system`."
        yield WarningAt(("placement",), cause)


def lacks_a_tracer(steering: Steering) -> bool:
    conditions = {rule.when for rule in steering.strategy.rules}
    needs_features = steering.selector or steering.strategy.trials or conditions - {"always"}
    return not steering.tracer and bool(needs_features)


def in_place_of_fast(condition: ConditionFile, limit: str) -> TracerName:
    """For a condition in which the fast tracer could read no turn. Only if its author asks."""
    if not condition.hand_over:
        cause = f"tracer: the fast tracer {limit}. Choose `full`, or set `hand_over` to yes."
        raise Mistakes([MistakeAt(("tracer",), cause)])
    return "full"


def _strategy_of(
    condition: ConditionFile, strategy_named: Callable[[str], Strategy]
) -> Strategy | None:
    try:
        return None if condition.intents_from == "nowhere" else strategy_named(condition.strategy)
    except UserError as error:
        raise Mistakes([MistakeAt(("strategy",), str(error))]) from None


def _steering(condition: ConditionFile, settings: Settings, strategy: Strategy) -> Steering:
    tracer = None if condition.tracer == "none" or not strategy.features else condition.tracer
    if tracer == "fast" and (unknown := unknown_features(strategy)):
        own = f"{strategy.name!r} has features of its own ({', '.join(unknown)})"
        tracer = in_place_of_fast(condition, f"knows only the paper's features, and {own}")
    model_picks = condition.intents_from == "model"
    tracer_model = _in_role(condition, settings, "tracer_model")
    return Steering(
        strategy=strategy,
        tracer=tracer,
        hand_over=tracer == "fast" and condition.hand_over is not False,
        start_early=bool(condition.start_early),
        tracer_model=tracer_model,
        brief_tracer=is_embedded(tracer_model, settings),
        placement=condition.placement,
        selector=_selector(condition, settings, strategy) if model_picks else None,
    )


def _grounding(condition: ConditionFile, strategy: Strategy | None) -> Grounding:
    """An opening suits only the paper's own instruction, and not one that was written anew."""
    usual, papers = default_grounding(), paper_vocabulary().intents
    own = strategy.intents if strategy else {}
    openings = {
        name: opening
        for name, opening in usual.openings.items()
        if name in own and own[name].instruction == papers[name].instruction
    }
    return usual.model_copy(update={"openings": openings, "strikes_answer": not condition.prompt})


def _answer_guard(condition: ConditionFile, steering: Steering | None) -> AnswerGuard:
    usual, unless = default_answer_guard(), condition.answer_guard_unless
    if steering is None or unless == ("none",):
        return usual.model_copy(update={"unless": ()})
    _require_intents(steering.strategy, unless, "answer_guard_unless")
    return usual.model_copy(update={"unless": unless or usual_unless(steering.strategy)})


def _require_intents(strategy: Strategy, names: Collection[str], key: str) -> None:
    try:
        strategy.read_intents(names)
    except ValueError as error:
        raise Mistakes([MistakeAt((key,), str(error))]) from None


def usual_unless(strategy: Strategy) -> tuple[str, ...]:
    return tuple(name for name in default_answer_guard().unless if name in strategy.intents)


def usual_selector_intents(strategy: Strategy) -> tuple[str, ...]:
    """Of the paper's, this leaves the scaffolding and problematizing ones, and `farewell`."""
    usable = ((name, intent) for name, intent in strategy.intents.items() if intent.instruction)
    return tuple(name for name, intent in usable if intent.group != "affective")


def _selector(condition: ConditionFile, settings: Settings, strategy: Strategy) -> Selector:
    _require_intents(strategy, condition.selector_intents, "selector_intents")
    among = condition.selector_intents or usual_selector_intents(strategy)
    if not among:
        raise Mistakes([MistakeAt(("selector_intents",), "name the intents to pick among.")])
    usual, model = default_selector_prompts(), _in_role(condition, settings, "selector_model")
    return Selector(
        model=model,
        prompt=condition.selector_prompt or usual.prompt,
        answer=usual.answer,
        among=among,
        brief=is_embedded(model, settings),
    )


def _in_role(condition: ConditionFile, settings: Settings, key: str) -> ModelSettings:
    """A tracer or selector has a short deadline, so it takes no effort that the tutor has."""
    try:
        model = lesson_model(settings, getattr(condition, key) or condition.model)
    except Mistakes as mistakes:
        raise Mistakes(MistakeAt((key,), str(each)) for each in mistakes.found) from None
    is_the_tutors = getattr(condition, key) in ("", condition.model)
    if condition.reasoning_effort == "unset" and is_the_tutors:
        return model.model_copy(update={"reasoning_effort": "unset"})
    return model


def lesson_model(settings: Settings, written: str) -> ModelSettings:
    """For a call that a class waits for. Many models reason unasked, and no name tells which."""
    model = model_settings(settings, written)
    effort = None if is_embedded(model, settings) else "none"
    return model.model_copy(update={"reasoning_effort": effort})


def is_embedded(model: ModelSettings, settings: Settings) -> bool:
    return settings.embedded and not model.provider


def model_settings(
    settings: Settings,
    written: str,
    *,
    temperature: float = 0,
    top_p: float = 0.1,
    grammar: str | None = None,
) -> ModelSettings:
    """Of `NAME` or `NAME@provider`. With nothing, of the settings' model."""
    try:
        name, provider = _model_and_provider(settings, written)
        host = settings.at(provider).destination
    except UserError as error:
        raise Mistakes([MistakeAt(("model",), str(error))]) from None
    return ModelSettings(
        name=name,
        provider=provider,
        host=host if provider else "",
        temperature=temperature,
        top_p=top_p,
        grammar=grammar,
        # A provider's limit also counts hidden reasoning, so it is generous.
        max_tokens=2200 if host == EMBEDDED else 4000,
        # Stored scores and judges' standings go by a model's name, so a name keeps its effort.
        reasoning_effort="none" if name == DEFAULT_PROVIDER_MODEL else None,
    )


def _model_and_provider(settings: Settings, written: str) -> tuple[str, str]:
    name, provider = split_model(written)
    if provider == EMBEDDED and not settings.embedded:
        raise UserError("a server that has a provider does not run the embedded model.")
    if provider not in ("", EMBEDDED):
        if not name:
            raise UserError(f"name a model of that provider, as NAME@{provider}.")
        return name, provider
    if settings.embedded and name not in ("", settings.model_name) and not is_known(name):
        others = "".join(f" Or write {name}@{other}." for other in settings.provider_names[:1])
        cause = f"{name!r} needs a provider: this server has only the embedded model."
        raise UserError(cause + others)
    return name or settings.model_name, ""
