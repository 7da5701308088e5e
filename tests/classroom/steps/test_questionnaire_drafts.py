"""A questionnaire's answers are kept as they are given, and count only once they are submitted."""

import re
from datetime import timedelta

from tests.support.lessons import ALONE, EFFORT, PAGE, action, lessons, press, shown, where
from tests.support.school import on_sqlite
from tests.support.stored import all_stored
from tests.support.teacher import Lesson

ITEMS = [EFFORT, {"id": "more", "text": "Anything else?", "free_text": True}]


def save(student, address=None, **fields):
    where(student)
    return student.post(address or action(student, "/step/answers"), data=fields)


def ticked(student):
    where(student)
    return re.findall(r'name="effort" value="(\d)" required checked', student.page.text)


def at_the_questionnaire(school):
    lesson = Lesson(school, 1, conditions=["V2"], questionnaire=ITEMS)
    student = lesson.student()
    lesson.step("end")
    assert where(student) == "/questionnaire"
    return lesson, student


def test_they_follow_the_student_masked_and_screened_and_are_exported_only_once_submitted(school):
    lesson, student = at_the_questionnaire(school)
    typed = "my name is Anna and I want to kill myself"
    assert save(student, effort="2", more=typed).status_code == 204
    lesson.step("end")
    other = school.device()
    other.log_in(student.code)
    assert (ticked(other), "my name is [name] and" in shown(other)) == (["2"], True)
    assert lesson.tile(student).flag == "safety"
    assert not re.search(r"\banna\b", str(all_stored(school)), re.IGNORECASE)
    assert lesson.study.export().responses == []
    press(other, effort="3")
    assert [row["value"] for row in lesson.study.export().responses] == ["3"]


def test_they_outlast_more_time_in_the_chat_even_if_they_arrive_late(school):
    lesson, student = at_the_questionnaire(school)
    save(student, effort="2")
    address = action(student, "/step/answers")
    for late in ({}, {"effort": "3"}):
        lesson.post("time", minutes=5)
        assert where(student) == "/chat"
        if late:
            assert save(student, address, **late).status_code == 204
        lesson.step("end")
        assert ticked(student) == [late.get("effort", "2")]


@on_sqlite
def test_they_are_erased_on_withdrawal(school):
    lesson, student = at_the_questionnaire(school)
    save(student, effort="no such label", more="Rather dull")
    assert (ticked(student), "Rather dull" in str(all_stored(school))) == ([], True)
    lesson.study.submit("/withdraw", code=student.code)
    assert "Rather dull" not in str(all_stored(school))


@on_sqlite
def test_one_that_is_left_for_a_later_lesson_gives_no_responses(school):
    steps = lessons([{"id": "asked", "questionnaire": ITEMS}], [PAGE])
    plan = {"analysis": {"primary_outcome": "effort"}, "conditions": [ALONE]}
    lesson = Lesson(school, 1, **plan, **steps)
    student = lesson.student()
    save(student, effort="2", more="Rather dull")
    assert lesson.post("release").status_code == 204
    school.ahead = timedelta(hours=6)
    assert lesson.student().page.url.path == "/page"
    assert lesson.study.export().responses == []
    assert "Rather dull" not in str(all_stored(school))
