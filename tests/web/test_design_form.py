"""What is chosen in a study's form is what runs, and its pages say what that is."""

import html

import pytest
import yaml

from app.content.problem import load_problem
from app.db.studies import current_version, find_study
from app.study.languages import translator
from app.study.protocol import paper_study
from app.tutor.strategies.strategy import STRATEGIES
from tests.support.school import on_sqlite
from tests.support.staff import fields_of, words
from tests.support.study import QUESTION, Study


def from_template(school, state="draft", **keys):
    return Study(school, state, **paper_study().written() | keys)


def frozen(study):
    return study.export().designs[-1]["design"]


def page(study, path=""):
    return words(study.lead.get(study.home + path))


def checks(study, **changes):
    fields = study.lead.fields(f"{study.home}/design") | changes
    return words(study.submit("/design/check", fields))


@on_sqlite
def test_another_base_leaves_the_former_ones_changes_behind(school, model):
    asker = yaml.safe_dump({"name": "Asker", "strategy": "socratic", "temperature": 0.2})
    opened = fields_of(school.lead.upload("conditions", asker.encode()))
    assert school.lead.submit("/staff/conditions/-/save", opened).status_code < 300
    conditions = [paper_study().written()["conditions"][0] | {"top_p": 0.5}, "V2"]
    study = from_template(school, conditions=conditions)
    study.edit(**{"conditions.0.based_on": "Asker", "conditions.0.tracer": "short-memory"})
    study.become("open")
    tutor = frozen(study)["conditions"][0]["tutor"]
    steering = tutor["steering"]
    assert (steering["strategy"]["name"], steering["placement"]) == ("socratic", "last-user")
    assert (steering["tracer"], tutor["model"]["top_p"]) == ("short-memory", 1)


@on_sqlite
def test_a_strategy_for_an_unsteered_condition_is_refused(school):
    study = from_template(school)
    chosen = {"conditions.1.strategy": "socratic"}
    assert "Mistake in condition 2: Strategy: it would have no effect" in checks(study, **chosen)
    assert study.edit(**chosen).status_code >= 400


@on_sqlite
def test_a_study_that_was_frozen_with_an_idle_key_runs_and_can_be_amended(school):
    study = Study(school, language="fr")

    async def as_release_0_1_allowed(db):
        stored = await find_study(db, study.slug)
        arms = [{"name": "V1"}, {"name": "V2", "strategy": "socratic", "description": "Note"}]
        english = {"assent": paper_study().assent}
        stored.protocol = stored.protocol | {"conditions": arms} | english
        version = await current_version(db, stored.id)
        version.body = version.body | english

    school.in_database(as_release_0_1_allowed)
    before = frozen(study)
    assert "V2 was frozen unsteered, so its strategy is not used" in page(study)
    assert study.edit(minutes="20", reason="Longer").status_code == 204
    assert frozen(study) == before | {"minutes": 20}


@on_sqlite
def test_the_overview_the_confirmation_and_the_ethics_pack_say_what_each_arm_gets(school):
    study = from_template(school)
    confirmation = html.unescape(school.lead.get(study.home).text.split('hx-confirm="')[1])
    for shown in (page(study), page(study, "/design"), page(study, "/ethics"), confirmation):
        assert "teered by the strategy “Productive Failure, as released”" in shown
        assert "in the first system message, the full tracer, replies started early, the" in shown
        assert "the model scripted" in shown
        assert "Steering: V1 has intents from a strategy's graph; V2 has no steering." in shown


@on_sqlite
def test_repeating_the_pre_test_takes_its_keys_and_every_question(school):
    mean, own = {"id": "q1", "text": "The mean?"}, {"id": "q2", "text": "Own", "answer": "1"}
    tests = {"pretest": [mean | {"answer": "4"}, QUESTION | {"id": "q2"}]}
    study = Study(school, "draft", **tests, posttest=[mean | {"answer": "4"}, own])
    fields = school.lead.fields(f"{study.home}/design") | {"pretest.0.answer": "5"}
    assert "the pre-test asks the same question" in words(study.submit("/design/check", fields))
    for _ in range(2):
        fields |= fields_of(study.submit("/design/rows", fields, add="same_test"))
    assert "Saved." in study.submit("/design/save", fields).text
    posttest = yaml.safe_load(school.lead.get(f"{study.home}/file").text)["posttest"]
    assert [(each["id"], each["text"], each["answer"]) for each in posttest] == [
        ("q1", "The mean?", "5"),
        ("q2", "Own", "1"),
        ("q3", QUESTION["text"], "1/2"),
    ]


