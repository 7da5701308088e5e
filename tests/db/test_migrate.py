import contextlib
import json
from datetime import datetime, timedelta
from pathlib import Path

import pytest
import sqlalchemy
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import JSON, DateTime, MetaData, text

from app.clock import utc_now
from app.db.database import Database
from app.db.migrate import alembic_config, open_database
from app.db.tables import Base
from app.errors import UserError
from tests.support.model_server import traced
from tests.support.school import School
from tests.support.staff import words
from tests.support.waiting import at_once, run


def test_the_migrations_build_exactly_the_tables(settings):
    async def drift():
        async with open_database(settings) as database, database.engine.connect() as connection:
            return await connection.run_sync(
                lambda it: compare_metadata(MigrationContext.configure(it), Base.metadata)
            )

    assert run(drift()) == []


def test_several_commands_may_meet_an_empty_database_at_once(stratl):
    messages = at_once(lambda _: stratl.mistake("study", "codes", "demo", "--count", 1), range(3))
    assert all("this database is empty" in message for message in messages)


def test_a_database_from_a_newer_release_is_refused(settings):
    school = School(settings)
    school.in_database(lambda db: db.execute(text("UPDATE alembic_version SET version_num='9999'")))
    with pytest.raises(UserError, match="newer StratL"):
        school.codes(1)


def store_as_first_release(settings, stored):
    def fill(connection):
        command.upgrade(alembic_config(connection), "0001")
        for name, rows in stored.items():
            table = sqlalchemy.Table(name, MetaData(), autoload_with=connection)
            for row in rows:
                for key in (key for key in row if row[key] is not None):
                    if isinstance(table.c[key].type, DateTime):
                        row[key] = datetime.fromisoformat(row[key] + "Z")
                    elif isinstance(table.c[key].type, JSON):
                        row[key] = json.loads(row[key])
                connection.execute(table.insert(), row)

    async def first_release():
        async with contextlib.aclosing(Database(settings)) as it, it.writer.begin() as connection:
            await connection.run_sync(fill)

    run(first_release())


def test_what_the_first_release_stored_opens_whole_and_its_lesson_goes_on(settings, model):
    stored = json.loads(Path(__file__).with_name("stored-0001.json").read_text())
    store_as_first_release(settings, stored)
    school, (session,) = School(settings), stored["sessions"]
    school.ahead = session["started_at"] + timedelta(minutes=1) - utc_now()
    with school:
        student = school.device()
        student.log_in(stored["participants"][0]["code"])
        model.assessments.append(traced("a"))
        student.say("Still Ivan")
        page = words(school.lead.get(f"/staff/sessions/{session['id']}"))
    export = school.export("v1")
    assert [turn["intents"] for turn in export.turns] == ["guide_self_correction", "correct"]
    assert export.records[0]["record"] == stored["attempts"][0]["record"]
    assert [design["hash"] for design in export.designs] == [stored["designs"][0]["hash"]]
    school.ahead += timedelta(minutes=20)
    # Two calls of 120 tokens before the upgrade, and two after it.
    assert school.export("v1").sessions[0]["prompt_tokens"] == "480"
    assert "Ivan, because he scores most" in page


def test_students_from_before_the_board_get_a_pseudonym_each(settings):
    stored = json.loads(Path(__file__).with_name("stored-0001.json").read_text())
    (first,) = stored["participants"]
    stored["participants"] += [first | {"id": f"p_{n}", "code": f"CODE000{n}"} for n in range(2)]
    store_as_first_release(settings, stored)
    school = School(settings)
    school.codes(1, "v1")
    numbers = school.in_database(lambda db: db.scalars(text("SELECT number FROM participants")))
    assert sorted(numbers) == [0, 1, 2, 3]


def test_older_turns_are_known_as_filtered_by_any_of_their_attempts(settings):
    stored = json.loads(Path(__file__).with_name("stored-0001.json").read_text())
    (turn,), (attempt,) = stored["turns"], stored["attempts"]
    blocked = json.dumps(json.loads(attempt["record"]) | {"ending": "content_filter"})
    for number, status in ((2, "timeout"), (3, "content_filter")):
        stored["turns"].append(
            turn | {"number": number, "send_id": str(number), "reply_status": status}
        )
    stored["attempts"].append(attempt | {"turn": 2, "record": blocked})
    store_as_first_release(settings, stored)
    read = text("SELECT filtered FROM turns ORDER BY number")
    assert list(School(settings).in_database(lambda db: db.scalars(read))) == [False, True, True]
