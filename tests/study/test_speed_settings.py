"""Which tracer a condition gets, and whether its study makes waits equal."""

import pytest

from app.content.problem import load_problem
from app.files.mistakes import Mistakes, checked
from app.settings import Settings
from app.study.assembly import Library, make_design
from app.study.conditions.arms import arm_facts, differing
from app.study.conditions.condition_file import ConditionFile, load_condition, make_tutor
from app.study.copying import as_it_was_frozen
from app.study.demo import demo_design
from app.study.protocol import Protocol
from app.tutor.strategies.strategy import load_strategy
from tests.support.study import PLAIN

HOSTED = Settings(openai_api_key="unused")
LATE = {"name": "L", "based_on": "V1", "start_early": False}
LIBRARY = Library(load_condition, load_strategy, load_problem)


def design_of(**keys):
    library = Library(load_condition, load_strategy, load_problem)
    return make_design(checked(Protocol, PLAIN | keys), HOSTED, library)


@pytest.mark.parametrize(
    ("keys", "equal"),
    [
        ({}, True),
        ({"equal_waits": "No"}, False),
        ({"conditions": ["V2", "V3"]}, False),
        ({"conditions": ["V2", "V3"], "equal_waits": True}, True),
        ({"conditions": ["V1", "V4"]}, True),
        ({"conditions": ["V1", {"name": "F", "based_on": "V1", "tracer": "fast"}]}, True),
        ({"conditions": ["V1", {"name": "S", "based_on": "V1", "strategy": "socratic"}]}, True),
        ({"conditions": [LATE, LATE | {"name": "S", "strategy": "socratic"}]}, False),
        ({"conditions": ["V1", {"name": "P", "based_on": "V1", "prompt": "Be kind."}]}, False),
        ({"conditions": ["V1", LATE]}, True),
        ({"conditions": ["V2", {"name": "M", "based_on": "V2", "model": "slower"}]}, True),
    ],
)
def test_waits_are_made_equal_where_tracers_differ_unless_the_study_says(keys, equal):
    assert design_of(**keys).equal_waits is equal


@pytest.mark.parametrize(
    ("study", "arm", "cause"),
    [
        ({"language": "fr"}, {}, "reads only English"),
        ({}, {"strategy": "socratic"}, "features of its own"),
        ({}, {"strategy": "productive-failure-plus"}, r"features of its own \(a"),
    ],
)
def test_the_fast_tracer_is_refused_or_replaced_where_it_cannot_read(study, arm, cause):
    arm = {"name": "V1", "tracer": "fast", **arm}
    with pytest.raises(Mistakes, match=cause):
        design_of(conditions=[arm], **study)
    steering = design_of(conditions=[arm | {"hand_over": True}], **study).tutor("V1").steering
    assert (steering.tracer, steering.hand_over) == ("full", False)


@pytest.mark.parametrize(
    ("settings", "said", "hands_over"),
    [
        (HOSTED, None, True),
        (HOSTED, False, False),
        (Settings(), None, False),
        (Settings(), 1, True),
    ],
)
def test_unsure_turns_go_to_a_provider_unless_the_condition_says(settings, said, hands_over):
    tutor = make_tutor(ConditionFile(name="F", tracer="fast", hand_over=said), settings)
    assert tutor.steering.hand_over is hands_over


def test_starting_early_needs_a_model_that_turns_are_handed_to():
    condition = ConditionFile(name="F", tracer="fast", start_early=True)
    assert make_tutor(condition, HOSTED).steering.start_early
    with pytest.raises(Mistakes, match="nothing to start before"):
        make_tutor(condition, Settings())


@pytest.mark.parametrize("change", [{}, {"temperature": 0.3}])
def test_an_arm_that_was_frozen_with_no_hand_over_gains_none(change):
    arm = {"name": "V1", "tracer": "fast"}
    frozen = design_of(conditions=[arm | {"hand_over": False}])
    before, after = (checked(Protocol, PLAIN | {"conditions": [a]}) for a in (arm, arm | change))
    library = Library(load_condition, load_strategy, load_problem)
    amended = make_design(after, HOSTED, library, (before, frozen))
    assert amended.tutor("V1").steering == frozen.tutor("V1").steering
    assert "hand_over" not in amended.model_dump_json()


