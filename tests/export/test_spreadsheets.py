import csv

import openpyxl
import pytest

from app.export.folder import GUARDED_CSV
from app.files.spreadsheets import guarded
from tests.support.school import on_sqlite


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("=2+3", "'=2+3"),
        ("-5+1", "'-5+1"),
        ("+x", "'+x"),
        ("@dave", "'@dave"),
        (" =1", "' =1"),
        ("\uff1d1", "'\uff1d1"),
        ("-", "'-"),
        ("-5\n", "'-5\n"),
        ("\t=1", "'\t'=1"),
        ("\rx", "'\rx"),
        ("a;=1\n-x", "a;'=1\n'-x"),
        ('a;"=1"', 'a;\'"=1"'),
    ],
)
def test_a_formula_is_guarded(typed, written):
    assert guarded(typed) == written


def test_numbers_and_words_are_left_alone():
    cells = ["-5", "+1", "-0.5", "-3,5", "-.5", "-1e-5", "x=-2", "a;b\tc", "'quoted'", "", -5, None]
    assert [guarded(str(cell)) for cell in cells] == [*map(str, cells)]


@on_sqlite
def test_nothing_offered_for_a_spreadsheet_runs(stored, monkeypatch):
    monkeypatch.setattr("app.export.workbook._ROWS_A_SHEET", 3)
    items = [{"id": "a", "text": "=1+1", "options": ["=A1", "-2"]}]
    stored.version(items, pretest=[{"id": "a", "text": "?", "answer": "5"}])
    stored.session("s", ["=2+3", "-5", "é;=1"], {"a": "1"}, {"a": "=2+3"})
    stored.event("amended", "=SUM(A1)", actor="@lead")
    stored.export("spreadsheet")

    assert stored.table(GUARDED_CSV.format("turns"), "student_text") == [
        ("'=2+3",),
        ("-5",),
        ("é;'=1",),
    ]
    assert stored.table(GUARDED_CSV.format("events"), "actor detail") == [("'@lead", "'=SUM(A1)")]
    files = list(stored.out.glob(GUARDED_CSV.format("*")))
    assert len(files) == 12
    for file in files:
        text = file.read_bytes().decode()
        assert text.count("\ufeff") == text.startswith("\ufeff") == 1
        for separator in ",;":
            rows = csv.reader(text.splitlines(), delimiter=separator)
            assert [cell for row in rows for cell in row if cell.startswith(("=", "@"))] == []

    book = openpyxl.load_workbook(stored.out / "study.xlsx")
    assert book.sheetnames == [
        "sessions",
        "turns",
        "responses",
        "tests",
        "outcomes",
        "steps",
        "outcomes+",
        "turns+",
    ]
    assert list(book["tests"].values)[1][:6] == ("s", "pretest", "a", "=2+3", 1, 1)
    assert [cell.value for cell in book["turns+"]["C"]] == ["student_text", "é;=1"]
    assert {cell.data_type for sheet in book for row in sheet for cell in row} == {"s", "n"}
