import contextlib
import json
import sqlite3
import stat
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from sqlalchemy import select, text

from app.db.restore import LEFT_BEHIND
from app.db.tables import Session, UnreadWords
from app.settings import Settings
from benchmarks.serving import PROGRAM
from tests.db.test_migrate import store_as_first_release
from tests.support.answers import VAGUE, Review, Scorer, cut, marked_study
from tests.support.command import Stratl
from tests.support.lessons import HINTS, PRACTICE, lessons, work
from tests.support.model_server import Says
from tests.support.online import OnlineStudy
from tests.support.school import School, on_sqlite
from tests.support.staff import words
from tests.support.stored import RESTLESS, all_stored
from tests.support.study import Study
from tests.support.term import Term


@pytest.fixture
def elsewhere(settings, tmp_path_factory):
    """Another server's settings."""

    def make(database_url=None):
        changes = {"data_dir": tmp_path_factory.mktemp("other") / "data"}
        return Settings(**settings.model_dump() | changes | {"database_url": database_url})

    return make


def succeeds(result):
    assert result.returncode == 0, result.stderr
    return result.stdout


@on_sqlite
def test_marking_goes_on_after_a_restore_beside_other_studies(school, stratl, elsewhere, tmp_path):
    study, _ = marked_study(school)
    before = study.export()
    succeeds(stratl("backup", tmp_path / "backup"))
    with School(elsewhere()) as other:
        other.staff("rater", "scorer")
        Study(other)  # So that every number in the backup is taken.
        succeeds(Stratl(other.settings)("restore", tmp_path / "backup", "--study", "marked"))
        after = other.export("marked")
        assert (after.tests, after.outcomes) == (before.tests, before.outcomes)
        assert cut(after.decisions, "rater decision used") == [("lead-2", "half", "1")]
        assert cut(after.open_ratings, "rater points used") == [("scorer-2", "2", "1")]

        lead, rater = other.browser(), other.browser()
        lead.sign_in("lead-2")
        Review(lead, study.review_page, "").decide(VAGUE, "right")
        rater.sign_in("scorer-2")
        assert len(Scorer(rater, study.key).score_all({"": 1})) == 1
        after = other.export("marked")
        assert cut(after.decisions, "decision used") == [("half", "0"), ("right", "1")]
        assert sorted(cut(after.open_ratings, "points")) == [("1",), ("2",)]


@on_sqlite
def test_all_that_was_stored_moves_to_postgres_and_back(
    school, model, stratl, elsewhere, new_postgres_database, tmp_path
):
    term = Term(school, model)
    steps = Study(school, slug="steps", conditions=[HINTS], **lessons([PRACTICE]))
    work(steps.student(), working="400 + 300", answer="700", check="yes", hint=1)
    marked_study(school)
    Study(school, "draft", slug="figured", problems=["logo"]).become("open")
    OnlineStudy(school, slug="online").join("outsider")

    async def leave_unread(db):
        session = await db.scalar(select(Session).limit(1))
        db.add(UnreadWords(id="u", session_id=session.id, text="Hm", due_at=session.started_at))

    school.in_database(leave_unread)
    but = {*RESTLESS, *LEFT_BEHIND}
    before = all_stored(school, but)
    assert [name for name, rows in before.items() if not rows] == []
    succeeds(stratl("backup", tmp_path / "first"))

    on_postgres, back = elsewhere(new_postgres_database()), elsewhere()
    assert "mine: 7 sessions, 9 turns" in succeeds(
        Stratl(on_postgres)("restore", tmp_path / "first")
    )
    succeeds(Stratl(on_postgres)("backup", tmp_path / "second"))
    succeeds(Stratl(back)("restore", tmp_path / "second"))
    assert all_stored(School(back), but) == before

    assert all_stored(School(on_postgres), but) == before
    with School(on_postgres) as moved:
        student, lead = moved.device(), moved.browser()
        student.log_in(term.worried.code)
        assert "reply-3" in student.say("A third message")
        assert not lead.get(term.invitation.replace(school.url, "")).is_success
        lead.sign_in("lead")
        assert lead.upload(
            "studies",
            lead.get("/staff/studies/demo/file").content.replace(b"slug: demo", b"slug: next"),
        ).is_success


def test_a_backup_taken_during_a_lesson_is_of_one_moment(
    school, model, stratl, elsewhere, tmp_path
):
    busy, waiting, done = school.student("V2"), school.student("V1"), threading.Event()
    model.replies.append(held := Says("Half |a reply"))
    waiting.post_message("Still being answered")

    def chat():
        for number in range(19):
            busy.say(f"Message {number}")
            if done.wait(0.15):
                break

    with ThreadPoolExecutor(1) as thread:
        while not model.tutor_calls:
            done.wait(0.02)
        chatting = thread.submit(chat)
        report = json.loads(succeeds(stratl("backup", f"{tmp_path}/copies/", "--json")))
        done.set()
        chatting.result()
    held.go_on()
    assert stat.S_IMODE(Path(report["file"]).stat().st_mode) == 0o600
    assert [it.name for it in (tmp_path / "copies").iterdir()] == [Path(report["file"]).name]

    succeeds(Stratl(other := elsewhere())("restore", report["file"]))
    with School(other) as restored:
        export = restored.export("v2")
        texts = [turn["student_text"] for turn in export.turns]
        assert texts == [f"Message {n}" for n in range(int(export.sessions[0]["n_turns"]))] != []
        student = restored.device()
        student.log_in(waiting.code)
        assert "tutor complete" in student.settled()


