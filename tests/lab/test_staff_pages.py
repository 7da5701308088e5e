import json
import re

import pytest

from app.analysis.run import analyze
from app.paper.methods import methods
from tests.support.lab import calls_by, playing
from tests.support.model_server import Says
from tests.support.school import on_sqlite
from tests.support.staff import words
from tests.support.study import Study
from tests.support.waiting import until

SMALL = ("simulate", "--conditions", "V1,V2", "--problems", "consistency", "--conversations", 1)


def listed(member):
    return re.findall(r'name="run" value="(.*?)"', member.get("/staff/lab").text)


@on_sqlite
def test_a_run_from_the_page_gives_way_to_a_lesson_and_can_be_stopped(school, model):
    model.rule = playing(student=lambda body: Says("I am still |typing"))
    lead, student = school.lead, school.student("V2")
    form = lead.fields("/staff/lab/-/new") | {"conditions": "V2", "turns": "1"}
    assert "6 conversations of V2" in words(lead.submit("/staff/lab/-/new", form))
    assert (listed(lead), model.requests) == ([], [])

    run = lead.submit("/staff/lab/-/new", form, start="yes").headers["HX-Redirect"]
    assert "Another run is under way" in words(lead.submit("/staff/lab/-/new", form, start="yes"))
    until(lambda: model.requests and "giving way to a lesson" in words(lead.get(run)), 120)
    student.say("Does my tutor still answer?")
    assert (len(calls_by(model, "student")), len(calls_by(model, "tutor"))) == (1, 1)
    assert "Stop the run first" in words(lead.submit(f"{run}/delete"))

    lead.submit(f"{run}/stop")
    until(lambda: "It was asked to stop" in words(lead.get(run)), 120)
    model.rule = playing()
    lead.submit(f"{run}/resume")
    until(lambda: "finished 6 of 6 conversations" in words(lead.get(run)), 120)
    assert "model-labelled" in words(lead.get(run))
    other = school.staff("researcher")
    assert ["Delete" in words(member.get(run)) for member in (lead, other)] == [True, False]
    assert "who started this run" in words(other.submit(f"{run}/delete"))
    lead.submit(f"{run}/delete")
    assert listed(lead) == []


@on_sqlite
def test_runs_are_read_and_compared_by_those_who_may(school, lab, tmp_path):
    for turns in (1, 2):
        lab.out = tmp_path / f"{turns} turns"
        lab.json(*SMALL, "--turns", turns)
    lead, (newer, older) = school.lead, listed(school.lead)
    compared = words(lead.get("/staff/lab/-/compare", params={"run": [older, newer]}))
    assert "turns12" in compared
    assert re.search(r"V1, consistency2\.00 \[.*?2\.00 \[", compared)
    page = lead.get(
        f"/staff/lab/{newer}/transcript", params={"item": "V1/consistency/ninth-grader/1"}
    )
    assert all(it in words(page) for it in ("Turn 2", "seek strategy", "Exact prompts", "2 of 4"))
    assert (
        "attachment" in lead.get(f"/staff/lab/{newer}/report.html").headers["content-disposition"]
    )
    assert lead.get("/staff/lab/%2e%2e").status_code == 404

    lead.submit(f"/staff/lab/{older}/delete")
    assert (listed(lead), (tmp_path / "1 turns/items.jsonl").exists()) == ([newer], True)

    slug = (
        lead.submit("/staff/studies/-/new", title="Secret", language="en")
        .headers["HX-Redirect"]
        .split("/")[3]
    )
    lab.out = tmp_path / "secret"
    lab.json("simulate", slug, "--limit", 0)
    other = school.staff("researcher")
    assert (len(listed(lead)), listed(other)) == (2, [newer])
    assert other.get(f"/staff/lab/{listed(lead)[0]}").status_code == 404


