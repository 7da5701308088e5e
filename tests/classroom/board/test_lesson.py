"""What a teacher does to the class's clocks, and what the study records of it."""

from datetime import timedelta

from tests.support.model_server import Says
from tests.support.school import School, on_sqlite
from tests.support.scoring import ScoredStudy
from tests.support.staff import words
from tests.support.student import ANSWERS
from tests.support.study import QUESTION, Study
from tests.support.teacher import Lesson
from tests.support.waiting import at_once, until

MINUTE = timedelta(minutes=1)


def minutes_left(student):
    return round(student.seconds_left() / 60)


def in_minutes(lesson, *columns):
    return [
        tuple(round(int(row[column]) / 60_000) for column in columns)
        for row in lesson.study.export().sessions
    ]


def test_a_class_starts_together_pauses_gets_more_time_and_ends(school, model):
    lesson = Lesson(school, 4, waiting_room=True)
    early = lesson.student(0)
    assert "You're in!" in words(early.page)
    assert not any(it in early.page.text + early.updates() for it in ("striker", "your tutor"))
    assert early.post_message("Too soon").status_code == 409
    early.post("/chat/finish")
    school.ahead += 20 * MINUTE
    late = lesson.student(1)
    lesson.step("start")
    assert "striker" in early.get("/chat").text
    assert (minutes_left(early), minutes_left(late)) == (15, 15)

    school.ahead += 5 * MINUTE
    lesson.step("pause")
    lesson.step("pause")
    school.ahead += 30 * MINUTE
    latest = lesson.student(2)
    assert "striker" not in latest.page.text
    assert "words are kept" in words(early.post_message("In the pause"))
    assert {row["status"] for row in lesson.study.export().sessions} == {"active"}
    assert "9B is paused" in words(school.lead.get(f"{lesson.study.home}/scoring"))
    lesson.step("resume")
    early.say("In the pause")
    assert [minutes_left(it) for it in (early, late, latest)] == [10, 10, 15]

    assert "for 3 students" in lesson.post("time", minutes=2).text
    lesson.do_for(late, "time", minutes=5)
    lesson.step("end")
    assert all(it.get("/chat").url.path == "/questionnaire" for it in (early, late, latest))
    assert "has ended" in words(lesson.student(3).page)
    assert "is now ended" in words(lesson.post("lesson", step="resume"))
    columns = ("waited_ms", "paused_ms", "added_ms", "cut_short_ms")
    assert in_minutes(lesson, *columns) == [(20, 30, 2, 12), (0, 30, 7, 17), (0, 0, 2, 17)]
    assert len(model.tutor_calls) == 1

    lesson.step("reopen")
    assert lesson.student(3).page.url.path == "/chat"
    acts = [it["kind"] for it in lesson.study.export().events if it["actor"] == lesson.username]
    assert acts == [
        *("lesson_started", "lesson_paused", "lesson_resumed", "time_added", "time_added"),
        *("lesson_ended", "lesson_started"),
    ]


def test_a_pause_and_a_notice_survive_a_restart(settings):
    with School(settings) as school:
        lesson = Lesson(school)
        student = lesson.student()
        lesson.step("pause")
        lesson.post("notice", text="Eyes <b>up</b>, $x^2$")
    with School(settings) as school:
        school.ahead += 20 * MINUTE
        back, teacher = school.device(), school.browser()
        back.cookies, teacher.cookies = student.cookies, lesson.teacher.cookies
        lesson.teacher = teacher
        assert 'data-lesson="paused"' in back.updates()
        assert "Eyes &lt;b&gt;up&lt;/b&gt;" in back.updates()
        assert "paused" in lesson.tile(student).words
        lesson.step("resume")
        assert minutes_left(back) == 15


def test_logins_that_race_the_start_all_get_their_whole_time(school):
    lesson = Lesson(school, 8, waiting_room=True)
    done = at_once(lambda n: lesson.step("start") if n == 4 else lesson.student(n), range(8))
    for student in filter(None, done):
        assert 'data-lesson="running"' in student.updates()
        assert minutes_left(student) == 15


