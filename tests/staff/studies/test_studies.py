import hashlib
import html
import io
import zipfile
from collections import Counter

import pytest
import yaml

from app.content.problem import load_problem
from app.db.studies import find_study
from app.lab.harness.server import free_port
from app.settings import Settings
from app.study.randomisation import draw
from tests.support.school import on_sqlite
from tests.support.staff import words
from tests.support.study import PLAIN, QUESTION, Study


def test_a_pilot_and_a_preview_stay_out_of_the_study(school):
    study = Study(school, "draft")
    piloted, real, late = study.codes(3)
    assert "not open" in study.student(piloted).page.text
    previewed = study.submit("/preview").headers["hx-redirect"].partition("#")[2]
    study.student(previewed).say("Preview")
    study.become("pilot")
    study.edit(minutes="5")
    student = study.student(piloted)
    assert student.seconds_left() <= 300
    student.say("Pilot")
    assert "Only a draft" in words(study.submit("/delete"))

    study.become("open")
    student = study.student(real)
    study.become("closed")
    student.say("Real")
    assert study.student(real).page.url.path == "/chat"
    assert "not open" in study.student(late).page.text

    export, whole = study.export(), study.export(pilot=True)
    assert [it["student_text"] for it in export.turns] == ["Real"]
    assert [it["student_text"] for it in whole.turns] == ["Pilot", "Real"]
    assert [(it["pilot"], it["problem_draw"]) for it in whole.sessions] == [("1", "0"), ("0", "0")]
    by_staff = [it["kind"] for it in export.events if it["actor"] == "lead"]
    assert by_staff == ["created", "codes_made", "piloted", "edited", "opened", "closed"]


def test_an_open_study_keeps_its_materials_until_an_amendment_asks_for_todays(school, model):
    def save(prompt, again=False):
        opened = school.lead.fields("/staff/conditions/Own")["opened"] if again else ""
        form = {"name": "Own", "intents_from": "nowhere", "prompt": prompt, "opened": opened}
        assert school.lead.submit("/staff/conditions/-/save", form).status_code < 300

    def prompt_and_version():
        study.student().say("Hello")
        prompt = model.requests[-1]["messages"][0]["content"].partition("\n")[0]
        return prompt, study.export().sessions[-1]["design_version"]

    save("As drafted")
    study = Study(school, "draft", conditions=["Own"])
    seen = school.lead.fields(study.home)["hash"]
    save("As frozen", again=True)
    assert "has changed since" in words(study.submit("/state", state="open", hash=seen))
    study.become("open")
    save("Afterwards", again=True)
    assert prompt_and_version() == ("As frozen", "1")

    assert "Give its reason" in words(study.edit(minutes="20"))
    assert "keeps its slug" in words(study.edit(slug="other", reason="Why not"))
    study.edit(minutes="20", reason="A double lesson")
    assert prompt_and_version() == ("As frozen", "2")
    study.edit(refresh="on", reason="A better prompt")
    assert prompt_and_version() == ("Afterwards", "3")
    assert [(it["author"], it["reason"]) for it in study.export().designs] == [
        ("lead", None),
        ("lead", "A double lesson"),
        ("lead", "A better prompt"),
    ]
    assert "conditions (Own): A better prompt" in words(school.lead.get(f"{study.home}/log"))


def test_a_draft_takes_only_a_slug_that_is_free(school):
    Study(school, slug="taken")
    draft = Study(school, "draft")
    assert "taken" in words(refused := draft.edit(slug="taken"))
    assert refused.status_code == 422
    assert draft.edit(slug="free").status_code < 400
    assert school.lead.get("/staff/studies/free").status_code == 200


