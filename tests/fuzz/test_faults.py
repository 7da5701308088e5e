"""Each input here once crashed a reader, or kept it busy for seconds or more."""

import json
import shutil
import zipfile

import openpyxl
import pytest

from app.analysis.reading.records import MAX_CELL
from app.errors import UserError
from app.files import cells
from app.files.reading import json_records
from app.files.tables import read_table
from app.files.yaml_documents import parse_yaml
from app.lab.runs.folder import RunFolder
from app.lab.runs.report import write_report
from app.moments.reading import read_moments
from app.staff.classes.class_list import read_class_list
from app.text.formulas import MAX_ENVIRONMENTS, Formula, scan
from app.text.markdown import render_markdown
from benchmarks import refusals
from tests.fuzz.test_files import MOMENT
from tests.fuzz.test_folders import STORED_RUN

WORKBOOKS = {
    "row 999,999,999": "empty rows",
    "a million styles": "more styles and sheets than the limit of 100,000",
    "one sheet listed 100 times": "damaged",
    "entities": "damaged",
    "packed with bzip2": "damaged",
}


@pytest.mark.parametrize("read", [refusals.class_list, refusals.export])
@pytest.mark.parametrize("name", WORKBOOKS)
def test_a_small_workbook_that_would_cost_much_is_refused(name, read, tmp_path, monkeypatch):
    monkeypatch.setattr("app.analysis.reading.table.MAX_EMPTY_ROWS", 9)
    (tmp_path / "book").write_bytes(refusals.WORKBOOKS[name]())
    with pytest.raises(UserError, match=WORKBOOKS[name]):
        read(tmp_path / "book")


def test_a_chart_on_a_sheet_of_its_own_is_passed_over(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Anna"])
    book.create_chartsheet(index=0).add_chart(openpyxl.chart.BarChart())
    book.save(tmp_path / "book")
    assert [it.name for it in refusals.class_list(tmp_path / "book").pupils] == ["Anna"]


def test_short_rows_under_a_very_wide_header_are_read(tmp_path):
    (tmp_path / "wide").write_bytes(b"name,problem" + b"," * 10**6 + b"\na,b" * 2000)
    assert refusals.export(tmp_path / "wide").columns["problem"] == ["b"] * 2000


def test_the_code_page_is_told_from_the_first_accent_however_late():
    data = "a," + "b" * 100_000 + "\n"
    rows = read_table((data * 3 + "Müller,Zoé\n").encode("mac_roman"), "f", 9).rows
    assert rows[-1].cells == ("Müller", "Zoé")


def test_lines_are_counted_before_they_are_split(monkeypatch):
    monkeypatch.setattr("app.files.reading.MAX_LINES", 9)
    with pytest.raises(UserError, match="limit of 9 lines"):
        read_class_list(b"\n" * 10, "f")
    with pytest.raises(UserError, match="limit of 9 lines"):
        [*json_records("\n" * 10, "f")]


@pytest.mark.parametrize(("rows", "cells"), [(98, 9800), (99, 0)])
def test_a_tables_short_rows_are_filled_out_only_so_far(rows, cells):
    html = render_markdown("\n".join(["|a" * 100, "|-" * 100, *["b"] * rows]))
    assert (html.count("<td"), html.count("b<")) == (cells, rows)


def test_a_code_span_still_closes_after_others_did_not():
    text = "\\``` $a$ " * 3 + "\n\n``$b$`` $c$ ``$d$``"
    assert [it.latex for it in scan(text) if isinstance(it, Formula)] == [*"aaac"]


def test_a_cell_of_many_digits_is_no_number():
    with pytest.raises(ValueError, match="is not a number"):
        cells.number("9" * (MAX_CELL - 1) + "x")


@pytest.mark.parametrize("text", ['"\\UFFFFFFFF"', '"\\U00110000"', "%YAML 1." + "9" * 5000])
def test_a_number_that_yaml_cannot_take_is_a_mistake_on_its_line(text):
    with pytest.raises(UserError, match="f, line 2: this is not YAML: a number is too large"):
        parse_yaml(f"\n{text}", "f")


def test_yaml_may_have_just_so_many_values(monkeypatch):
    monkeypatch.setattr("app.files.yaml_documents.MAX_YAML_VALUES", 4)
    assert parse_yaml("[a, b, c]", "f").content == ["a", "b", "c"]
    with pytest.raises(UserError, match="line 2: more than the limit of 4 keys and values"):
        parse_yaml("[a, b, c,\n d]", "f")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"a":' * 51 + "1" + "}" * 51, "deeper than the limit of 50 levels"),
        ('{"a":' * 5000, "deeper than the limit of 50 levels"),
        (json.dumps([{"a": [0] * 200_000}]), "item 1: it has more than the limit of 200,000"),
        ('{"a": ' + "9" * 5000 + "}", "a number in it is too long"),
    ],
    ids=["deep", "too deep to parse", "wide", "long"],
)
def test_json_past_a_limit_is_refused_before_its_shape_is_checked(text, cause):
    with pytest.raises(UserError, match=cause):
        [*json_records(text, "f")]


