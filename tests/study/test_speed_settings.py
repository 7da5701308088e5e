"""Which tracer a condition gets, and whether its study makes waits equal."""

import pytest

from app.content.problem import load_problem
from app.files.mistakes import Mistakes, checked
from app.settings import Settings
from app.study.assembly import Library, make_design
from app.study.conditions.condition_file import ConditionFile, load_condition, make_tutor
from app.study.demo import demo_design
from app.study.protocol import Protocol
from app.tutor.strategies.strategy import load_strategy
from tests.support.study import PLAIN

HOSTED = Settings(openai_api_key="unused")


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
        ({"conditions": ["V1", {"name": "S", "based_on": "V1", "strategy": "socratic"}]}, False),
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
