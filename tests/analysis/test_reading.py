"""Files that someone opened, scored by hand and saved again."""

import csv

import openpyxl
import pytest

from app.analysis.reading.records import is_unedited_workbook
from app.analysis.run import analyze
from app.errors import UserError
from tests.analysis.written import HEADER, design, only

ROWS = (
    "a,V1,consistency,finished,3,2.5,3",
    "b,V1,consistency,timed_out,2,4,",
    "c,V2,consistency,finished,1,1,0",
    "d,V2,consistency,finished,1,,",
)
PLAIN = "\r\n".join([HEADER, *ROWS, ""])
SAVED = {
    "decimal commas": PLAIN.replace(",", ";").replace(".", ",").encode("utf-8-sig"),
    "tabs in UTF-16": PLAIN.replace(",", "\t").encode("utf-16"),
    "a title in cp1252": f"Problem\r\nRésultats; März\r\n\r\n{PLAIN},,,,,,\r\n".encode("cp1252"),
    "a declared separator": f"sep=|\r\n{PLAIN.replace(',', '|')}".encode(),
    "letter case": PLAIN.upper().replace("_", " ").replace("B,V1", "b,v1").encode(),
    "spaces": PLAIN.replace(",", "\u00a0 , ").encode(),
    "other numbers": PLAIN.replace("2.5,3", '"2,50",3.0').replace("1,,", "1,N/A,-").encode(),
    "reversed": "\n".join(",".join(["x", *it.split(",")[::-1]]) for it in PLAIN.split()).encode(),
    "ends trimmed": "\r".join(it.rstrip(",") for it in PLAIN.split()).encode(),
    "ends added": "\n".join([HEADER, *(f"{it}," for it in ROWS)]).encode(),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_file_saved_again_gives_the_same_numbers(export, how):
    (export.folder / "Sessions.CSV").write_bytes(SAVED[how])
    results = export.results()
    score, count, _ = results.comparisons
    assert (score.conditions, score.mean, score.missing) == (("V1", "V2"), (3.25, 1), (0, 1))
    assert (count.n, count.mean) == ((1, 1), (3, 0))
    assert results.flow.arms[0].statuses == {"finished": 1, "timed_out": 1}


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("e,V1,country,finished,3,5,", "pf_score '5' is not from 0 to 4"),
        ("e,V1,country,finished,3,-1,", "pf_score '-1' is not from 0 to 4"),
        ("e,V1,country,finished,3,inf,", "pf_score 'inf' is not a number"),
        ("e,V1,country,finished,3,02. Mai,", "pf_score '02. Mai' is not a number"),
        ("e,V1,country,finished,3,4/3,", "pf_score '4/3' is not a number"),
        ("e,V1,country,finished,3,2,1.5", "n_rsms '1.5' is not a whole number"),
        ("e,V1,country,finished,3,2,none", "n_rsms 'none' is not a number"),
        ("e,V1,country,finished,3,2,46083", "n_rsms '46083' is not from 0 to 10,000"),
        ("e,V1,country,withdrew,3,2,", "status 'withdrew' is not one of"),
        ("A ,V1,country,finished,3,2,", "session 'A' is a duplicate of row 4"),
        ("e,V1,country,finished,3,2,5,", "it has 8 cells and the header has 7"),
        ("e,V1,country,finished,3,2,5,1", "it has 8 cells and the header has 7"),
        ("e,V1,country,finished,3,2", "it has 6 cells and the header has 7"),
        ('e,V1,country,finished,3,2,"1', 'a quotation mark (") is not closed'),
        ("e,V1,,finished,3,2,", "the session has a condition, but no problem"),
        ("Mean,,,,,2.5,1.5", "the session has no condition"),
        (",,,,,2.5,", "session_id must have a value"),
    ],
)
def test_a_mistake_is_named_with_its_row(export, row, cause):
    export.file("sessions.csv", '"Two\nlines"', "", HEADER, *ROWS, row)
    assert f"sessions.csv, row 8: {cause}" in export.mistake()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (PLAIN.replace("pf_score", "score"), "row 1: the column pf_score is missing"),
        (PLAIN.replace("n_turns", "PF score"), "row 1: two columns are named pf_score"),
        ("%PDF-1.4 \0\1", "must be a CSV file or an .xlsx workbook"),
        ("Some notes", "none of the first 50 rows is a header"),
        ("PK\3\4 and no more", "is damaged"),
        ("", "is empty"),
        ("\n".join([HEADER, *(f"{n},V{n},country,,,," for n in range(25))]), "limit is 24"),
    ],
    ids=range(7),
)
def test_a_file_that_cannot_be_analysed_is_refused(export, text, cause):
    export.file("sessions.csv", text)
    assert cause in export.mistake()


@pytest.mark.parametrize(
    ("limit", "cause"),
    [("records.MAX_BYTES", "limit of 3 bytes"), ("sessions.MAX_SESSIONS", "row 5: the limit is 3")],
)
def test_a_file_past_a_limit_is_refused(export, monkeypatch, limit, cause):
    monkeypatch.setattr(f"app.analysis.reading.{limit}", 3)
    export.file("sessions.csv", PLAIN)
    assert cause in export.mistake()


