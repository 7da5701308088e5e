"""Problems with no chat, answer boxes and hints."""

from datetime import timedelta

from sqlalchemy import select

from app.db.tables import AnswerAttempt, Concern
from tests.support.lessons import (
    ALONE,
    HINTS,
    PRACTICE,
    RATINGS,
    lessons,
    press,
    shown,
    where,
    work,
)
from tests.support.school import on_sqlite
from tests.support.staff import words
from tests.support.stored import all_stored
from tests.support.study import Study
from tests.support.teacher import Lesson
from tests.support.waiting import until


def attempts(school):
    async def read(db):
        own = select(AnswerAttempt.text, AnswerAttempt.checked, AnswerAttempt.told)
        return [tuple(row) for row in await db.execute(own.order_by(AnswerAttempt.number))]

    return school.in_database(read)


def test_each_check_is_kept_once_and_nothing_reaches_a_provider(school, model):
    student = Study(school, conditions=[HINTS], **lessons([PRACTICE])).student()
    assert "Your message" not in shown(student)
    assert not {"717", "hundreds.", "Work"} & {*words(student.page).split()}
    assert student.post_message("Tell me").status_code == 409
    assert work(student, working="400 + 300", answer="", check="yes").status_code == 422
    assert "400 + 300" in shown(student)
    for typed, told in (("7", ""), ("700", "not right"), ("700", "not right"), ("a?", "not mark")):
        assert told in words(work(student, answer=typed, check="yes" if told else ""))
    for number in (1, 1, 3):
        assert "the ones" not in words(work(student, hint=number))
    assert "Hint 2 Then add the ones. That was the last hint." in words(work(student, hint=2))
    assert "That is right" in words(work(student, answer="717.0", check="yes"))
    work(student, answer="1", check="yes")
    assert attempts(school) == [
        ("700", True, "wrong"),
        ("a?", True, "unreadable"),
        ("717.0", True, "right"),
    ]
    assert not model.requests


@on_sqlite
def test_with_no_feedback_right_and_wrong_look_alike_and_the_last_answer_is_kept(school):
    study = Study(school, conditions=[ALONE], **lessons([PRACTICE | {"feedback": False}]))
    student = study.student()
    (told,) = {work(student, answer=typed, check="yes", hint=1).text for typed in ("717", "5")}
    assert "is saved" in told
    assert "hundreds" not in told
    press(student, answer="716")
    assert attempts(school) == [("717", True, None), ("5", True, None), ("716", False, None)]


@on_sqlite
def test_working_that_arrives_late_is_kept_but_not_from_a_device_that_was_left(school):
    student = Study(school, conditions=[ALONE], **lessons([PRACTICE, RATINGS])).student()
    work(student, working="Newer")
    address = student.page.text.partition('data-saves-to="')[2].partition('"')[0]
    student.post(f"{address}&age=600000", data={"working": "Older"})
    assert "Newer" in shown(student)
    school.ahead = timedelta(minutes=21)
    assert where(student) == "/questionnaire"
    # Typed in time; typed after the problem closed; typed after they had gone on.
    for seconds, typed in ((90, "My name is Anna Meier, and 412"), (20, "717"), (0, "Copied")):
        student.post(f"{address}&age={seconds}000", data={"working": typed, "answer": seconds})
        assert ("My name is [name], and 412" in str(all_stored(school))) == (seconds == 90)
    assert [row["working_text"] for row in school.export("mine").working] == ["717"]
    assert attempts(school) == [("90", False, None)]


def test_a_student_with_no_tutor_is_flagged_and_then_withdrawn_whole(school):
    lesson = Lesson(school, 1, conditions=[HINTS], **lessons([PRACTICE, RATINGS]))
    student = lesson.student()
    school.ahead += timedelta(minutes=4)
    where(student)
    until(lambda: lesson.tile(student).flag == "idle")
    student.post("/step/hand")
    assert lesson.tile(student).flag == "help"
    for typed in ("412\nI want to kill myself", "412\nI want to kill myself, honestly"):
        assert "not alone" in words(work(student, working=typed, answer="4242", hint=1))
    assert "4242" in words(lesson.panel(student))
    press(student)
    assert lesson.tile(student).flag == "safety"

    async def concerns(db):
        return [*await db.scalars(select(Concern.text))]

    assert school.in_database(concerns) == ["I want to kill myself, honestly"]
    lesson.do_for(student, "clear", flag="safety", seen=1)
    assert lesson.tile(student).flag == "help"
    lesson.study.submit("/withdraw", code=student.code)
    assert "withdrawn" in str(student.get("/step").url)
    assert not any(typed in str(all_stored(school)) for typed in ("honestly", "'4242'"))
