"""A study's keys for sketches, and for models that take images."""

import pytest

from app.content.problem import load_problem
from app.files.mistakes import Mistakes
from app.settings import Settings
from app.study.amendments.changes import changes
from app.study.amendments.pooling import Pools
from app.study.amendments.words import change_in_words
from app.study.assembly import Library, make_design
from app.study.conditions.condition_file import load_condition
from app.study.protocol import Protocol
from app.tutor.strategies.strategy import load_strategy
from tests.support.answers import LENGTH, WHY, exam
from tests.support.lessons import ALONE, PAGE, lessons
from tests.support.school import on_sqlite
from tests.support.sketches import DRAWING, WITH_DRAWING
from tests.support.study import PLAIN, Study

PROVIDED = Settings(openai_api_key="sk-test", model="seeing")
LIBRARY = Library(load_condition, load_strategy, load_problem)


def protocol(**keys):
    return Protocol.model_validate(PLAIN | WITH_DRAWING | keys)


def design(settings=PROVIDED, amending=None, **keys):
    return make_design(protocol(**keys), settings, LIBRARY, amending)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        (lessons([DRAWING, PAGE | {"sketch": True}]), "no effect on a page step"),
        (lessons([DRAWING, exam(LENGTH) | {"sketch": True}]), "test step with no open question"),
        (lessons([DRAWING, exam(LENGTH | {"sketch": True})]), "no effect on a question that asks"),
        ({"conditions": [ALONE | {"images": True}]}, "images: it would have no effect"),
        (
            lessons([exam(*(WHY | {"id": f"q{n}"} for n in range(13))) | {"sketch": True}]),
            "12 questions with a sketch at most",
        ),
    ],
)
def test_a_key_that_cannot_work_is_refused(keys, cause):
    with pytest.raises(ValueError, match=cause):
        protocol(**keys)


def test_the_embedded_model_is_never_said_to_see():
    with pytest.raises(Mistakes, match="the embedded model cannot see"):
        design(Settings(), images=True)


def test_the_models_that_are_sent_images_are_those_that_meet_a_sketch():
    arms = [{"name": "V1", "tracer_model": "tracing"}, {"name": "V2", "model": "other"}]
    assert design(conditions=arms).image_models == []
    assert design(conditions=arms, images=True).image_models == ["other", "seeing", "tracing"]
    apart = lessons([DRAWING | {"only": "V2"}, PAGE])
    assert design(conditions=arms, images=True, **apart).image_models == ["other"]


@pytest.mark.parametrize(
    ("amended", "said"),
    [
        ({"images": True}, "changed V1 from no sight of sketches to sketches shown to it"),
        (lessons([DRAWING | {"sketch": False}]), "changed drawing from yes to no in the step"),
    ],
)
def test_an_amendment_to_either_key_is_told_and_its_students_are_not_pooled(amended, said):
    after = design(amending=(protocol(), before := design()), **amended)
    assert change_in_words(changes(before, after)[0]).startswith(said)
    assert len(Pools({1: before, 2: after}).arms) == 4


@on_sqlite
@pytest.mark.parametrize("step", ["0.0", "0.1"])
def test_the_form_keeps_the_keys(school, step):
    keys = lessons([DRAWING, exam(WHY, LENGTH) | {"sketch": True}])
    study = Study(school, conditions=[{"name": "V1", "images": False}, "V2"], images=True, **keys)
    before = study.export().designs
    fields = school.lead.fields(f"{study.home}/design?step={step}")
    assert study.submit("/design/save", fields | {"reason": "Nothing"}).status_code < 400
    assert study.export().designs == before
