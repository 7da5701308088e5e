import re
from datetime import datetime, timedelta

import openpyxl
import pytest

from app.errors import UserError
from app.export import queries
from tests.export.stored import all_bytes
from tests.support.cases import STUDENT_TEXTS
from tests.support.school import on_sqlite

# Other programs rely on these columns, in this order. More may follow them.
COLUMNS = {
    "sessions.csv": "session_id,participant_id,class_id,condition,problem,status,started_at,"
    "ended_at,n_turns,pf_score,n_rsms",
    "turns.csv": "session_id,turn,student_text,tutor_text,features,intents,tracer_fallback,"
    "reply_status,wait_ms,model",
    "responses.csv": "session_id,item,value",
}


def test_an_empty_study_has_its_columns(school, tmp_path):
    school.export_to(tmp_path / "new" / "out", "demo")
    for name, columns in COLUMNS.items():
        data = (tmp_path / "new" / "out" / name).read_bytes()
        assert re.fullmatch(columns.encode() + rb"[a-z_,]*\r\n", data)


def test_an_export_holds_one_study_and_no_login_code(school, tmp_path):
    student = school.student("V1")
    student.say("Mine")
    school.student("V2").say("Another study's")
    school.export_to(tmp_path / "out", "v1")
    everything = all_bytes(tmp_path / "out")
    assert b"Mine" in everything
    for secret in (student.code, "Another study", "sk-test-secret"):
        assert secret.encode() not in everything

    (session,) = school.export("v1").sessions
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z", session["started_at"])
    assert abs(school.clock() - datetime.fromisoformat(session["started_at"])) < timedelta(
        minutes=9
    )
    assert (session["status"], session["n_turns"]) == ("active", "1")
    assert session["ended_at"] == session["pf_score"] == session["n_rsms"] == ""


@on_sqlite
def test_what_students_type_stays_text_in_the_workbook(school, tmp_path):
    student = school.student("V2")
    texts = [*STUDENT_TEXTS, "{=1+1}", "https://example.org", "<r>a & <b></r>"]
    for text in texts:
        student.say(text)
    school.export_to(tmp_path / "out", "v2")
    book = openpyxl.load_workbook(tmp_path / "out" / "study.xlsx")
    assert book.sheetnames == ["sessions", "turns", "responses", "outcomes", "steps"]
    cells = book["turns"]["C"][1:]
    assert [(cell.value, cell.data_type) for cell in cells] == [(text, "s") for text in texts]


def test_an_export_in_mid_lesson_is_of_one_moment(school, monkeypatch):
    student, turns = school.student("V2"), queries.turns
    student.say("Before")
    monkeypatch.setattr(queries, "turns", lambda *of: student.say("During") and turns(*of))
    export = school.export("v2")
    assert "During" in student.updates()
    assert export.sessions[0]["n_turns"] == "1"
    assert len(export.turns) == len(export.records) == 1


@on_sqlite
def test_a_place_that_cannot_be_written_is_named(school, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(UserError, match="Cannot write the export to"):
        school.export_to(tmp_path / "file", "demo")
