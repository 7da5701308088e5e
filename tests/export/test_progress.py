import re

from sqlalchemy import update

from app.db.studies import find_study
from app.db.tables import Session, Turn
from app.export.progress import progress_of
from tests.support.model_server import Fails, Says
from tests.support.staff import words
from tests.support.study import Study, answer_assent


def test_progress_agrees_with_the_export(school, model):
    study = Study(
        school, "pilot", conditions=["V1"], assent="May we?", price_in=1000, price_out=2000
    )
    piloted, *codes = study.codes(4)
    answer_assent(student := study.student(piloted), "yes")
    student.say("Pilot")
    study.become("open")
    first, second, third = map(study.student, codes)
    for student, agree in ((first, "yes"), (second, "yes"), (third, "no")):
        answer_assent(student, agree)
    model.assessments.append(Says("not JSON"))
    model.replies.extend([Says(), Fails(400), Says(), Fails(401)])
    first.say("One")
    first.say("Two")
    first.try_again()
    first.finish()
    second.say("Three")

    async def read(db):
        return await progress_of(db, (await find_study(db, "mine")).id, school.clock(), pilot=False)

    progress, export = school.in_database(read), study.export()
    tally = progress.conditions["V1"]
    assert progress.statuses == {"finished": 1, "active": 1, "declined": 1}
    assert (tally.turns, tally.failed_attempts, tally.tracer_fallbacks) == (3, 2, 0)
    assert tally.failures == {"bad_key": 1}
    waits = sorted(int(it["wait_ms"]) for it in export.turns if it["wait_ms"])
    assert [tally.median_wait_ms, tally.p95_wait_ms] == waits
    # Five calls to the tracer and two whole replies, and two more calls in the pilot.
    assert tally.tokens == {"read": 7 * 120, "written": 7 * 7}
    page = words(school.lead.get(f"{study.home}/progress"))
    assert "1,143 tokens 1.21 cost so far" in page
    assert "Check OPENAI_API_KEY" in page


def test_progress_counts_what_students_really_got(school):
    study = Study(school, conditions=["V1"])
    student = study.student()
    changes = [
        {"tracer_fallback": True, "wait_ms": -992, "ready_ms": -992},
        # Past what the page has shown, or saving that would make it seen after all.
        {"reply_status": "unseen", "wait_ms": 700, "revision": 1000},
        {"reply_status": "unanswered", "attempt": 0, "wait_ms": None},
    ]
    for _ in changes:
        student.say("Hello")

    async def change_and_read(db):
        for number, values in enumerate(changes, start=1):
            await db.execute(update(Turn).where(Turn.number == number).values(**values))
        await db.execute(update(Session).values(given_back_ms=90_000, outage_ms=60_000))
        return await progress_of(db, (await find_study(db, "mine")).id, school.clock(), pilot=False)

    tally = school.in_database(change_and_read).conditions["V1"]
    assert (tally.unsteered, tally.unseen, tally.unanswered) == (1, 1, 1)
    assert (tally.failures, tally.failed_attempts) == ({}, 0)
    assert (tally.median_wait_ms, tally.unknown_waits) == (700, 1)
    assert (tally.given_back_ms, tally.in_outages) == (90_000, 1)
    page = words(school.lead.get(f"{study.home}/progress"))
    assert page.index("not steered as designed: 1 of 1 in V1") < page.index("at work now")


def test_the_pilot_its_rehearsals_and_the_study_each_have_their_own_arms_and_codes(school):
    study = Study(school, "pilot", conditions=["V2", "V3"])
    piloted, rehearsed, real, _ = study.codes(4)

    def page(pilot):
        return school.lead.get(f"{study.home}/progress?pilot={pilot}")

    def columns(pilot):
        return re.findall(
            r'scope="col">(\w+)', page(pilot).text.partition(">Lessons and steps<")[0]
        )

    assert (columns("yes"), columns("no")) == (["V2", "V3"], [])
    study.student(rehearsed).say("Played")
    school.in_database(lambda db: db.execute(update(Session).values(simulated=True)))
    study.student(piloted)
    real_pilot, _, rehearsals = words(page("yes")).partition("Simulated students: 1.")
    assert "1 came, of 3 codes" in real_pilot
    assert "Turns00" in real_pilot
    assert re.search("Turns(01|10)", rehearsals)

    async def swap_arms(db):
        stored = await find_study(db, "mine")
        stored.protocol = stored.protocol | {"conditions": ["V1", "V2"]}

    study.become("closed")
    school.in_database(swap_arms)
    study.become("open")
    assert "0 came, of 2 codes" in words(page("no"))
    study.student(real)
    assert "1 came, of 2 codes" in words(page("no"))
    assert "came, of" not in words(page("yes"))
    assert (columns("yes"), columns("no")) == (["V2", "V3"], ["V1", "V2"])


def test_progress_has_the_arms_that_the_report_has(school):
    study = Study(school)
    for _ in range(4):  # A whole block.
        study.student().say("Hello")
    study.edit(reason="Clearer", **{"conditions.1.name": "Plain"})
    for _ in range(4):  # A whole block.
        study.student().say("Hello")

    async def tallies(db):
        return await progress_of(db, (await find_study(db, study.slug)).id, school.clock(), False)

    arms = school.in_database(tallies).conditions
    counts = {name: (arm.statuses.total(), arm.turns) for name, arm in arms.items()}
    assert counts == {"Plain": (4, 4), "V1": (4, 4)}
