"""Each file of each release is read by today's commands."""

import csv
import json
import shutil

import pytest

from tests.released.releases import DIGESTS, digest_of, figures_in, since
from tests.support import duet, lab, moments
from tests.support.model_server import Says


def test_the_folder_is_as_it_was_released(release, release_name):
    assert digest_of(release) == json.loads(DIGESTS.read_text())[release_name]


def test_the_study_and_its_class_list(run):
    assert run("study create study.yaml") == "mine\n"
    shown = run("study show mine")
    for kept in ("What you type is **saved**.", "answer: 1/2", "options: [Tablet, Phone]"):
        assert kept in shown
    for file in ("class-list.csv", "key.csv"):
        key = csv.DictReader(run(f"roster import mine {file} --class {file}").splitlines())
        assert sorted(row["name"] for row in key) == ["Jörg Beispiel", "Sam Sample", "Zoé Exemple"]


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
    (student,), (tutor,) = (lab.calls_by(model, role) for role in ("student", "tutor"))
    assert "Rounds every mean to a whole number." in json.dumps(student)
    assert "250 seats" in json.dumps(tutor)
    assert lab.calls_by(model, "tracer") == []


def test_the_duet_mode_and_problems(run, model):
    model.rule = duet.agents(lambda body: Says(r"\boxed{2}"))
    printed = run("duet duet-problems.csv --modes duet-mode.yaml --runs 1 --out new --json")
    assert [(row["mode"], row["accuracy"]) for row in printed["modes"]] == [("checked", 50)]
    assert sum("Look for a wrong step." in duet.briefing(body) for body in model.requests) == 2


def test_the_moments_with_their_manifest_and_the_judges_standing(run, model, settings):
    shutil.copytree("judges", settings.data_dir / "judges")
    model.rule = moments.replaying(tutor=lambda body: Says("Show why. #withdraw_support"))
    printed = run("moments run moments --tutors V2 --out new --json")
    assert lab.measure(printed, "appropriate rigor", tutor="V2")["mean"] == 1
    assert "best minus worst" in moments.sent_to(model, "tutor")[0]
    # Only the manifest has the problem's solution.
    assert "variance 3.2" in moments.sent_to(model, "tutor")[0]
    assert [check["against"] for check in printed["judge_checks"]] == ["labelled-replies.jsonl"]


def test_the_labelled_replies(run, model):
    model.rule = moments.replaying()
    printed = run("moments check-judge labelled-replies.jsonl --out new --json")
    agreement = lab.measure(printed, "agreement", question="scaffolds")
    assert (agreement["n"], agreement["mean"]) == (2, 0.5)


def test_the_labels_and_the_weights_that_were_fitted_to_them(run):
    printed = run("tracer test export/labels.jsonl --weights tracer.npz --json")
    assert (printed["features"]["d"]["support"], printed["features"]["d"]["recall"]) == (4, 1)


@pytest.mark.parametrize("file", ["", "sessions-spreadsheet.csv", "study.xlsx"])
def test_the_export(run, facts, file):
    now, then = figures_in(run(f"analyze export/{file} --json")), facts["figures"]["export"]
    assert {name: now[name] for name in then} == pytest.approx(then)


@since("0.2")
@pytest.mark.parametrize(
    "folder", ["exports/steps", "exports/trials", "other-tool", "other-trials"]
)
def test_the_data_of_lessons_trials_and_other_tools(run, facts, folder):
    now, then = figures_in(run(f"analyze {folder} --json")), facts["figures"][folder]
    assert then
    assert {name: now[name] for name in then} == pytest.approx(then)


@since("0.2")
def test_a_new_analysis_replaces_the_files_that_its_manifest_lists(run, release):
    report = release / "other-trials/analysis/report.md"
    before = report.stat().st_ino
    run("analyze other-trials")
    assert report.stat().st_ino != before


@since("0.2")
def test_the_study_of_lessons_with_its_figure_and_its_class_list(run, release):
    assert run("study create study-of-lessons.yaml") == "steps\n"
    shown, written = run("study show steps"), (release / "study-of-lessons.yaml").read_text("utf-8")
    assert written.splitlines()[-1] in shown  # The end of its figure.
    for kept in ("![The chart](", "crossover:", "subscale: recall", "Then add the ones."):
        assert kept in shown
    assert len(run("roster import steps class-list-with-covariates.csv").splitlines()) == 9


@since("0.2")
def test_the_strategy_with_trials_and_the_problem_with_hints(run):
    assert "2 arrows" in run("strategy check strategy-with-trials.yaml")
    assert run("problem check problem-with-hints.yaml --json")["ok"]
