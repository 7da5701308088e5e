"""The server goes down, or its clock is set, in the middle of a lesson."""

import threading
from datetime import timedelta

import pytest

from app.classroom.worker.outages import Heartbeat
from app.clock import steady_seconds, utc_now
from app.db.tables import Presence, Pulse, Session
from app.lab.harness.server import free_port
from tests.support.lab import invoked
from tests.support.model_server import Says
from tests.support.school import Export, School, on_sqlite
from tests.support.stored import only_row
from tests.support.teacher import Lesson
from tests.support.waiting import until


def events(school, kind):
    return [row["detail"] for row in school.export("v2").events if row["kind"] == kind]


@pytest.fixture
def down_at_minute_11(settings, model):
    with School(settings) as school:
        student = school.student("V2")
        school.ahead = timedelta(minutes=11)
        student.say("My idea")
        for table, column in ((Pulse, "beat_at"), (Presence, "seen_at")):
            until(lambda: getattr(only_row(school, table), column) > utc_now())  # noqa: B023
        left = student.seconds_left()
    return school, student.code, left


def test_an_outage_from_minute_11_to_16_is_given_back_once(down_at_minute_11):
    school, code, left = down_at_minute_11
    school.ahead = timedelta(minutes=16)
    with school, school.worker(free_port()):
        assert only_row(school, Session).lost_ms == pytest.approx(left * 1000, abs=5000)
        student = school.device()
        assert student.log_in(code).url.path == "/chat"
        assert left - 20 < student.seconds_left() < left + 3
    session = only_row(school, Session)
    assert 300_000 <= session.outage_ms <= session.given_back_ms < 500_000
    assert session.lost_ms == 0
    assert events(school, "outage") == [f"{round(session.outage_ms / 1000)} s"]


def test_an_outage_that_outlasts_the_lesson_is_time_lost(down_at_minute_11):
    school, code, left = down_at_minute_11
    school.ahead = timedelta(days=1)
    with school:
        assert school.device().log_in(code).url.path == "/questionnaire"
    session = only_row(school, Session)
    assert (session.status, session.given_back_ms) == ("timed_out", 0)
    assert session.lost_ms == pytest.approx(left * 1000, abs=5000)
    assert len(events(school, "outage")) == 1


def test_an_export_says_so_though_the_server_never_came_back(settings, stratl, tmp_path):
    school = School(settings)
    school.ahead = -timedelta(minutes=20)
    with school:
        school.student("V2")
    arguments = ("export", "v2", "--out", tmp_path / "out", "--format", "csv,jsonl")
    assert invoked(*arguments, env=stratl.settings).exit_code == 0
    export = Export(tmp_path / "out")
    (session,) = export.sessions
    assert (session["status"], int(session["chat_ms"]) + int(session["lost_ms"])) == (
        "timed_out",
        900_000,
    )
    assert int(session["lost_ms"]) > 850_000
    assert "outage" in [row["kind"] for row in export.events]


@pytest.fixture
def set_clock(monkeypatch):
    """Steps the system's clock, for the server and for the test."""
    by = [timedelta(0)]
    for module in ("app.classroom.worker.outages", "tests.support.school"):
        monkeypatch.setattr(f"{module}.utc_now", lambda: utc_now() + by[0])
    return lambda seconds: by.__setitem__(0, timedelta(seconds=seconds))


@pytest.mark.parametrize("seconds", [-2, -3600, 3600])
def test_a_clock_that_steps_during_a_reply_changes_no_wait_or_time(
    school, model, set_clock, seconds
):
    model.replies.append(reply := Says("|Here."))
    student = school.student("V2")
    with school.worker(free_port()) as second:
        student.post_message("My idea")
        until(lambda: model.tutor_calls)
        left = student.seconds_left()
        set_clock(seconds)
        assert left - 20 < student.seconds_left() <= left
        school.device(second).get("/healthz")
        reply.go_on()
        assert "Here." in student.settled()
    assert 0 < int(school.export("v2").turns[0]["wait_ms"]) < 30_000
    assert len(model.tutor_calls) == 1
    assert events(school, "clock_stepped") == [f"{seconds} s"]


@on_sqlite
@pytest.mark.parametrize("seconds", [-3600, 3600])
def test_a_step_in_the_middle_of_a_request_changes_no_time(school, set_clock, monkeypatch, seconds):
    lesson = Lesson(school, conditions=["V2"])
    student = lesson.student()
    left, resumed = student.seconds_left(), threading.Event()
    beat = Heartbeat.beat

    async def late_beat(heartbeat):
        if resumed.is_set():
            await beat(heartbeat)

    monkeypatch.setattr(Heartbeat, "beat", late_beat)
    set_clock(seconds)
    assert student.post_message("My idea").status_code == 200
    latecomer = lesson.student(1)
    resumed.set()
    for pupil in (student, latecomer):
        assert left - 120 < pupil.seconds_left() < left + 120


@on_sqlite
def test_a_machine_that_slept_gives_the_time_back(school, monkeypatch):
    student = school.student("V2")
    until(lambda: only_row(school, Pulse).beat_at > only_row(school, Session).started_at)
    asleep = [0]
    monkeypatch.setattr(
        "app.classroom.worker.outages.steady_seconds", lambda: steady_seconds() + asleep[0]
    )
    for module in ("app.classroom.worker.outages", "tests.support.school"):
        monkeypatch.setattr(f"{module}.utc_now", lambda: utc_now() + timedelta(seconds=asleep[0]))
    asleep[0] = 20 * 60
    assert student.seconds_left() > 860
    assert only_row(school, Session).outage_ms >= 20 * 60_000
