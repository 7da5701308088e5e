import asyncio
import gc
import re

from app.classroom.chat.view import follow_chat
from app.classroom.seat import Seat
from app.classroom.worker.state import WorkerState
from app.clock import utc_now
from app.db.migrate import open_database
from app.lab.harness.server import free_port
from tests.support.model_server import Says
from tests.support.waiting import run


def first_with(events, words):
    return next(event for event in events if words in event)


def test_a_reply_streams_without_half_a_formula(school, model):
    model.replies.append(reply := Says(r"Look at $\frac{1}|{2}$ now."))
    student = school.student("V1")
    with student.events() as (response, events):
        assert "content-encoding" not in response.headers
        assert response.headers["x-accel-buffering"] == "no"
        student.post_message("My idea")
        assert "frac" not in first_with(events, "Look at")
        reply.go_on()
        assert r"\frac{1}{2}" in first_with(events, "tutor complete")


def test_a_stream_resumes_after_the_last_event_id(school):
    student = school.student("V2")
    student.say("First")
    with student.events() as (_, events):
        last_id = re.search(r"^id: (\d+)", first_with(events, "First"), re.MULTILINE)[1]
    student.say("Second")
    with student.events(**{"Last-Event-ID": last_id}) as (_, events):
        missed = next(events)
    assert "Second" in missed
    assert "First" not in missed


def test_a_quiet_stream_has_heartbeats(school, monkeypatch):
    monkeypatch.setattr("app.classroom.chat.view.HEARTBEAT_SECONDS", 0.1)
    with school.student("V2").events() as (_, events):
        next(events)
        assert "event: heartbeat" in next(events)


def test_any_worker_can_stream_a_reply_that_another_is_writing(school, model):
    model.replies.append(reply := Says("Early words, |late words."))
    student = school.student("V2")
    with school.worker(free_port()) as other_worker:
        watcher = school.device(other_worker)
        watcher.cookies = student.cookies
        with watcher.events() as (_, events):
            next(events)
            student.post_message("My idea")
            assert "late" not in first_with(events, "Early words")
            reply.go_on()
            assert "late words" in first_with(events, "tutor complete")


def test_a_stream_ends_when_the_code_moves_to_another_device(school):
    student = school.student("V2")
    with student.events() as (_, events):
        next(events)
        school.device().log_in(student.code)
        assert "event: ended" in "".join(events)


def test_a_page_that_closes_in_mid_query_leaves_nothing_behind(settings, caplog):
    async def close_in_mid_query():
        async with open_database(settings) as database:
            changes = follow_chat(WorkerState(database, None, utc_now), Seat("s_gone", "token"), 0)
            waiting = asyncio.ensure_future(anext(changes))
            await asyncio.sleep(0)
            waiting.cancel()
            await asyncio.wait(asyncio.all_tasks() - {asyncio.current_task()})
            return database.engine.pool.checkedout()

    assert run(close_in_mid_query()) == 0
    gc.collect()
    assert caplog.text == ""
