"""`stratl analyze`, and the scripts that it writes."""

import ast
import json
import subprocess
import sys

import pytest

from app.analysis.run import analyze
from app.analysis.script_files import write_scripts
from app.errors import UserError
from app.paper.files import write_analysis
from benchmarks.made_up_export import made_up_design, made_up_tables, write_export
from benchmarks.recomputed import differences


def test_json_is_all_that_is_printed_and_nothing_is_rounded_or_written(export, stratl):
    export.students("V1", "pf_score", [1, 1, 2])
    export.students("V2", "pf_score", [0, 1])
    export.write()
    done = stratl("analyze", export.folder, "--json")
    first = json.loads(done.stdout)["comparisons"][0]
    assert (first["conditions"], first["n"], first["mean"]) == (["V1", "V2"], [3, 2], [4 / 3, 0.5])
    assert first.keys() >= {"outcome", "problem", "difference", "ci95", "p", "p_pooled"}
    assert (done.stderr, [it.name for it in export.folder.iterdir()]) == ("", ["sessions.csv"])


def test_the_python_script_gives_the_commands_numbers(tmp_path, stratl):
    design = made_up_design(
        ("V1", "V2", "V3"), exclude=["no_messages", "abandoned", "tutor_failed"]
    )
    folder, out = tmp_path / "export", tmp_path / "export" / "analysis"
    write_export(folder, made_up_tables(design, 170, 3, 6), design)
    sessions = folder / "sessions.csv"
    sessions.write_text(sessions.read_text().replace(",", ";").replace(".", ","), "utf-8-sig")

    done, results = stratl("analyze", folder), analyze(folder)
    assert ("Productive Failure score" in done.stdout, str(out) in done.stderr) == (True, True)
    assert {"figure2.pdf", "table2.tex", "analysis.R"} <= {it.name for it in out.iterdir()}
    assert json.loads((out / "results.json").read_text())["flow"] == results.flow.model_dump(
        mode="json"
    )

    subprocess.run([sys.executable, "-W", "error::RuntimeWarning", out / "analysis.py"], check=True)
    found = differences(results, out / "recomputed-python")
    assert {it.permutation_exact for it in results.comparisons} == {True, False}
    assert (found.numbers > 1000, found.largest < 1e-9, found.drawn) == (True, True, 0)
    assert (out / "recomputed-python" / "figure2.pdf").read_bytes().startswith(b"%PDF")


def test_a_name_reaches_the_scripts_as_data(export, tmp_path):
    name = "é\"'); quit() \\1 #"
    export.student(name)
    write_scripts(export.results(), tmp_path)
    python, r = ((tmp_path / f"analysis.{it}").read_text() for it in ("py", "R"))
    [written] = [it for it in python.splitlines() if it.startswith("CONDITIONS = ")]
    assert ast.literal_eval(written.removeprefix("CONDITIONS = ")) == (name,)
    assert 'CONDITIONS <- list("\\U{e9}\\U{22}\'); quit() \\U{5c}1 #")\n' in r


def test_a_folder_that_cannot_be_written_is_the_users_to_fix(export, tmp_path):
    export.student()
    (tmp_path / "out" / "results.json").mkdir(parents=True)
    with pytest.raises(UserError, match="Cannot write the analysis"):
        write_analysis(export.results(hide_outcomes=True), tmp_path / "out")


@pytest.mark.parametrize("name", ["analysis.R", "analysis.py", "results.json"])
def test_a_researchers_own_file_is_not_overwritten(export, tmp_path, name):
    export.student()
    (own := tmp_path / "out" / name).parent.mkdir()
    own.write_text("mine")
    with pytest.raises(UserError, match=f"would replace {name}, which"):
        write_analysis(export.results(), own.parent)
    assert [it.read_text() for it in own.parent.iterdir()] == ["mine"]


def test_it_can_be_written_again_and_names_a_models_scores_even_when_they_are_hidden(
    export, tmp_path
):
    export.student(model_pf_score=1)
    results = export.results(model_scores=True, hide_outcomes=True)
    for _ in range(2):
        write_analysis(results, tmp_path / "out")
    assert "score (model-labelled)" in (tmp_path / "out" / "attrition.tex").read_text()