def test_a_folder_that_is_no_export_is_refused(export):
    assert "has no sessions.csv" in export.mistake()
    with pytest.raises(UserError, match=r"Cannot read .*nowhere"):
        analyze(export.folder / "nowhere")


def test_the_fewest_columns_are_enough(export):
    export.file(
        "sessions.csv", "session_id,condition,problem,pf_score,n_rsms", "a,V10,x,1,", "b,V2,x,2,"
    )
    results = export.results()
    assert [(it.outcome, it.conditions) for it in results.comparisons] == [
        ("pf_score", ("V2", "V10"))
    ]
    assert (results.fidelity, results.setting, results.reliability) == ((), None, None)
    for lacking in ("designs.jsonl", "turns.csv", "responses.csv", "status", "class_id", "n_turns"):
        assert any(lacking in it for it in results.warnings)


def test_a_students_text_is_never_taken_for_data(export):
    text = 'a,b;"c"\r\nsession_id\0\n' + "long " * 40_000
    export.student(turns=[{"student_text": text, "wait_ms": "1.250", "tracer_fallback": "TRUE"}])
    limit, [it] = csv.field_size_limit(), export.results().fidelity
    assert (it.turns, it.median_wait_ms, it.tracer_fallbacks) == (1, 1250, 1)
    assert csv.field_size_limit() == limit


def test_rows_that_do_not_fit_the_sessions_are_pointed_out(export):
    export.designs = [design()]
    export.student(turns=[{"reply_status": "complete."}], answers={"empathy": 1}, n_turns=2)
    export.student("V 2", status="")
    export.student(turns=[{}, {}], answers={"empathy": 3})
    export.tables["sessions"].pop()
    results = export.results()
    assert only(results.groups, outcome="empathy", problem="consistency", condition="V1").mean == 1
    for words in (
        "turns.csv has 2 rows whose session is not in sessions.csv",
        "responses.csv has 1 row whose session",
        "row 3: the design has no condition 'V 2'",
        "row 2: reply_status 'complete.' is not a status",
        "no status, and are analysed. The first is in row 3",
        "not as many as n_turns says",
    ):
        assert any(words in it for it in results.warnings)


@pytest.fixture
def whole(export):
    export.students("V1", "pf_score", [4 / 3, None, None], answers={"empathy": 2}, turns=[{}])
    export.write(spreadsheets=True)
    return export


def score(export, name, row, value):
    """As a spreadsheet would save it."""
    path = export.folder / name
    if path.suffix == ".xlsx":
        book = openpyxl.load_workbook(path)
        page = book["sessions"]
        page.cell(row, [it.value for it in page[1]].index("pf_score") + 1, value)
        return book.save(path)
    rows = [it.split(",") for it in path.read_text("utf-8-sig").splitlines()]
    rows[row - 1][rows[0].index("pf_score")] = str(value)
    return export.file(name, *(";".join(it).replace("1.3333333333333333", "1,33") for it in rows))


@pytest.mark.parametrize("name", ["sessions.csv", "sessions-spreadsheet.csv", "study.xlsx"])
def test_scores_are_found_in_whichever_copy_has_them(whole, name):
    score(whole, name, 3, 4)
    results = whole.results()
    assert only(results.groups, outcome="pf_score").values == pytest.approx((4 / 3, 4), abs=0.01)
    assert results.sources["sessions"] == name
    said = any(f"read from {name}, because it has scores" in it for it in results.warnings)
    assert said == (name != "sessions.csv")


def test_copies_that_conflict_are_refused_until_one_is_named(whole):
    score(whole, "sessions-spreadsheet.csv", 3, 2)
    score(whole, "study.xlsx", 3, 4)
    assert "is 2 in sessions-spreadsheet.csv, row 3, but 4 in study.xlsx, row 3" in whole.mistake()
    assert max(analyze(whole.folder / "study.xlsx").groups[0].values) == 4


def test_a_mistake_in_any_copy_is_named(whole):
    score(whole, "study.xlsx", 4, 7)
    assert "study.xlsx, sheet sessions, row 4: pf_score '7' is not from 0 to 4" in whole.mistake()


def test_a_copy_under_another_name_is_pointed_out(whole):
    whole.file("sessions (scored).csv", PLAIN)
    assert any(
        "No scores were read from sessions (scored).csv" in it for it in whole.results().warnings
    )


def test_the_workbook_alone_is_enough(whole):
    for path in whole.folder.glob("*.csv"):
        path.unlink()
    results = whole.results()
    assert [it.mean for it in results.groups] == pytest.approx([4 / 3, None, 1, 2])
    assert results.fidelity[0].turns == 3


def test_only_a_workbook_that_nobody_saved_is_passed_over(whole):
    assert is_unedited_workbook(whole.folder / "study.xlsx")
    score(whole, "study.xlsx", 3, None)
    assert not is_unedited_workbook(whole.folder / "study.xlsx")
