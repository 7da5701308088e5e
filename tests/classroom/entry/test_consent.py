from collections import Counter

from tests.support.school import on_sqlite
from tests.support.staff import fields_of, words
from tests.support.study import Study, answer_assent


def test_nothing_is_stored_before_assent_and_those_who_decline_take_no_draw(school, model):
    study = Study(school, assent="We **save** it. <script>")
    students = [study.student(code) for code in study.codes(6)]
    assert "<strong>save</strong> it. &lt;script&gt;" in students[0].page.text
    assert students[0].get("/chat").url.path == "/"
    assert study.export().sessions == []

    for student, agree in zip(students, ["no", "yes", "yes", "no", "yes", "yes"], strict=True):
        page = answer_assent(student, agree)
        assert page.url.path == {"no": "/paper", "yes": "/chat"}[agree]
        assert "most consistent" in page.text
    assert students[0].post_message("Let me in").status_code == 409
    assert students[0].log_in(students[0].code).url.path == "/paper"

    export = study.export()
    assert Counter((it["status"], it["condition"]) for it in export.sessions) == {
        ("declined", ""): 2,
        ("active", "V1"): 2,
        ("active", "V2"): 2,
    }
    assert Counter(it["assent"] for it in export.participants) == {"0": 2, "1": 4}
    assert export.turns == model.requests == []
    assert answer_assent(students[0], "yes").url.path == "/chat"


def test_a_student_works_on_paper_until_their_guardians_consent_is_recorded(school):
    study = Study(school, guardian_consent=True, assent="May we?")
    student, page = study.student(), study.class_page()
    assert student.page.url.path == "/paper"
    assert student.get("/assent").url.path == "/"
    (holder,) = (it["participant_id"] for it in study.export().participants)
    assert student.post("/assent", data={"holder": holder, "agree": "yes"}).url.path == "/paper"

    school.lead.submit(f"{page}/consent", consent=holder)
    assert student.log_in(student.code).url.path == "/assent"
    assert answer_assent(student, "yes").url.path == "/chat"
    taken_back = school.lead.submit(f"{page}/consent", had_consent=holder)
    assert "withdraw that student" in words(taken_back)
    export = study.export()
    assert [it["status"] for it in export.sessions] == ["active"]
    assert export.participants[0]["guardian_consent"] == "1"


@on_sqlite
def test_an_assent_page_left_open_answers_for_nobody_else(school):
    study = Study(school, assent="May we?")
    first, second = study.codes(2)
    device = study.student(first)
    left_open = {"holder": fields_of(device.page)["holder"], "agree": "yes"}
    device.log_in(second)
    assert device.post("/assent", data=left_open).url.path == "/"
    assert study.export().sessions == []

    answer_assent(study.student(second), "yes")
    assert "another device" in answer_assent(device, "no").text
