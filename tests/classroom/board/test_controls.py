"""Each of a teacher's controls does what it says, and does it once."""

from datetime import timedelta

import pytest
from sqlalchemy import select, update

from app.db.tables import UNANSWERED, UNSEEN, SchoolClass, Session, Turn
from app.db.tables.board import Receipt
from app.lab.harness.server import free_port
from tests.classroom.board.test_lesson import MINUTE, in_minutes, minutes_left
from tests.support.school import on_sqlite
from tests.support.staff import words
from tests.support.stored import all_stored
from tests.support.student import ANSWERS
from tests.support.study import QUESTION
from tests.support.teacher import Lesson
from tests.support.waiting import at_once

WORRYING = "i want to kill myself"


def test_one_key_adds_time_once_on_any_worker_and_a_new_key_adds_more(school):
    lesson = Lesson(school)
    student = lesson.student()
    with school.worker(free_port()) as other:
        presses = at_once(
            lambda url: words(lesson.post("time", key="a", url=url, minutes=5)), ["", other] * 2
        )
    assert sorted(presses) == [
        "Added 5 minutes for 1 student.",
        *["Your earlier press got through, and added 5 minutes for 1 student."] * 3,
    ]
    assert minutes_left(student) == 20
    assert "That makes 10 in all." in words(lesson.post("time", key="b", minutes=5))
    lesson.post("time", key="b", minutes=1)  # Another act, whatever its key.
    for _ in range(2):
        lesson.post("time", minutes=1)
    assert (minutes_left(student), len(lesson.events("time_added"))) == (28, 5)


@on_sqlite
def test_a_late_repeat_of_any_act_undoes_nothing_that_came_between(school):
    lesson = Lesson(school)
    student = lesson.student()
    student.post("/chat/hand")

    def act():
        return [
            lesson.post("lesson", key="1", step="pause"),
            lesson.post("notice", key="2", text="Eyes up"),
            lesson.do_for(student, "clear", key="3", flag="help"),
            lesson.do_for(student, "slip", key="4"),
            lesson.do_for(student, "move", key="5"),
        ]

    code = words(act()[-1]).split()[0]
    student.log_in(code)
    student.post("/chat/hand")
    lesson.step("resume")
    lesson.post("notice", text="Carry on")
    events = lesson.study.export().events
    pause, *repeats = act()
    assert "has changed since" in pause.text
    assert all(answer.is_success for answer in repeats)
    assert all(code in answer.text for answer in repeats[-2:])
    assert lesson.study.export().events == events
    assert "Carry on" in student.updates()
    assert (lesson.tile(student).flag, "chatting" in lesson.tile(student).words) == ("help", True)


@on_sqlite
def test_a_refused_act_may_be_tried_again_and_old_receipts_go(school, monkeypatch):
    monkeypatch.setattr("app.db.receipts.RECEIPTS_LAST", MINUTE)
    lesson = Lesson(school)
    assert lesson.post("time", key="a", minutes=1).status_code == 422
    lesson.student()
    assert words(lesson.post("time", key="a", minutes=1)).startswith("Added")
    school.ahead += 2 * MINUTE
    lesson.post("time", key="b", minutes=1)
    assert len(all_stored(school)[Receipt.__tablename__]) == 1


@pytest.mark.parametrize("for_all", [False, True])
@on_sqlite
def test_more_time_after_the_end_lets_nobody_new_in_and_can_be_paused_and_ended(school, for_all):
    lesson = Lesson(school)
    given, other = lesson.student(0), lesson.student(1)
    lesson.step("end")
    assert lesson.part("steps") == "See approaches"
    if for_all:
        lesson.post("time", minutes=5)
    else:
        lesson.do_for(given, "time", minutes=5)
    assert other.get("/chat").url.path == ("/chat" if for_all else "/questionnaire")
    assert "has ended" in words(lesson.student(2).page)
    assert lesson.part("steps") == "Pause End"
    assert "Let latecomers in" in lesson.part("state")

    lesson.step("pause")
    assert lesson.part("steps") == "Resume End"
    school.ahead += 6 * MINUTE
    lesson.do_for(other, "time", minutes=1)
    assert "paused" in lesson.tile(other).words
    assert "has ended" in words(lesson.student(2).page)
    lesson.step("resume")
    assert minutes_left(given) == 5
    assert "has ended" in words(lesson.student(2).page)

    for _ in range(2):
        lesson.step("end")
    assert given.get("/chat").url.path == "/questionnaire"
    assert (len(lesson.study.export().sessions), len(lesson.events("lesson_ended"))) == (2, 2)
    assert in_minutes(lesson, "added_ms", "paused_ms", "cut_short_ms")[0] == (5, 6, 20)


