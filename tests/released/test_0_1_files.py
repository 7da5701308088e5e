"""Each file of release 0.1 is read by today's commands."""

import csv
import hashlib
import json
import shutil

import pytest

from tests.support import duet, lab, moments
from tests.support.model_server import Says

RELEASE = "0.1"


def test_the_folder_is_as_it_was_released(release):
    digest = hashlib.sha256()
    for name in sorted(it.relative_to(release).as_posix() for it in release.rglob("*")):
        if (release / name).is_file():
            digest.update(name.encode() + (release / name).read_bytes())
    assert digest.hexdigest()[:16] == "138642b92cfcd64c"


def test_the_study_and_its_class_list(run):
    assert run("study create study.yaml") == "mine\n"
    shown = run("study show mine")
    for kept in ("What you type is **saved**.", "answer: 1/2", "options: [Tablet, Phone]"):
        assert kept in shown
    for file in ("class-list.csv", "key.csv"):
        key = csv.DictReader(run(f"roster import mine {file} --class {file}").splitlines())
        assert sorted(it["name"] for it in key) == ["Jörg Beispiel", "Sam Sample", "Zoé Exemple"]


def test_the_strategy(run, release):
    assert "7 features, 8 intents, 9 arrows" in run("strategy check strategy.yaml")
    (release / "turn.jsonl").write_text('{"intents": [], "features": "c"}')
    assert json.loads(run("strategy select strategy.yaml turn.jsonl")) == {"intents": ["ask_why"]}


def test_the_condition_the_problem_and_the_persona(run, model):
    model.rule = lab.playing()
    run(
        "simulate --conditions condition.yaml --problems problem.yaml --personas persona.yaml"
        " --conversations 1 --turns 1 --out new"
    )
    (student,), (tutor,) = (lab.calls_by(model, it) for it in ("student", "tutor"))
    assert "Rounds every mean to a whole number." in json.dumps(student)
    assert "250 seats" in json.dumps(tutor)
    assert lab.calls_by(model, "tracer") == []


def test_the_duet_mode_and_problems(run, model):
    model.rule = duet.agents(lambda body: Says(r"\boxed{2}"))
    printed = run("duet duet-problems.csv --modes duet-mode.yaml --runs 1 --out new --json")
    assert [(it["mode"], it["accuracy"]) for it in printed["modes"]] == [("checked", 50)]
    assert sum("Look for a wrong step." in duet.briefing(it) for it in model.requests) == 2


def test_the_moments_with_their_manifest_and_the_judges_standing(run, model, settings):
    shutil.copytree("judges", settings.data_dir / "judges")
    model.rule = moments.replaying(tutor=lambda body: Says("Show why. #withdraw_support"))
    printed = run("moments run moments --tutors V2 --out new --json")
    assert lab.measure(printed, "appropriate rigor", tutor="V2")["mean"] == 1
    assert "best minus worst" in moments.sent_to(model, "tutor")[0]
    # Only the manifest has the problem's solution.
    assert "variance 3.2" in moments.sent_to(model, "tutor")[0]
    assert [it["against"] for it in printed["judge_checks"]] == ["labelled-replies.jsonl"]


def test_the_labelled_replies(run, model):
    model.rule = moments.replaying()
    printed = run("moments check-judge labelled-replies.jsonl --out new --json")
    agreement = lab.measure(printed, "agreement", question="scaffolds")
    assert (agreement["n"], agreement["mean"]) == (2, 0.5)


def test_the_labels_and_the_weights_that_were_fitted_to_them(run):
    printed = run("tracer test export/labels.jsonl --weights tracer.npz --json")
    assert (printed["features"]["d"]["support"], printed["features"]["d"]["recall"]) == (4, 1)


@pytest.mark.parametrize("file", ["", "sessions-spreadsheet.csv", "study.xlsx"])
def test_the_export(run, file):
    printed = run(f"analyze export/{file} --json")
    found = {it["outcome"]: (it["n"], it["mean"]) for it in printed["comparisons"]}
    assert (found["pf_score"], found["n_turns"]) == (([2, 1], [2, 2]), ([2, 2], [1, 2]))