@on_sqlite
def test_the_pretest_goes_on_whatever_the_teacher_does(school):
    lesson = Lesson(school, pretest=[QUESTION])
    quick, slow = lesson.student(0), lesson.student(1)
    lesson.step("pause")
    lesson.post("time", minutes=2)
    school.ahead += 4 * MINUTE
    assert "You're in!" in words(quick.post("/pretest", data={"half": "1/2"}))
    school.ahead += 3 * MINUTE
    lesson.step("resume")
    assert minutes_left(quick) == 17
    lesson.step("end")
    assert slow.post("/pretest", data={"half": "0.5"}).url.path == "/questionnaire"
    assert in_minutes(lesson, "waited_ms", "paused_ms", "cut_short_ms") == [(3, 0, 17), (0, 0, 17)]
    assert [row["pretest_score"] for row in lesson.study.export().sessions] == ["1", "1"]


@on_sqlite
def test_more_time_opens_a_chat_again_unless_it_is_past_changing(school):
    lesson = Lesson(school, 4, study=ScoredStudy(school))
    ran_out, answered, finished, forgotten = map(lesson.student, range(4))
    finished.post("/chat/finish")
    school.ahead += 17 * MINUTE
    answered.post("/questionnaire", data=ANSWERS)
    lesson.do_for(ran_out, "time", minutes=5)
    assert "My idea" in ran_out.say("My idea")
    assert minutes_left(ran_out) == 5
    school.ahead += 9 * MINUTE
    for student in (answered, finished, forgotten):
        assert "No time was added" in words(lesson.do_for(student, "time", minutes=1))

    lesson.study.appoint("lead")
    rater = lesson.study.rater("lead")
    while "My idea" not in rater.next().text:
        rater.score("nnnn")
    assert "No time was added" in words(lesson.do_for(ran_out, "time", minutes=1))


@on_sqlite
def test_a_pause_is_not_given_back_a_second_time_as_an_outage(school, model):
    lesson = Lesson(school)
    student = lesson.student()
    model.replies.append(reply := Says("Half|", finish=None))
    student.post_message("My idea")
    until(lambda: "Half" in student.updates())
    lesson.step("pause")
    school.ahead += timedelta(seconds=4)
    lesson.step("resume")
    reply.go_on()
    assert "tutor failed" in student.settled()
    assert 890 < student.seconds_left() <= 900
    assert int(lesson.study.export().sessions[0]["paused_ms"]) >= 4000


@on_sqlite
def test_what_ended_a_pilot_does_not_end_the_study(school):
    lesson = Lesson(school, study=Study(school, "pilot", waiting_room=True))
    lesson.step("start")
    lesson.step("end")
    lesson.study.become("open")
    assert "You're in!" in words(lesson.student().page)


@on_sqlite
def test_odd_acts_are_refused_with_their_cause(school):
    lesson = Lesson(school)
    assert "nobody has a chat" in words(lesson.post("time", minutes=1))
    student = lesson.student()
    refused = {
        "no such step": lesson.post("lesson", step="explode"),
        "1 to 30 minutes": lesson.post("time", minutes=31),
        "300 characters": lesson.post("notice", text="x" * 301),
        "no such flag": lesson.do_for(student, "clear", flag="red"),
    }
    for cause, answer in refused.items():
        assert (answer.status_code, cause in words(answer)) == (422, True)
    assert minutes_left(student) == 15


def test_a_lost_slip_is_replaced_and_a_student_moves(school):
    lesson = Lesson(school)
    student = lesson.student()
    student.say("My idea")
    new_code = words(lesson.do_for(student, "slip")).split()[0]
    assert "know that code" in words(school.device().log_in(student.code))
    assert "My idea" in student.updates()

    assert new_code in lesson.do_for(student, "move").text
    assert student.get("/chat").url.path == "/"
    assert lesson.tile(student).words.endswith("not on their new device yet")
    assert "My idea" in school.device().log_in(new_code).text
    assert lesson.tile(student).flag is None
    kinds = ("slip_replaced", "device_released", "moved_device")
    assert tuple(it["kind"] for it in lesson.events(*kinds)) == kinds
    # The key, and a guardian's form, still hold the first code.
    assert lesson.study.submit("/withdraw", code=student.code).status_code == 204
