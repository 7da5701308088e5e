"""A student who is not let in, or is signed out, is told the true reason."""

from datetime import timedelta

from tests.support.school import on_sqlite
from tests.support.staff import words
from tests.support.student import ANSWERS
from tests.support.study import QUESTION, Study, answer_assent
from tests.support.teacher import Lesson
from tests.support.waiting import until


def test_not_me_ends_the_seat_but_not_the_lesson(school):
    student = school.student("V2")
    student.say("My idea")
    copied = dict(student.cookies)
    assert student.post("/not-me?owner=s_000000000000").url.path == "/"
    assert student.get("/chat").url.path == "/chat"

    student.post("/not-me")
    assert student.get("/chat").url.path == "/"
    student.cookies.update(copied)
    assert "no longer signed in" in words(student.get("/chat"))
    assert "My idea" in school.device().log_in(student.code).text
    events = [row["kind"] for row in school.export("v2").events if row["session_id"]]
    assert events == ["logged_in", "signed_out", "logged_in"]


@on_sqlite
def test_every_page_of_a_students_has_not_me_and_names_its_owner(school):
    study = Study(school, assent="Will you?", pretest=[QUESTION], posttest=[QUESTION])
    student = study.student()
    pages = [student.page, answer_assent(student, "no"), answer_assent(student, "yes")]
    pages += [student.post("/pretest"), student.post("/chat/finish")]
    pages += [student.post("/questionnaire", data=ANSWERS)]
    paths = ["/assent", "/paper", "/pretest", "/chat", "/questionnaire", "/posttest"]
    assert [page.url.path for page in pages] == paths
    assert all("Not me" in words(page) and "data-owner" in page.text for page in pages)
    assert ["data-fresh" in page.text for page in pages] == [True] * 3 + [False] * 3


@on_sqlite
def test_an_expired_seat_does_not_blame_another_device(school):
    student = Study(school, pretest=[QUESTION]).student()
    school.ahead = timedelta(hours=7)
    page = until(lambda: (page := student.get("/pretest")).url.path == "/" and page)
    assert "no longer signed in" in words(page)


@on_sqlite
def test_the_last_page_does_not_say_signed_out_in_mid_lesson(school):
    assert school.student("V2").get("/thanks").url.path == "/chat"


def test_a_withdrawn_student_is_told_and_their_draft_is_not_kept(school, stratl):
    lesson = Lesson(school)
    gone, stays = lesson.student(0), lesson.student(1)
    ids = [student.cookies["stratl_student"].partition(".")[0] for student in (gone, stays)]
    stratl("study", "withdraw", "mine", gone.code)
    assert "part in this study has ended" in words(gone.get("/chat"))
    assert gone.get("/drafts", params={"session": [*ids, "s_0", "\0"]}).json() == ids[1:]


@on_sqlite
def test_a_slip_replaced_on_the_assent_page_is_named_as_the_cause(school):
    lesson = Lesson(school, assent="Will you?")
    lesson.do_for(student := lesson.student(), "slip")
    assert "slip was replaced" in words(student.get("/assent"))


@on_sqlite
def test_a_code_is_refused_in_its_studys_language(school):
    study = Study(school, state="draft", language="fr")
    (code,) = study.codes(1)
    assert "pas ouverte" in words(school.device().post("/?lang=en", data={"code": code}))
    study.become("open")
    study.become("closed")
    assert "pas ouverte" in words(school.device().post("/?lang=en", data={"code": code}))


@on_sqlite
def test_a_post_test_that_is_owed_outlasts_the_studys_closing(school):
    study = Study(school, posttest=[QUESTION])
    finished, left_early = map(study.student, study.codes(2))
    finished.finish()
    study.become("closed")
    school.ahead = timedelta(days=2)
    assert school.device().log_in(finished.code).url.path == "/posttest"
    assert left_early.log_in(left_early.code).url.path == "/questionnaire"
    assert left_early.post("/questionnaire", data=ANSWERS).url.path == "/posttest"