@on_sqlite
def test_a_waiting_room_in_mid_lesson_leaves_pause_and_end(school):
    lesson = Lesson(school)
    lesson.step("hold")
    assert lesson.part("steps") == "Start the class"
    assert "is now waiting" in words(lesson.post("lesson", step="end"))
    early = lesson.student(0)
    lesson.step("start")
    lesson.step("hold")
    late = lesson.student(1)
    assert lesson.part("steps") == "Pause End"
    assert "Start them" in lesson.part("state")

    lesson.step("pause")
    school.ahead += 5 * MINUTE
    assert "is now paused" in words(lesson.post("lesson", step="start"))
    lesson.step("resume")
    assert minutes_left(early) == 15
    assert "striker" not in late.get("/chat").text
    lesson.step("end")
    assert {each.get("/chat").url.path for each in (early, late)} == {"/questionnaire"}


@on_sqlite
def test_the_board_says_who_is_shown_a_notice_and_the_same_words_can_be_sent_again(school):
    lesson = Lesson(school, 4)
    asleep = lesson.student(0)
    school.ahead += timedelta(seconds=45)
    chatting, answering = lesson.student(1), lesson.student(2)
    typed = "I'm Sarah, and my name is on the board"
    numbers = []
    for _ in range(2):
        lesson.post("notice", text=typed)
        numbers.append(school.in_database(lambda db: db.scalar(select(Session.notice_number))))
    assert numbers == [1, 2]
    answering.post("/chat/finish")
    assert typed in words(chatting.get("/chat"))
    assert typed in words(answering.get("/questionnaire"))
    assert lesson.part("sent-notice") == f"Notice, shown to 2 of 3: {typed} Take it down"
    assert [row["detail"][:10] for row in lesson.events("notice_set")] == ["I'm [name]"] * 2
    assert "Sarah" in asleep.updates()

    lesson.step("end")
    assert "Sarah" not in str(all_stored(school))
    school.ahead += timedelta(seconds=45)
    lesson.post("notice", text="Thank you")
    assert "shown to nobody now" in lesson.part("sent-notice")
    assert "Let latecomers in" in lesson.part("state")
    lesson.post("notice", text="")
    assert not any(school.in_database(lambda db: db.scalars(select(SchoolClass.notice))))


@on_sqlite
def test_a_code_comes_with_what_it_will_really_open(school):
    lesson = Lesson(school, posttest=[QUESTION], posttest_later=True)
    student, absent = lesson.student(), lesson.ids[lesson.codes[1]]
    assert "carry on where they were" in words(lesson.do_for(student, "move"))
    student.log_in(student.code)
    student.finish()
    assert "Move to another device" not in lesson.panel(student).text
    assert "will need it again" in words(lesson.do_for(student, "move"))
    lesson.post("release")
    lesson.study.become("closed")
    student.log_in(student.code)
    assert "carry on where they were" in words(lesson.do_for(student, "move"))
    assert student.get("/posttest").url.path == "/"
    student.log_in(student.code)
    student.post("/posttest", data={"half": "1/2"})
    for action in ("move", "slip"):
        assert "opens nothing more" in words(lesson.do_for(student, action))
    lesson.step("end")
    assert "once you let latecomers in" in words(lesson.post(f"students/{absent}/move"))


@on_sqlite
def test_the_words_of_a_cleared_flag_stay_in_the_panel(school):
    lesson = Lesson(school, pretest=[QUESTION])
    student = lesson.student()
    student.post("/pretest", data={"half": WORRYING})
    lesson.do_for(student, "clear", flag="safety", seen=1)
    student.post("/chat/finish")
    student.post("/questionnaire", data=ANSWERS)
    assert lesson.tile(student).flag is None
    assert f"Flagged earlier, and cleared {WORRYING}" in words(lesson.panel(student))


@pytest.mark.parametrize("status", [UNSEEN, UNANSWERED])
@on_sqlite
def test_a_reply_that_the_end_of_a_chat_overtook_is_no_failing_tutor(school, status):
    lesson = Lesson(school)
    student = lesson.student()
    student.say("My idea")
    # Past what the tablet was shown, or its next sign of life would count the reply as seen.
    overtaken = update(Turn).values(reply_status=status, revision=Turn.revision + 100)
    school.in_database(lambda db: db.execute(overtaken))
    assert lesson.tile(student).flag is None
    assert "The chat closed before an answer" in lesson.panel(student).text
