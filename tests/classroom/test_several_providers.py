"""A condition at a further provider: its lesson, its freeze, and what parents are told."""

import contextlib
import json

import pytest

from app.content.problem import load_problem
from app.files.mistakes import Mistakes, checked
from app.lab.harness.server import free_port
from app.llm.chat import Message
from app.llm.connect import connect
from app.settings import Settings
from app.study.assembly import Library, make_design
from app.study.conditions.condition_file import (
    ConditionFile,
    load_condition,
    make_tutor,
    model_settings,
)
from app.study.protocol import Protocol
from app.tutor.strategies.strategy import load_strategy
from tests.support.lab import playing
from tests.support.marking import Marking, mark
from tests.support.model_server import Fails, running_model_server
from tests.support.staff import words
from tests.support.study import PLAIN, Study
from tests.support.waiting import run, until

THERE = {"name": "V1", "model": "big@campus"}
LIBRARY = Library(load_condition, load_strategy, load_problem)


@pytest.fixture
def database_url():
    return None


@pytest.fixture
def campus():
    with running_model_server() as server:
        url = server.url.replace("127.0.0.1", "localhost")
        server.lines = {"STRATL_PROVIDER_CAMPUS_URL": url, "STRATL_PROVIDER_CAMPUS_KEY": "its-own"}
        yield server


@pytest.fixture
def settings(settings, campus):
    settings.read_providers(campus.lines)
    return settings


def called(server):
    return [*zip((body["model"] for body in server.requests), server.keys, strict=True)]


def test_each_role_goes_to_its_own_provider_with_its_own_key_and_settings(school, model, campus):
    keys = {"tracer_model": "small", "reasoning_effort": "low", "output_limit": 1500}
    study = Study(school, conditions=[THERE | keys])
    student = study.student()
    shown = student.say("Hello") + student.get("/chat").text
    assert called(campus) == [("big", "Bearer its-own")]
    assert called(model) == [("small", "Bearer sk-test-secret")]
    assert model.requests[0]["reasoning_effort"] == "none"
    sent = study.export().records[0]["record"]["reply"]["sent"]
    assert (sent["reasoning_effort"], sent["max_tokens"]) == ("low", 1500)
    assert "campus" not in shown


def test_the_freeze_and_the_ethics_pack_list_each_host(school):
    study = Study(school, conditions=[THERE | {"based_on": "V2", "name": "Far"}, "V2"])
    summary, letters = words(school.lead.get(f"{study.home}/ethics")).split("Draft letter to par")
    assert "go to localhost (tutor: big) and to 127.0.0.1 (tutor: scripted)." in summary
    assert "Far has the model big@campus (localhost)" in summary
    assert "(localhost, 127.0.0.1)" in letters
    design = json.dumps(study.export().designs[0])
    assert '"host": "localhost"' in design
    assert '"equal_waits": true' in design
    assert "its-own" not in design


@pytest.mark.parametrize("is_gone", [False, True])
def test_a_frozen_study_sends_nothing_to_another_host(school, settings, model, campus, is_gone):
    study = Study(school, conditions=[THERE])
    first, second = study.codes(2)
    begun = study.student(first)
    settings.read_providers({} if is_gone else {"STRATL_PROVIDER_CAMPUS_URL": model.url})
    with school.worker(free_port()) as url:
        assert school.device(url).log_in(second).url.path != "/chat"
        begun.base_url = url
        begun.say("Hello")
        overview = words(school.lead.get(url + study.home))
    assert (model.requests, campus.requests) == ([], [])
    assert study.export().turns[0]["reply_status"] == "rejected"
    assert "This study was frozen with the provider localhost" in overview


def test_a_model_scores_only_at_a_host_that_parents_were_told_of(school, model, campus):
    study = Study(school, conditions=[THERE])
    student = study.student()
    student.say("Hello")
    student.finish()
    assert "chat goes to localhost" in words(study.submit("/scoring/model", model="judge"))
    assert study.submit("/scoring/model", model="judge@campus").status_code == 204
    until(lambda: ("judge", "Bearer its-own") in called(campus))
    assert model.requests == []


def test_one_providers_rate_limit_holds_up_no_other(school, model, campus):
    campus.rule = lambda body: Fails(429, headers={"Retry-After": 200})
    Study(school, conditions=[{"name": "V2", "model": "scripted@campus"}]).student().post_message(
        "Hi"
    )
    until(lambda: campus.requests)
    assert "tutor complete" in school.student("V2").say("Hello")