@on_sqlite
def test_new_weights_start_a_fresh_block_that_can_be_audited(school):
    study = Study(school)
    codes = study.codes(7)
    study.student(codes[0])
    study.edit(**{"conditions.0.weight": "2"}, reason="More in V1")
    for code in codes[1:]:
        study.student(code)
    later = study.export().sessions[1:]
    assert Counter(it["condition"] for it in later) == {"V1": 4, "V2": 2}
    seed = school.in_database(lambda db: find_study(db, study.slug)).seed
    for it in later:
        stratum, place = f"{it['class_id']}/{it['problem']}", int(it["condition_draw"])
        assert it["condition"] == draw(seed, stratum, {"V1": 2, "V2": 1}, place)


@on_sqlite
def test_no_student_starts_on_another_provider_than_the_frozen_one(school, model):
    study = Study(school)
    (code,) = study.codes(1)
    elsewhere = {"openai_base_url": model.url.replace("127.0.0.1", "localhost")}
    school.settings = Settings(**dict(school.settings) | elsewhere)
    with school.worker(free_port()) as url:
        assert "cannot start" in school.device(url).log_in(code).text
        lead = school.device(url)
        lead.cookies = school.lead.cookies
        assert "No student can start" in lead.get(study.home).text
    assert study.student(code).page.url.path == "/chat"


@on_sqlite
def test_the_forms_and_a_copy_keep_all_that_a_file_holds(school):
    strategy = {
        "name": "own",
        "start": "hint",
        "arrows": [{"from": "any", "when": "always", "to": "hint"}],
    }
    study = Study(
        school,
        "draft",
        title='<b>"Q" & A',
        conditions=[{"name": "A", "based_on": "V1", "strategy": "own", "top_p": 0.5}, "V2"],
        strategies=[strategy],
        problems=[load_problem("country").model_dump(mode="json") | {"id": "own"}, "paint"],
        assent="One\n\n  - two\n",
        keep_until="2040-02-29",
        pretest=[QUESTION | {"tolerance": 0.01}],
        posttest=[QUESTION | {"text": "And of $1.0$?"}],
        questionnaire=[
            {"id": "a", "text": "A", "options": ["no", "007"], "optional": True},
            {"id": "b", "text": "B", "free_text": True},
        ],
        analysis={"primary_outcome": "gain", "exclude": ["abandoned", "no_messages"]},
        messages_a_minute=None,
        price_in=0.25,
    )
    before = school.lead.get(f"{study.home}/file").text
    stale = school.lead.fields(f"{study.home}/design")
    assert "Saved." in study.edit().text
    assert school.lead.get(f"{study.home}/file").text == before
    assert "changed elsewhere" in words(study.submit("/design/save", stale))
    assert "<b>" not in school.lead.get(study.home).text

    copy = study.submit("/copy").headers["hx-redirect"]
    named = {"slug": "mine-copy", "title": '<b>"Q" & A (copy)'}
    assert yaml.safe_load(school.lead.get(f"{copy}/file").text) == yaml.safe_load(before) | named
    study.codes(2)
    study.student(study.submit("/preview").headers["hx-redirect"].partition("#")[2])
    study.submit("/delete")
    assert school.lead.get(study.home).status_code == 404


@on_sqlite
def test_a_deleted_drafts_design_is_not_given_to_the_next_study(school):
    draft = Study(school, "draft", slug="draft", greeting="From the draft")
    previewed = draft.submit("/preview").headers["hx-redirect"].partition("#")[2]
    assert "From the draft" in draft.student(previewed).page.text
    draft.submit("/delete")
    assert "From the study" in Study(school, greeting="From the study").student().page.text


@on_sqlite
def test_a_form_reads_no_file_and_a_wrong_one_makes_nothing(school, tmp_path):
    (tmp_path / "own.yaml").write_text(
        yaml.safe_dump(load_problem("paint").model_dump(mode="json"))
    )
    file = yaml.safe_dump(PLAIN | {"problems": [str(tmp_path / "own.yaml")]})
    assert "line 5: There is no problem named" in words(
        school.lead.upload("studies", file.encode())
    )
    assert school.lead.get("/staff/studies/mine").status_code == 404


