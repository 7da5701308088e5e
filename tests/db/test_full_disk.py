import contextlib
import sqlite3

import pytest
from sqlalchemy import event, text
from sqlalchemy.pool import Pool

from tests.support.model_server import Says
from tests.support.staff import words
from tests.support.teacher import Lesson
from tests.support.waiting import until

LONG = "😀" * 1990  # More than the room that is left on any page of SQLite's.
NO_ROOM = """
CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql
AS $$ BEGIN RAISE disk_full USING MESSAGE = 'could not extend file'; END $$;
CREATE TRIGGER no_room BEFORE INSERT ON turns EXECUTE FUNCTION no_room();
CREATE TRIGGER no_room BEFORE INSERT ON attempts EXECUTE FUNCTION no_room()
"""


@contextlib.contextmanager
def full_disk(school):
    """Each database's own error for it, with no need to mount anything."""
    if school.settings.database_url:
        school.in_database(lambda db: db.execute(text(NO_ROOM)))
        yield
        school.in_database(lambda db: db.execute(text("DROP FUNCTION no_room CASCADE")))
        return
    most_pages = 1
    with contextlib.closing(sqlite3.connect(school.settings.data_dir / "stratl.sqlite3")) as file:
        file.execute("VACUUM")  # It would use free pages first.

    def limit(connection, *_):
        with contextlib.closing(connection.cursor()) as cursor:
            cursor.execute(f"PRAGMA max_page_count = {most_pages}")

    event.listen(Pool, "checkout", limit)
    school._cleanup.callback(event.remove, Pool, "checkout", limit)
    yield
    most_pages = 2**30


@pytest.fixture
def lesson(school, monkeypatch):
    monkeypatch.setattr(
        "app.classroom.chat.replies.STORING_PAUSES", ()
    )  # None is spent on a full disk.
    return Lesson(school, conditions=["V2"])


def test_a_full_disk_is_named_to_all_and_the_lesson_goes_on_once_it_has_room(school, model, lesson):
    waiting, sending = lesson.student(0), lesson.student(1)
    sending.say(LONG)
    model.replies.append(held := Says(f"Half |{'a long reply ' * 400}"))
    waiting.post_message("Sent before")
    until(lambda: "Half" in waiting.updates())
    with full_disk(school):
        held.go_on()
        until(lambda: "StratL-Disk" in waiting.get("/chat/updates").headers)
        refusal = sending.post_message(LONG, "one-id")
        assert (refusal.status_code, "full" in words(refusal)) == (507, True)
        until(lambda: "disk is full" in str(lesson.board()))
        assert sending.get("/chat").is_success
    assert sending.post_message(LONG, "one-id").is_success
    sending.settled(), waiting.settled()
    assert "a long reply" in waiting.updates()
    turns = sorted((it["student_text"], it["reply_status"]) for it in lesson.study.export().turns)
    assert turns == [("Sent before", "complete"), (LONG, "complete"), (LONG, "complete")]
