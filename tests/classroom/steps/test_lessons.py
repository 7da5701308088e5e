"""A student's way through lessons of steps, and what their teacher does to it."""

from datetime import timedelta

from sqlalchemy import select

from app.db.tables import Answer, Session, StepVisit
from tests.support.lab import invoked
from tests.support.lessons import (
    ALONE,
    EXAM,
    PAGE,
    PRACTICE,
    RATINGS,
    TALK,
    a_test,
    action,
    lessons,
    press,
    shown,
    where,
    work,
)
from tests.support.school import School, on_sqlite
from tests.support.staff import words
from tests.support.study import Study
from tests.support.teacher import Lesson
from tests.support.waiting import until

MONDAY = [a_test("pre"), PAGE, PRACTICE, TALK, EXAM, RATINGS]


def rows(school, *columns):
    async def read(db):
        return [tuple(row) for row in await db.execute(select(*columns).order_by(*columns))]

    return school.in_database(read)


def seconds_left(student):
    where(student)
    return float(student.page.text.partition('data-seconds-left="')[2].partition('"')[0])


def end(lesson, step):
    assert lesson.post("lesson", step="end", of=f"day1/{step}/1").status_code == 204


def test_a_student_takes_every_kind_of_step_over_two_lessons(school, model):
    lesson = Lesson(school, 2, conditions=["V2"], **lessons(MONDAY, [a_test("exam", "4")]))
    student = lesson.student()
    assert "Lesson 1 of 2 Step 1 of 6 Next: Reading" in shown(student)
    assert press(student, mean="5") == "/page"
    assert press(student) == "/chat"
    assert "Problem 1 of 2" in shown(student)
    student.say("Is it 700?")
    school.ahead += timedelta(minutes=5)
    assert press(student) == "/chat"
    assert "half of 3" in shown(student)
    assert "Is it 700?" not in shown(student)
    assert 880 < student.seconds_left() <= 900
    assert press(student) == "/wait"
    assert lesson.tile(student).words.split()[1] == "talk"
    end(lesson, "talk")
    assert 590 < seconds_left(student) <= 600
    assert press(student, mean="6") == "/questionnaire"
    assert press(student, effort="2") == "/thanks"
    assert "Keep your slip" in words(student.page)
    assert "not open yet" in words(student.log_in(student.code))

    lesson.post("release")
    assert "not logged in" in lesson.tile(student).words
    assert "Lesson 2 of 2" in words(student.log_in(student.code))
    assert press(student, mean="4") == "/thanks"
    assert "already been used" in words(student.log_in(student.code))
    assert rows(school, Answer.lesson, Answer.step, Answer.text) == [
        ("day1", "exam", "6"),
        ("day1", "pre", "5"),
        ("day2", "exam", "4"),
    ]
    sessions = lesson.study.export().sessions
    assert [(row["problem"], row["status"], row["n_turns"]) for row in sessions] == [
        ("sum", "finished", "1"),
        ("half", "finished", "0"),
    ]


@on_sqlite
def test_another_device_resumes_and_a_page_left_open_cannot_act_on_a_later_step(school):
    steps = [PAGE, PAGE | {"id": "more"}, a_test("one"), a_test("two"), PRACTICE]
    student = Study(school, conditions=[ALONE], **lessons(steps)).student()
    for path, fields, step in (("/page", {}, 2), ("/pretest", {"mean": "1"}, 4)):
        where(student)
        address = action(student, path)
        for _ in range(2):
            student.post(address, data=fields)
        assert f"Step {step} of 5" in shown(student)
        where(student)
        student.post(action(student, "/step/answers") if step == 4 else "/", data={"mean": "half-"})
        other = school.device()
        assert f"Step {step} of 5" in words(other.log_in(student.code))
        assert ('value="half-"' in other.get("/step").text) == (step == 4)
        student = other
        press(student)
    first = action(student, "/chat/finish")
    for _ in range(2):
        student.post(first)
    assert "Problem 2 of 2" in shown(student)


@on_sqlite
def test_whoever_missed_or_left_a_lesson_joins_the_current_one(school, stratl):
    study = Study(school, conditions=[ALONE], **lessons(*[[PAGE, PRACTICE, EXAM]] * 3))
    absent, *codes = study.codes(3)
    left, slow = map(study.student, codes)
    press(left)
    school.ahead += timedelta(days=1)
    assert "Lesson 1 of 3 Step 1 of 3" in words(slow.log_in(slow.code))
    press(slow)
    for number in (2, 3):
        said = invoked("study", "release", "mine", "9B", env=stratl.settings).stderr
        assert f"Lesson {number} of 3" in said
    assert "Lesson 1 of 3 Step 2 of 3" in words(slow.log_in(slow.code))
    assert "Lesson 3 of 3 Step 1 of 3" in words(left.log_in(left.code))
    assert "Lesson 3 of 3 Step 1 of 3" in words(study.student(absent).page)
    for _ in range(3):
        press(slow)
    assert "Lesson 3 of 3 Step 1 of 3" in shown(slow)
    assert "day2" not in {lesson for (lesson,) in rows(school, StepVisit.lesson)}


@on_sqlite
def test_nobody_is_left_waiting_for_a_teacher_who_has_opened_the_next_lesson(school):
    lesson = Lesson(school, 2, conditions=[ALONE], **lessons([PAGE, TALK, RATINGS], [PAGE]))
    waiting, reading = lesson.student(0), lesson.student(1)
    assert press(waiting) == "/wait"
    lesson.post("release")
    assert (where(waiting), press(reading)) == ("/questionnaire", "/questionnaire")


