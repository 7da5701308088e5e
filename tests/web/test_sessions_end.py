from datetime import timedelta

from tests.support.school import on_sqlite
from tests.support.staff import words
from tests.support.waiting import until


def test_staff_who_stay_away_for_two_hours_are_signed_out_and_all_after_twelve(school):
    busy, away = school.lead, school.staff("teacher")
    for hours in (1.9, 3.8, 5.7, 7.6, 9.5, 11.4):
        school.ahead = timedelta(hours=hours)
        assert busy.signed_in
    assert not away.signed_in
    school.ahead = timedelta(hours=12)
    assert not busy.signed_in


@on_sqlite
def test_signing_in_again_or_out_ends_the_cookie_that_was_held(school):
    for end in (lambda it: it.sign_in("lead"), lambda it: it.submit("/staff/sign-out")):
        (copy := school.browser()).cookies.update(dict(school.lead.cookies))
        assert copy.signed_in
        end(school.lead)
        assert not copy.signed_in


def test_a_students_cookie_ends_after_six_hours_and_their_work_stays(school):
    student = school.student("V2")
    student.say("Kept")
    school.ahead = timedelta(hours=5.9)
    assert student.get("/chat").url.path == "/questionnaire"
    school.ahead = timedelta(hours=6)
    until(lambda: student.get("/questionnaire").url.path == "/")
    assert student.log_in(student.code).url.path == "/questionnaire"
    student.finish()
    assert [it["student_text"] for it in school.export("v2").turns] == ["Kept"]


@on_sqlite
def test_a_common_password_is_refused(school):
    browser, link = school.browser(), school.first_link()
    for password in ("password123", "qwertyuiop", "1234567890", "stratl2026"):
        assert "too easy to guess" in words(browser.join(link, "lead", password))