@on_sqlite
def test_a_gain_cannot_be_planned_between_tests_that_share_nothing(school):
    others = [{"id": name, "text": name, "answer": "1"} for name in "ab"]
    study = Study(school, "draft", pretest=[QUESTION], posttest=others)
    assert "so a gain cannot be reported" in page(study)
    assert "a gain needs tests with as many points" in checks(
        study, **{"analysis-primary_outcome": "gain"}
    )


@on_sqlite
@pytest.mark.parametrize(("before", "after"), [("en", "fr"), ("fr", "de"), ("de", "en")])
def test_the_built_in_texts_follow_the_language(school, before, after):
    study = Study(school, "draft", **paper_study(before).written())
    fields = school.lead.fields(f"{study.home}/design")
    fields |= fields_of(study.submit("/design/rows", fields, add="questionnaire"))
    study.submit("/design/save", fields, language=after, **{"questionnaire.3.text": "My own."})
    study.become("open")
    design, wanted = frozen(study), paper_study(after).written()
    *items, own = design["questionnaire"]["items"]
    assert (design["assent"].strip(), design["purpose"]) == (
        wanted["assent"].strip(),
        wanted["purpose"],
    )
    assert items == wanted["questionnaire"]
    assert (own["text"], own["scale"][0]) == ("My own.", translator(after)("Strongly disagree"))
    assert "This amendment" not in page(study, "/design")


@on_sqlite
@pytest.mark.parametrize("key", ["assent", "greeting", "pretest.0.text"])
def test_a_missing_picture_is_refused_and_a_formula_that_cannot_be_drawn_is_warned_of(school, key):
    study = Study(school, "draft", pretest=[QUESTION])
    assert "there is no picture" in checks(study, **{key: "See ![this](a.png)"})
    assert "cannot be drawn" in checks(study, **{key: r"$\foo{x}$"})


@on_sqlite
def test_the_form_says_what_an_amendment_will_do_to_the_analysis(school):
    study = Study(school)
    assert "only the amended design will be analysed" in checks(study, minutes="30")
    study.student()
    said = checks(study, minutes="30")
    assert (
        "version 2, the report will say that it changed the time limit in minutes from 15" in said
    )
    assert "V1 (version 1) and V1 (version 2) are analysed apart" in said
    assert "before and after it are analysed together" in checks(study, contact="The office")
    renamed = checks(study, **{"conditions.1.name": "Plain"})
    assert "V2 and Plain are one tutor under two names, analysed as Plain" in renamed


def test_an_amendment_takes_no_edit_that_was_made_in_the_workbench_since(school):
    def save(arrows):
        strategy = yaml.safe_load((STRATEGIES / "socratic.yaml").read_text()) | {"name": "mine"}
        strategy |= {"title": "Mine", "description": "", "arrows": strategy["arrows"][:arrows]}
        fields = fields_of(school.lead.upload("strategies", yaml.safe_dump(strategy).encode()))
        opened = {}
        if arrows == 1:
            opened = {
                "opened": school.lead.fields("/staff/strategies/mine")["opened"],
                "name": "mine",
            }
        saved = school.lead.submit("/staff/strategies/-/save", fields | opened)
        assert saved.status_code < 300, words(saved)

    save(2)
    study = Study(school, conditions=[{"name": "A", "based_on": "V1", "strategy": "mine"}, "V2"])
    save(1)
    study.edit(reason="A clearer name", **{"conditions.0.name": "B"})
    study.edit(reason="Quicker", **{"conditions.0.tracer": "short-memory"})
    assert len(frozen(study)["conditions"][0]["tutor"]["steering"]["strategy"]["arrows"]) == 2
    study.edit(reason="The new one", refresh="on")
    assert len(frozen(study)["conditions"][0]["tutor"]["steering"]["strategy"]["arrows"]) == 1


@on_sqlite
def test_previews_take_no_version_from_the_frozen_design(school):
    study = Study(school, "draft")
    for minutes in ("5", "6"):
        study.edit(minutes=minutes)
        previewing = study.student(study.submit("/preview").headers["hx-redirect"].split("#")[1])
    study.become("open")
    study.student()
    assert "Tutor" in previewing.say("Still here")
    export = study.export(pilot=True)
    assert [line["version"] for line in export.designs] == [1]
    assert ("as version 1." in page(study), export.sessions[0]["design_version"]) == (True, "1")


