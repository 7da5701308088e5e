"""A study that is past its date starts nobody, says so, and is gone once it is erased."""

import contextlib
import logging
import subprocess
import sys
from datetime import timedelta

import httpx2
import pytest
from sqlalchemy import update

from app.classroom.chat import replies
from app.db import loose_rows
from app.db.backup import opened_backup
from app.db.copying import copy_sqlite
from app.db.tables import Turn
from app.files.manifest import ANALYSIS_MANIFEST, replacing
from app.files.scratch import scratch_folder
from tests.support.model_server import Says
from tests.support.school import School, on_sqlite
from tests.support.staff import pages_of, words
from tests.support.stored import searchable
from tests.support.study import QUESTION, Study
from tests.support.teacher import Lesson
from tests.support.waiting import until

OVER, DUE = "This study is over", "is past its date."


def ending_today(school, state="open", **keys):
    return Study(school, state, keep_until=str(school.clock().date()), **keys)


def next_day(school):
    school.ahead += timedelta(days=1)
    school.lead.sign_in("lead")


def files_holding(school, text):
    files = (file for file in school.settings.data_dir.rglob("*") if file.is_file())
    return [file.name for file in files if text.encode() in searchable(file.read_bytes())]


@on_sqlite
@pytest.mark.parametrize(
    ("state", "language", "said"),
    [("open", "en", OVER), ("pilot", "fr", "est terminée"), ("open", "de", "Studie ist vorbei")],
)
def test_no_student_starts_after_the_last_day(school, state, language, said):
    study = ending_today(school, state, language=language)
    in_time, late = study.codes(2)
    assert study.student(in_time).page.url.path == "/chat"
    next_day(school)
    assert said in words(study.student(late).page)
    assert said in words(study.student(in_time).page)
    assert len(study.export(pilot=True).sessions) == 1
    preview = study.submit("/preview").headers["HX-Redirect"].partition("#")[2]
    assert study.student(preview).page.url.path == "/chat"


@on_sqlite
def test_a_lesson_under_way_at_midnight_goes_on_but_a_later_posttest_does_not(school):
    now = school.clock()
    school.ahead += now.replace(hour=23, minute=55) - now
    lesson = Lesson(school, 3, ending_today(school, posttest=[QUESTION], posttest_later=True))
    lesson.student(0).finish()
    lesson.student(1)
    assert "as they log in" in lesson.part("state")
    school.ahead += timedelta(minutes=10)
    assert lesson.student(1).page.url.path == "/chat"
    assert OVER in words(lesson.student(2).page)
    assert "past its date" in lesson.part("state")
    assert "past its date" in words(lesson.teacher.get(lesson.home))
    assert "/erase" not in lesson.teacher.get(lesson.home).text + lesson.teacher.get("/staff").text
    lesson.post("release")
    school.ahead += timedelta(minutes=90)
    assert OVER in words(lesson.student(0).page)
    assert "can still log in" not in school.lead.get(lesson.study.home).text


@on_sqlite
def test_its_pages_say_so_first_and_an_amended_date_stops_the_erasure(school):
    study = ending_today(school)
    first, second = study.codes(2)
    study.student(first).say("Zebra")
    overview = school.lead.get(study.home).text
    pages = ["/staff", "/staff/studies", study.class_page(), *pages_of(school.lead, study.home)]
    pages.append(f"/staff/sessions/{study.export().sessions[0]['session_id']}")
    assert DUE not in overview
    next_day(school)
    for path in pages:
        before_the_heading = school.lead.get(path).text.partition("<h1")[0]
        for part in (DUE, f"{study.home}/erase", f"{study.home}/design#part-keep_until"):
            assert part in before_the_heading, path
    assert len(study.export().turns) == 1

    later = str(school.clock().date() + timedelta(days=30))
    assert study.edit(keep_until=later, reason="The board allows it.").status_code == 204
    assert DUE not in school.lead.get("/staff").text
    assert "nothing was erased" in words(study.submit("/erase"))
    assert len(study.export().turns) == 1
    assert study.student(second).page.url.path == "/chat"


def test_the_button_erases_and_a_pending_reply_ends_quietly(school, model, caplog, monkeypatch):
    ended, reply = [], replies._reply

    async def noting_its_end(*arguments):
        ended.append(await reply(*arguments))

    monkeypatch.setattr(replies, "_reply", noting_its_end)
    study, other = ending_today(school, conditions=["V2"]), Study(school, slug="other")
    other.student().say("Yak")
    model.replies.append(slow := Says("Zebra| crossing"))
    asked = len(model.requests)
    study.student().post_message("Zebra")
    until(lambda: len(model.requests) > asked)
    next_day(school)
    assert study.submit("/erase").headers["HX-Redirect"] == study.home
    slow.go_on()
    until(lambda: len(ended) == 2)

    assert [record.message for record in caplog.records if record.levelno >= logging.ERROR] == []
    erased = study.export()
    assert erased.sessions == erased.participants == erased.turns == []
    assert (erased.events[-1]["kind"], erased.events[-1]["actor"]) == ("erased", "lead")
    assert DUE not in school.lead.get(study.home).text
    assert len(other.export().turns) == 1


