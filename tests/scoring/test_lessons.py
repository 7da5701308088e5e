"""What staff read of a study in which each student has several sessions, some with no chat."""

import re

from sqlalchemy import update

from app.analysis.run import analyze
from app.db.studies import find_study
from app.db.tables import Turn
from app.export.progress import progress_of
from tests.support.lessons import ALONE, EXAM, HINTS, PAGE, PRACTICE, lessons, press, where, work
from tests.support.school import on_sqlite
from tests.support.scoring import ScoredStudy
from tests.support.staff import words

PLAN = {"primary_outcome": "exam"}


def test_work_with_no_chat_is_scored_counted_and_shown(school, model, tmp_path):
    steps = lessons([PAGE, PRACTICE, EXAM], [PRACTICE])
    study = ScoredStudy(school, conditions=[HINTS, ALONE], analysis=PLAN, crossover=True, **steps)
    students = [*map(study.student, study.codes(4))]
    first = [row["condition"] for row in study.export().sessions].index("Hints")
    student = students[first]
    press(student)
    work(student, working="400 + 300 <b>first</b>", answer="700", check="yes")
    work(student, hint="1")
    work(student, answer="717", check="yes")
    press(student)
    press(student)
    press(student, mean="6")
    # The others have not come to the problems, and now never will.
    school.lead.submit(f"{study.class_page()}/lesson", step="end")

    rater = study.rater("rita")
    study.appoint("rita", label_turns="yes")
    pages = []
    while page := rater.next():
        pages.append(words(page))
        is_worked = "their working" in page.text
        assert rater.mark("features", 1, "").status_code != 204
        rater.score("fn" if is_worked else "nn", guess="Hints")
    worked, empty = sorted(pages, key=lambda text: "their working" not in text)
    assert "400 + 300 <b>first</b>" in worked
    assert re.search(r"in order.*700\s*717", worked)
    assert re.search(r"Hints that they took.*hundreds", worked)
    assert "Hints that they took" not in empty
    assert "The student wrote nothing." in empty

    study.submit("/scoring/model", model="judge")
    assert "judge; to score: 0" in words(school.lead.get(f"{study.home}/log"))
    assert not model.requests
    export = study.export()
    assert [row["value"] for row in export.outcomes if row["outcome"] == "pf_score"] == ["1"]
    assert "2 scored, of 2" in words(school.lead.get(f"{study.home}/scoring"))

    async def read(db):
        return await progress_of(db, (await find_study(db, "mine")).id, school.clock(), pilot=False)

    progress = school.in_database(read)
    tally = progress.conditions["Hints>Alone"]
    assert (progress.arms, progress.chats) == (["Alone>Hints", "Hints>Alone"], [])
    assert (progress.statuses.total(), tally.statuses.total(), tally.began) == (4, 2, {"day1": 2})
    assert (tally.done["day1", "exam"], tally.done["day2", "practice"]) == (1, 0)
    assert "Turns" not in words(school.lead.get(f"{study.home}/progress"))

    one, other = (row["session_id"] for row in export.sessions if row["pf_score"])
    page = school.lead.get(f"/staff/sessions/{one}")
    for shown in (
        "Lesson day1, step practice",
        "<b>first</b>",
        "told that it is not right",
        "hundreds",
    ):
        assert shown in words(page)
    assert f"/staff/sessions/{other}" in page.text
    found = school.lead.get("/staff/sessions?words=400").text
    assert (one in found, other in found) == (True, False)

    school.export_to(tmp_path / "out", study.slug, formats=["csv"])
    results = analyze(tmp_path / "out")
    assert (results.reliability.unscored, results.reliability.guesses.made) == (0, 2)
    assert results.reliability.guesses.ci95 is None
    assert {each.outcome: each.mean for each in results.by_lesson.groups if each.out_of} == {
        "practice": 1,
        "exam": 1,
    }


@on_sqlite
def test_a_student_who_has_had_no_problem_has_a_page_and_no_transcript(school):
    study = ScoredStudy(school, conditions=["V1"], analysis=PLAN, **lessons([EXAM]))
    press(study.student(), mean="6")
    (session,) = study.export().sessions
    assert "has had no problem" in words(
        school.lead.get(f"/staff/sessions/{session['session_id']}")
    )
    rater = study.rater("lead")
    study.appoint("lead")
    assert rater.next() is None


def test_approaches_and_moments_follow_a_student_through_their_chats(school):
    study = ScoredStudy(school, conditions=["V2"], analysis=PLAN, **lessons([PRACTICE, EXAM]))
    lead, students = school.lead, [*map(study.student, study.codes(2))]
    home = study.class_page()
    for student, name in zip(students, ("Zebra", "Otter"), strict=True):
        student.say(f"{name} adds the hundreds")
        press(student)
        assert where(student) == "/chat"
        student.say(f"{name} halves it")
    lead.submit(f"{home}/approaches/gather")
    assert "2 used the tutor 4 turns" in words(lead.get(f"{home}/summary"))
    flagged = update(Turn).filter_by(student_text="Zebra halves it").values(worrying=True)
    school.in_database(lambda db: db.execute(flagged))
    page = words(lead.get(f"{home}/approaches"))
    assert ("Zebra" in page, "Otter adds" in page, "Otter halves" in page) == (False, True, True)

    otter = study.export().sessions[2]
    chat = f"{home}/students/{otter['participant_id']}/moments"
    assert "Otter adds" in words(lead.get(chat))
    assert "Otter halves" in words(lead.get(f"{chat}?chat=2"))
    assert lead.get(f"{chat}?chat=3").status_code == 404
    lead.submit(chat, chat=1, turn=1, need="rigor", why="Ready")
    marked = words(lead.get(f"{study.home}/moments"))
    assert ("Otter adds" in marked, "Otter halves" in marked) == (True, False)
    assert "Turns4" in words(lead.get(f"{study.home}/progress"))
