"""A damaged run or export is either usable or refused, with a message that names the file."""

import csv
import io
import json
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.analysis.run import analyze
from app.errors import UserError
from app.lab.acts.sources import corpus_at
from app.lab.runs.folder import RunFolder
from app.lab.runs.report import write_report
from app.settings import Settings
from tests.analysis.written import Written, design
from tests.fuzz.damage import ODD_VALUES, changed, changes_to, examples

STORED_RUN = Path(__file__).parent.parent / "lab" / "stored-run"
CELLS = [it for it in ODD_VALUES if isinstance(it, str | int | float) and it != "\ud800"]


def refusal(read, folder, name, text):
    """The folder's name if it was read."""
    sound = (folder / name).read_bytes()
    (folder / name).write_text(text, "utf-8")
    try:
        read(folder)
    except UserError as error:
        return str(error)
    finally:
        (folder / name).write_bytes(sound)
    return folder.name


def report_on(path):
    folder = RunFolder(path)
    folder.calls.rewrite([*folder.calls])
    if status := folder.status():
        write_report(folder.experiment(), folder, status)
    corpus_at(str(path), Settings(data_dir=path), pilot=False, model_scores=False)


@pytest.mark.parametrize("name", ["settings.json", "status.json", "items.jsonl", "calls.jsonl"])
def test_a_run_with_odd_values(name, tmp_path, monkeypatch):
    monkeypatch.setattr("app.lab.runs.report._figures", lambda findings: {})  # They are slow.
    monkeypatch.setattr("app.lab.runs.report.whole_page", lambda made, each, *_: map(str, each))
    run = shutil.copytree(STORED_RUN, tmp_path / "damaged")
    text = (run / name).read_text("utf-8")
    sound = json.loads(text.partition("\n")[0] if name.endswith("l") else text)

    @examples(25)
    @given(changes_to(sound))
    def holds(changes):
        said = refusal(report_on, run, name, json.dumps(changed(sound, changes)) + "\n")
        assert run.name in said or name in said

    holds()


@pytest.fixture(scope="module")
def export(tmp_path_factory):
    written = Written(tmp_path_factory.mktemp("exports") / "damaged")
    written.designs.append(design())
    turn = {"features": "a", "intents": "hint", "wait_ms": 900, "tracer_fallback": 0}
    item = written.designs[0].questionnaire.items[0].id
    for number, condition in enumerate(["V1", "V2"] * 2):
        written.student(condition, [turn], {item: 2}, pf_score=number, n_rsms=number)
    written.write()
    return written.folder


@pytest.mark.parametrize("name", ["sessions.csv", "turns.csv", "responses.csv"])
@examples(15)
@given(data=st.data())
def test_an_export_with_odd_cells(export, name, data):
    rows = [*csv.reader(io.StringIO((export / name).read_text("utf-8")))]
    for _ in range(2):
        row = rows[data.draw(st.integers(0, len(rows) - 1))]
        row[data.draw(st.integers(0, len(row) - 1))] = data.draw(st.sampled_from(CELLS))
    csv.writer(text := io.StringIO()).writerows(rows)
    said = refusal(lambda it: analyze(it).as_json(), export, name, text.getvalue())
    assert said == export.name or ".csv" in said


def test_an_export_with_an_odd_design(export):
    sound = json.loads((export / "designs.jsonl").read_text("utf-8"))

    @examples(20)
    @given(changes_to(sound))
    def holds(changes):
        text = json.dumps(changed(sound, changes))
        said = refusal(lambda it: analyze(it).as_json(), export, "designs.jsonl", text)
        assert export.name in said or ".csv" in said

    holds()
