from datetime import timedelta

from tests.support.lessons import ALONE, PRACTICE, RATINGS, lessons, press, shown
from tests.support.online import CHAT
from tests.support.school import on_sqlite
from tests.support.staff import words
from tests.support.study import Study
from tests.support.teacher import Lesson


def test_finish_waits_for_the_messages_and_the_minutes(school):
    study = Study(school, **lessons([CHAT | {"min_messages": 2, "min_minutes": 5}, RATINGS]))
    quick, silent = study.student(), study.student()
    quick.say("One")
    assert press(quick) == "/chat"
    assert "messages to send 1" in shown(quick)
    quick.say("Two")
    school.ahead = timedelta(minutes=4)
    assert press(quick) == "/chat"
    school.ahead = timedelta(minutes=5)
    assert "Before you can finish" not in shown(quick)
    assert press(quick) == "/questionnaire"

    assert press(silent) == "/chat"
    school.ahead = timedelta(minutes=16)
    assert "Time is up" in shown(silent)
    assert "(at least 2 messages and 5 minutes)" in words(school.lead.get(f"{study.home}/ethics"))


@on_sqlite
def test_it_counts_over_the_steps_problems_and_not_during_a_pause(school):
    steps = lessons([PRACTICE | {"min_messages": 2, "min_minutes": 5}, RATINGS])
    lesson = Lesson(school, 1, conditions=["V2"], **steps)
    student = lesson.student()
    student.say("One")
    school.ahead = timedelta(minutes=3)
    press(student)
    assert "Problem 2 of 2" in shown(student)
    assert "messages to send 1" in shown(student)
    student.say("Two")
    lesson.step("pause")
    school.ahead = timedelta(minutes=13)
    assert press(student) == "/chat"
    lesson.step("resume")
    assert press(student) == "/chat"
    school.ahead = timedelta(minutes=15)
    assert press(student) == "/questionnaire"


@on_sqlite
def test_one_with_no_chat_owes_no_messages_and_the_researcher_is_told(school):
    steps = lessons([CHAT | {"min_messages": 2, "min_minutes": 1}, RATINGS])
    study = Study(school, conditions=[ALONE], **steps)
    assert "nobody in Alone can send a message" in words(school.lead.get(study.home))
    student = study.student()
    assert press(student, working="Kept all the same") == "/problem"
    assert "Kept all the same" in student.page.text
    school.ahead = timedelta(minutes=1)
    assert press(student) == "/questionnaire"


@on_sqlite
def test_no_more_messages_are_needed_once_the_tutor_cannot_answer(school):
    study = Study(school, token_budget=1, **lessons([CHAT | {"min_messages": 5}, RATINGS]))
    student = study.student()
    student.say("One")
    assert press(student) == "/chat"
    assert "limit" in student.say("Two")
    assert press(student) == "/questionnaire"