def test_a_restore_joins_a_server_in_use_and_replaces_nothing(school, stratl, elsewhere, tmp_path):
    with School(other := elsewhere()) as theirs:
        Study(theirs, slug="theirs").student().say("From the other server")
        Study(theirs, slug="mine")
    succeeds(Stratl(other)("backup", file := tmp_path / "theirs"))
    study = Study(school)
    (student := study.student()).say("Before")

    before = all_stored(school)
    assert "already has 'mine'" in stratl.mistake("restore", file)
    assert all_stored(school) == before

    assert "now 'lead-2'" in succeeds(stratl("restore", file, "--study", "THEIRS"))
    student.say("After")
    assert [it["student_text"] for it in study.export().turns] == ["Before", "After"]
    assert school.export("theirs").turns == theirs.export("theirs").turns
    (guest := school.browser()).sign_in("lead-2")
    assert guest.get("/staff/studies/theirs").is_success
    assert guest.get("/staff/studies/mine").status_code == 404
    assert "lead-2" in words(school.lead.get("/staff/team"))


@on_sqlite
def test_a_backup_goes_through_a_pipe_and_takes_an_unused_demos_place(school, stratl, elsewhere):
    school.device().log_in(school.codes(1)[0])
    with School(other := elsewhere()) as fresh:
        copy = subprocess.check_output([PROGRAM, "backup", "-"], **stratl.place)
        subprocess.run([PROGRAM, "restore", "-"], input=copy, check=True, **Stratl(other).place)
        assert fresh.export("demo").sessions == school.export("demo").sessions != []


@on_sqlite
def test_what_cannot_be_backed_up_or_restored_is_named(settings, stratl, elsewhere, tmp_path):
    good, bad, other = tmp_path / "good", tmp_path / "bad", Stratl(elsewhere())
    assert "nothing to back up" in stratl.mistake("backup", good)
    with School(settings):
        succeeds(stratl("backup", good))
    assert "exists already" in stratl.mistake("backup", good)
    assert "did you mean 'demo'" in other.mistake("restore", good, "--study", "dmeo")
    for content, cause in ((b"a,b\n", "not a backup"), (good.read_bytes()[:50_000], "Cannot read")):
        bad.write_bytes(content)
        assert cause in other.mistake("restore", bad)
    with contextlib.closing(sqlite3.connect(good)) as file, file:
        file.execute("UPDATE alembic_version SET version_num = '9999'")
    assert "newer StratL" in other.mistake("restore", good)


@pytest.fixture
def first_release(settings):
    stored = json.loads(Path(__file__).with_name("stored-0001.json").read_text())
    store_as_first_release(settings, stored)
    return stored


def version_in(file):
    with contextlib.closing(sqlite3.connect(file)) as connection:
        return connection.execute("SELECT * FROM alembic_version").fetchone()[0]


@pytest.mark.usefixtures("first_release")
def test_an_older_database_is_backed_up_as_it_is_and_restored_as_todays(
    stratl, elsewhere, tmp_path
):
    succeeds(stratl("backup", old := tmp_path / "old"))
    succeeds(Stratl(other := elsewhere())("restore", old))
    assert version_in(old) == "0001"
    assert "Ivan" in School(other).export("v1").turns[0]["student_text"]


@on_sqlite
def test_an_upgrade_copies_sqlite_first_or_does_not_go_on(settings, stratl, first_release):
    code = first_release["participants"][0]["code"]
    (backups := settings.data_dir / "backups").write_text("A file is in the way.")
    assert "before upgrading" in stratl.mistake("study", "list")
    assert version_in(settings.data_dir / "stratl.sqlite3") == "0001"

    backups.unlink()
    said = stratl("study", "list").stderr
    (copy,) = backups.iterdir()
    assert (str(copy) in said, version_in(copy)) == (True, "0001")
    assert b"Ivan, because" in copy.read_bytes()
    done = stratl("study", "withdraw", "v1", code)
    assert (done.returncode, "Upgrading" in done.stderr) == (0, False)
    assert (b"Ivan, because" in copy.read_bytes(), version_in(copy)) == (False, "0001")


def test_no_server_starts_on_a_newer_releases_database(settings, stratl):
    newer = text("UPDATE alembic_version SET version_num = '9999'")
    School(settings).in_database(lambda db: db.execute(newer))
    assert "newer StratL" in stratl.mistake("serve", "--port", stratl.port)
