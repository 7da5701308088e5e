"""Release 0.1 stopped with a student at every stage. After the upgrade, each of them goes on."""

import contextlib
import csv
import json
import shutil
from datetime import datetime

import pytest
from alembic import command

from app.clock import utc_now
from app.db.copying import add_rows, connected, rows_of, stored_tables
from app.db.database import Database
from app.db.migrate import alembic_config
from app.db.studies import find_study
from app.study.design import Design
from app.study.randomisation import draw
from tests.released.releases import cut_to
from tests.support.school import School
from tests.support.staff import words
from tests.support.study import answer_assent
from tests.support.waiting import run

pytestmark = pytest.mark.parametrize("release_name", ["0.1-mid-lesson"])
FORMS = {
    "/pretest": {"half": "1/2"},
    "/chat/finish": {},
    "/questionnaire": {"effort": "1"},
    "/posttest": {"half": "3"},
}


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    return request.getfixturevalue("new_postgres_database")() if request.param != "sqlite" else None


def store_on_postgres(settings, file):
    """At the release's own migration, so that the later ones run on Postgres with these rows."""

    def fill(connection):
        command.upgrade(alembic_config(connection), "0012")
        with connected(file) as old:
            for table in stored_tables(old).values():
                add_rows(connection, table, rows_of(old, table))
                if table.autoincrement_column is not None:
                    serial = f"pg_get_serial_sequence('{table.name}', 'id')"
                    connection.exec_driver_sql(
                        f"SELECT setval({serial}, max(id)) FROM {table.name}"
                    )

    async def store():
        async with contextlib.aclosing(Database(settings)) as db, db.writer.begin() as connection:
            await connection.run_sync(fill)

    run(store())


def test_nothing_is_lost_and_every_student_finishes(release, settings, model, database_url):
    if database_url:
        store_on_postgres(settings, release / "database.sqlite3")
    else:
        settings.data_dir.mkdir()
        shutil.copy("database.sqlite3", settings.data_dir / "stratl.sqlite3")
    seats, school = json.loads((release / "seats.json").read_text()), School(settings)
    school.ahead = datetime.fromisoformat(seats["at"]) - utc_now()
    school.migrate()
    for slug in ("at-once", "held"):
        export = school.export(slug)
        for file in (release / slug).iterdir():
            old = [*csv.DictReader(file.read_text("utf-8").splitlines())]
            assert cut_to(old, getattr(export, file.stem)) == old, (slug, file.name)
        assert [Design.model_validate(row["design"]).hash() for row in export.designs] == [
            row["hash"] for row in export.designs
        ]

    with school:
        lead = school.browser()
        lead.sign_in("lead")
        held = seats["held/posttest"]["code"]
        assert "not open yet" in words(school.device().log_in(held))
        lead.submit(f"{seats['held/class']}/release")
        for slug in ("at-once", "held"):
            for number, stage in enumerate(("pretest", "chat", "questionnaire", "posttest")):
                goes_on(school, seats[f"{slug}/{stage}"], [*FORMS][number:])
            assert "already been used" in words(
                school.device().log_in(seats[f"{slug}/done"]["code"])
            )
            takes_the_next_draw(school, slug, seats[f"{slug}/unused"]["code"])
            answers = [(row["test"], row["answer"]) for row in school.export(slug).tests]
            assert (len(answers), answers.count(("posttest", "3"))) == (10, 4)


def goes_on(school, seat, paths):
    """With the cookie that they had, and the requests of the page that they had open."""
    student = school.device()
    if seat["seat"]:
        student.cookies["stratl_student"] = seat["seat"]
    else:
        student.log_in(seat["code"])
    own = {"session": student.cookies["stratl_student"].partition(".")[0]}
    for path in paths:
        if path == "/chat/finish":
            assert "What do you notice" in student.say("The range")
            assert 800 < student.seconds_left() < 960
        page = student.post(path, params=own, data=FORMS[path])
    assert page.url.path == "/thanks"


def takes_the_next_draw(school, slug, code):
    student = school.device()
    student.log_in(code)
    assert answer_assent(student, "yes").url.path == "/pretest"
    drawn = [row for row in school.export(slug).sessions if row["condition"]]
    assert sorted(int(row["problem_draw"]) for row in drawn) == [*range(7)]
    new = drawn[-1]
    alike = [int(row["condition_draw"]) for row in drawn if row["problem"] == new["problem"]]
    assert sorted(alike) == [*range(len(alike))]
    seed = school.in_database(lambda db: find_study(db, slug)).seed
    stratum, place = f"{new['class_id']}/{new['problem']}", int(new["condition_draw"])
    assert new["condition"] == draw(seed, stratum, {"V1": 1, "V2": 1}, place)