def test_a_study_is_seen_by_its_own_researchers_alone(school):
    study, other = Study(school), school.staff("researcher")
    study.student().say("Élan of mine")
    (session,) = (it["session_id"] for it in study.export().sessions)
    parts = ["", "/design", "/file", "/classes", "/progress", "/export", "/ethics", "/log"]
    parts.append("/checkup")
    pages = [*(study.home + part for part in parts), f"/staff/sessions/{session}"]
    pages += [study.class_page(), f"{study.class_page()}/slips"]
    actions = ["/copy", "/state", "/preview", "/researchers", "/delete", "/limits", "/export"]
    actions += ["/withdraw", "/design/save", "/design/check", "/design/rows"]
    assert {other.get(path).status_code for path in pages} == {404}
    assert {other.submit(study.home + path).status_code for path in actions} == {404}
    assert other.submit("/staff/classes/-/preview", study="mine", count=1).status_code == 404
    assert session not in other.get("/staff/sessions?words=éLAN").text

    (member,) = school.lead.fields("/staff/team")["account"]
    school.lead.save(study.home, f"{study.home}/researchers", member=member)
    assert {other.get(path).status_code for path in pages} == {200}
    assert "<mark>Élan</mark> of mine" in other.get("/staff/sessions?words=éLAN").text
    assert session not in other.get("/staff/sessions?words=.*%5C(").text

    theirs = other.submit("/staff/studies/-/new", title="Leur Été").headers["hx-redirect"]
    assert theirs == "/staff/studies/leur-ete"
    assert school.lead.get(theirs).status_code == 404
    school.lead.submit("/staff/team/remove", account=member)
    assert school.lead.get(theirs).status_code == 200


@on_sqlite
def test_the_download_holds_the_design_whose_hash_was_shown(school):
    study = Study(school)
    study.student().say("=2+3")
    files = zipfile.ZipFile(io.BytesIO(study.submit("/export", format="csv").content))
    assert hashlib.sha256(files.read("design.json")).hexdigest() in school.lead.get(study.home).text
    assert b",=2+3," in files.read("turns.csv")
    assert "Exported csv" in words(school.lead.get(f"{study.home}/log"))


@on_sqlite
@pytest.mark.parametrize(
    ("keys", "said", "unsaid"),
    [
        ({"conditions": ["V2"]}, "No date is set", "tracer:"),
        (
            {"language": "de", "guardian_consent": True, "keep_until": "2040-03-01"},
            "1. März 2040",
            "No date is set",
        ),
    ],
)
def test_the_ethics_pack_follows_the_settings(school, keys, said, unsaid):
    page = html.unescape(words(school.lead.get(f"{Study(school, **keys).home}/ethics")))
    assert "go to 127.0.0.1 (tutor: scripted" in page
    assert (said in page, unsaid in page) == (True, False)
    assert ("☐" in page) == ("guardian_consent" in keys)


@on_sqlite
@pytest.mark.parametrize(
    ("embedded", "language", "tracer"),
    [(True, "en", "fast"), (True, "fr", "full"), (False, "en", "full")],
)
def test_a_template_starts_with_a_tracer_that_suits_the_server(
    school, monkeypatch, embedded, language, tracer
):
    lead = school.lead
    with monkeypatch.context() as patch:
        patch.setattr(Settings, "embedded", embedded)
        home = lead.submit("/staff/studies/-/new", {"language": language}).headers["hx-redirect"]
    assert f"the {tracer} tracer" in words(lead.get(home))


@on_sqlite
def test_the_embedded_model_must_be_accepted_only_where_it_is_called(school, monkeypatch):
    lead = school.lead
    monkeypatch.setattr(Settings, "embedded", True)
    for template, is_asked in (("productive-failure", True), ("hints", False)):
        made = lead.submit("/staff/studies/-/new", {"template": template})
        page = lead.get(made.headers["hx-redirect"]).text
        assert "Open study" in page
        assert ('name="embedded" value="yes" required' in page) == is_asked


@on_sqlite
def test_templates_show_the_names_that_the_manual_and_the_command_use(school):
    assert "<code>tutor-or-none</code>" in school.lead.get("/staff/studies").text