def save_condition(school, again=False, **keys):
    opened = school.lead.fields("/staff/conditions/Asker")["opened"] if again else ""
    saved = school.lead.submit("/staff/conditions/-/save", name="Asker", opened=opened, **keys)
    assert saved.status_code < 300, words(saved)


def own_problem(school, again=False, **changes):
    written = load_problem("country").model_dump(mode="json") | {"id": "own", "title": "Own"}
    fields = fields_of(school.lead.upload("problems", yaml.safe_dump(written).encode()))
    fields |= school.lead.fields("/staff/problems/own") if again else {"id": "own"}
    saved = school.lead.submit("/staff/problems/-/save", fields | changes)
    assert saved.status_code < 300, words(saved)


def frozen_then_edited_in_the_workbench(school):
    save_condition(school, strategy="socratic", prompt="Be kind.", temperature="0.2")
    own_problem(school)
    study = Study(school, conditions=["Asker", "V2"], problems=["own", "consistency"])
    save_condition(school, again=True, prompt="Be rude.", temperature="1.5")
    own_problem(school, again=True, statement="Another question.")
    return study


@on_sqlite
def test_an_amendment_changes_only_the_keys_that_were_chosen(school):
    study = frozen_then_edited_in_the_workbench(school)
    wanted = frozen(study)
    for tracer, runs in (("short-memory", "short-memory"), ("", "full")):
        assert study.edit(reason="Why", **{"conditions.0.tracer": tracer}).status_code == 204
        wanted["conditions"][0]["tutor"]["steering"]["tracer"] = runs
        assert frozen(study) == wanted

    study.edit(reason="Why", language="fr")
    french = frozen(study)
    assert french["conditions"][0]["tutor"]["prompts"]["tutor"].startswith("Be kind.\n\n")
    assert french["problems"][0] == wanted["problems"][0]
    assert french["problems"][1]["title"] == translator("fr")(wanted["problems"][1]["title"])
    study.edit(reason="Why", language="en")
    assert frozen(study) == wanted


@on_sqlite
def test_a_copy_of_a_frozen_study_runs_what_was_frozen(school):
    study = frozen_then_edited_in_the_workbench(school)
    before = frozen(study)
    study.home = study.submit("/copy").headers["hx-redirect"]
    study.slug = study.home.rpartition("/")[2]
    written = yaml.safe_load(school.lead.get(f"{study.home}/file").text)
    assert (written["conditions"][1], written["problems"][1]) == (
        {"name": "V2", "weight": 1},
        "consistency",
    )
    study.become("open")
    assert frozen(study) == before | {"title": "Mine (copy)"}


@on_sqlite
def test_ending_a_pilot_in_an_older_tab_does_not_close_the_study(school):
    study = Study(school, "pilot")
    (was,) = {*school.lead.fields(study.home)["was"]}
    study.become("open")
    assert "state has changed to open" in words(study.submit("/state", state="closed", was=was))
    assert study.student().page.url.path == "/chat"


@on_sqlite
def test_a_strategy_that_no_condition_names_is_told_of(school):
    own = {
        "name": "own",
        "start": "hint",
        "arrows": [{"from": "any", "when": "always", "to": "hint"}],
    }
    assert "own strategy 'own', so no student gets it" in page(
        Study(school, "draft", strategies=[own])
    )


@on_sqlite
def test_a_held_post_test_that_nobody_took_is_simply_replaced(school):
    plan = {"analysis": {"primary_outcome": "posttest"}}
    study = Study(school, posttest=[QUESTION], posttest_later=True, **plan)
    reworded = {"posttest.0.text": "And half of $1$?"}
    student = study.student()
    student.finish()
    assert "analysed together" in checks(study, **reworded)
    school.lead.submit(f"{study.class_page()}/release")
    assert study.student(student.code).page.url.path == "/posttest"
    assert "The one that most students answer counts as planned" in checks(study, **reworded)


@on_sqlite
def test_a_preview_of_a_design_that_broke_leads_to_what_must_be_mended(school):
    save_condition(school)
    study = Study(
        school, "draft", conditions=[{"name": "A", "based_on": "Asker", "tracer": "fast"}]
    )
    save_condition(school, again=True, intents_from="nowhere")
    answer = school.lead.post(f"{study.home}/preview", data={"form_token": school.lead.token})
    assert (answer.url.path, "would have no effect" in answer.text) == (study.home, True)
