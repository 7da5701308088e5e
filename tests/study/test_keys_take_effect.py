"""Whatever a user sets in a condition changes its design, and its description, or is refused."""

import random
from dataclasses import replace

import pytest

from app.content.problem import load_problem
from app.files.mistakes import Mistakes, checked
from app.settings import Settings
from app.study.assembly import Library, make_design
from app.study.conditions.arm_words import describe_arms, how_they_differ
from app.study.conditions.arms import arm_facts
from app.study.conditions.condition_file import ConditionFile, load_condition
from app.study.protocol import Arm, Protocol
from app.tutor.strategies.strategy import load_strategy
from tests.support.study import PLAIN

pytestmark = pytest.mark.slow

HOSTED = Settings(openai_api_key="unused", model="usual")
HOSTED.read_providers({"STRATL_PROVIDER_OTHER_URL": "https://other.example/v1"})
STRATEGIES = {
    name: load_strategy(name) for name in ("productive-failure", "socratic", "constant")
} | {
    "blind": load_strategy("constant").model_copy(
        update={"name": "blind", "features": {}, "implications": ()}
    )
}
VALUES = {
    "description": ["", "A note"],
    "weight": [1, 3],
    "intents_from": ["graph", "model", "nowhere"],
    "strategy": [*STRATEGIES],
    "placement": ["last-user", "first-system", "last-system"],
    "tracer": ["full", "fast", "no-justification", "short-memory", "features-first", "none"],
    "hand_over": [False, True],
    "start_early": [False, True],
    "selector_intents": [["hint"], ["hint", "seek_strategy"]],
    "temperature": [0, 0.7],
    "top_p": [0.2, 0.9],
    "reasoning_effort": ["none", "high", "unset"],
    "output_limit": [300, 4000],
    "sees_solution": [False, True],
    "answer_guard": [False, True],
    "answer_guard_unless": [["none"], ["hint"]],
    **{f"{role}model": ["small", "large", "small@other"] for role in ("", "tracer_", "selector_")},
    **{f"{role}prompt": ["Be kind.", "Be stern."] for role in ("", "tracer_", "selector_")},
}
BUNDLED = {name: load_condition(name) for name in ("V1", "V2", "V3", "V4")}
PROBLEM = load_problem("consistency")


def condition(base, **keys):
    library = Library(lambda name: base, STRATEGIES.__getitem__, lambda name: PROBLEM)
    protocol = checked(Protocol, PLAIN | {"conditions": [{"name": "A", "based_on": "B", **keys}]})
    return make_design(protocol, HOSTED, library).conditions[0]


def bases():
    """The bundled ones, and random ones that can run: as in a file, and as stored."""
    yield from BUNDLED.values()
    chance, found = random.Random(24), 0
    while found < 16:
        keys = chance.sample(sorted(VALUES.keys() - {"weight"}), chance.randint(1, 5))
        base = ConditionFile(name="B", **{key: chance.choice(VALUES[key]) for key in keys})
        try:
            condition(base)
        except Mistakes:
            continue
        found += 1
        yield ConditionFile.model_validate(base.model_dump()) if found % 2 else base


def test_every_key_is_tried():
    others = {"format", "name", "based_on", "tutor", "images"}  # The last is in test_sketches.py.
    assert VALUES.keys() == Arm.model_fields.keys() - others


@pytest.mark.parametrize("key", VALUES)
def test_each_value_of_a_key_gives_another_design_or_is_refused(key):
    took_effect = 0
    for base in [
        *bases(),
        ConditionFile(name="B", tracer="fast"),
        ConditionFile(name="B", answer_guard=True),
    ]:
        made, refused = {}, []
        for value in VALUES[key]:
            try:
                made[str(value)] = condition(base, **{key: value})
            except Mistakes as mistakes:
                refused += mistakes.found
        assert all(len(mistake.place) == 3 for mistake in refused)
        # Documented: where the fast tracer can read no turn, it hands every one to the full one.
        if key == "tracer" and base.hand_over and base.strategy == "socratic":
            del made["fast"]
        assert len({each.model_dump_json() for each in made.values()}) == len(made), base
        took_effect += len(made) > 1
        if len(made) > 1 and key not in ("description", "weight"):
            arms = {value: arm_facts(each.tutor) for value, each in made.items()}
            assert len({*describe_arms(arms).values()}) == len(made)
            assert "same tutor" not in " ".join(how_they_differ(arms))
    assert took_effect


