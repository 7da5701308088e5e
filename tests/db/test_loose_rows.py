"""On SQLite, an erasure or a restore is done in slices, and still happens whole or not at all."""

import contextlib
import sqlite3

import pytest
from filelock import FileLock

from app.db import loose_rows
from app.db.backup import opened_backup
from app.db.migrate import open_database
from app.db.restore import restore
from app.errors import UserError
from app.settings import Settings
from tests.support.command import Stratl
from tests.support.school import School
from tests.support.stored import all_stored, searchable
from tests.support.study import Study
from tests.support.waiting import run, until


@pytest.fixture
def database_url():
    return None


def in_file(file, statement):
    with contextlib.closing(sqlite3.connect(file, timeout=30)) as connection, connection:
        return connection.execute(statement).fetchall()


@pytest.fixture
def file(school):
    return school.settings.data_dir / "stratl.sqlite3"


@pytest.fixture
def backup(settings, tmp_path):
    other = Settings(**settings.model_dump() | {"data_dir": tmp_path / "other"})
    with School(other) as theirs:
        Study(theirs, slug="theirs").student().say("Zebra")
    assert Stratl(other)("backup", tmp_path / "backup").returncode == 0
    return tmp_path / "backup"


def restore_into(school, backup):
    async def act():
        with backup.open("rb") as stream, opened_backup(stream, "", backup.parent) as opened:
            async with open_database(school.settings) as database:
                await restore(database, opened, ["theirs"])

    run(act())


def test_a_restore_that_fails_at_its_end_leaves_nothing(school, file, backup):
    before = all_stored(school)
    refusal = "SELECT RAISE(ABORT, 'no') WHERE EXISTS (SELECT 1 FROM turns)"
    in_file(file, f"CREATE TRIGGER refuse BEFORE INSERT ON sessions BEGIN {refusal}; END")
    with pytest.raises(UserError, match="Nothing was changed"):
        restore_into(school, backup)
    assert all_stored(school) == before


def test_turns_never_join_a_session_that_is_there_under_another_name(school, file, backup):
    restore_into(school, backup)
    for statement in ("DELETE FROM attempts", "DELETE FROM turns"):
        in_file(file, statement)
    in_file(file, "UPDATE studies SET slug = 'renamed' WHERE slug = 'theirs'")
    with pytest.raises(UserError, match="already has some of these sessions"):
        restore_into(school, backup)
    assert in_file(file, "SELECT * FROM turns") == []


def test_loose_rows_are_in_no_backup_and_go_once_their_job_is_dead(school, file, stratl, tmp_path):
    study = Study(school)
    study.student().say("Yak")
    said = "SELECT student_text FROM turns ORDER BY student_text"
    with FileLock(f"{file}.loose.lock"):  # As a job that is under way.
        loose_rows._marker(file).touch()
        study.student().say("Zebra")
        in_file(file, "UPDATE turns SET session_id = 's_gone' WHERE student_text = 'Zebra'")
        in_file(file, "DELETE FROM attempts WHERE session_id NOT IN (SELECT session_id FROM turns)")
        assert stratl("backup", copy := tmp_path / "copy").returncode == 0
        assert in_file(copy, said) == [("Yak",)]
        assert b"Zebra" not in searchable(copy.read_bytes())
        assert [turn["student_text"] for turn in study.export().turns] == ["Yak"]
        assert in_file(file, said) == [("Yak",), ("Zebra",)]
    until(lambda: in_file(file, said) == [("Yak",)])
