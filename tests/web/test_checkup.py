"""The page that tells a researcher whether a lesson will work."""

from concurrent.futures import Future
from datetime import timedelta

import pytest

from app.errors import UserError
from app.lab.harness.server import free_port
from tests.support.model_server import Fails, Says
from tests.support.school import on_sqlite
from tests.support.sketches import names_the_stripes
from tests.support.staff import words
from tests.support.study import Study
from tests.support.waiting import until

REASONS = {"prompt_tokens": 120, "completion_tokens_details": {"reasoning_tokens": 300}}


def checked(study, url=""):
    assert study.submit("/checkup").status_code == 204

    def finished():
        page = words(study.lead.get(f"{url}{study.home}/checkup"))
        return "Checked on" in page and page

    return until(finished)


def reading_all(body):
    long = len(body["messages"]) == 1 and Says("OK", usage={"prompt_tokens": 8000})
    return long or names_the_stripes(body)


@pytest.mark.parametrize(
    ("tokens", "said"),
    [(9_000_000, "Every check passed"), (40_000, "That is enough for about 2 students")],
)
def test_the_rate_limits_are_held_against_the_largest_class(school, model, tokens, said):
    model.rule = reading_all
    model.headers = {"x-ratelimit-limit-requests": "500", "x-ratelimit-limit-tokens": str(tokens)}
    study = Study(school, "draft")
    study.codes(12)
    study.codes(5, "9C")
    assert f'{study.home}/checkup">check that' in school.lead.get(study.home).text
    page = checked(study)
    # Two messages a minute, each with two calls that read 120 + 3,000 and reserve 400 or 800.
    # The second is made again after three guesses in ten.
    assert "A class of 12 may need 55 requests and about 207,000 tokens a minute" in page
    assert f"allows 500 requests and {tokens:,} tokens" in page
    for part in (said, "It sees images", "no sign of reasoning", "In V1 of mine", "In V2 of mine"):
        assert part in page


@on_sqlite
@pytest.mark.parametrize(
    ("keys", "reply", "said"),
    [
        ({}, Says(usage=REASONS), "300 tokens on reasoning, though asked not to"),
        ({"reasoning_effort": "unset"}, Says(usage=REASONS), "reasoning effort to none"),
        ({"reasoning_effort": "low"}, Says(usage=REASONS), "at the effort low"),
        ({"reasoning_effort": "low"}, Says(), "may ignore the setting"),
        ({"output_limit": 20}, Says(finish="length"), "Raise the output limit"),
        ({}, Says(), "That is long. Take a faster model"),
        ({}, Says(), "too slow to be sent a long text"),
        ({}, Fails(401, "Bad key sk-test-secret"), "The provider refused the key"),
    ],
)
def test_each_finding_comes_with_its_remedy(school, model, monkeypatch, keys, reply, said):
    monkeypatch.setattr("app.classroom.model_checkup.LONG_WAIT_MS", -1)
    model.replies.append(reply)
    page = checked(Study(school, "draft", conditions=[{"name": "V2", **keys}]))
    assert said in page
    assert "sk-test-secret" not in page + (school.settings.data_dir / "checkups.json").read_text()


@on_sqlite
def test_pressing_again_costs_nothing_until_time_passes_or_something_changes(school, model):
    study = Study(school, "draft", conditions=["V2"])
    model.replies.append(held := Says("|Hello"))
    assert [study.submit("/checkup").status_code for _ in range(3)] == [204] * 3
    held.go_on()
    until(lambda: "Checked on" in school.lead.get(f"{study.home}/checkup").text)
    with school.worker(free_port()) as other:
        refusal = school.lead.submit(f"{other}{study.home}/checkup")
    assert "Nothing has changed" in words(refusal)
    assert len(model.requests) == 3

    study.codes(3)
    assert "have changed since this check" in words(school.lead.get(f"{study.home}/checkup"))
    checked(study)
    school.ahead = timedelta(minutes=6)
    checked(study)
    assert len(model.requests) == 9


@on_sqlite
def test_a_server_makes_only_so_many_checks_an_hour(school, monkeypatch):
    monkeypatch.setattr("app.classroom.recent_checkups.MAX_CHECKUPS_AN_HOUR", 2)
    *first, last = (Study(school, "draft", slug=slug) for slug in ("one", "two", "three"))
    for study in first:
        checked(study)
    assert "2 checks an hour at most" in words(last.submit("/checkup"))
    school.ahead = timedelta(minutes=61)
    assert "Nothing failed" in checked(last)


@on_sqlite
def test_a_fault_of_one_condition_is_named_and_the_others_are_still_tried(school, model):
    model.rule = lambda body: body["reasoning_effort"] == "max" and Fails(400, "reasoning_effort")
    conditions = [{"name": "V1", "reasoning_effort": "max"}, "V2"]
    page = checked(Study(school, "draft", conditions=conditions))
    for part in ("does not take this reasoning effort", "the tutor in V1 of mine", "In V2 of mine"):
        assert part in page


@pytest.mark.parametrize(
    ("fault", "remedy"),
    [
        (Fails(500, "Out of memory"), "The provider failed"),
        (Fails(413, "Request too large on tokens per minute (TPM)"), "Ask for a higher limit"),
    ],
)
def test_a_long_prompt_that_fails_is_no_pass(school, model, fault, remedy):
    model.rule = lambda body: fault if len(str(body)) > 30_000 else reading_all(body)
    assert remedy in checked(Study(school, "draft", conditions=["V2"]))


@on_sqlite
@pytest.mark.parametrize(
    ("tracer", "said"), [("full", "more early starts are wasted"), ("fast", "would not work yet")]
)
def test_a_lesson_needs_the_fast_tracer_only_if_it_traces(school, monkeypatch, tracer, said):
    def prepare(self):
        (loading := Future()).set_exception(UserError("It cannot be fetched."))
        return loading

    monkeypatch.setattr("app.tutor.fast.serving.LocalTracer.prepare", prepare)
    page = checked(Study(school, "draft", conditions=[{"name": "V1", "tracer": tracer}]))
    assert said in page
    assert ("would not work yet" in page) is (tracer == "fast")
