"""The usual prompt speaks of the study's audience, and no amendment changes that unasked."""

import pytest

from app.content.problem import load_problem
from app.files.mistakes import checked
from app.settings import Settings
from app.study.assembly import Library, make_design
from app.study.conditions.arms import arm_facts
from app.study.conditions.condition_file import load_condition
from app.study.copying import as_it_was_frozen
from app.study.protocol import Protocol
from app.tutor.strategies.strategy import load_strategy
from tests.support.study import PLAIN

HOSTED = Settings(openai_api_key="sk-test", model="made-up")
LIBRARY = Library(load_condition, load_strategy, load_problem)
ADULTS, SCHOOL = "one adult learner", "one school student"


def protocol(**keys):
    return checked(Protocol, PLAIN | {"audience": "adults"} | keys)


def spoken_of(design):
    prompts = [tutor.prompts.tutor for tutor in design.tutors.values()]
    return {whom for whom in (ADULTS, SCHOOL) for prompt in prompts if whom in prompt}


@pytest.mark.parametrize("language", ["en", "de"])
def test_a_new_study_of_adults_has_the_usual_prompt_for_adults(language):
    design = make_design(protocol(language=language), HOSTED, LIBRARY)
    assert spoken_of(design) == {ADULTS}
    assert arm_facts(design.tutor("V1")).prompt.usual
    assert spoken_of(make_design(protocol(audience="students"), HOSTED, LIBRARY)) == {SCHOOL}


@pytest.mark.parametrize(("frozen_for", "whom"), [("adults", ADULTS), ("students", SCHOOL)])
def test_amendments_and_copies_keep_whom_it_was_frozen_for(frozen_for, whom):
    frozen = make_design(protocol(audience=frozen_for), HOSTED, LIBRARY)
    frozen = frozen.model_copy(update={"audience": "adults"})
    assert make_design(protocol(), HOSTED, LIBRARY, (protocol(), frozen)) == frozen
    more = [{"name": "V1", "temperature": 0.5}, "V2", "V3"]
    for amended in (protocol(conditions=more), protocol(language="fr")):
        assert spoken_of(make_design(amended, HOSTED, LIBRARY, (protocol(), frozen))) == {whom}
    copy = as_it_was_frozen(protocol(), frozen, HOSTED, LIBRARY)
    assert spoken_of(make_design(copy, HOSTED, LIBRARY)) == {whom}
