"""Which tracer a condition gets, and whether its study makes waits equal."""

import pytest

from app.content.problem import load_problem
from app.files.mistakes import Mistakes, checked
from app.settings import Settings
from app.study.assembly import Library, make_design
from app.study.conditions.condition_file import load_condition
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


@pytest.mark.parametrize(("settings", "tracer"), [(Settings(), "fast"), (HOSTED, "full")])
def test_the_demo_is_the_papers_but_for_the_embedded_models_tracer(settings, tracer):
    design = demo_design(settings)
    steering = design.tutor("V1").steering
    assert (steering.tracer, steering.start_early, design.equal_waits) == (tracer, False, False)