def test_half_a_surrogate_pair_in_a_moments_provenance_is_replaced(tmp_path):
    (tmp_path / "m").write_text(json.dumps(MOMENT | {"provenance": {"by": ["\ud800"]}}))
    assert read_moments(tmp_path / "m").moments[0].provenance == {"by": ["\ufffd"]}


@pytest.mark.parametrize("method", [zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_zip_that_cannot_be_unpacked_a_little_at_a_time_is_refused(method, tmp_path):
    (tmp_path / "m").write_bytes(refusals.zipped({"moments.jsonl": json.dumps(MOMENT)}, method))
    with pytest.raises(UserError, match="Unzip it"):
        read_moments(tmp_path / "m")


@pytest.mark.parametrize(
    ("count", "whole"), [(MAX_ENVIRONMENTS, True), (MAX_ENVIRONMENTS + 1, False)]
)
def test_a_bare_environment_holds_just_so_many(count, whole):
    text = "\\begin{a}" + "\\begin{b}1\\end{b}" * (count - 1) + "\\end{a}"
    assert (next(scan(text)) == Formula(text, text, display=True)) is whole
    assert next(scan(f"$${text}$$")).latex == text


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("items.jsonl", '"ended_by"', '"ended"', "In items.jsonl, the line of .* is damaged"),
        ("items.jsonl", '"condition":"', '"condition":"x', "is no item of settings.json"),
        ("settings.json", '"personas": [', '"personas": [], "x": [', "settings.json is damaged"),
        ("settings.json", "{", "[" * 5000, "settings.json is damaged"),
        ("settings.json", '"name": "', '"name": "\\ud800', "settings.json is damaged"),
        ("items.jsonl", '"features":"', '"features":"z', "do not agree .KeyError..z"),
    ],
    ids=["result", "labels", "no cells", "deep", "surrogate", "unknown feature"],
)
def test_a_run_that_was_changed_is_refused(name, old, new, cause, tmp_path):
    folder = RunFolder(shutil.copytree(STORED_RUN, tmp_path / "run"))
    (folder.path / name).write_text((STORED_RUN / name).read_text("utf-8").replace(old, new, 1))
    with pytest.raises(UserError, match=cause):
        write_report(folder.experiment(), folder, folder.status())


@pytest.mark.parametrize("limit", ["folder.MAX_FILE_BYTES", "lines.MAX_LINE_BYTES"])
def test_a_runs_files_have_limits(limit, monkeypatch):
    monkeypatch.setattr(f"app.lab.runs.{limit}", 99)
    folder = RunFolder(STORED_RUN)
    with pytest.raises(UserError, match="limit of 99 bytes"):
        [*folder.finished(folder.experiment())]
