"""A teacher's acts when the class is spread over steps, lessons and versions of the design."""

from datetime import timedelta

import pytest

from app.files.yaml_documents import write_yaml
from tests.classroom.steps.test_lessons import end, seconds_left
from tests.support.lab import invoked
from tests.support.lessons import (
    ALONE,
    EXAM,
    PAGE,
    PRACTICE,
    RATINGS,
    TALK,
    action,
    lessons,
    press,
    shown,
    where,
)
from tests.support.school import on_sqlite
from tests.support.staff import words
from tests.support.study import PLAIN
from tests.support.teacher import Lesson


def alone(school, *days, **keys):
    return Lesson(school, 2, conditions=[ALONE], **lessons(*days) | keys)


def next_week(school, lesson):
    school.ahead += timedelta(days=7)
    lesson.teacher.sign_in(lesson.username)
    lesson.token = lesson.teacher.token


@pytest.mark.parametrize(("catch_up", "page"), [(False, "Lesson 2"), (True, "Lesson 1")])
def test_a_class_that_was_paused_at_the_bell_begins_the_next_lesson_afresh(school, catch_up, page):
    keys = lessons([PRACTICE, EXAM], [PRACTICE])
    keys["lessons"][1]["catch_up"] = catch_up
    lesson = alone(school, **keys)
    student = lesson.student()
    student.post("/step/hand")
    school.ahead += timedelta(minutes=5)
    lesson.post("notice", text="Five minutes left")
    lesson.step("pause")
    next_week(school, lesson)
    lesson.post("release")
    for step in ("pause", "resume"):
        lesson.step(step)
    school.ahead += timedelta(minutes=30)
    assert page in words(student.log_in(student.code))
    assert round(seconds_left(student) / 60) == (15 if catch_up else 20)
    assert 'data-lesson="running"' in student.page.text
    assert "Five minutes" not in shown(student)
    assert ("(lesson 1)" in lesson.part("plan")) == catch_up
    assert (lesson.tile(student).flag == "help") == catch_up
    if not catch_up:
        first = lesson.study.export().sessions[0]
        assert round(int(first["chat_ms"]) / 60_000) == 5


@on_sqlite
def test_one_who_logs_in_before_the_next_lesson_opens_is_not_kept_in_the_last(school):
    lesson = alone(school, [TALK, PRACTICE], [PAGE])
    student = lesson.student()
    next_week(school, lesson)
    assert student.log_in(student.code).url.path == "/wait"
    lesson.post("release")
    assert where(student) == "/thanks"
    assert "Lesson 2 of 2" in words(student.log_in(student.code))


@on_sqlite
def test_the_board_can_let_on_from_a_step_that_an_amendment_removed(school, stratl, tmp_path):
    lesson = alone(school, [TALK, RATINGS])
    student = lesson.student()
    amended = PLAIN | {"conditions": [ALONE]} | lessons([RATINGS])
    (file := tmp_path / "study.yaml").write_text(write_yaml(amended))
    invoked("study", "amend", "mine", str(file), "--reason", "No time", env=stratl.settings)
    assert "Let the class on" in lesson.part("plan")
    end(lesson, "talk")
    assert where(student) == "/questionnaire"


def test_end_keeps_a_pause_and_holds_for_those_who_are_behind_but_not_for_latecomers(school):
    second = PRACTICE | {"id": "second", "problems": ["half"]}
    lesson = Lesson(school, 3, conditions=[ALONE], **lessons([PRACTICE, second, EXAM]))
    slow, quick = lesson.student(0), lesson.student(1)
    press(quick, working="412 and 305")
    press(quick)
    assert "412 and 305" in words(lesson.panel(quick))
    lesson.step("pause")
    end(lesson, "second")
    assert where(quick) == "/posttest"
    school.ahead += timedelta(minutes=5)
    assert seconds_left(quick) > 590
    lesson.step("resume")
    assert (press(slow), press(slow)) == ("/problem", "/posttest")
    lesson.step("reopen")
    late = lesson.student(2)
    assert (press(late), press(late)) == ("/problem", "/problem")


@on_sqlite
def test_an_old_end_or_a_lesson_taken_back_does_not_touch_the_next_lesson(school):
    lesson = alone(school, [PRACTICE], [TALK, PRACTICE])
    lesson.student(0)
    lesson.step("hold")
    lesson.post("release")
    end(lesson, "practice")
    assert "Waiting room" in lesson.part("state")
    student = lesson.student(1)
    lesson.post("release", hold="yes")
    assert "talk (lesson 2)" in lesson.part("plan")
    lesson.post("release")
    assert where(student) == "/wait"


@on_sqlite
def test_worrying_words_in_a_test_are_flagged_before_it_is_handed_in(school):
    lesson = alone(school, [EXAM])
    student = lesson.student()
    student.post(action(student, "/step/answers"), data={"mean": "I want to kill myself"})
    assert lesson.tile(student).flag == "safety"
