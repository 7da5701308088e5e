import signal
from datetime import timedelta

import pytest
from sqlalchemy import update

from app.clock import utc_now
from app.db.tables import Turn
from benchmarks.serving import PROGRAM
from tests.support.model_server import HAS_THOUGHT, Says
from tests.support.school import School, on_sqlite
from tests.support.student import Student
from tests.support.waiting import until


def test_a_killed_server_comes_back_and_answers_the_message_it_had(stratl, settings, model):
    school = School(settings)
    model.replies.extend(
        [Says("First reply."), Says(f"{HAS_THOUGHT}Half |never"), Says("Second reply.")]
    )
    with Student(stratl.url) as student:
        with stratl.serving() as server:
            student.log_in(server.codes[0])
            student.say("First")
            student.post_message("Second")
            until(lambda: "Half" in student.updates())
            before, left = school.export("demo").sessions, student.seconds_left()
            server.stop(signal.SIGKILL)
        with stratl.serving():
            assert all(part in student.settled() for part in ("First reply.", "Second reply."))
            assert left - 5 < student.seconds_left() <= 900
    export = school.export("demo")
    for column in ("session_id", "condition", "problem", "started_at", "status"):
        assert [row[column] for row in export.sessions] == [row[column] for row in before]
    assert [turn["reply_status"] for turn in export.turns] == ["complete", "complete"]


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
@on_sqlite
def test_stopping_ends_streams_and_lets_a_reply_finish(stratl, settings, model, how):
    stratl.program = PROGRAM  # A forked one ends in another way.
    model.replies.append(reply := Says(f"{HAS_THOUGHT}Unlogged |reply."))
    with stratl.serving() as server, Student(stratl.url) as student:
        student.log_in(server.codes[0])
        student.post_message("Unlogged words")
        with student.events() as (_, events):
            next(event for event in events if "Unlogged</p>" in event)
            server.process.send_signal(how)
            assert not any("reply." in event for event in events)
        reply.go_on()
        server.process.wait(30)
        assert "Traceback" not in server.output
        assert "Unlogged" not in server.output
    (turn,) = School(settings).export("demo").turns
    assert (turn["reply_status"], turn["tutor_text"]) == ("complete", "Unlogged reply.")


@pytest.fixture
def stopped_in_mid_reply(settings, model, monkeypatch):
    monkeypatch.setattr("app.classroom.worker.upkeep.STOPPING_GRACE_SECONDS", 0.1)
    model.replies.append(Says("Half |never"))
    with School(settings) as school:
        student = school.student("V2")
        student.post_message("My idea")
        until(lambda: "Half" in student.updates())
    return school


def test_a_reply_too_slow_for_a_stop_is_handed_to_the_next_server(stopped_in_mid_reply, model):
    with stopped_in_mid_reply as school:
        until(lambda: school.export("v2").turns[0]["reply_status"] == "complete")
    assert len(model.requests) == 2


def test_a_dropped_reply_is_recorded_once_its_session_is_over(stopped_in_mid_reply, model):
    school = stopped_in_mid_reply
    school.ahead = timedelta(hours=1)
    assert school.export("v2").sessions[0]["status"] == "timed_out"
    with school:
        until(lambda: school.export("v2").turns[0]["reply_status"] == "interrupted")
    assert len(model.requests) == 1


def test_a_worker_that_lost_its_turn_cannot_overwrite_the_new_reply(school, model):
    model.replies.extend([slow := Says("Old |reply."), Says("New reply.")])
    student = school.student("V2")
    student.post_message("My idea")
    until(lambda: "Old" in student.updates())
    # As if another worker had taken the turn over, and then died.
    school.in_database(lambda db: db.execute(update(Turn).values(attempt=2, lease_until=utc_now())))
    slow.go_on()
    assert "New reply." in student.settled()
    assert [it["record"]["tutor_text"] for it in school.export("v2").records] == ["New reply."]


def test_the_demo_follows_the_settings_even_in_mid_session(settings, model):
    with School(settings) as school:
        student = school.device()
        student.log_in(school.codes(1)[0])
        student.say("First")
    for _ in range(2):
        with School(settings.model_copy(update={"model": "newer"})) as school:
            device = school.device()
            device.log_in(student.code)
            device.say("Again")
    assert [call["model"] for call in model.tutor_calls] == ["scripted", "newer", "newer"]
    export = school.export("demo")
    assert [record["design_version"] for record in export.records] == [1, 2, 2]
    assert len(export.designs) == 2
