"""A full server asks newcomers to wait, and keeps out nobody who is in a lesson."""

import contextlib
from types import SimpleNamespace

import pytest

from app.classroom.worker.capacity import Capacity
from tests.support.lessons import PAGE, RATINGS, lessons
from tests.support.online import OnlineStudy
from tests.support.staff import words
from tests.support.study import Study, answer_assent
from tests.support.teacher import Lesson
from tests.support.waiting import until

FULL = "The server is full just now"


@pytest.fixture
def database_url():
    return None


@pytest.fixture
def settings(settings):
    return settings.model_copy(update={"max_chats": 1})


@contextlib.contextmanager
def full(school):
    with school.student("V2").events() as (_, events):
        next(events)
        yield


def test_a_newcomer_waits_with_nothing_used_up(school):
    study = Study(school, language="en")
    first, second = study.codes(2)
    study.student(first)
    with full(school):
        page = study.student(second).page
        assert (page.status_code, FULL in words(page), second in page.text) == (429, True, True)
        assert study.student(first).page.url.path == "/chat"
        assert len(study.export().sessions) == 1
    until(lambda: study.student(second).page.url.path == "/chat")


def test_one_who_is_reading_the_consent_page_is_in(school):
    study = Study(school, assent="Will you take part?")
    reading, late = study.codes(2)
    student = study.student(reading)
    with full(school):
        assert FULL in words(study.student(late).page)
        assert answer_assent(student, "yes").url.path == "/chat"


def test_a_later_lesson_waits_too(school):
    lesson = Lesson(school, 1, **lessons([RATINGS], [PAGE]))
    student = lesson.student(0)
    student.post("/questionnaire", data={item["id"]: "1" for item in RATINGS["questionnaire"]})
    lesson.post("release")
    with full(school):
        assert FULL in words(lesson.student(0).page)
    until(lambda: lesson.student(0).page.url.path == "/page")


def test_a_link_says_to_come_back(school):
    study = OnlineStudy(school)
    inside = study.join("inside")
    with full(school):
        assert FULL in words(study.visit("late").page)
        assert FULL in words(study.join("late").page)
        assert study.visit("inside", inside).page.url.path == "/chat"
    assert len(study.key()) == 1


@pytest.mark.parametrize(
    ("chats", "busy", "turns", "seconds_to_store", "unread", "is_full"),
    [
        ((1000, 1000), 0.5, 30, 0.02, 30, False),
        ((1000, 1000), 0.8, 30, 0.02, 30, True),
        ((1000, 1000), 0.5, 30, 0.5, 30, True),
        ((1000, 1000), 0.5, 30, 0.02, 500, True),
        ((500, 1000), 0.5, 30, 0.02, 30, True),  # Half of them have yet to write.
        ((0, 1900), 1.0, 0, 0.02, 0, False),  # A school logs in.
        ((100, 100), 1.0, 30, 0.5, 30, False),  # Three classes, on a machine that is busy anyway.
    ],
)
def test_it_goes_by_its_own_pace(
    monkeypatch, chats, busy, turns, seconds_to_store, unread, is_full
):
    capacity = Capacity(2200)
    for second in range(30):
        clock = SimpleNamespace(monotonic=second.__float__, thread_time=(second * busy).__float__)
        monkeypatch.setattr("app.classroom.worker.capacity.time", clock)
        for _ in range(turns):
            capacity.note_turn(seconds_to_store)
        capacity.read(chats[0] + (chats[1] - chats[0]) * second // 29)
    capacity.unread = unread
    assert capacity.is_full(chats[1]) is is_full
