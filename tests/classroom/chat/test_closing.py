from datetime import datetime, timedelta

from tests.support.student import ANSWERS


def test_finishing_stores_the_answers_and_signs_the_student_out(school):
    student = school.student("V2")
    stolen = dict(student.cookies)
    assert student.get("/questionnaire").url.path == "/chat"
    assert student.finish().url.path == "/thanks"
    assert student.get("/chat").url.path == "/"
    assert "already been used" in student.log_in(student.code).text

    student.cookies.update(stolen)
    assert student.get("/chat").url.path == "/thanks"
    student.post("/questionnaire", data=dict.fromkeys(ANSWERS, "1"))
    export = school.export("v2")
    assert export.sessions[0]["status"] == "finished"
    assert {row["item"]: row["value"] for row in export.responses} == ANSWERS


def test_the_server_keeps_the_fifteen_minutes(school):
    student = school.student("V2")
    school.ahead = timedelta(minutes=14)
    student.say("In time")
    school.ahead = timedelta(minutes=16)
    late = student.post_message("Too late")
    assert (late.status_code, late.headers["hx-redirect"]) == (409, "/step")
    assert "Time is up" in student.get("/chat").text
    student.finish()

    export = school.export("v2")
    (session,) = export.sessions
    assert (session["status"], session["n_turns"], len(export.responses)) == ("timed_out", "1", 3)
    started, ended = (datetime.fromisoformat(session[key]) for key in ("started_at", "ended_at"))
    assert ended - started == timedelta(minutes=15)


def test_a_missing_or_impossible_answer_keeps_the_others(school):
    student = school.student("V2")
    student.post("/chat/finish")
    for empathy in ("", "4"):
        page = student.post("/questionnaire", data=ANSWERS | {"empathy": empathy})
        assert page.status_code == 422
        assert page.text.count(" checked") == 2
    assert school.export("v2").responses == []
