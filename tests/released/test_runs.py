"""A run of each experiment of each release is shown, reported on again, and resumed."""

import json
import shutil

import pytest

from tests.support.lab import calls_by, measure, playing
from tests.support.staff import words

# Words of a transcript in each. The tracer made no mistake, so its run shows none.
RUNS = {
    "simulate": "how far each value is from the middle",
    "tracers": "Micro F1",
    "moments": "Try a quarter first.",
    "judge": "is it 5",
    "duet": "Is that so?",
    "acts": "Is that so?",
    "rehearse": "What do you notice",
}


@pytest.mark.parametrize("name", RUNS)
def test_its_report_is_made_again_with_the_same_figures(run, release, model, name):
    folder = release / "runs" / name
    then = json.loads((folder / "report.json").read_bytes())["data"]
    now = run(f"runs report runs/{name} --json")
    assert (now["experiment"], now["done"], now["used"]) == (name, then["done"], then["used"])
    for old in then["measures"]:
        again = measure(now, old["name"], **old["group"])
        assert (again["n"], again["mean"]) == (old["n"], pytest.approx(old["mean"]))
    assert RUNS[name] in (folder / "report.html").read_text("utf-8")
    assert model.requests == []


def test_the_staff_page_shows_the_stored_reports(release, school, run):
    shutil.copytree("runs", school.settings.data_dir / "runs")
    lead = school.lead
    run("restore database.sqlite3")  # A rehearsal is shown only with its study.
    for name in ("simulate", "acts", "rehearse"):
        stored = json.loads((release / "runs" / name / "report.json").read_bytes())
        first = {"item": stored["listed"][0]["id"]}
        page = lead.get(f"/staff/lab/{name}/transcript", params=first)
        assert RUNS[name] in words(page)


def test_an_unfinished_run_goes_on_and_repeats_no_call(run, model):
    model.rule = playing()
    printed = run("runs resume runs/simulate --json")
    assert (printed["done"], printed["total"]) == (2, 2)
    assert (len(calls_by(model, "tutor")), calls_by(model, "tracer")) == (2, [])


def test_a_run_goes_on_by_its_own_command_after_its_problem_gains_hints(run, release, model):
    model.rule = playing()
    command = "simulate --conditions V1 --problems problem.yaml --conversations 1 --turns 1"
    run(f"{command} --out new --json")
    calls = len(model.requests)
    with (release / "problem.yaml").open("a", encoding="utf-8") as file:
        file.write("\nhints: [Draw it.]\n")
    assert run(f"{command} --out new --json")["done"] == 1
    assert len(model.requests) == calls
