"""What an arm gets, and how arms differ, in the words that every page and report uses."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from app.render.wording import listed, sentences
from app.study.conditions.arms import ArmFacts, PromptFacts, StrategyFacts, arm_facts, differing
from app.study.design import Condition, NoChat
from app.study.trials import trials_in
from app.tutor.strategies.words import in_words, spoken, when_it_holds
from app.tutor.tutor import Tutor

ASPECTS = {
    "tutor": "Help",
    "intents_from": "Steering",
    "strategy": "Strategy",
    "placement": "Instructions",
    "tracer": "Tracer",
    "fast_version": "Version of the fast tracer",
    "hand_over": "Hand-over",
    "start_early": "Early start",
    "tracer_model": "Tracer's model",
    "tracer_prompt": "Tracer's prompt",
    "selector_model": "Selector's model",
    "selector_prompt": "Selector's prompt",
    "selector_intents": "Intents to pick among",
    "prompt": "Base prompt",
    "sees_solution": "Solution",
    "takes_images": "Sight of sketches",
    "model": "Model",
    "temperature": "Temperature",
    "top_p": "Top p",
    "reasoning_effort": "Reasoning",
    "output_limit": "Output limit",
    "answer_guard": "Answer guard",
    "answer_guard_unless": "Steps that the guard allows",
    "reply_settings": "Built-in limits of a reply",
    "steering_settings": "Built-in steering settings",
    "selector_settings": "Built-in selector settings",
    "guard_settings": "Built-in guard settings",
}
_PLACEMENTS = {
    "last-user": "after the student's message",
    "first-system": "in the first system message",
    "last-system": "in a last system message",
}
_TRACERS = {
    "full": "the full tracer",
    "fast": "the fast tracer",
    "no-justification": "the tracer without justifications",
    "short-memory": "the short-memory tracer",
    "features-first": "the tracer that gives its features before its reason",
    "none": "no tracer",
}
_TUTORS = {"chat": "a chat with a tutor", "hints": "the problem's fixed hints", "none": "no tutor"}
_CHATLESS = {"hints": "given the problem's fixed hints, one at a press", "none": "without a tutor"}
_STEERING = ("tutor", "intents_from", "strategy")


def describe(arm: ArmFacts) -> str:
    """Its strategy, tracer, prompt and model, and whatever else is out of the ordinary."""
    return _with(arm, _telling(arm))


def describe_arms(arms: Mapping[str, ArmFacts], *, whole: bool = False) -> dict[str, str]:
    """Each in words that tell it from the others. With `whole`, in all that `describe` says too."""
    apart = differing(arms.values())
    names = [arm.strategy.name for arm in _distinct_strategies(arms.values()) if arm.strategy]
    return {
        name: _with(arm, {*apart, *(_telling(arm) if whole else ())}, len({*names}) < len(names))
        for name, arm in arms.items()
    }


def how_they_differ(arms: Mapping[str, ArmFacts]) -> list[str]:
    """A sentence for each thing that differs, and one for arms that are the same tutor."""
    said = []
    for aspect in differing(arms.values()):
        alike = defaultdict(list)
        for name, arm in arms.items():
            if arm.value(aspect) is not None:
                alike[arm.value(aspect)].append(name)
        phrases = _told_apart([arms[names[0]] for names in alike.values()], aspect)
        parts = (
            f"{listed(names)} {'has' if len(names) == 1 else 'have'} {words}"
            for names, words in zip(alike.values(), phrases, strict=True)
        )
        said.append(f"{ASPECTS[aspect]}: {'; '.join(parts)}.")
    twins = defaultdict(list)
    for name, arm in arms.items():
        twins[arm.behaviour].append(name)
    for names in (names for names in twins.values() if len(names) > 1):
        kind = arms[names[0]].tutor
        alike_in = "are the same tutor" if kind == "chat" else f"each have {_TUTORS[kind]}"
        said.append(f"{listed(names)} {alike_in}.")
    return said


class ArmsInWords(NamedTuple):
    gets: dict[str, str]
    differences: list[str]
    trials: dict[str, list[str]]  # They name the moves, so they are for researchers alone.

    @property
    def sentences(self) -> list[str]:
        return [
            sentences(f"{name} is {words}.", *self.trials[name])
            for name, words in self.gets.items()
        ]

    def __str__(self) -> str:
        return "\n".join([*self.sentences, *self.differences])


def arms_in_words(tutors: Mapping[str, Tutor | NoChat]) -> ArmsInWords:
    arms = {name: arm_facts(tutor) for name, tutor in tutors.items()}
    trials = {name: [*_trials(tutor)] for name, tutor in tutors.items()}
    return ArmsInWords(describe_arms(arms, whole=True), how_they_differ(arms), trials)


def _trials(tutor: Tutor | NoChat) -> Iterator[str]:
    for each in trials_in([] if isinstance(tutor, str) else [Condition(name="", tutor=tutor)]):
        strategy, arrow, trial = each.strategy, each.arrow, each.trial
        when = when_it_holds(arrow, strategy)
        yield (
            f"The trial {trial.id} draws “{spoken(arrow.to)}”, with a chance of {trial.chance:g}, "
            f"or else “{spoken(trial.otherwise or 'nothing')}”, at each turn with “{when}”. "
            f"Success is “{in_words(trial.success, strategy)}” in the next message."
        )


def how_it_changed(before: ArmFacts, after: ArmFacts) -> str:
    if before.intents_from != after.intents_from:
        old, new = describe_arms({"before": before, "after": after}).values()
        return f"from {old} to {new}"
    changes = (_told_apart([before, after], aspect) for aspect in differing([before, after]))
    return ", and ".join(f"from {old} to {new}" for old, new in changes)


def strategy_in_words(strategy: StrategyFacts, *, exactly: bool = False) -> str:
    """A title that was borrowed from a bundled strategy must not pass for that strategy."""
    notes = [f"fingerprint {strategy.fingerprint}"] if exactly else []
    if strategy.bundled:
        return f"the strategy “{strategy.title or strategy.name}” ({strategy.name})"
    if strategy.borrows_from:
        notes.insert(0, f"not the same as the bundled “{strategy.borrows_from}”")
    elif strategy.title and strategy.title != strategy.name:
        notes.insert(0, f"“{strategy.title}”")
    return f"the strategy {strategy.name}" + (f" ({'; '.join(notes)})" if notes else "")


def phrase(arm: ArmFacts, aspect: str, *, exactly: bool = False) -> str:
    """It follows "has" or "with". `exactly` is for things that would otherwise read the same."""
    value = getattr(arm, aspect)
    match aspect:
        case "tutor":
            return _TUTORS[value]
        case "intents_from":
            return {
                "graph": "intents from a strategy's graph",
                "model": "intents that a model picks",
                "nowhere": "no steering",
            }[value]
        case "strategy":
            return strategy_in_words(value, exactly=exactly)
        case "placement":
            return f"its instructions {_PLACEMENTS[value]}"
        case "tracer":
            return _TRACERS[value]
        case "fast_version":
            return f"the fast tracer with {value}" if value else "a fast tracer of any version"
        case "hand_over":
            return "unsure turns handed to the full tracer" if value else "no hand-over"
        case "start_early":
            return "replies started early" if value else "no early start"
        case "tracer_model":
            standing_by = arm.tracer == "fast" and not arm.hand_over
            return f"{value} {'in reserve ' if standing_by else ''}as the tracer's model"
        case "selector_model":
            return f"{value} as the selector's model"
        case "prompt" | "tracer_prompt" | "selector_prompt":
            return _prompt(value, ASPECTS[aspect].lower().replace("'s", ""), exactly)
        case "selector_intents":
            return f"a choice among {listed(value)}"
        case "sees_solution":
            return "the solution in its prompt" if value else "no solution in its prompt"
        case "takes_images":
            return "sketches shown to it as images" if value else "no sight of sketches"
        case "model":
            return f"the model {value}"
        case "temperature" | "top_p":
            return f"{ASPECTS[aspect].lower()} {value if value == 'unset' else format(value, 'g')}"
        case "reasoning_effort":
            return f"reasoning effort {value or 'unset'}"
        case "output_limit":
            return (
                "the usual output limit"
                if value == "usual"
                else f"at most {value:,} tokens a reply"
            )
        case "answer_guard":
            return "an answer guard" if value else "no answer guard"
        case "answer_guard_unless":
            return f"steps allowed under {listed(value) if value else 'no intent'}"
    return f"{ASPECTS[aspect].lower()} of fingerprint {value}"


def _telling(arm: ArmFacts) -> set[str]:
    unusual = {
        "hand_over": arm.hand_over,
        "start_early": arm.start_early,
        "tracer_model": arm.tracer_model != arm.model,
        "tracer_prompt": arm.tracer_prompt and not arm.tracer_prompt.usual,
        "selector_model": arm.selector_model != arm.model,
        "selector_prompt": arm.selector_prompt and not arm.selector_prompt.usual,
        "reasoning_effort": arm.reasoning_effort not in ("", "none"),
        "output_limit": arm.output_limit != "usual",
        "answer_guard": arm.answer_guard,
        "takes_images": arm.takes_images,
    }
    always = ("tracer", "placement", "prompt", "sees_solution", "model")
    return {*always, *(aspect for aspect, stands_out in unusual.items() if stands_out)}


def _with(arm: ArmFacts, aspects: Collection[str], exactly: bool = False) -> str:
    if arm.tutor != "chat":
        return _CHATLESS[arm.tutor]
    steering = "not steered"
    if arm.strategy:
        how = "intents that a model picks from " if arm.intents_from == "model" else ""
        steering = f"steered by {how}{strategy_in_words(arm.strategy, exactly=exactly)}"
    phrases = [
        phrase(arm, aspect)
        for aspect in ASPECTS
        if aspect in aspects and aspect not in _STEERING and getattr(arm, aspect) is not None
    ]
    return f"{steering}, with {listed(phrases)}" if phrases else steering


def _distinct_strategies(arms: Collection[ArmFacts]) -> list[ArmFacts]:
    return list({arm.value("strategy"): arm for arm in arms}.values())


def _told_apart(arms: list[ArmFacts], aspect: str) -> list[str]:
    phrases = [phrase(arm, aspect) for arm in arms]
    if len({*phrases}) < len(phrases):
        return [phrase(arm, aspect, exactly=True) for arm in arms]
    return phrases


def _prompt(prompt: PromptFacts, role: str, exactly: bool) -> str:
    if prompt.usual:
        return f"the usual {role}" + (f" (fingerprint {prompt.fingerprint})" if exactly else "")
    return f"the {role} “{prompt.opening}” (fingerprint {prompt.fingerprint})"