@on_sqlite
@pytest.mark.parametrize("freed_by", ["renaming", "deleting"])
def test_a_run_stays_its_studys_when_another_takes_the_slug(school, lab, freed_by):
    lead, other = school.lead, school.staff("researcher")
    study = Study(school, "draft", slug="pilot")
    lab.json("simulate", "pilot", "--limit", 0)
    lab("runs", "resume", lab.out, "--limit", 0)
    runs = listed(lead)
    assert len(runs) == 1
    freeing = study.edit(slug="spring") if freed_by == "renaming" else study.submit("/delete")
    assert freeing.is_success
    made = other.submit("/staff/studies/-/new", title="Pilot")
    assert made.headers["HX-Redirect"] == "/staff/studies/pilot"
    assert (listed(other), other.get(f"/staff/lab/{runs[0]}").status_code) == ([], 404)
    assert listed(lead) == (runs if freed_by == "renaming" else [])


@on_sqlite
def test_an_older_run_is_of_the_study_that_had_its_slug_then(school, lab):
    lead, other = school.lead, school.staff("researcher")
    theirs = other.submit("/staff/studies/-/new", title="Theirs").headers["HX-Redirect"]
    study = Study(school, "draft", slug="pilot")
    lab.json("simulate", "pilot", "--limit", 0)
    status = json.loads((lab.out / "status.json").read_text())
    del status["study_key"]
    (lab.out / "status.json").write_text(json.dumps(status))
    assert (len(listed(lead)), listed(other)) == (1, [])

    study.submit("/delete")
    form = other.fields(f"{theirs}/design") | {"slug": "pilot"}
    assert other.submit(f"{theirs}/design/save", form).is_success
    assert listed(other) == []
    other.submit("/staff/studies/pilot/delete")
    other.submit("/staff/studies/-/new", title="Pilot")
    assert listed(other) == []


@on_sqlite
@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"turns": "51"}, "turns"),
        ({"conversations": ""}, "Conversations: write a whole number"),
        ({"problems": "../problems/country.yaml"}, "There is no problem"),
        ({"judge_model": "other.gguf@embedded"}, "only the server's own"),
    ],
)
def test_a_form_reads_no_file_and_names_its_mistake(school, change, said):
    answer = school.lead.submit("/staff/lab/-/new", school.lead.fields("/staff/lab/-/new") | change)
    assert (answer.status_code, said in words(answer)) == (422, True), words(answer)


def test_simulated_transcripts_go_to_raters_as_a_study(school, lab):
    lab.json(*SMALL, "--turns", 2)
    lead, (name,) = school.lead, listed(school.lead)
    scoring = lead.submit(f"/staff/lab/{name}/raters").headers["HX-Redirect"]
    assert "scored, of 2" in words(lead.get(scoring))
    export = school.export("simulated")
    assert {(it["condition"], it["simulated"], it["pf_score"]) for it in export.sessions} == {
        ("V1", "1", ""),
        ("V2", "1", ""),
    }
    assert {it["intents"] for it in export.turns} == {"seek_strategy", ""}
    assert [float(it["pf_score"]) for it in export.ratings] == [2, 2]
    assert len(export.records) == 4


def test_the_same_conversations_go_to_raters_once(school, lab):
    def give(member):
        return member.submit(f"/staff/lab/{name}/raters").headers["HX-Redirect"].split("/")[3]

    lab.json(*SMALL, "--turns", 1, "--limit", 1)
    lead, (name,) = school.lead, listed(school.lead)
    assert give(lead) == give(lead) == lab("runs", "to-raters", lab.out).stdout.strip()
    # One who may not see that study gets their own, and more conversations make another.
    assert give(school.staff("researcher")) == "simulated-2"
    lab.json(*SMALL, "--turns", 1)
    assert give(lead) == "simulated-3"


@on_sqlite
def test_the_methods_of_a_simulated_study_speak_of_no_class(school, lab, tmp_path):
    lab.json(*SMALL, "--turns", 1)
    school.export_to(
        tmp_path / "export", lab("runs", "to-raters", lab.out).stdout.strip(), formats=["csv"]
    )
    said = methods(analyze(tmp_path / "export", model_scores=True))
    assert "Of them, 2 were simulated" in said
    assert "at random" not in said
