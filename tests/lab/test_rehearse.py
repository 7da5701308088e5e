"""Whole rehearsals of a few students."""

import asyncio
import json
import os
import re
import subprocess
from datetime import timedelta
from types import SimpleNamespace

import httpx2
import pytest
from sqlalchemy import func, select

from app.classroom.chat.equal_waits import RecentWaits
from app.db.migrate import open_database
from app.db.studies import DesignCache, find_study, tokens_spent
from app.db.tables import Account, Participant, Session, SignIn
from app.errors import UserError
from app.lab.harness.server import free_port
from app.lab.rehearse import school_class
from app.lab.rehearse.projection import _whole_chat
from benchmarks.serving import PROGRAM
from tests.support.lab import invoked
from tests.support.model_server import Fails, Says
from tests.support.school import School, on_sqlite
from tests.support.sketches import WITH_DRAWING, images_in, names_the_stripes
from tests.support.staff import words
from tests.support.study import QUESTION, Study
from tests.support.waiting import run, until

EVERY_PAGE = {
    "language": "de",
    "guardian_consent": True,
    "assent": "Machst du mit?",
    "waiting_room": True,
    "pretest": [QUESTION],
    "posttest": [QUESTION],
    "posttest_later": True,
    "questionnaire": [
        {"id": "effort", "text": "Mühe?", "scale": ["Nein", "Ja"]},
        {"id": "device", "text": "Gerät?", "options": ["Tablet", "Handy"], "optional": True},
        {"id": "more", "text": "Noch etwas?", "free_text": True},
    ],
}


@pytest.fixture
def rehearse(stratl, tmp_path, monkeypatch, quick_retries):
    """In this process, which spares each run the imports."""
    monkeypatch.chdir(tmp_path)

    def invoke(*arguments, student_model="pupil"):
        usual = (
            "--out",
            "run",
            "--pause",
            0,
            "--turns",
            2,
            "--student-model",
            student_model,
            "--json",
        )
        result = invoked(
            "rehearse", *usual, *arguments, env=stratl.settings, catch_exceptions=False
        )
        return json.loads(result.stdout) | {"said": result.stderr}

    return invoke


def verdicts(data):
    return {it["name"]: it["verdict"] for it in data["checks"]}


def count(school, table):
    return school.in_database(lambda db: db.scalar(select(func.count()).select_from(table)))


@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
def test_an_open_study_is_rehearsed_through_every_page_and_left_as_it_was(
    school, model, rehearse, tmp_path
):
    study = Study(school, **EVERY_PAGE, token_budget=500, price_in=1, price_out=2)
    study.codes(3)
    before = study.export()
    limited = [Fails(429)]
    model.rule = lambda body: limited.pop() if limited and body["model"] == "scripted" else None
    data = rehearse("mine", "--url", school.url, "--students", 4, "--judge-model", "judge")

    assert data["verdict"] == "no-go"
    failed = [name for name, verdict in verdicts(data).items() if verdict != "go"]
    assert {*failed} - {"Equal waits", "Waits"} == {"Provider's rate limit", "Cost"}
    assert (data["projection"]["students"], data["projection"]["budget_left"]) == (3, 500)
    # 30 turns of 127 tokens a call. V1 makes two calls, and the students' own are left out.
    assert data["projection"]["tokens_a_student"] == 30 * 127 * 1.5
    assert [(it["role"], it["count"]) for it in data["failures"]] == [("judge", 4)]

    assert vars(study.export()) == vars(before)
    pilot = study.export(pilot=True)
    done = [(it["pilot"], it["simulated"], it["n_turns"]) for it in pilot.sessions]
    assert done == [("1", "1", "2")] * 4
    assert all(it["pretest_at"] and it["posttest_at"] for it in pilot.sessions)
    assert "3 codes in 1 class" in words(school.lead.get(study.home))
    board = school.lead.get(re.search(r"http\S+/board", data["said"])[0])
    assert "these students are simulated" in words(board)

    async def spent(db):
        return await tokens_spent(db, (await find_study(db, "mine")).id)

    async def waits_to_match():
        async with open_database(school.settings) as database, database.read() as db:
            design_id = await db.scalar(select(Session.design_id))
            design, waits = await DesignCache().get(db, design_id), RecentWaits()
            return [bool(await waits.of(database, design_id, design, it)) for it in (False, True)]

    assert school.in_database(spent) == (0, 0)
    assert run(waits_to_match()) == [False, True]
    assert count(school, Account) == count(school, SignIn) == 1
    kept = data["said"] + "".join(it.read_text() for it in (tmp_path / "run").iterdir())
    codes = school.in_database(lambda db: db.scalars(select(Participant.code))).all()
    assert [it for it in (*codes, "sk-test-secret") if it in kept] == []
    assert (tmp_path / "run" / "report.html").read_text().count("Turn 2,") == 4


def test_a_draft_goes_on_after_a_spent_quota_and_stays_a_draft(school, model, rehearse):
    study = Study(school, "draft", conditions=["V2"])
    same = ("mine", "--url", school.url, "--students", 1, "--tutor-model", "other")

    def quota(body):
        if body["model"] == "other" and len(body["messages"]) > 2:
            return Fails(429, code="insufficient_quota")
        return None

    model.rule = quota
    with pytest.raises(UserError, match="quota is spent"):
        rehearse(*same)
    with pytest.raises(UserError, match="turns: was 2, now 3"):
        rehearse(*same, "--turns", 3)
    model.rule = lambda body: None
    assert verdicts(rehearse(*same))["Pages"] == "go"
    turns = study.export(pilot=True).turns
    assert [(it["reply_status"], it["attempts"]) for it in turns] == [
        ("complete", "1"),
        ("complete", "2"),
    ]
    assert study.export().designs == []
    assert study.submit("/delete").status_code == 204


