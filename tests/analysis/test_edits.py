"""What someone changed by hand after the export takes effect, and is reported."""

import csv
import subprocess
import sys

import openpyxl
import pytest

from app.analysis.run import analyze
from app.analysis.script_files import write_scripts
from app.errors import UserError
from app.paper.methods import methods
from app.settings import Settings
from benchmarks.recomputed import differences
from tests.analysis.written import design, only
from tests.export.stored import StoredStudy

pytestmark = pytest.mark.slow

QUESTIONS = [{"id": name, "text": f"{name}?", "answer": "1"} for name in "ab"]


@pytest.fixture
def out(tmp_path):
    stored = StoredStudy(Settings(data_dir=tmp_path / "data"))
    stored.version(posttest=QUESTIONS)
    stored.session("s", ["Hi"], {"empathy": "1"}, posttest={"a": "two", "b": "1"}, sat=1)
    stored.export("csv", "spreadsheet")
    return stored.out


def edit(path, table, column, value):
    """In its first row."""
    if path.suffix == ".xlsx":
        book = openpyxl.load_workbook(path)
        header, first, *_ = book[table].rows
        first[[cell.value for cell in header].index(column)].value = value
        book.save(path)
        return
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file))
    rows[1][rows[0].index(column)] = value
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)


def posttest(results):
    return only(results.groups, outcome="posttest", n=1).mean


def test_an_untouched_export_is_not_called_edited(out):
    results = analyze(out)
    assert (posttest(results), results.warnings, "by hand" in methods(results)) == (1, (), False)


@pytest.mark.parametrize("name", ["tests.csv", "tests-spreadsheet.csv", "study.xlsx"])
def test_a_changed_mark_is_counted_in_whichever_copy_it_is(out, name):
    edit(out / name, "tests", "correct", 1)
    edit(out / "sessions.csv", "sessions", "pf_score", 3)
    results = analyze(out)
    assert posttest(results) == 2
    assert "scores were typed in for 1 student whom no rater scored" in methods(results)
    assert "the marks of 1 test were changed, and the totals counted again" in methods(results)
    assert name in results.warnings[0]


@pytest.mark.parametrize("name", ["tests.csv", "tests-spreadsheet.csv", "study.xlsx"])
@pytest.mark.parametrize(("column", "score"), [("correct", 1), ("readable", 0)])
def test_an_undecided_answer_is_counted_until_a_person_marks_it(tmp_path, name, column, score):
    stored = StoredStudy(Settings(data_dir=tmp_path / "data"))
    stored.version(posttest=QUESTIONS)
    stored.session("s", ["Hi"], posttest={"a": "1 or so", "b": ""}, sat=1)
    stored.export("csv", "spreadsheet")
    results = analyze(stored.out)
    said = "No mark has been decided for 1 of the 2 answers in the post-test (1 in V1, 0 in V2)."
    assert said in methods(results)
    assert results.warnings[0].startswith(said)
    assert analyze(stored.out, hide_outcomes=True).undecided[0].by_condition == {}

    edit(stored.out / name, "tests", column, 1)
    results = analyze(stored.out)
    assert (posttest(results), results.undecided) == (score, ())
    assert "decided" not in methods(results)


def test_the_script_counts_changed_marks_too(out):
    edit(out / "tests.csv", "tests", "correct", 1)
    write_scripts(results := analyze(out), out)
    subprocess.run([sys.executable, out / "analysis.py", out], check=True)
    assert differences(results, out / "recomputed-python").largest == 0


def test_a_changed_total_stands_unless_the_marks_may_have_been_changed_too(out):
    edit(out / "sessions.csv", "sessions", "posttest_score", 0)
    results = analyze(out / "sessions.csv")
    assert (posttest(results), results.edits.tests_overwritten) == (0, 1)
    edit(out / "tests.csv", "tests", "correct", 1)
    with pytest.raises(UserError, match=r"posttest_score is 0, but tests\.csv has 2 right"):
        analyze(out / "sessions.csv")


def test_copies_of_the_marks_that_were_changed_unalike_are_refused(out):
    edit(out / "tests.csv", "tests", "correct", 1)
    edit(out / "tests-spreadsheet.csv", "tests", "item", "c")
    with pytest.raises(UserError, match=r"differ between tests\.csv and tests-spreadsheet\.csv"):
        analyze(out)


def test_a_change_to_a_copy_that_is_not_read_is_pointed_out(out):
    edit(out / "responses-spreadsheet.csv", "responses", "value", 3)
    assert analyze(out).warnings == (
        "responses-spreadsheet.csv was changed after the export, but only responses.csv is read.",
    )


def test_a_raters_score_that_was_overwritten_is_reported(export):
    export.designs = [design()]
    for rated, typed in ((4 / 3, 1.33), (1, 4), (2, None)):
        session = export.student(pf_score=typed)
        rating = {"rating_id": session, "session_id": session, "rater": "a", "purpose": "scoring"}
        export.tables["ratings"].append(rating | {"used": 1, "finished_at": "x", "pf_score": rated})
    results = export.results()
    assert "the scores that raters or a model gave 2 students were overwritten" in methods(results)
    assert "hash does not cover such edits" in results.warnings[0]


@pytest.mark.parametrize("name", ["sessions.csv", "sessions-spreadsheet.csv", "study.xlsx"])
@pytest.mark.parametrize(("column", "value"), [("status", "withdrawn"), ("posttest_score", "")])
def test_any_edit_of_the_sessions_counts_in_whichever_copy_it_is(out, name, column, value):
    edit(out / name, "sessions", column, value)
    results = analyze(out)
    assert not any(group.n for group in results.groups if group.outcome == "posttest")
    assert f"edited by hand after the export, in {name}" in methods(results)


def test_edits_that_are_spread_over_two_copies_are_refused(out):
    edit(out / "study.xlsx", "sessions", "pf_score", 3)
    edit(out / "sessions.csv", "sessions", "status", "withdrawn")
    with pytest.raises(UserError, match="status of 's' is finished in study\\.xlsx, row 2"):
        analyze(out)
    edit(out / "study.xlsx", "sessions", "status", "withdrawn")
    assert analyze(out).flow.arms[0].withdrawn == 1
