"""The database of release 0.1 is served as it lies, and is restored into SQLite and Postgres."""

import csv
import shutil
from datetime import datetime

import pytest

from app.clock import utc_now
from tests.released.make import empty_tables
from tests.support.school import Export, School
from tests.support.staff import words
from tests.support.study import answer_assent

RELEASE = "0.1"
LESSON = "/staff/classes/c_57c3821ebd6d"
A_MINUTE_LATER = datetime.fromisoformat("2026-12-29T11:05:45Z")


def test_every_table_has_rows(release):
    assert empty_tables(release / "database.sqlite3") == []


@pytest.fixture
def database_url(request, way):
    return request.getfixturevalue("new_postgres_database")() if "Postgres" in way else None


@pytest.mark.parametrize("way", ["in place", "restored into SQLite", "restored into Postgres"])
def test_the_study_is_whole_and_goes_on(way, release, run, settings, model):
    if way == "in place":
        settings.data_dir.mkdir()
        shutil.copy("database.sqlite3", settings.data_dir / "stratl.sqlite3")
    else:
        assert "mine: 7 sessions, 9 turns" in run("restore database.sqlite3")
    school = School(settings)
    school.ahead = A_MINUTE_LATER - utc_now()
    with school:
        has_all_that_was_exported(school.export("mine"), Export(release / "export"))
        staff_find_their_work(school)
        a_student_begins(school, release, model)


def has_all_that_was_exported(now, then):
    del now.events[len(then.events) :]  # An export is an event itself.
    for file, old in vars(then).items():
        assert cut_to(old, getattr(now, file)) == old, file


def cut_to(old, new):
    """`new`, less the columns and keys that a later release has added."""
    if isinstance(old, dict):
        return {key: cut_to(old[key], new[key]) for key in old}
    if isinstance(old, list):
        return [cut_to(*pair) for pair in zip(old, new, strict=True)]
    return new


def staff_find_their_work(school):
    for username, pages in {
        "lead": {
            "/staff/strategies/ours": "the range, best minus worst",
            "/staff/conditions/ours": "One constant intent, with no tracer.",
            "/staff/problems/ours": "Seats for a new country",
            "/staff/studies/mine/moments": "Ready for more.",
            "/staff/sessions/s_ed207175d802": "Because of what the student wrote.",
        },
        "teacher-mine-9b": {
            f"{LESSON}/students/p_d7d4309c6ac0": "wrote something worrying",
            f"{LESSON}/approaches": "Takes the range, from the best season to the worst",
        },
    }.items():
        member = school.browser()
        member.sign_in(username)
        for path, shown in pages.items():
            assert shown in words(member.get(path)), path


def a_student_begins(school, release, model):
    """With a code from the teacher's key, under the design as it was frozen."""
    zoe = next(csv.DictReader((release / "key.csv").read_text("utf-8").splitlines()))
    student, lead = school.device(), school.browser()
    student.log_in(zoe["code"])
    answer_assent(student, "yes")
    student.post("/pretest", data={"half": "1/2"})
    lead.sign_in("lead")
    classes = {it["participant_id"]: it["class_id"] for it in school.export("mine").participants}
    lead.submit(f"/staff/classes/{classes[zoe['participant_id']]}/lesson", step="start")
    assert "What do you notice" in student.say("the mean")
    assert "most consistent" in model.tutor_calls[-1]["messages"][0]["content"]
