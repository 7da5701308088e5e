from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from sqlalchemy import text, update

from app.db import tables
from app.study.conditions.condition_file import load_condition
from tests.support.model_server import Fails


@pytest.fixture
def database_url():
    return None


def tutor(school):
    return school.device().get("/check/server").json()["tutor"]


def test_the_cookie_goes_round_and_leaves_a_student_signed_in(school):
    student = school.student("V1")
    assert student.get("/check/echo").json() == {"cookie": False}
    assert "needs JavaScript" in student.get("/check").text
    assert student.get("/check/echo").json() == {"cookie": True}
    assert student.get("/chat").url.path == "/chat"


def test_a_class_at_once_costs_one_call_a_minute_and_a_failure_is_tried_again_sooner(school, model):
    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(tutor, [school] * 8)) == {"all"}
    assert len(model.requests) == 1

    model.rule = lambda body: Fails(401, "Bad key sk-test-secret for scripted")
    school.ahead = timedelta(seconds=30)
    assert tutor(school) == "all"
    school.ahead = timedelta(seconds=61)
    assert school.device().get("/check/server").json() == {"tutor": "none"}

    model.rule = lambda body: None
    assert tutor(school) == "none"
    school.ahead = timedelta(seconds=80)
    assert tutor(school) == "all"
    assert len(model.requests) == 3


def test_each_model_of_the_open_studies_is_tried(school, model):
    school.code_for(load_condition("V2").model_copy(update={"model": "retired"}))
    model.rule = lambda body: Fails(404) if body["model"] == "retired" else None
    assert tutor(school) == "some"
    assert sorted(body["model"] for body in model.requests) == ["retired", "scripted"]

    school.in_database(lambda db: db.execute(update(tables.Study).values(state="closed")))
    assert tutor(school) == "no_study"


def test_a_failed_database_is_told_from_a_failed_tutor(school):
    school.in_database(lambda db: db.execute(text("ALTER TABLE designs RENAME TO gone")))
    assert school.device().get("/check/server").status_code == 503
