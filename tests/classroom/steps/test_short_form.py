from datetime import timedelta

from tests.support.school import on_sqlite
from tests.support.staff import words
from tests.support.study import QUESTION, Study


def marks(study):
    return [(it["test"], it["answer"], it["correct"]) for it in study.export().tests]


def test_the_clock_starts_after_the_pretest_and_the_posttest_follows_at_once(school):
    study = Study(school, pretest=[QUESTION], posttest=[QUESTION])
    student = study.student()
    assert student.page.url.path == student.get("/posttest").url.path == "/pretest"
    assert "1/2" not in student.page.text
    assert student.post_message("What is half of 1?").status_code == 409

    school.ahead = timedelta(minutes=20)
    assert student.post("/pretest", data={"half": "x" * 201}).status_code == 422
    assert student.post("/pretest", data={"half": "2"}).url.path == "/chat"
    student.post("/pretest", data={"half": "0.5"})
    assert student.seconds_left() > 880
    assert student.finish().url.path == "/posttest"
    assert student.get("/chat").url.path == "/posttest"
    assert student.post("/posttest", data={"half": "0,50"}).url.path == "/thanks"
    assert "already been used" in student.log_in(student.code).text
    assert marks(study) == [("pretest", "2", "0"), ("posttest", "0,50", "1")]


def test_a_later_posttest_waits_for_its_classs_release_and_takes_amendments(school):
    study = Study(school, "pilot", posttest=[QUESTION], posttest_later=True)
    (code,), (other,) = study.codes(1), study.codes(1, "9C")
    school.lead.submit(f"{study.class_page('9C')}/release")  # For the pilot alone.
    study.become("open")
    student, stranger = study.student(code), study.student(other)
    for each in (student, stranger):
        assert "Keep your slip" in each.finish().text
        assert "not open yet" in each.log_in(each.code).text

    study.edit(**{"posttest.0.text": "And a quarter?", "posttest.0.answer": "1/4"}, reason="Easy")
    school.lead.submit(f"{study.class_page()}/release")
    school.ahead = timedelta(days=7)
    assert "not open yet" in stranger.log_in(other).text
    assert "And a quarter?" in student.log_in(code).text
    student.post("/posttest", data={"half": "25%"})
    assert marks(study) == [("posttest", "25%", "1")]


@on_sqlite
def test_each_kind_of_item_is_checked_and_free_text_is_masked(school, model):
    items = [
        {"id": "effort", "text": "Effort", "scale": list("123456789")},
        {"id": "device", "text": "Device", "options": ["Tablet", "Phone"], "optional": True},
        {"id": "more", "text": "More?", "free_text": True},
    ]
    study = Study(school, questionnaire=items)
    student = study.student()
    student.say("My name is Anna Meier, and Mike has 13 12 15 17 13")
    student.post("/chat/finish")
    answers = {"effort": "9", "more": "=1+1\r\nanna@school.example"}
    for wrong in ({"effort": ""}, {"effort": "10"}, {"device": "3"}, {"more": "x" * 2001}):
        refused = student.post("/questionnaire", data=answers | wrong)
        assert refused.status_code == 422
    assert "too long" in words(refused)
    student.post("/questionnaire", data=answers)

    export = study.export()
    assert {it["item"]: it["value"] for it in export.responses} == {
        "effort": "9",
        "more": "=1+1\n[email]",
    }
    assert export.turns[0]["student_text"] == "My name is [name], and Mike has 13 12 15 17 13"
    assert "Anna" not in str(model.requests) + str(export.records)


@on_sqlite
def test_an_answer_to_a_test_is_never_masked(school):
    study = Study(school, pretest=[QUESTION])
    study.student().post("/pretest", data={"half": "555-123-4567"})
    assert [row["answer"] for row in study.export().tests] == ["555-123-4567"]


@on_sqlite
def test_with_masking_off_every_word_is_stored_as_typed(school, model):
    more = {"id": "more", "text": "More?", "free_text": True}
    study, typed = Study(school, masking=False, questionnaire=[more]), "My name is Anna, a@b.ch"
    study.edit(title="Saved from its form", reason="A typo")
    student = study.student()
    student.say(typed)
    student.post("/chat/finish")
    student.post("/questionnaire", data={"more": typed})
    export = study.export()
    assert (export.turns[0]["student_text"], export.responses[0]["value"]) == (typed, typed)
    assert typed in str(model.requests)


def test_a_student_who_never_reaches_the_questionnaire_has_abandoned(school):
    study = Study(school, pretest=[QUESTION])
    students = [study.student(code) for code in study.codes(3)]
    for student in students[1:]:
        student.post("/pretest")
    students[2].post("/chat/finish")

    def statuses(minutes):
        school.ahead = timedelta(minutes=minutes)
        return [it["status"] for it in study.export().sessions]

    assert statuses(16) == ["active", "timed_out", "finished"]
    assert statuses(76) == ["abandoned", "abandoned", "finished"]
    students[0].post("/pretest")
    students[1].post("/questionnaire")
    assert statuses(77)[0] == "active"
    assert statuses(78)[1] == "timed_out"