@on_sqlite
def test_only_gives_each_arm_its_own_order_and_end_takes_one_arms_step(school):
    arms = [ALONE | {"name": "Early"}, ALONE | {"name": "Late"}]
    steps = [PRACTICE | {"only": ["early"]}, TALK, PRACTICE | {"only": ["Late"]}]
    lesson = Lesson(school, 4, conditions=arms, **lessons(steps))
    students = [lesson.student(number) for number in range(4)]
    assert sorted(map(where, students)) == ["/problem", "/problem", "/wait", "/wait"]
    early, _, late, _ = sorted(students, key=where)
    assert not {"Early", "Late", "practice"} & {
        *words(early.page).split(),
        *words(late.page).split(),
    }
    end(lesson, "practice")
    assert (where(early), where(late)) == ("/wait", "/wait")
    end(lesson, "talk")
    assert (where(early), where(late)) == ("/thanks", "/problem")
    assert seconds_left(late) > 1190


def test_pause_time_and_end_are_for_one_step(school):
    lesson = Lesson(school, 4, conditions=[ALONE], **lessons([PAGE, PRACTICE, EXAM, RATINGS]))
    reading, working, also_working, quick = map(lesson.student, range(4))
    for student in (working, also_working, quick, quick, quick):
        press(student)
    assert "for 3 students, at “practice”" in words(lesson.post("time", minutes=5))
    assert (round(seconds_left(working) / 60), round(seconds_left(quick) / 60)) == (25, 10)
    lesson.post("time", minutes=2, of="day1/exam/1")

    lesson.step("pause")
    school.ahead += timedelta(minutes=30)
    assert "not right" not in words(work(working, answer="1", check="yes"))
    lesson.step("resume")
    assert (round(seconds_left(working) / 60), round(seconds_left(quick) / 60)) == (25, 12)

    lesson.step("end")
    assert (where(working), press(reading)) == ("/posttest", "/posttest")
    assert round(seconds_left(quick) / 60) == 12
    # They have seen the exam, so they do not get the problems back.
    assert "for 1 student" in words(lesson.post("time", minutes=1, of="day1/practice/1"))
    assert (where(also_working), where(working)) == ("/problem", "/posttest")

    quick.post(action(quick, "/step/answers"), data={"mean": "6"})
    end(lesson, "exam")
    assert rows(school, Answer.text) == [("6",)]
    assert press(quick, mean="6.0") == "/questionnaire"
    assert rows(school, Answer.text) == [("6.0",)]


def test_a_timed_test_closes_with_what_was_saved_and_gets_an_outage_back(settings):
    with School(settings) as school:
        student = Study(school, conditions=[ALONE], **lessons([EXAM, PAGE])).student()
        student.post(action(student, "/step/answers"), data={"mean": "6"})
    school.ahead = timedelta(minutes=30)
    with school:
        again = school.device()
        again.log_in(student.code)
        assert 570 < seconds_left(again) <= 600
        school.ahead += timedelta(minutes=11)
        assert until(lambda: rows(school, Answer.text)) == [("6",)]
        assert rows(school, StepVisit.status) == [("timed_out",)]
        assert press(again, mean="6") == "/page"


@on_sqlite
def test_a_waiting_room_hides_the_first_timed_step_and_opens_again_for_each_lesson(school):
    both = lessons([PAGE, EXAM, PRACTICE], [PRACTICE])
    lesson = Lesson(school, 1, conditions=[ALONE], waiting_room=True, **both)
    student = lesson.student()
    press(student)
    assert "Mean exam" not in shown(student)
    school.ahead += timedelta(minutes=20)
    lesson.step("start")
    assert seconds_left(student) > 590
    lesson.step("hold")
    press(student)
    assert "412" in shown(student)
    lesson.step("end")
    assert "Time is up" in shown(student)
    assert press(student) == "/thanks"
    lesson.post("release", lesson=1)
    lesson.post("release", lesson=1)
    assert "412" not in words(student.log_in(student.code))
    lesson.step("start")
    assert "412" in shown(student)


@on_sqlite
def test_a_message_on_its_way_is_kept_with_the_problem_that_it_was_for(school, model):
    student = Study(school, conditions=["V2"], **lessons([PRACTICE])).student()
    address = action(student, "/chat/messages")
    press(student)
    late = {"send_id": "a", "text": "About the sum", "promised": "yes"}
    assert student.post(address, data=late, headers={"HX-Request": "true"}).status_code == 204
    export = school.export("mine")
    assert [row["n_turns"] for row in export.sessions] == ["1", "0"]
    assert not model.tutor_calls


@on_sqlite
def test_a_preview_takes_the_chosen_arm_and_skips_ahead_but_no_student_can(school):
    study = Study(school, conditions=["V1", ALONE], **lessons(MONDAY, [PAGE]))
    for _ in range(3):
        address = study.submit("/preview", arm="Alone").headers["HX-Redirect"]
        preview = study.student(address.partition("#")[2])
        assert preview.post("/step/skip", data={"to": "practice"}).url.path == "/problem"
    assert preview.post("/step/skip", data={"to": "exam"}).url.path == "/posttest"
    assert "Lesson 2 of 2" in words(preview.post("/step/skip"))
    student = study.student()
    assert "Skip ahead" not in shown(student)
    assert student.post("/step/skip", data={"to": "exam"}).url.path == "/pretest"
    assert len(rows(school, Session.id, Session.run)) == 4