@on_sqlite
def test_mistakes_are_named_before_any_student_is_made(school, model, settings, rehearse, tmp_path):
    Study(school)
    with School(settings.model_copy(update={"data_dir": tmp_path / "other"})) as other:
        for arguments, message in [
            (("mine", "--tutor-model", "other"), "mine is frozen with scripted"),
            (("demo", "--tutor-model", "other", "--url", school.url), "follows the running server"),
            (("mine", "--url", "http://name:word@127.0.0.1"), "with no password"),
            (("mine", "--url", f"http://127.0.0.1:{free_port()}"), "Nothing answers"),
            (("mine", "--url", model.url), "is not a StratL"),
            (("mine", "--url", other.url), "does not use this database"),
            (("mien",), "did you mean 'mine'"),
        ]:
            with pytest.raises(UserError, match=message):
                rehearse(*arguments)
    assert (count(school, Participant), count(school, Account), model.requests) == (0, 1, [])


def test_a_kill_stops_its_server_and_the_student_goes_on_with_no_message_twice(
    stratl, settings, model, rehearse, tmp_path
):
    stuck = Says("Wait| for it")
    held = []

    def hold_the_second_message(body):
        if body["model"] == "pupil" and len(body["messages"]) > 2 and not held:
            held.append(body)
            return stuck
        return None

    model.rule = hold_the_second_message
    command = [PROGRAM, "rehearse", "demo", "--out", "run", "--students", "1", "--turns", "2"]
    command += ["--pause", "0", "--student-model", "pupil"]
    with subprocess.Popen(
        command, cwd=tmp_path, env=os.environ | stratl.settings, stderr=subprocess.PIPE, text=True
    ) as process:
        until(lambda: held or process.poll(), 60)
        process.kill()
        url = re.search(r"(http\S+)/staff/classes", process.stderr.read())[1]

    def is_gone():
        try:
            httpx2.get(f"{url}/healthz")
        except httpx2.TransportError:
            return True

    until(is_gone)
    school = School(settings)
    assert school.first_link()  # The teacher that was left is nobody's first account.
    found = verdicts(rehearse("demo", "--students", 1))
    assert [found[it] for it in ("Pages", "Messages stored", "Replies", "Board")] == ["go"] * 4
    assert [it["turn"] for it in school.export("demo", pilot=True).turns] == ["1", "2"]
    assert school.export("demo").sessions == []
    assert count(school, Account) == count(school, SignIn) == 0


def test_the_simulated_teacher_stays_signed_in_through_a_long_rehearsal(school, monkeypatch):
    monkeypatch.setattr(school_class, "SIGN_IN_LASTS", timedelta(seconds=1))

    async def expiries():
        async with (
            open_database(school.settings) as database,
            school_class.borrowed_account(database) as teacher,
            asyncio.timeout(30),
        ):
            seen = []
            while len(set(seen)) < 2:
                async with database.read() as db:
                    own = select(SignIn.expires_at).filter_by(account_id=teacher.account_id)
                    seen.append(await db.scalar(own))
                await asyncio.sleep(0.05)
            return seen

    first, *_, last = run(expiries())
    assert last > first


@on_sqlite
@pytest.mark.parametrize("sees", [True, False])
def test_a_rehearsal_sends_sketches_and_checks_that_the_model_sees_them(
    school, model, rehearse, sees
):
    Study(school, conditions=["V2"], images=True, **WITH_DRAWING)
    model.rule = lambda body: sees and names_the_stripes(body)
    data = rehearse("mine", "--url", school.url, "--students", 1)
    assert verdicts(data)["Images"] == ("go" if sees else "no-go")
    tutors = (call for call in model.tutor_calls if call["model"] == "scripted")
    assert [len(images_in(call)) for call in tutors] == [1, 2]


@on_sqlite
def test_the_estimate_includes_wasted_early_starts(school, stratl):
    said = {}
    for slug, keys in (("early", {}), ("late", {"start_early": False})):
        Study(school, "draft", slug=slug, conditions=[{"name": "V1", **keys}])
        options = ("--students", 1, "--turns", 10, "--estimate")
        said[slug] = invoked("rehearse", slug, *options, env=stratl.settings).stdout
    assert "tutor, scripted: 23 calls" in said["early"]
    assert "tutor, scripted: 20 calls" in said["late"]
    assert ["30% are taken to be wasted" in each for each in said.values()] == [True, False]


def test_the_projection_does_not_depend_on_which_turn_wasted_a_guess():
    def turn(number, wasted):
        calls = [SimpleNamespace(tokens=(1000, 50))]
        used = [SimpleNamespace(read=1000 + wasted, written=50)]
        return SimpleNamespace(number=number, calls=calls, used=used, reserved=2000)

    for first, second in ((0, 500), (500, 0)):
        assert _whole_chat([turn(1, first), turn(2, second)], 30)[0] == 30 * 1250
