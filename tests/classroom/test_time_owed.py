"""Time that the system took is given back, and a reply counts only if it was seen."""

import sqlite3
import time
from datetime import timedelta

import psycopg
import pytest

from app.classroom.chat.presence import Attendance
from app.clock import utc_now
from app.db.tables import Presence, Session
from tests.support.model_server import Fails, Says, azure_filters
from tests.support.school import on_sqlite
from tests.support.stored import only_row
from tests.support.teacher import Lesson
from tests.support.waiting import at_once, until

HALF_A_MINUTE = timedelta(seconds=30)


def asked(school, model, reply, student=None):
    model.replies.append(reply)
    student, before = student or school.student("V2"), len(model.tutor_calls)
    assert student.post_message("My idea").status_code == 200
    until(lambda: len(model.tutor_calls) > before)
    return student


def given_back(school):
    return only_row(school, Session).given_back_ms / 1000


def statuses(export):
    return [turn["reply_status"] for turn in export.turns]


def test_a_provider_that_hangs_with_38_seconds_left_does_not_close_the_chat(school, model):
    student = school.student("V2")
    school.ahead = timedelta(minutes=15, seconds=-38)
    asked(school, model, hanging := Says("|", then={"error": {"code": 402}}), student)
    school.ahead += timedelta(seconds=45)
    assert student.get("/chat").url.path == "/chat"
    assert school.export("v2").sessions[0]["status"] == "active"
    hanging.go_on()
    assert "Try again" in student.settled()
    assert student.seconds_left() > 30
    assert "What do you notice" in student.try_again()


@on_sqlite
@pytest.mark.parametrize(
    ("text", "finish"),
    [("|No", "refusal"), ("|A", "content_filter"), ("|", "stop"), ("|A", "length")],
)
def test_every_wait_that_ends_with_no_reply_is_given_back(school, model, text, finish):
    reply = Says(text, finish=finish)
    model.rule = lambda body: reply
    student = asked(school, model, reply)
    school.ahead = timedelta(seconds=40)
    reply.gate.release(10)
    assert "Try again" in student.settled()
    assert 40 <= given_back(school) < 70


@on_sqlite
@pytest.mark.parametrize(
    ("failure", "owed"), [(Says("Half a", finish=None), 30), (Fails(401), 120)]
)
def test_the_time_until_they_ask_again_is_given_back_within_reason(school, model, failure, owed):
    student = asked(school, model, failure)
    student.settled()
    before, school.ahead = given_back(school), timedelta(seconds=120)
    student.try_again()
    assert owed <= given_back(school) - before < owed + 30


@on_sqlite
def test_waiting_out_a_rate_limit_is_given_back_and_an_ordinary_wait_is_not(
    school, model, monkeypatch
):
    student = school.student("V2")
    student.say("First")
    assert given_back(school) == 0
    monkeypatch.setattr("app.classroom.time_owed.LEAST_MS", 500)
    model.replies.append(Fails(429, headers={"Retry-After": "1"}))
    student.say("Second")
    _, second = school.export("v2").turns
    assert statuses(school.export("v2")) == ["complete", "complete"]
    assert 1 <= given_back(school) <= int(second["wait_ms"]) / 1000


@on_sqlite
def test_a_slow_model_costs_no_more_than_an_ordinary_wait(school, model, monkeypatch):
    monkeypatch.setattr("app.classroom.time_owed.ORDINARY_WAIT", timedelta(seconds=0.1))
    monkeypatch.setattr("app.classroom.time_owed.LEAST_MS", 500)
    student = asked(school, model, slow := Says("|Here."))
    time.sleep(0.7)
    slow.go_on()
    student.settled()
    waited = int(school.export("v2").turns[0]["wait_ms"]) / 1000
    assert given_back(school) == pytest.approx(waited - 0.1, abs=0.1)


@on_sqlite
def test_the_wait_includes_the_wait_for_the_database(school):
    student = school.student("V2")
    other = sqlite3.connect(school.settings.data_dir / "stratl.sqlite3", check_same_thread=False)
    other.execute("BEGIN IMMEDIATE")
    at_once(
        lambda act: act(), [lambda: student.say("Hi"), lambda: (time.sleep(1.5), other.close())]
    )
    assert int(school.export("v2").turns[0]["wait_ms"]) >= 500


@pytest.mark.parametrize("closed_by", ["End", "the clock"])
def test_a_reply_that_ends_after_the_chat_is_unseen_until_it_opens_again(school, model, closed_by):
    lesson = Lesson(school)
    student = asked(school, model, reply := Says("Here |it is."), lesson.student())
    until(lambda: "Here" in student.updates())
    if closed_by == "End":
        lesson.step("end")
    else:
        school.ahead = timedelta(minutes=15, seconds=20)
    reply.go_on()
    until(lambda: statuses(lesson.study.export()) == ["unseen"])
    assert student.get("/chat").url.path == "/questionnaire"

    lesson.do_for(student, "time", minutes=5)
    assert "Here it is." in student.get("/chat").text
    until(lambda: statuses(lesson.study.export()) == ["complete"])