@pytest.mark.parametrize(
    ("base", "keys", "cause"),
    [
        ("V2", {"strategy": "socratic"}, "strategy: it would have no effect, because this cond"),
        ("V2", {"strategy": "productive-failure"}, "is not steered"),
        ("V2", {"tracer": "full"}, "is not steered"),
        ("V2", {"placement": "last-user"}, "is not steered"),
        ("V3", {"strategy": "socratic"}, "B has no tracer. Choose one"),
        ("V1", {"hand_over": True}, "only the fast tracer"),
        ("V1", {"selector_model": "small"}, "no model picks"),
    ],
)
def test_a_key_with_no_effect_is_refused_with_the_reason(base, keys, cause):
    with pytest.raises(Mistakes, match=cause):
        condition(BUNDLED[base], **keys)


def test_what_a_change_turns_off_in_its_base_is_no_mistake():
    base = ConditionFile(name="B", strategy="socratic", tracer="fast", hand_over=True)
    assert condition(base, intents_from="nowhere").tutor.steering is None
    assert condition(base, tracer="short-memory").tutor.steering.tracer == "short-memory"


def test_a_changed_strategy_does_not_pass_for_the_one_whose_title_it_kept():
    paper = STRATEGIES["productive-failure"]
    tutor = condition(BUNDLED["V1"]).tutor
    arms = {}
    for name, arrows in (("V1", paper.arrows), ("Mine", paper.arrows[1:])):
        strategy = paper.model_copy(update={"arrows": arrows})
        steering = tutor.steering.model_copy(update={"strategy": strategy})
        arms[name] = arm_facts(tutor.model_copy(update={"steering": steering}))
    words = describe_arms(arms)
    assert words["V1"] == "steered by the strategy “Productive Failure” (productive-failure)"
    assert "not the same as the bundled “Productive Failure”" in words["Mine"]


@pytest.mark.parametrize("key", sorted(VALUES.keys() - {"weight", "description"}))
def test_a_key_does_to_a_frozen_condition_what_it_does_to_a_draft(key):
    def protocol(**keys):
        return checked(Protocol, PLAIN | {"conditions": [{"name": "A", "based_on": "B", **keys}]})

    compared = 0
    for base in bases():
        # A frozen role that has the tutor's model is taken to follow it.
        if key == "model" and (base.tracer_model or base.selector_model):
            continue
        # Nor does a frozen tutor hold the keys of a guard that was off.
        if key == "answer_guard" and base.answer_guard_unless and not base.answer_guard:
            continue
        # Nor a "no" to hand-over, if it had no fast tracer.
        if key == "tracer" and base.hand_over is False and base.tracer != "fast":
            continue
        # Nor a word on starting early, where it was the usual one.
        if key == "intents_from" and base.start_early:
            continue
        library = Library(
            lambda name, base=base: base, STRATEGIES.__getitem__, lambda name: PROBLEM
        )
        # The base has since been edited, or deleted.
        later = replace(library, condition=lambda name: ConditionFile(name="B", prompt="Edited."))
        frozen = make_design(protocol(), HOSTED, library)
        for value in VALUES[key]:
            try:
                drafted = make_design(protocol(**{key: value}), HOSTED, library)
            except Mistakes:
                continue
            amended = make_design(protocol(**{key: value}), HOSTED, later, (protocol(), frozen))
            assert amended == drafted, (base, value)
            before = protocol(**{key: value}), drafted
            assert make_design(protocol(), HOSTED, library, before) == frozen, (base, value)
            compared += 1
    assert compared