def test_the_workbench_takes_the_settings_and_its_practice_chat_follows_them(school, model, campus):
    fields = school.lead.fields("/staff/conditions/V2")
    assert {"reasoning_effort", "output_limit"} <= fields.keys()
    chosen = {"model": "big@campus", "reasoning_effort": "high", "output_limit": "2000"}
    school.lead.submit("/staff/conditions/-/save", fields | chosen | {"name": "far"})
    compared = school.lead.fields("/staff/compare?left=far&right=V2")
    school.lead.submit("/staff/trial/messages", compared, text="Hello")
    (body,) = campus.requests
    assert (body["reasoning_effort"], body["max_tokens"]) == ("high", 2000)
    assert [body["model"] for body in model.requests] == ["scripted"]


@pytest.mark.parametrize(
    "command",
    [
        ("simulate", "mine", "--conversations", 1, "--turns", 1),
        ("rehearse", "mine", "--students", 1, "--turns", 1, "--pause", 0),
    ],
    ids=lambda it: it[0],
)
def test_the_lab_follows_a_conditions_provider(school, stratl, model, campus, command):
    Study(school, conditions=[THERE])
    model.rule = playing()
    stratl.settings |= campus.lines
    result = stratl(*command, "--out", "run", "--json")
    tutor = json.loads(result.stdout)["models"]["tutor"]
    assert (tutor["name"], tutor["host"]) == ("big", "localhost")
    assert called(campus) == [("big", "Bearer its-own")] * 2
    assert {body["model"] for body in model.requests} == {"scripted"}


def test_a_server_with_only_further_providers_needs_no_embedded_model_for_a_study(campus):
    (settings := Settings()).read_providers(campus.lines)
    tutor = make_tutor(ConditionFile(**THERE), settings)
    assert (tutor.model.grammar, tutor.sees_solution) == (None, True)
    assert (tutor.steering.brief_tracer, tutor.model.reasoning_effort) == (False, "none")


@pytest.mark.parametrize(
    ("written", "said"),
    [("big@campsu", "campus"), ("@campus", "name a model"), ("@embedded", "does not run the emb")],
)
def test_a_provider_that_the_settings_lack_is_refused_at_its_key(settings, written, said):
    with pytest.raises(Mistakes, match=said) as raised:
        make_tutor(ConditionFile(name="mine", tracer_model=written), settings)
    assert raised.value.found[0].place == ("tracer_model",)


@pytest.mark.parametrize(
    ("written", "name"), [("a@2026", "a@2026"), ("@cf/a", "@cf/a"), ("a@latest@", "a@latest")]
)
def test_a_models_own_name_may_hold_an_at(settings, written, name):
    model = make_tutor(ConditionFile(name="mine", model=written), settings).model
    assert (model.name, model.provider, model.written) == (name, "", written)


def amended_from_before_efforts(settings, *conditions):
    before = checked(Protocol, PLAIN | {"conditions": ["V1"]})
    today = make_design(before, settings, LIBRARY)
    stored = today.model_dump_json().replace('_effort":"none"', '_effort":null')
    amended = checked(Protocol, PLAIN | {"conditions": conditions})
    frozen = type(today).model_validate_json(stored)
    return make_design(amended, settings, LIBRARY, (before, frozen))


@pytest.mark.parametrize(
    ("change", "effort"),
    [
        ({"temperature": 0}, None),
        ({"model": "new"}, "none"),
        ({"reasoning_effort": "none"}, "none"),
    ],
)
def test_a_design_from_before_efforts_keeps_none_unless_it_is_amended_to(settings, change, effort):
    tutor = amended_from_before_efforts(settings, {"name": "V1", **change}).tutor("V1")
    assert [model.reasoning_effort for model in tutor.models.values()] == [effort, effort]


@pytest.mark.parametrize(
    ("added", "efforts"),
    [
        ({"name": "V2"}, [None]),
        ({"name": "V4"}, [None, None, None]),
        ({"name": "V4", "tracer_model": "new"}, [None, "none", None]),
        ({"name": "V2", "model": "new"}, ["none"]),
        ({"name": "V2", "reasoning_effort": "none"}, ["none"]),
    ],
)
def test_an_arm_added_to_a_design_from_before_efforts_reasons_as_the_others(
    settings, added, efforts
):
    tutor = amended_from_before_efforts(settings, {"name": "V1"}, added).tutor(added["name"])
    assert [model.reasoning_effort for model in tutor.models.values()] == efforts


