import contextlib
import json
import signal
from logging import getLogger
from unittest.mock import AsyncMock

import pytest
import uvicorn
from fastapi import FastAPI
from prometheus_client.parser import text_string_to_metric_families
from uvicorn.lifespan.on import LifespanOn

from app.logs import start_logging
from app.web.monitoring import RequestLog
from benchmarks.serving import PROGRAM
from tests.support.model_server import HAS_THOUGHT, Fails, Says
from tests.support.school import School
from tests.support.staff import PASSWORD, Staff
from tests.support.student import Student
from tests.support.waiting import run, until

TOKEN = "a-token-of-some-length"


@pytest.fixture
def database_url():
    return None


def scrape(device, token=TOKEN):
    answer = device.get("/metrics", headers={"Authorization": f"Bearer {token}"})
    if not answer.is_success:
        return answer.status_code
    return [it for each in text_string_to_metric_families(answer.text) for it in each.samples]


def total(samples, name, **labels):
    own = [it for it in samples if it.name == f"stratl_{name}"]
    return sum(it.value for it in own if labels.items() <= it.labels.items())


def test_the_log_and_the_metrics_tell_what_happened_and_hold_nothing_private(stratl, model):
    stratl.settings |= {"STRATL_LOG_LEVEL": "INFO", "STRATL_METRICS_TOKEN": TOKEN}
    model.replies += [Says("A private reply"), Fails(401, "sk-test-secret: private words")]
    with stratl.serving() as server, Student(stratl.url) as student, Staff(stratl.url) as lead:
        link = next(it for it in server.output.split() if "/staff/join/" in it)
        lead.join(link, "lead")
        lead.sign_in("a private username", "a private password")
        student.log_in(code := server.codes[0])
        student.say("A private message")
        student.say("More private words")
        student.get("/a-private-path?private")
        assert [scrape(student, it) for it in ("x", TOKEN[:-1], f"{TOKEN}x")] == [401] * 3
        assert lead.get("/metrics").status_code == 401
        samples, secrets = scrape(student), [*student.cookies.values(), *lead.cookies.values()]
        announced, brace, log = server.output.partition("{")

    assert total(samples, "replies_total", ending="complete") == 1
    assert total(samples, "replies_total") == 2
    assert total(samples, "reply_wait_seconds_count") == 1
    assert total(samples, "requests_total", route="/chat/messages", status="200") == 2
    assert total(samples, "events_total", event="wrong_password") == 1
    assert [total(samples, it) for it in ("active_sessions", "database_up")] == [1, 1]

    entries = [json.loads(line) for line in (brace + log).splitlines()]
    assert {"request", "reply", "call_failed", "signed_in"} <= {it["event"] for it in entries}
    assert all({"time", "level", "message", "worker"} <= {*it} for it in entries)
    private = ["private", "sk-test", "127.0.0.1", TOKEN, PASSWORD, link[-20:], code]
    private += [it[-20:] for it in secrets if len(it) > 20]
    assert [it for it in private if it in log + str(samples)] == []
    assert "sk-test" not in announced


@contextlib.contextmanager
def logging_at(level):
    root, own = getLogger(), getLogger("app")
    before = root.handlers[:], own.level
    start_logging(level)
    try:
        yield
    finally:
        root.handlers = before[0]
        own.setLevel(before[1])


def fail_anywhere():
    try:
        int("private words")
    except ValueError:
        getLogger("app.anywhere").exception("It failed.")


def fail_to_start():
    @contextlib.asynccontextmanager
    async def lifespan(app):
        yield int("private words")

    async def start():
        await LifespanOn(uvicorn.Config(FastAPI(lifespan=lifespan), log_config=None)).startup()

    run(start())


@pytest.mark.parametrize("fail", [fail_anywhere, fail_to_start])
def test_an_error_is_logged_by_its_kind_and_place_without_its_words(capsys, fail):
    with logging_at("warning"):
        fail()
    entry = json.loads((written := capsys.readouterr().err).splitlines()[0])
    assert (entry["error"], "test_monitoring.py:" in entry["at"][-1]) == ("ValueError", True)
    assert "private" not in written


@pytest.mark.parametrize(("begun", "status"), [(False, 500), (True, 200)])
def test_a_request_that_fails_is_logged_once(capsys, begun, status):
    async def failing(scope, receive, send):
        if begun:
            await send({"type": "http.response.start", "status": 200})
        raise ZeroDivisionError

    with logging_at("info"), pytest.raises(ZeroDivisionError):
        run(RequestLog(failing)({"type": "http", "method": "GET"}, None, AsyncMock()))
    assert [json.loads(it)["status"] for it in capsys.readouterr().err.splitlines()] == [status]


def test_a_stop_lets_a_reply_finish_and_a_second_ctrl_c_leaves_it_for_the_next_start(
    stratl, model, settings
):
    stratl.program = PROGRAM  # A forked one ends in another way.
    model.replies += [
        first := Says(f"{HAS_THOUGHT}Half |a reply"),
        Says(f"{HAS_THOUGHT}Never |finished"),
    ]
    with stratl.serving() as server, Student(stratl.url) as one, Student(stratl.url) as two:
        for student, code, words in zip((one, two), server.codes, ("Half", "Never"), strict=False):
            student.log_in(code)
            student.post_message(words)
            until(lambda: f"<p>{words}</p>" in student.updates())  # noqa: B023
        server.process.send_signal(signal.SIGTERM)
        until(lambda: '"stopping"' in server.output)
        first.go_on()

        def endings(school):
            return {it["student_text"]: it["reply_status"] for it in school.export("demo").turns}

        until(lambda: endings(School(settings))["Half"] == "complete")
        assert server.process.poll() is None
        server.stop(signal.SIGINT)
    assert endings(School(settings))["Never"] == "pending"
    with School(settings) as next_start:
        until(lambda: endings(next_start) == {"Half": "complete", "Never": "complete"})