def test_a_reply_that_never_reached_the_page_is_unseen(school):
    student = school.student("V2")
    student.say("First")
    student.post(
        "/chat/messages?shown=0",
        data={"text": "Second", "send_id": "2"},
        headers={"HX-Request": "true"},
    )
    until(lambda: statuses(school.export("v2")) == ["complete", "complete"])
    until(lambda: only_row(school, Presence).shown)
    school.ahead = timedelta(minutes=16)
    until(lambda: statuses(school.export("v2")) == ["complete", "unseen"])

    # It had come by the stream, and the page could only say so now.
    student.get(f"/chat/updates?shown={only_row(school, Session).revision}")
    until(lambda: statuses(school.export("v2")) == ["complete", "complete"])


def test_a_page_that_is_behind_does_not_undo_what_was_seen(school):
    student = school.student("V2")
    student.say("First")
    until(lambda: only_row(school, Presence).shown == only_row(school, Session).revision)
    school.ahead = timedelta(minutes=16)
    until(lambda: only_row(school, Presence).shown is None)

    # The questionnaire's page says 0 as it looks for more time. A tab that slept says 1.
    for shown in (0, 1):
        school.ahead += timedelta(minutes=1)
        student.post(f"/chat/here?shown={shown}")
        until(lambda: only_row(school, Presence).seen_at > utc_now() + school.ahead - HALF_A_MINUTE)
        assert only_row(school, Presence).shown is None
    assert statuses(school.export("v2")) == ["complete"]


def test_finish_stores_what_was_shown_before_it_answers(school, monkeypatch):
    student = school.student("V2")
    until(lambda: only_row(school, Presence).shown)
    monkeypatch.setattr(Attendance, "note_shown", lambda *_: None)  # As if a kill lost the batch.
    student.say("First")
    student.post(f"/chat/finish?shown={only_row(school, Session).revision}")
    school.ahead = timedelta(minutes=1)
    until(lambda: only_row(school, Presence).shown is None)
    assert statuses(school.export("v2")) == ["complete"]


def minutes(lesson, column):
    return int(lesson.study.export().sessions[0][column]) / 60_000


def test_a_key_that_stays_dead_is_time_lost_and_a_closed_chat_earns_none(school, model):
    lesson = Lesson(school, conditions=["V2"])
    student = lesson.student()
    school.ahead = timedelta(minutes=12)
    asked(school, model, Fails(401), student).settled()
    school.ahead = timedelta(minutes=23)
    until(lambda: only_row(school, Session).status == "timed_out")
    assert minutes(lesson, "lost_ms") == pytest.approx(3, abs=0.5)
    assert minutes(lesson, "chat_ms") == pytest.approx(12, abs=0.5)

    lesson.do_for(student, "time", minutes=5)
    student.try_again()
    assert student.seconds_left() / 60 == pytest.approx(5 + 3, abs=0.5)
    assert minutes(lesson, "lost_ms") == 0


@on_sqlite
@pytest.mark.parametrize("closed_by", ["End", "Finish"])
def test_a_wait_that_closing_cuts_off_is_no_part_of_the_time_had(school, model, closed_by):
    lesson = Lesson(school, conditions=["V2"])
    student = asked(school, model, cut := Says("|Half a", finish="length"), lesson.student())
    school.ahead = timedelta(minutes=3)
    lesson.step("end") if closed_by == "End" else student.post("/chat/finish")
    assert minutes(lesson, "chat_ms") < 0.5
    cut.go_on()
    until(lambda: statuses(lesson.study.export()) == ["length"])
    assert lesson.study.export().turns[0]["tutor_text"] == ""


@on_sqlite
def test_a_pause_while_a_reply_holds_the_chat_open_leaves_no_session_stuck(school, model):
    lesson = Lesson(school, conditions=["V2"])
    student = asked(school, model, reply := Says("Here |it is."), lesson.student())
    until(lambda: "Here" in student.updates())
    school.ahead = timedelta(minutes=15, seconds=20)
    lesson.step("pause")
    reply.go_on()
    until(lambda: only_row(school, Session).status == "timed_out")
    school.ahead += timedelta(minutes=5)
    lesson.step("resume")
    lesson.do_for(student, "time", minutes=1)
    assert 30 < student.seconds_left() <= 60


@on_sqlite
def test_trying_a_filtered_message_again_and_again_does_not_stop_the_clock(school, model):
    model.rule = lambda body: azure_filters("hate")
    student = school.student("V2")
    student.say("Rude")
    for _ in range(4):
        school.ahead += timedelta(seconds=30)
        student.try_again()
    assert 30 <= given_back(school) < 60


@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
def test_noting_a_page_waits_for_no_session_and_so_deadlocks_with_none(school, database_url):
    student = school.student("V2")
    until(lambda: only_row(school, Presence).shown)
    with psycopg.connect(database_url) as finishing:
        finishing.execute("SELECT 1 FROM sessions FOR UPDATE")
        student.post("/chat/here?shown=7")
        until(lambda: only_row(school, Presence).shown == 7, seconds=10)
