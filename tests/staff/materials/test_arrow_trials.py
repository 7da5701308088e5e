"""Trials on arrows in the workbench: their fields, their fork, and forcing a side."""

import re

import pytest

from app.lab.tutors.turns import reply_in
from app.staff.materials.picture import lights, picture
from app.study.conditions.condition_file import ConditionFile, make_tutor
from app.tutor.record import TurnRecord
from app.tutor.select import select
from app.tutor.strategies.strategy import Strategy, load_strategy
from tests.support.model_server import traced
from tests.support.staff import fields_of, words
from tests.support.study import Study

HOME, SEND = "/staff/strategies", "/staff/trial/messages"
TRIALS = "productive-failure-trials"


@pytest.fixture
def database_url():
    return None


@pytest.fixture
def always_wrong(model):
    model.rule = lambda body: None if body.get("stream") else traced("a")


def reshape(school, form, **asked):
    return fields_of(school.lead.submit(f"{HOME}/-/rows", form, **asked)) | {"name": form["name"]}


def findings(school, form):
    page = school.lead.submit(f"{HOME}/-/check", form).text
    return dict(re.findall(r'data-part="part-([^"]*)" data-words="([^"]*)"', page))


def test_a_trial_is_added_and_saved_and_its_removal_leaves_the_file_as_it_was(school):
    def saved(form):
        school.lead.submit(f"{HOME}/-/save", form, opened=school.lead.fields(page)["opened"])
        return school.lead.get(f"{page}/file").text

    page, plain = f"{HOME}/my-strategy", school.lead.fields(f"{HOME}/-/new")
    school.lead.submit(f"{HOME}/-/save", plain)
    before = school.lead.get(f"{page}/file").text
    assert "trial" not in before

    form = reshape(school, plain, add="arrows.0.trial")
    assert form["arrows.0.trial.id"] == ["try_guide_self_correction"]
    assert form["arrows.0.trial.success"][0].startswith("answered_correctly and not (wrong_method")
    assert "id: try_guide_self_correction" in saved(form)
    typed = {"id": "After error", "chance": "0,25", "otherwise": "hint", "success": "f"}
    saved(form | {f"arrows.0.trial.{key}": text for key, text in typed.items()})
    form = school.lead.fields(page)
    shown = [form[f"arrows.0.trial.{key}"] for key in typed]
    assert shown == [["after_error"], ["0.25"], ["hint"], ["answered_correctly"]]
    assert saved(reshape(school, form, remove="arrows.0.trial")) == before


def test_a_new_trial_has_a_free_id_and_a_success_in_the_strategys_own_features(school):
    form = school.lead.fields(f"{HOME}/scaffold-or-rigor")
    form["arrows.1.to"] = form["arrows.0.to"]
    form = reshape(school, reshape(school, form, add="arrows.0.trial"), add="arrows.1.trial")
    assert form["arrows.1.trial.id"] == [form["arrows.0.trial.id"][0] + "_2"]
    assert form["arrows.0.trial.success"] == [f"not ({form['arrows.0.when'][0]})"]


def test_what_the_checks_find_lands_on_the_trials_fields(school):
    page = school.lead.get(f"{HOME}/{TRIALS}")
    form = fields_of(page)
    for changed, part, cause in [
        (form | {"arrows.4.trial.chance": "0.95"}, "4-trial-chance", "0.9"),
        (form | {"arrows.4.trial.chance": ""}, "4-trial-chance", "number"),
        (form | {"arrows.4.trial.id": ""}, "4-trial-id", "empty"),
        (form | {"arrows.12.trial.id": "after_error"}, "12-trial-id", "another trial"),
        (reshape(school, form, remove="intents.hint"), "4-trial-otherwise", "hint"),
        (reshape(school, form, remove="features.f"), "4-trial-success", "answered_correctly"),
        (form | {"arrows.13.when": "always"}, "4-trial", "whatever is drawn"),
    ]:
        assert cause.lower() in findings(school, changed)[f"arrows-{part}"].lower()
        assert f'id="part-arrows-{part}"' in page.text


@pytest.mark.parametrize("own", [True, False])
@pytest.mark.parametrize("otherwise", ["hint", None])
def test_the_picture_forks_and_a_turn_lights_only_the_side_taken(otherwise, own):
    trial = {"id": "first", "chance": 0.7, "otherwise": otherwise, "success": "f"}
    arrow = {"from": "state", "when": "a", "to": "correct", "trial": trial}
    strategy = Strategy(name="forked", start=["state"], arrows=[arrow])
    (part,) = picture(strategy)
    labels = {node["name"]: node["attributes"]["label"] for node in part["nodes"]}
    lit = {*lights(select(strategy, {"state"}, {"a"}, {"first": own}), strategy)["lit"]}
    drawn = [
        (labels[edge["head"]], look.get("label", "").strip(), bool(lit & {*look["class"].split()}))
        for edge in part["edges"]
        for look in [edge["attributes"]]
    ]
    assert drawn == [
        ("wrong method", "", True),
        ("trial: first", "", True),
        ("correct", "70%", own),
        (otherwise or "nothing", "30%", not own),
    ]


@pytest.mark.usefixtures("always_wrong")
def test_a_practice_chat_draws_afresh_for_the_same_words_unless_a_side_is_forced(school):
    form, drawn = school.lead.fields(f"{HOME}/{TRIALS}"), set()

    def first_turn(**more):
        school.lead.submit("/staff/trial/clear", form)
        return words(school.lead.submit(SEND, form, text="Ivan", **more))

    for _ in range(40):
        drawn.add(re.search("“after error” drew (.*?) rather .*? chance of 50%", first_turn())[1])
        if len(drawn) == 2:
            break
    assert drawn == {"guide self correction", "hint"}
    for side, move in (("to", "guide self correction"), ("otherwise", "hint")):
        page = first_turn(**{"force.0.after_error": side})
        assert f"led to {move} · trial “after error”, forced" in page
        assert f"was forced to {move} rather" in words(school.lead.get(f"{HOME}/{TRIALS}"))

    form |= {"arrows.4.trial.otherwise": "", "force.0.after_error": "otherwise"}
    assert "was forced to nothing rather than guide self correction" in first_turn()


@pytest.mark.usefixtures("always_wrong")
def test_a_comparison_forces_each_of_its_sides_apart(school):
    school.lead.upload("conditions", f"name: Both\nstrategy: {TRIALS}".encode())
    form = school.lead.fields("/staff/compare?left=Both&right=Both")
    forced = {"force.0.after_error": "otherwise", "force.1.after_error": "to"}
    assert forced.keys() <= form.keys()
    page = words(school.lead.submit(SEND, form | forced, text="Ivan"))
    assert re.findall("was forced to (.*?) rather", page) == ["hint", "guide self correction"]


@pytest.mark.usefixtures("always_wrong")
def test_a_researcher_reads_what_a_students_turn_drew(school):
    study = Study(school, conditions=[{"name": "Both", "based_on": "V1", "strategy": TRIALS}, "V2"])
    for code in study.codes(4):
        study.student(code).say("Ivan")
    export = study.export()
    row = export.draws[0]
    told = f"The trial “after error” drew {row['move'].replace('_', ' ')} rather than"
    assert told in words(school.lead.get(f"/staff/sessions/{row['session_id']}"))

    (stored,) = (it for it in export.records if it["session_id"] == row["session_id"])
    tutor = make_tutor(ConditionFile(name="Both"), school.settings, lambda _: load_strategy(TRIALS))
    facts = dict(reply_in(tutor, TurnRecord.model_validate(stored["record"])).facts)
    assert told in facts["Trials that held"]
