"""The paper's four conditions and three tracers, and conditions that differ in anything else."""

import json

import pytest

from app.files.mistakes import Mistakes
from app.settings import Settings
from app.study.conditions.condition_file import (
    ConditionFile,
    condition_warnings,
    load_condition,
    make_tutor,
)
from app.tutor.vocabulary import paper_vocabulary
from tests.support.model_server import Fails, Says, traced
from tests.support.study import Study

INTENTS = paper_vocabulary().intents


@pytest.fixture
def database_url():
    return None


def picked(*intents):
    return Says(json.dumps({"justification": "It fits.", "intents": intents}))


def text_of(call):
    return "\n".join(message["content"] for message in call["messages"])


def test_v3_steers_every_reply_alike_with_no_tracer(school, model):
    student = school.student("V3")
    student.say("How?")
    student.say("It is Dave.")
    assert model.tracer_calls == []
    for call in model.tutor_calls:
        assert INTENTS["seek_strategy"].instruction in call["messages"][-1]["content"]
    turns = school.export("v3").turns
    assert [(turn["features"], turn["intents"]) for turn in turns] == [("", "seek_strategy")] * 2


def test_v4_lets_a_model_pick_from_the_features_and_the_previous_intents(school, model):
    model.assessments.extend([traced("c"), picked("Offload", "hint"), traced(""), picked()])
    student = school.student("V4")
    student.say("My own words")
    student.say("More")

    _, first, _, second = model.tracer_calls
    fields = first["response_format"]["json_schema"]["schema"]["properties"]
    groups = ("scaffolding", "problematizing")
    assert list(fields) == ["justification", "intents"]
    assert fields["intents"]["items"]["enum"] == [
        *(name for name, intent in INTENTS.items() if intent.group in groups),
        "farewell",
    ]
    assert "Productive Failure" in text_of(first)
    assert "My own words" not in text_of(first)
    assert "intents: seek_strategy" in text_of(first)
    assert "made a numerical error" in text_of(first)
    assert "intents: hint, offload" in text_of(second)
    assert INTENTS["offload"].instruction in text_of(model.tutor_calls[0])

    export = school.export("v4")
    assert [turn["intents"] for turn in export.turns] == ["hint offload", ""]
    assert [turn["selector_fallback"] for turn in export.turns] == ["0", "0"]
    assert export.records[0]["record"]["choice"]["justification"] == "It fits."


def test_v4_fails_and_says_why_when_its_selector_fails(school, model):
    failures = [Says("No JSON"), picked("curiosity"), picked(["hint"]), Fails(401)]
    student = school.student("V4")
    for failure in failures:
        model.assessments.extend([traced("g"), *[failure] * (1 if failure is failures[-1] else 3)])
        student.say("How?")
    export = school.export("v4")
    summaries = {
        (it["intents"], it["selector_fallback"], it["reply_status"]) for it in export.turns
    }
    assert summaries == {("", "1", "invalid_answer"), ("", "1", "bad_key")}
    assert model.tutor_calls == []
    reasons = [line["record"]["choice"]["fallback"] for line in export.records]
    assert reasons == [*["invalid_answer"] * 3, "bad_key"]


def test_every_setting_of_a_condition_reaches_the_provider(school, model):
    condition_file = ConditionFile(
        name="own",
        strategy="socratic",
        tracer="no-justification",
        tracer_model="small",
        tracer_prompt="Watch closely.",
        placement="first-system",
        model="large",
        temperature=0,
        top_p=0.5,
        prompt="You are Socrates.",
        sees_solution=False,
    )
    model.assessments.append(traced(["vague"]))
    school.student(condition_file).say("He is steadier")

    tracer, tutor = model.requests
    assert tracer["model"] == "small"
    assert text_of(tracer).startswith("Watch closely.")
    assert "v: uses a word or an idea loosely" in text_of(tracer)
    assert "algebra" not in text_of(tracer)
    fields = tracer["response_format"]["json_schema"]["schema"]["properties"]
    assert fields == {
        "features": {"type": "array", "items": {"type": "string", "enum": [*"crfvdls"]}}
    }
    assert (tutor["model"], tutor["temperature"], tutor["top_p"]) == ("large", 0, 0.5)
    assert tutor["messages"][0]["content"].startswith("You are Socrates.")
    assert "Pick the vaguest word" in tutor["messages"][0]["content"]
    assert "variance" not in text_of(tutor)


@pytest.mark.parametrize("chosen_in", ["file", "design page"])
def test_scaffold_or_rigor_is_a_condition_like_any_other(school, model, chosen_in):
    strategy = {"strategy": "scaffold-or-rigor"}
    condition = {"name": "Either", "based_on": "V1"} | (strategy if chosen_in == "file" else {})
    study = Study(school, "draft", conditions=[condition])
    if chosen_in == "design page":
        assert 'value="scaffold-or-rigor"' in school.lead.get(f"{study.home}/design").text
        study.edit(**{"conditions.0.strategy": "scaffold-or-rigor"})
    assert study.become("open").status_code == 204

    student = study.student()
    for feature in ("stuck", "stuck", "bare_answer"):
        model.assessments.append(traced([feature]))
        student.say("Is it 4?")
    assert [it["intents"] for it in study.export().turns] == ["guiding_question", "hint", "fade"]
    assert "The help has worked, so withdraw it." in text_of(model.tutor_calls[-1])


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"strategy": "socratc"}, "did you mean 'socratic'"),
        ({"selector_intents": ("hnit",)}, "did you mean 'hint'"),
        ({"tracer_model": "large"}, "only the embedded model"),
    ],
)
def test_a_condition_that_cannot_run_says_why(changes, cause):
    with pytest.raises(Mistakes, match=cause):
        make_tutor(load_condition("v4").model_copy(update=changes), Settings())


@pytest.mark.parametrize(
    ("name", "changes", "places"),
    [
        *((name, {}, []) for name in ("V1", "V2", "V3", "V4")),
        ("V3", {"strategy": "constant-released"}, ["tracer"]),
        (
            "V4",
            {"strategy": "socratic", "placement": "last-system"},
            ["selector_prompt", "placement"],
        ),
    ],
)
def test_settings_that_do_not_go_together_are_warned_of(name, changes, places):
    condition_file = load_condition(name).model_copy(update=changes)
    assert [
        it.place[0]
        for it in condition_warnings(condition_file, make_tutor(condition_file, Settings()))
    ] == places
