"""A model that never answered may be replaced, on the run's page or by the same command."""

import json

import pytest

from tests.support import duet, moments
from tests.support.lab import calls_by, playing
from tests.support.model_server import Fails, Says
from tests.support.school import on_sqlite
from tests.support.staff import fields_of, words
from tests.support.waiting import until

SMALL = ("simulate", "--problems", "consistency", "--conversations", 1, "--turns", 1)
PAGE = "/staff/lab/mine"


@pytest.fixture
def lab(lab, school):
    lab.out = school.settings.data_dir / "runs/mine"
    return lab


def unknown(rule, status=404):
    return lambda body: Fails(status) if body["model"] == "typo" else rule(body)


def offered(member):
    return fields_of(member.get(PAGE)).get("was", [])


def mend(member, **names):
    was = offered(member)
    return member.submit(f"{PAGE}/resume", was=was, model=[names.get(old, old) for old in was])


def wait_for_the_end(member):
    until(lambda: "Stop" not in words(member.get(PAGE)), 120)
    return words(member.get(PAGE))


@on_sqlite
@pytest.mark.parametrize(
    ("role", "status"), [("tutor", 404), ("student", 404), ("judge", 404), ("judge", 400)]
)
def test_a_misspelt_model_is_mended_on_the_page_and_nothing_is_paid_twice(
    school, lab, model, role, status
):
    model.rule = unknown(playing(), status)
    lab(*SMALL, "--conditions", "V1", f"--{role}-model", "typo", "--out", lab.out)
    assert "typo" in offered(school.lead)

    assert mend(school.lead, typo="right").status_code == 204
    page = wait_for_the_end(school.lead)
    assert "finished 1 of 1 conversation." in page
    assert (f"{role}: right" in page, "typo" in page, offered(school.lead)) == (True, False, [])
    for each in ("student", "tracer", "tutor", "judge"):
        answered = [body["model"] for body in calls_by(model, each) if body["model"] != "typo"]
        assert answered == ["right" if each.replace("tracer", "tutor") == role else "scripted"]


@on_sqlite
def test_a_conditions_own_model_is_mended_and_one_that_answered_is_not(
    school, lab, model, tmp_path
):
    (tmp_path / "own.yaml").write_text("name: Own\ntracer_model: typo")
    model.rule = unknown(playing())
    lab.mistake(*SMALL, "--conditions", "V2,own.yaml", "--concurrency", 1)
    lead, before = school.lead, (lab.out / "settings.json").read_text()
    assert offered(lead) == ["typo"]

    for was, typed, said in [
        ("scripted", "other", "has changed since you opened this page"),
        ("typo", " ", "Name a model at 127.0.0.1"),
        ("typo", "other.gguf@embedded", "For another provider, start a new run"),
        ("typo", "x" * 201, "200 characters at most"),
    ]:
        assert said in words(lead.submit(f"{PAGE}/resume", was=was, model=typed))
    assert (lab.out / "settings.json").read_text() == before

    mend(lead, typo="right")
    assert "finished 2 of 2 conversations." in wait_for_the_end(lead)
    assert (lab.out / "settings.json").read_text() == before.replace('"typo"', '"right"')


@on_sqlite
def test_a_run_of_another_experiment_is_mended_too(school, lab, model):
    model.rule = unknown(duet.agents(lambda body: Says(r"$\boxed{1}$")))
    lab.mistake("duet", "--modes", "single", "--sample", 1, "--runs", 1, "--student-model", "typo")
    mend(school.lead, typo="right")
    assert "finished 1 of 1 attempt." in wait_for_the_end(school.lead)
    assert model.requests[-1]["model"] == "right"


@on_sqlite
def test_a_model_that_labels_results_is_not_offered(school, lab, model):
    model.rule = unknown(moments.replaying())
    lab.mistake("moments", "run", "--tutors", "plain", "--tutor-model", "typo,other")
    assert "typo" not in offered(school.lead)


@on_sqlite
def test_a_damaged_run_that_failed_can_still_be_deleted(school, lab, model):
    model.rule = unknown(playing())
    lab.mistake(*SMALL, "--tutor-model", "typo")
    (lab.out / "settings.json").write_text("{")
    assert "Delete" in words(school.lead.get(PAGE))


@on_sqlite
def test_the_command_mends_a_finished_run_in_that_model_alone(lab, model):
    model.rule = unknown(playing(), 400)
    assert lab.json(*SMALL, "--judge-model", "typo")["failures"][0]["count"] == 4
    right = (*SMALL, "--judge-model", "right", "--retry-failed")
    for more in (("--turns", 2), ("--student-model", "other")):
        assert "other settings" in lab.mistake(*right, *more)

    made = len(model.requests)
    assert lab.json(*right)["failures"] == []
    assert [body["model"] for body in model.requests[made:]] == ["right"] * 4
    assert "typo" not in json.dumps(lab.items)
    assert "other settings" in lab.mistake(*SMALL, "--judge-model", "third")
