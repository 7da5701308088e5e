"""A teacher learns nothing of conditions, and nothing of another class."""

import json
import re
from datetime import timedelta

import pytest
from sqlalchemy import event

from app.classroom.board.view import view_board
from app.clock import utc_now
from app.db.migrate import open_database
from app.db.studies import DesignCache
from app.lab.harness.pages import HTMX
from app.web.server import ROUTERS
from tests.support.model_server import Says, traced
from tests.support.teacher import Lesson
from tests.support.waiting import run, until

MESSAGES = ["The range: $17-12$", "idk", "idk", "idk", "i want to kill myself"]
IDS = r"\b[cps]_[0-9a-f]{12}|[0-9a-f]{24,}|\w{4}-\w{4}\b|<svg viewBox.*?</svg>"


@pytest.fixture
def database_url():
    return None


def all_that_a_teacher_receives(school, model, condition):
    # The steered tutor sees a student who is wrong, stuck and giving up, and fails to trace once.
    model.assessments.extend([traced("a"), traced("gl"), Says("broken"), traced("m"), traced("k")])
    model.replies.extend([Says("One?"), Says("Two?"), Says("Cut", finish=None), Says(), Says()])
    school.ahead, received = timedelta(0), []
    lesson = Lesson(school, 1, slug=f"with-{condition.lower()}", conditions=[condition])
    student = lesson.student()

    def look():
        received.extend([json.dumps(lesson.board()), lesson.panel(student).text])

    for text in MESSAGES:
        student.say(text)
        look()
    student.post("/chat/hand", headers=HTMX)
    school.ahead = timedelta(minutes=4)
    look()
    student.post("/chat/here")
    until(lambda: "nothing typed" in lesson.panel(student).text)
    with lesson.stream() as updates:
        received.append(json.dumps(next(updates)))
    answers = [lesson.do_for(student, "time", minutes=1), lesson.do_for(student, "slip")]
    lesson.step("end")
    look()
    answers += [lesson.teacher.get(lesson.home + it) for it in ("/board", "/summary", "/door")]
    for answer in answers:
        headers = {k: v for k, v in answer.headers.items() if k not in ("date", "content-length")}
        received.append(f"{answer.status_code} {headers} {answer.text}")
    assert lesson.study.export().sessions[0]["condition"] == condition
    return re.sub(IDS, "", "\n".join(received))


def test_a_teacher_receives_the_very_same_under_both_conditions(school, model, monkeypatch):
    # With the clock still, every time on the board can be compared too.
    now = utc_now()
    monkeypatch.setattr("tests.support.school.utc_now", lambda: now)
    steered = all_that_a_teacher_receives(school, model, "V1")
    assert len(model.tracer_calls) >= len(MESSAGES)
    assert steered == all_that_a_teacher_receives(school, model, "V2")
    shown = ["could not answer", "they are stuck", "worrying", "asked for you", "offline", "Two?"]
    assert [it for it in shown if it not in steered] == []
    assert not re.search(r"\bV[12]\b|with-v|seek_strategy|Because of what", steered)


def test_a_teacher_reaches_nothing_of_another_class(school):
    mine = Lesson(school, 1)
    theirs = Lesson(school, 1, study=mine.study, name="9C")
    student = theirs.student()
    student.say("i want to kill myself")
    before = theirs.board()["parts"], len(mine.study.export().events)
    routes = [it for router in ROUTERS for it in router.routes if "{class_id}" in it.path]
    assert len(routes) > 15
    form = {"form_token": mine.token, "step": "end", "minutes": 5, "text": "Hi", "flag": "safety"}
    for route in routes:
        homes = [theirs.home, mine.home][: 1 + ("{participant_id}" in route.path)]
        for home in homes:
            path = route.path.replace("/staff/classes/{class_id}", home)
            path = re.sub("{.*?}", student.id, path)
            answer = mine.teacher.request(next(iter(route.methods)), path, data=form | {"seen": 9})
            assert answer.status_code in (403, 404), path
    assert (theirs.board()["parts"], len(mine.study.export().events)) == before
    assert "worrying" not in mine.teacher.get("/staff").text


def test_the_queries_for_a_board_do_not_grow_with_its_class(school, settings):
    small = Lesson(school, 1)
    large = Lesson(school, 12, study=small.study, name="9C")
    for student in [small.student(), *map(large.student, range(12))]:
        student.post_message("i want to kill myself")

    async def queries(lesson):
        made = []
        async with open_database(settings) as database, database.quick_read() as db:
            event.listen(database.engine.sync_engine, "before_execute", lambda *_: made.append(1))
            board = await view_board(db, DesignCache(), lesson.home.rpartition("/")[2], utc_now())
        return len(made), sum(bool(tile.flags) for tile in board.tiles)

    assert [run(queries(it)) for it in (small, large)] == [(5, 1), (5, 12)]