@on_sqlite
def test_no_copy_of_the_words_stays_in_the_data_folder(school):
    study, other = ending_today(school), Study(school, slug="other")
    study.student().say("Zebra")
    other.student().say("Yak")
    data = school.settings.data_dir
    (copy := data / "backups" / "before-upgrade-2030-01-01-0001.sqlite3").parent.mkdir()
    copy_sqlite(data / "stratl.sqlite3", copy)
    # As a kill leaves them, during a download, an analysis, a restore and an upgrade.
    for name in (
        "export-scratch/tmpab12cd34/turns.csv",
        "results-scratch/.unfinished-ab12cd34/files/turns.csv",
        ".unfinished-ab12cd34/files/backup",
        "backups/before-upgrade-2029-01-01-0001.sqlite3.unfinished",
    ):
        (data / name).parent.mkdir(parents=True, exist_ok=True)
        (data / name).write_text("Zebra")
    next_day(school)
    with scratch_folder(data / "export-scratch") as in_use:
        assert study.submit("/erase").status_code == 204
        assert in_use.exists()
    assert files_holding(school, "Zebra") == []
    with copy.open("rb") as stream, opened_backup(stream, "copy", data) as sound:
        assert sound.exec_driver_sql("SELECT student_text FROM turns").all() == [("Yak",)]


@on_sqlite
def test_a_server_clears_what_a_killed_download_left(school):
    (left := school.settings.data_dir / "export-scratch" / "tmpab12cd34").mkdir(parents=True)
    (left / "turns.csv").write_text("Zebra")
    with School(school.settings):
        assert not left.exists()


KILLED_HALF_WAY = """
import datetime, os
from app.cli import database, students
from app.db import loose_rows
loose_rows.in_slices = lambda *_: os._exit(9)
later = database.utc_now() + datetime.timedelta(days=2)
database.utc_now = lambda: later
students.erase()
"""


@on_sqlite
def test_the_server_finishes_an_erasure_that_was_killed(school, stratl):
    study, data = ending_today(school, conditions=["V2"]), school.settings.data_dir
    study.student().say("Zebra")
    # So that the search must find the words in their deflated record.
    school.in_database(lambda db: db.execute(update(Turn).values(student_text="")))
    (copy := data / "backups" / "before-upgrade-2030-01-01-0022.sqlite3").parent.mkdir()
    copy_sqlite(data / "stratl.sqlite3", copy)
    assert copy.name in files_holding(school, "Zebra")
    assert subprocess.run([sys.executable, "-c", KILLED_HALF_WAY], **stratl.place).returncode == 9
    until(lambda: not (data / "stratl.sqlite3.loose").exists())
    assert files_holding(school, "Zebra") == []


@on_sqlite
def test_the_server_finishes_a_withdrawal_that_was_cut_short(school, monkeypatch):
    study, data = Study(school, conditions=["V2"]), school.settings.data_dir
    (student := study.student()).say("Zebra")
    (copy := data / "backups" / "before-upgrade-2030-01-01-0022.sqlite3").parent.mkdir()
    copy_sqlite(data / "stratl.sqlite3", copy)
    tries, finish = [], loose_rows.erase_leftovers

    async def fail_at_first(*arguments):
        tries.append(files_holding(school, "Zebra"))
        if len(tries) == 1:
            raise RuntimeError
        await finish(*arguments)

    monkeypatch.setattr(loose_rows, "erase_leftovers", fail_at_first)
    with contextlib.suppress(httpx2.TransportError):
        study.submit("/withdraw", code=student.code)
    until(lambda: not (data / "stratl.sqlite3.loose").exists())
    assert copy.name in tries[1]
    assert files_holding(school, "Zebra") == []


@on_sqlite
def test_an_export_after_a_withdrawal_removes_the_earlier_analysis(school, tmp_path):
    study, out = Study(school, conditions=["V2"]), tmp_path / "out"
    student = study.student()
    school.export_to(out, study.slug)
    with replacing(out / "analysis", "the analysis", ANALYSIS_MANIFEST) as scratch:
        for name in ("model_rows.csv", "analysis.R"):
            (scratch / name).write_text("as written")
    (out / "analysis/analysis.R").write_text("the researcher's own")
    school.export_to(out, study.slug)
    assert (out / "analysis/model_rows.csv").exists()

    study.submit("/withdraw", code=student.code)
    school.export_to(out, study.slug)
    assert {file.name for file in (out / "analysis").iterdir()} == {"analysis.R", ANALYSIS_MANIFEST}
