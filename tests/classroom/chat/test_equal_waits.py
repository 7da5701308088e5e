import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import update

from app.classroom.chat.equal_waits import matched_wait
from app.db.studies import find_study
from app.db.tables import Attempt
from app.settings import Settings
from app.study.demo import demo_design
from tests.support.model_server import Says, traced
from tests.support.school import on_sqlite
from tests.support.staff import words
from tests.support.study import Study
from tests.support.waiting import until

DESIGN = demo_design(Settings(openai_api_key="unused"))
WAITS = st.lists(st.integers(0, 60_000), max_size=30).map(sorted)


def test_the_faster_condition_gets_the_slower_ones_spread_and_that_one_is_left_alone():
    random.seed(1)
    fast, slow = (lambda: random.randint(300, 600)), (lambda: random.randint(1000, 4000))
    samples = {"V2": sorted(fast() for _ in range(500)), "V1": sorted(slow() for _ in range(500))}
    held = sorted(matched_wait(DESIGN, "V2", fast(), samples) for _ in range(2000))
    assert [held[n] for n in (200, 1000, 1800)] == pytest.approx([1300, 2500, 3700], rel=0.08)
    assert all(matched_wait(DESIGN, "V1", wait, samples) == wait for wait in samples["V1"])


def test_the_first_replies_of_a_lesson_are_held_on_an_estimate():
    assert matched_wait(DESIGN, "V2", 400, {}) == 1550
    assert matched_wait(DESIGN, "V1", 1500, {}) == 1500
    assert matched_wait(DESIGN, "V2", 1100, {"V2": [400]}) == 1550
    early = DESIGN.chats[0].model_copy(update={"tutor": DESIGN.tutor("V1").starting_early(True)})
    design = DESIGN.model_copy(update={"conditions": (early, DESIGN.chats[1])})
    assert matched_wait(design, "V2", 400, {}) == 1150


@given(st.integers(0, 60_000), WAITS, WAITS.filter(bool))
def test_a_wait_is_only_ever_raised_to_one_that_a_student_had(ready, own, others):
    wait = matched_wait(DESIGN, "V2", ready, {"V2": own, "V1": others})
    assert wait == ready or (wait > ready and wait in others)


def test_a_faster_reply_is_held_back_and_both_times_are_kept(school, model, monkeypatch):
    monkeypatch.setattr("app.classroom.chat.equal_waits.FRESH_SECONDS", 0)
    study = Study(school)
    students = list(map(study.student, study.codes(4)))
    arm = {it["session_id"]: it["condition"] for it in study.export().sessions}
    by_arm = {arm[it.cookies["stratl_student"].partition(".")[0]]: it for it in students}
    by_arm["V1"].say("Steered")
    school.in_database(lambda db: db.execute(update(Attempt).values(ready_ms=1500)))

    by_arm["V2"].say("Plain")
    export = study.export()
    turns = {arm[it["session_id"]]: it for it in export.turns}
    assert turns["V1"]["wait_ms"] == turns["V1"]["ready_ms"]
    assert int(turns["V2"]["ready_ms"]) < 1490 <= int(turns["V2"]["wait_ms"])
    assert any(it["record"]["ready_ms"] < it["wait_ms"] for it in export.records)
    assert "Held back01 " in words(school.lead.get(f"{study.home}/progress"))


@on_sqlite
def test_an_amendment_does_not_give_equal_waits_to_a_study_stored_without_the_key(school):
    study = Study(school, equal_waits=False)

    async def forget(db):
        row = await find_study(db, study.slug)
        row.protocol = {key: it for key, it in row.protocol.items() if key != "equal_waits"}

    school.in_database(forget)
    assert study.edit(minutes="20", reason="Longer").status_code == 204
    assert [it["design"].get("equal_waits") for it in study.export().designs] == [None, None]


@on_sqlite
def test_a_wasted_early_reply_is_recorded_and_paid_for(school, model, early_starts):
    study = Study(school, conditions=["V1"])
    model.rule = lambda it: (
        None if it["stream"] else until(lambda: model.tutor_calls) and traced("a")
    )
    (student := study.student()).say("What does consistent mean?")
    student.finish()
    export = study.export()
    (turn,), (session,) = export.turns, export.sessions
    assert (turn["early_hit"], turn["tracer_unsure"]) == ("0", "")
    spent = int(session["prompt_tokens"]) + int(session["completion_tokens"])
    assert spent == 2 * 127 + int(turn["wasted_tokens"]) > 2 * 127
    assert "Early starts used0%" in words(school.lead.get(f"{study.home}/progress"))
    assert "never shown" in words(school.lead.get(f"/staff/sessions/{session['session_id']}"))


@on_sqlite
def test_a_reason_that_never_ends_holds_no_reply_open(school, model, early_starts):
    study = Study(school, conditions=[{"name": "V1", "tracer": "features-first"}])
    model.assessments.append(Says('{"features": ["h"], "justification": "It asks |never"}'))
    (student := study.student()).say("What does consistent mean?")
    student.finish()
    export = study.export()
    (turn,), (session,) = export.turns, export.sessions
    assert (turn["reply_status"], turn["tracer"]) == ("complete", "features-first")
    assert (turn["features"], turn["justification"].strip()) == ("h", "It asks")
    assert int(session["prompt_tokens"]) > 2 * 120
    assert "reason broke off" in words(school.lead.get(f"/staff/sessions/{session['session_id']}"))