def test_doctor_tries_each_studys_models_and_names_the_setting_to_mend(school, stratl, campus):
    Study(school, "draft", conditions=[THERE])
    campus.rule = lambda body: Fails(401)
    stratl.settings |= campus.lines | {"STRATL_PROVIDER_SPARE_URL": campus.url}
    result = stratl("doctor")
    assert result.returncode == 1
    assert "big@campus (localhost)\nfailed" in result.stdout
    assert "Check STRATL_PROVIDER_CAMPUS_KEY" in result.stdout
    assert "spare (127.0.0.1) gave no list of models" in result.stdout


def test_a_run_from_the_labs_page_reaches_a_further_provider(school, model, campus):
    model.rule = campus.rule = playing()
    Study(school, "draft", conditions=[THERE])
    form = school.lead.fields("/staff/lab/-/new?study=mine") | {"conversations": "1", "turns": "1"}
    run = school.lead.submit("/staff/lab/-/new", form, start="yes").headers["HX-Redirect"]
    until(lambda: "finished 1 of 1" in words(school.lead.get(run)), 120)
    assert called(campus) == [("big", "Bearer its-own")] * 2


def test_a_provider_that_is_out_holds_back_every_arm_alike(school, campus):
    campus.rule = lambda body: Fails(402, "Insufficient Balance")
    study = Study(school, conditions=["V2", {"name": "Far", "based_on": "V2", "model": "x@campus"}])
    first = []
    while not campus.requests:
        first.append(study.student())
        first[-1].say("Hello")
    late = study.student()
    assert "cannot start" in words(late.page)
    campus.rule = playing()
    first[-1].try_again()
    assert late.log_in(late.code).url.path == "/chat"


def test_marked_turns_are_replayed_only_where_parents_were_told(school, stratl, model, campus):
    lesson = Marking(school, conditions=[{"name": "V2", "model": "big@campus"}])
    mark(lesson.teacher, lesson.chat(0, "My own words", "Again"), 1, "scaffolding")
    stratl.settings |= campus.lines
    replay = ("moments", "run", "--study", "mine", "--tutors", "V2", "--limit", "1")
    assert "told that the chat goes to localhost" in stratl.mistake(*replay)
    there = ("--student-model", "big@campus", "--judge-model", "big@campus")
    assert stratl(*replay, *there).returncode == 0
    assert model.requests == []


def test_one_stray_refusal_does_not_leave_reasoning_on(school, model):
    student = Study(school, conditions=["V2"]).student()
    student.say("One")
    model.replies.append(Fails(400, "Upstream could not parse reasoning output"))
    student.say("Two")
    student.say("Three")
    efforts = [body["reasoning_effort"] for body in model.requests]
    assert efforts == ["none", "none", "minimal", "none"]


def test_an_output_limit_is_never_dropped_to_make_a_prompt_fit(school, model):
    model.rule = lambda body: Fails(400, "max_tokens is too large for the context length")
    Study(school, conditions=[{"name": "V2", "output_limit": 2000}]).student().say("Hello")
    assert {body.get("max_tokens") for body in model.requests} == {2000}


def test_the_record_says_where_geminis_instructions_went(school):
    joined = {"name": "V1", "model": "gemini-3.7-flash", "placement": "last-system"}
    study = Study(school, conditions=[joined])
    study.student().say("Hello")
    assert study.export().records[0]["record"]["placement"] == "first-system"
    assert "runs as `first-system`" in words(school.lead.get(study.home))


def test_an_unset_effort_is_for_the_tutors_model_and_evens_the_waits(settings):
    unset = {"name": "B", "based_on": "V1", "reasoning_effort": "unset", "tracer_model": "small"}
    usual = {"name": "V1", "tracer_model": "small"}
    design = make_design(
        checked(Protocol, PLAIN | {"conditions": [usual, unset]}), settings, LIBRARY
    )
    efforts = {role: each.reasoning_effort for role, each in design.tutor("B").models.items()}
    assert (efforts, design.equal_waits) == ({"tutor": "unset", "tracer": "none"}, True)


def test_the_own_providers_headers_go_to_no_other(settings, model, campus, monkeypatch):
    monkeypatch.setenv("OPENAI_ORG_ID", "org-secret")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Gateway: secret\nauthorization: Bearer secret")

    async def call_both():
        async with contextlib.aclosing(connect(settings)) as provider:
            for name in ("small", "big@campus"):
                prompt = [Message(role="user", content="Hello")]
                await provider.complete(prompt, model_settings(settings, name), timeout=30)

    run(call_both())
    assert model.last_headers["X-Gateway"] == "secret"
    assert "secret" not in str([*campus.last_headers.items()])
    assert campus.keys == ["Bearer its-own"]
