"""Students who send together share a transaction, and none pays for another's trouble."""

import psycopg
import pytest

from app.classroom.chat import messages
from tests.support.model_server import DEFAULT_REPLY
from tests.support.waiting import at_once


@pytest.fixture
def room(school, monkeypatch):
    """Six students, whose messages fall into one batch if they are sent within its pause."""
    students = [school.student("V2"), *(school.device() for _ in range(5))]
    for student, code in zip(students[1:], school.codes(5, "v2"), strict=True):
        student.log_in(code)
    monkeypatch.setattr("app.classroom.worker.state.WorkerState.crowding", 1)
    monkeypatch.setattr(messages, "CROWDED_APART_SECONDS", 0.5)
    students[0].say("First")
    return students


def stored(school):
    turns = school.export("v2").turns
    assert {turn["tutor_text"] for turn in turns} == {DEFAULT_REPLY}
    return sorted(turn["student_text"] for turn in turns)


def send_together(sendings):
    answers = at_once(lambda sending: sending[0].post_message(*sending[1:]), sendings)
    for student, *_ in sendings:
        student.settled()
    return [answer.status_code for answer in answers]


def test_each_is_stored_once_and_a_refusal_is_only_its_own(school, room):
    sendings = [(student, f"Idea {n}", f"id{n}") for n, student in enumerate(room[:5])]
    assert send_together([*sendings, sendings[1], (room[5], " ")]) == [200] * 6 + [422]
    assert stored(school) == ["First", *(f"Idea {n}" for n in range(5))]


def test_a_message_that_breaks_its_batch_costs_nobody_else_theirs(school, room, monkeypatch):
    circling = messages.circling
    monkeypatch.setattr(
        messages, "circling", lambda said: circling(said) if said[-1] != "!" else 1 / 0
    )
    sendings = [(student, f"Idea {n}") for n, student in enumerate(room[:5])]
    assert send_together([*sendings, (room[5], "!")]) == [200] * 5 + [500]
    assert stored(school) == ["First", *(f"Idea {n}" for n in range(5))]


@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
def test_a_locked_session_holds_up_nobody_else(school, room, database_url):
    held, other = room[:2]
    with psycopg.connect(database_url) as connection:
        session_id = held.cookies["stratl_student"].partition(".")[0]
        connection.execute("SELECT 1 FROM sessions WHERE id = %s FOR UPDATE", [session_id])

        def send(student):
            student.say("Held" if student is held else "Free")
            if student is other:
                connection.rollback()

        at_once(send, [held, other])
    assert stored(school) == ["First", "Free", "Held"]
