"""Nothing that reaches the browser tells the condition, features, intents or solution."""

import re

import pytest

from app.content.problem import load_problem
from app.tutor.vocabulary import paper_vocabulary
from app.web.assets import BUNDLES, asset_path
from tests.support.model_server import Says, traced
from tests.support.student import ANSWERS

pytestmark = pytest.mark.smoke

# What differs between any two students.
OWN = (
    r"s_[0-9a-f]{12}|[0-9a-f]{24,}|seconds-left=\"[\d.]+|\d+:\d\d"
    r"|expires=[^;]*|'(date|content-length)', '[^']*"
)


@pytest.fixture
def database_url():
    return None


def all_that_is_received(school, model, condition):
    model.assessments.extend([traced("am", "SECRET REASON"), Says("broken"), traced("k")])
    model.replies.extend([Says(), Says("Half", finish=None), Says()])
    student = school.device()
    responses = [student.log_in(school.code_for(condition))]
    for number, text in enumerate(["First", "Second"]):
        student.post_message(text, f"send-{number}")
        student.settled()
        responses.append(student.get("/chat/updates"))
    student.try_again()
    with student.events() as (_, events):
        event = next(events)
    responses += [student.get("/chat"), student.post("/chat/finish")]
    responses.append(student.post("/questionnaire", data=ANSWERS))
    hops = [hop for response in responses for hop in (*response.history, response)]
    return event + "".join(f"{hop.url} {hop.headers.multi_items()} {hop.text}" for hop in hops)


def test_both_conditions_receive_the_very_same(school, model):
    steered = all_that_is_received(school, model, "V1")
    unsteered = all_that_is_received(school, model, "V2")
    assert len(model.tracer_calls) == 4
    assert re.sub(OWN, "", steered) == re.sub(OWN, "", unsteered)

    problem, vocabulary = load_problem("consistency"), paper_vocabulary()
    secrets = ["V1", "SECRET", "variance", *problem.rubric, *problem.approaches]
    secrets += [name for name in vocabulary.intents if "_" in name]
    assert [secret for secret in secrets if secret in steered] == []


def test_the_scripts_and_styles_hold_no_secrets(school):
    served = "".join(school.device().get(asset_path(name)).text for name in BUNDLES)
    assert "htmx" in served
    assert not re.search(r"\bV1\b|seek_strategy|Hamilton", served)
    # Staff's forms have a field of that name.
    for name in BUNDLES.keys() - {"staff.js"}:
        assert "tracer" not in school.device().get(asset_path(name)).text
