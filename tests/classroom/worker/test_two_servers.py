"""Two servers on one Postgres, with a student's requests going to either."""

import re

import psycopg
import pytest

from app.lab.harness.server import free_port
from tests.support.model_server import Says
from tests.support.study import Study
from tests.support.waiting import at_once, until

pytestmark = pytest.mark.parametrize("database_url", ["postgres"], indirect=True)


@pytest.fixture
def no_polling(monkeypatch):
    async def nothing(*_):
        pass

    monkeypatch.setattr("app.classroom.worker.signals.Signals.notice_other_workers", nothing)
    monkeypatch.setattr("app.classroom.worker.upkeep.renew_leases", nothing)
    monkeypatch.setattr("app.classroom.chat.view.OTHER_WORKER_SECONDS", 60)


@pytest.fixture
def second(school):
    with school.worker(free_port()) as url:

        def same_device(student):
            device = school.device(url)
            device.cookies = student.cookies
            return device

        yield same_device


def first_with(events, words):
    return next(event for event in events if words in event)


def test_words_cross_by_notification_alone_and_a_stream_resumes_on_the_other_server(
    no_polling, school, second, model
):
    model.replies.append(reply := Says("Early 'words', |late\nwords: é."))
    there = second(here := school.student("V2"))
    with there.events() as (_, events):
        next(events)
        here.post_message("My idea")
        last_id = re.search(r"^id: (\d+)", first_with(events, "Early"), re.MULTILINE)[1]
    assert "Early" in there.updates()
    with here.events(**{"Last-Event-ID": last_id}) as (_, events), there.events() as (_, others):
        assert "Early" in next(events)
        reply.go_on()
        assert "words: é." in first_with(events, "tutor complete")
        assert "words: é." in first_with(others, "tutor complete")


def test_a_reply_too_long_for_a_notification_still_crosses(school, second, model):
    model.replies.append(reply := Says("é" * 3000 + " middle |end."))
    there = second(here := school.student("V2"))
    with there.events() as (_, events):
        here.post_message("My idea")
        first_with(events, "middle")
        reply.go_on()
        assert "end." in first_with(events, "tutor complete")


def test_limits_hold_across_servers(school, second, model):
    study = Study(school, conditions=["V2"], messages_a_minute=2, token_budget=3 * 127)
    here, classmate = map(study.student, study.codes(2))
    there = second(here)
    model.replies.append(reply := Says("|Once."))
    sent = at_once(lambda it: it[0].post_message(it[1]).status_code, [(here, "A"), (there, "B")])
    assert sorted(sent) == [200, 409]
    reply.go_on()
    there.settled()
    there.say("Two")
    assert here.post_message("Three").status_code == 429
    classmate.say("Mine")
    assert "reached this study" in second(classmate).say("Past the budget")
    assert len(model.requests) == 3


def test_a_lesson_goes_on_when_postgres_drops_every_connection(
    school, second, database_url, caplog
):
    there = second(here := school.student("V2"))
    here.say("Before")
    with psycopg.connect(database_url, autocommit=True) as connection:
        connection.execute(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
            "WHERE datname = current_database() AND pid <> pg_backend_pid()"
        )
    with there.events() as (_, events):
        assert here.post_message("After").status_code == 200
        next(it for it in events if "After" in it and "tutor writing" not in it)
    until(lambda: "this worker polls" in caplog.text)
