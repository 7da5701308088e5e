from app.db.studies import find_study
from app.reports.progress import progress_of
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