@pytest.mark.parametrize(("settings", "tracer"), [(Settings(), "fast"), (HOSTED, "full")])
def test_the_demo_is_the_papers_but_for_the_embedded_models_tracer(settings, tracer):
    design = demo_design(settings)
    steering = design.tutor("V1").steering
    assert (steering.tracer, steering.start_early, design.equal_waits) == (tracer, False, False)


def protocol_of(*arms):
    return checked(Protocol, PLAIN | {"conditions": arms})


def starting_early(design):
    steered = (condition for condition in design.chats if condition.tutor.steering)
    return [condition.name for condition in steered if condition.tutor.steering.start_early]


@pytest.mark.parametrize(
    ("settings", "arm", "early"),
    [
        (HOSTED, {}, True),
        (HOSTED, {"tracer": "features-first"}, True),
        (HOSTED, {"tracer": "fast"}, True),
        (HOSTED, {"tracer": "fast", "hand_over": False}, False),
        (HOSTED, {"start_early": "no"}, False),
        (HOSTED, {"based_on": "V3"}, False),
        (HOSTED, {"based_on": "V4"}, False),
        (HOSTED, {"based_on": "V4", "start_early": "yes"}, True),
        (Settings(), {}, False),
    ],
)
def test_a_new_study_starts_early_wherever_that_helps(settings, arm, early):
    design = make_design(protocol_of({"name": "V1"} | arm), settings, LIBRARY)
    assert design.tutor("V1").steering.start_early is early


@pytest.mark.parametrize(
    "arms",
    [
        ["V1", "V2"],
        [{"name": "V1", "temperature": 0.3}, "V2"],
        [{"name": "V1", "tracer": "features-first"}, "V2"],
        ["V1", {"name": "V2", "intents_from": "graph"}],
        ["V1", "V2", {"name": "V4", "intents_from": "graph"}],
        ["V1", "V2", {"name": "N", "based_on": "V1", "tracer": "fast"}],
    ],
)
def test_an_amendment_starts_early_only_in_a_study_that_was_frozen_so(arms):
    before, after = protocol_of("V1", "V2"), protocol_of(*arms)
    late = design_of(conditions=[LATE | {"name": "V1"}, "V2"])
    amended = make_design(after, HOSTED, LIBRARY, (before, late))
    assert "start_early" not in amended.model_dump_json()
    assert (amended.hash() == late.hash()) is (arms == ["V1", "V2"])
    amended = make_design(after, HOSTED, LIBRARY, (before, design_of()))
    assert starting_early(amended) == starting_early(design_of(conditions=arms)) != []


def test_a_frozen_study_keeps_its_word_on_equal_waits():
    arms = ["V1", {"name": "S", "based_on": "V1", "strategy": "socratic"}]
    frozen, protocol = design_of(conditions=arms, equal_waits=False), protocol_of(*arms)
    assert make_design(protocol, HOSTED, LIBRARY, (protocol, frozen)) == frozen
    assert make_design(protocol_of(*arms, "V2"), HOSTED, LIBRARY, (protocol, frozen)).equal_waits


def test_a_copy_of_a_study_that_did_not_start_early_says_so_and_no_more():
    late = design_of(conditions=[LATE | {"name": "V1"}, "V2"])
    copy = as_it_was_frozen(protocol_of("V1", "V2"), late, HOSTED, LIBRARY)
    assert [arm.changes for arm in copy.conditions] == [{"start_early": False}, {}]


def test_only_a_features_first_condition_holds_its_prompt_and_differs_by_nothing_else():
    assert "features_first" not in design_of().model_dump_json()
    design = design_of(
        conditions=["V1", {"name": "F", "based_on": "V1", "tracer": "features-first"}]
    )
    assert design.tutor("F").prompts.tracer_answer_features_first
    assert differing(map(arm_facts, design.tutors.values())) == ("tracer",)
