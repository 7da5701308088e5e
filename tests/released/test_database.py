"""The database of each release is served as it lies, and is restored into SQLite and Postgres."""

import csv
import shutil
from datetime import datetime, timedelta

import pyotp
import pytest

from app.clock import utc_now
from app.lab.runs.registry import RunRegistry
from app.study.design import Design
from tests.released.releases import cut_to, empty_tables, since
from tests.support.lab import playing
from tests.support.lessons import press, shown, work
from tests.support.pictures import figures_on
from tests.support.school import Export, School
from tests.support.staff import words
from tests.support.study import answer_assent

every_way = pytest.mark.parametrize(
    "way", ["in place", "restored into SQLite", "restored into Postgres"]
)


@pytest.fixture
def way():
    return "restored into SQLite"


@pytest.fixture
def database_url(request, way):
    return request.getfixturevalue("new_postgres_database")() if "Postgres" in way else None


@pytest.fixture
def upgraded(way, run, facts, settings):
    """Not started yet. Its clock is where the release's stopped."""
    if way == "in place":
        settings.data_dir.mkdir()
        shutil.copy("database.sqlite3", settings.data_dir / "stratl.sqlite3")
    else:
        assert facts["held"] in run("restore database.sqlite3")
    school = School(settings)
    school.ahead = datetime.fromisoformat(facts["at"]) - utc_now()
    return school


def test_every_table_has_rows(release):
    assert empty_tables(release / "database.sqlite3") == []


@every_way
def test_the_study_is_whole_and_goes_on(upgraded, release, facts, model):
    with upgraded as school:
        has_all_that_was_exported(school.export("mine"), Export(release / "export"))
        staff_find_their_work(school, facts)
        a_student_begins(school, release, model)


@since("0.2")
@every_way
def test_the_other_designs_are_whole_and_go_on(upgraded, release, facts, run):
    upgraded.migrate()
    for folder in (release / "exports").iterdir():
        has_all_that_was_exported(upgraded.export(folder.name), Export(folder))
    assert run("study key online") == (release / "outside-ids.csv").read_text("utf-8")
    with upgraded as school:
        a_student_finishes_the_lesson(school, facts["mid_problem"])
        a_second_factor_is_still_needed(school, facts["second_factor"])
        for slug, (code, arm) in facts["not_begun"].items():
            school.device().log_in(code)
            assert school.export(slug).sessions[-1]["condition"] == arm
        online = school.device()
        online.cookies.update(facts["online"])
        assert "My first idea" in words(online.get("/join/online?PROLIFIC_PID=first"))


@since("0.2")
def test_commands_go_on_with_the_files_that_they_wrote_or_read(upgraded, release, run, model):
    sketches = {*(release / "exports/steps/sketches").iterdir()}
    run("export steps --out exports/steps --format csv")
    assert {*(release / "exports/steps/sketches").iterdir()} == sketches
    assert not (release / "exports/steps/records.jsonl").exists()  # Its manifest listed it.
    run("moments export mine --out moments")
    run("study covariates listed covariates.csv")
    model.rule = playing()
    (unpacked,) = RunRegistry(upgraded.settings).names()
    assert run(f"runs resume {unpacked} --json")["done"] == 2


def has_all_that_was_exported(now, then):
    del now.events[len(then.events) :]  # An export is an event itself.
    for file, old in vars(then).items():
        assert cut_to(old, getattr(now, file)) == old, file
    for frozen in then.designs:
        assert Design.model_validate(frozen["design"]).hash() == frozen["hash"]


def staff_find_their_work(school, facts):
    for username, pages in {
        "lead": {
            "/staff/strategies/ours": "the range, best minus worst",
            "/staff/conditions/ours/file": "strategy: constant",
            "/staff/problems/ours": "250 seats",
            "/staff/studies/mine/moments": "Ready for more.",
            facts["session_page"]: "Because of what the student wrote.",
        },
        "teacher-mine-9b": {
            facts["flagged_page"]: "wrote something worrying",
            facts["approaches_page"]: "Takes the range, from the best season to the worst",
        },
    }.items():
        member = school.browser()
        member.sign_in(username)
        for path, kept in pages.items():
            assert kept in words(member.get(path)), path


def a_student_begins(school, release, model):
    """With a code from the teacher's key, under the design as it was frozen."""
    zoe = next(csv.DictReader((release / "key.csv").read_text("utf-8").splitlines()))
    student, lead = school.device(), school.browser()
    student.log_in(zoe["code"])
    answer_assent(student, "yes")
    student.post("/pretest", data={"half": "1/2"})
    lead.sign_in("lead")
    classes = {row["participant_id"]: row["class_id"] for row in school.export("mine").participants}
    lead.submit(f"/staff/classes/{classes[zoe['participant_id']]}/lesson", step="start")
    assert "What do you notice" in student.say("the mean")
    assert "most consistent" in model.tutor_calls[-1]["messages"][0]["content"]


def a_student_finishes_the_lesson(school, cookies):
    student = school.device()
    student.cookies.update(cookies)
    page = shown(student)
    for kept in ("400 + 300", "Begin with the hundreds."):
        assert kept in page
    assert "100 100 400 0" in student.page.text  # Their sketch.
    (figure,) = figures_on(student.page)
    assert student.get(f"/figures/{figure}").status_code == 200
    assert "That is right" in words(work(student, answer="717", check="yes"))
    paths = [press(student), press(student, length="150 cm"), press(student, effort=1, bored=3)]
    assert paths == ["/posttest", "/questionnaire", "/thanks"]


def a_second_factor_is_still_needed(school, factor):
    unused = pyotp.TOTP(factor["secret"]).at(school.clock() + timedelta(seconds=30))
    for code in (unused, factor["recovery"]):
        member = school.browser()
        assert member.sign_in("careful").url.path == "/staff/code"
        member.post("/staff/code", data={"code": code})
        assert member.signed_in
