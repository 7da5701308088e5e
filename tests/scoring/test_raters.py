import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import openpyxl
import pyreadstat
from sqlalchemy import update

from app.db.events import Act
from app.db.studies import find_study
from app.db.tables import Turn
from app.lab.harness.pages import HTMX
from app.staff.studies.erasure import erase_students
from tests.support.model_server import Fails, Says
from tests.support.school import on_sqlite
from tests.support.scoring import ScoredStudy
from tests.support.staff import fields_of, words
from tests.support.waiting import until


def test_marks_become_scores_only_when_finished(school):
    study = ScoredStudy(school)
    ana = study.rater("ana")
    study.chat("The range", "Distances from the mean")
    study.appoint("ana")
    page = ana.next()
    for _ in range(2):  # A retry, as on poor Wi-Fi.
        assert ana.mark("step", 2, "found", turn=2).status_code == 204
        assert ana.mark("rsm", 7, "=range <b>").status_code == 204
    ana.mark("rsm", 8)
    ana.mark("removed_rsm", 8)
    assert ana.next().url == page.url
    assert "=range &lt;b&gt;" in ana.browser.get(ana.path).text
    assert study.scores() == [("", "", "")]

    assert "Step 1 has no mark" in ana.finish("2", 1).text
    for step, verdict in ((1, "revealed"), (3, "not_reached"), (4, "not_reached")):
        ana.mark("step", step, verdict)
    assert "another tab" in ana.finish("2", 2).text
    assert ana.finish("2", 1).headers["HX-Redirect"] == ana.path
    ana.mark("guess", 0, "V2")
    assert ana.finish("2", 1).headers["HX-Redirect"] == "/staff/scoring"
    assert study.scores() == [("1", "1", "single")]
    export = study.export()
    assert [(it["rater"], it["used"], it["guess"]) for it in export.ratings] == [("ana", "1", "V2")]
    assert [(it["kind"], it["number"], it["value"], it["turn"]) for it in export.marks] == [
        ("step", "1", "revealed", "1"),
        ("step", "2", "found", "2"),
        ("step", "3", "not_reached", ""),
        ("step", "4", "not_reached", ""),
        ("rsm", "7", "=range <b>", "1"),
    ]


@on_sqlite
def test_the_arms_are_named_only_once_the_marks_are_final(school):
    study = ScoredStudy(school)
    ana = study.rater("ana")
    for _ in range(2):
        study.chat("The range")
    study.appoint("ana", label_turns="yes")
    telling = re.compile(r"\bV[12]\b|productive.failure|steered", re.IGNORECASE)
    assert not telling.search(words(ana.next()) + words(ana.browser.get("/staff/scoring")))
    assert "Finish your marks first" in ana.mark("guess", 0, "V1").text
    ana.score("fnnn", guess=None)

    assert "needs your guess" in words(ana.browser.get("/staff/scoring"))
    finished = ana.path
    assert "V1, steered by the strategy “Productive Failure”" in words(ana.next())
    assert ana.path == finished
    for change in (("step", 2, "found"), ("rsm", 1), ("removed_rsm", 1)):
        assert "your marks are final" in ana.mark(*change).text
    assert "the study's conditions" in words(ana.mark("guess", 0, "V9"))
    ana.mark("guess", 0, "")
    assert not telling.search(words(ana.next()))
    assert sorted(study.scores()) == [("", "", ""), ("1", "0", "single")]


@on_sqlite
def test_a_mark_from_an_older_tab_does_not_replace_a_newer_one(school):
    study = ScoredStudy(school)
    ana = study.rater("ana")
    study.chat("The range")
    study.appoint("ana")
    ana.next()
    for _ in range(2):
        assert ana.mark("rsm", 1, "Range", known="1 Range").status_code == 204
    assert "another tab" in ana.mark("rsm", 1, "Mean", known="1 \n1 Mean").text
    assert "another tab" in ana.mark("removed_rsm", 1, known="1 Mean").text
    assert ana.mark("rsm", 1, "Ranges", known="1 Range\n1 Ranges").status_code == 204
    assert [mark["value"] for mark in study.export().marks] == ["Ranges"]


@on_sqlite
def test_three_steps_are_scaled_to_four_in_every_format(school, tmp_path):
    study = ScoredStudy(school, problems=["country"])
    ana = study.rater("ana")
    study.chat("50000 a seat")
    study.appoint("ana")
    assert "RSM" not in words(ana.next())
    assert ana.mark("rsm", 1).status_code == 422
    ana.score("fnn")
    assert study.scores() == [(str(4 / 3), "", "single")]
    school.export_to(tmp_path, study.slug)
    for read, suffix in ((pyreadstat.read_sav, "sav"), (pyreadstat.read_dta, "dta")):
        assert read(tmp_path / f"sessions.{suffix}")[0]["pf_score"].tolist() == [4 / 3]
    book = openpyxl.load_workbook(tmp_path / "study.xlsx")
    assert abs(book["sessions"]["J2"].value - 4 / 3) < 1e-12
    assert book["marks"].max_row == 4


@on_sqlite
def test_a_raters_page_is_the_same_in_both_conditions(school):
    study = ScoredStudy(school)
    ana = study.rater("ana")
    for _ in range(4):
        study.chat("How do I start?")
    study.appoint("ana", label_turns="yes")
    export, pages = study.export(), set()
    assert {it["condition"] for it in export.sessions} == {"V1", "V2"}
    hidden = [it[key] for it in export.sessions for key in it if key.endswith("_id")]
    while page := ana.next():
        assert not any(it in page.text + str(page.url) for it in [*hidden, "seek_strategy"])
        same = re.sub(r"r_\w{12}|Transcript \d| open>|>", "", page.text)
        pages.add((same, tuple(page.headers)))
        ana.score("nnnn")
    assert len(pages) == 1
    assert len(study.export().ratings) == 4


def test_a_third_person_settles_a_difference(school):
    study = ScoredStudy(school)
    ana, ben, cem = map(study.rater, ("ana", "ben", "cem"))
    study.chat("The range")
    study.appoint("ana", "ben", twice=100)
    ana.next()
    ana.score("fnrn", rsms=1)
    assert ana.next() is None
    assert "found, turn" not in words(ben.next())
    ben.score("rfnn", rsms=1)  # The same score, for another step.
    assert study.scores() == [("", "", "disputed")]
    assert "Add a rater: 1 transcript needs" in words(study.lead.get(f"{study.home}/scoring"))
    study.appoint("ana", "ben", "cem", twice=100)
    page = cem.next()
    assert "A: found, turn 1B: revealed, turn 1" in words(page)
    assert not re.search(r"\b(ana|ben)\b", page.text)
    assert re.findall(r'name="(step-\d)" value="(\w+)" checked', page.text) == [
        ("step-4", "not_reached")
    ]
    assert "your marks are final" in ben.mark("step", 1, "found").text
    assert cem.mark("guess", 0, "V1").status_code == 422
    cem.score("ffnn", rsms=2, guess=None)
    assert study.scores() == [("2", "2", "settled")]
    assert [
        (it["rater"], it["purpose"], it["pf_score"], it["used"]) for it in study.export().ratings
    ] == [
        ("ana", "scoring", "1", "0"),
        ("ben", "scoring", "1", "0"),
        ("cem", "settling", "2", "1"),
    ]
    assert "Rubric steps" in words(study.lead.get(f"{study.home}/scoring", headers=HTMX))
    cem.mark("step", 3, "found")
    assert study.scores() == [("3", "2", "settled")]
    assert study.export().ratings[2]["changed_at"]


def test_raters_at_work_together_share_the_transcripts_out(school):
    study = ScoredStudy(school)
    raters = [study.rater(name) for name in ("ana", "ben", "cem")]
    for code in study.codes(8):
        study.student(code).finish()
    study.appoint("ana", "ben", "cem", twice=25)

    def work(rater):
        while rater.next():
            rater.score("nnnn")

    with ThreadPoolExecutor() as pool:
        list(pool.map(work, raters))
    export = study.export()
    assert Counter(it["scoring"] for it in export.sessions) == {"single": 6, "agreed": 2}
    assert {it["condition"] for it in export.sessions if it["scoring"] == "agreed"} == {"V1", "V2"}
    assert len(export.ratings) == 10


@on_sqlite
def test_each_rater_has_an_order_of_their_own(school):
    study = ScoredStudy(school, conditions=["V2"], problems=["country"])
    raters = [study.rater(name) for name in ("ana", "ben")]
    for code in study.codes(10):
        study.student(code).finish()
    study.appoint("ana", "ben", twice=100)
    for rater in raters:
        while rater.next():
            rater.score("nnn", guess=None)
    export = study.export()
    orders = [
        [it["session_id"] for it in export.ratings if it["rater"] == who] for who in ("ana", "ben")
    ]
    orders.append([it["session_id"] for it in export.sessions])
    assert len({tuple(it) for it in orders}) == 3
    assert len({frozenset(it) for it in orders}) == 1


@on_sqlite
def test_only_a_chat_that_is_over_is_handed_out(school, model):
    study = ScoredStudy(school, "pilot", conditions=["V2"])
    ana = study.rater("ana")
    study.chat("In the pilot")
    study.become("open")
    study.appoint("ana")
    model.replies.extend([Fails(401), slow := Says("Half| and the rest")])
    student = study.chat("Unanswered", finish=False)
    assert ana.next() is None
    student.post_message("Still being answered")
    student.post("/chat/finish")
    assert ana.next() is None
    slow.go_on()
    assert "No reply came" in words(until(ana.next))
    ana.score("nnnn", guess=None)
    study.chat("Runs out of time", finish=False)
    school.ahead = timedelta(minutes=16)
    study.appoint("ana", with_pilot="yes")
    assert "In the pilot" in ana.next().text
    ana.score("nnnn", guess=None)
    assert "Runs out of time" in ana.next().text
    assert len(study.export().ratings) == len(study.export(pilot=True).ratings) - 1 == 2


@on_sqlite
def test_a_transcript_is_one_raters_own_until_they_are_taken_off(school):
    study = ScoredStudy(school)
    ana, ben = study.rater("ana"), study.rater("ben")
    school.staff("teacher")
    assert "teacher" not in words(study.lead.get(f"{study.home}/scoring"))
    study.chat("Zebra")
    study.appoint("ana")
    ana.next()
    ana.mark("step", 1, "found")
    assert "No transcripts are assigned" in ben.browser.get("/staff").text
    assert ben.post(f"/staff/scoring/{ben.key}/next").status_code == 404
    study.appoint("ana", "ben")
    assert ben.next() is None
    ben.path = ana.path
    assert ben.browser.get(ana.path).status_code == ben.mark("rsm", 1).status_code == 404

    study.appoint("ben")
    assert ana.browser.get(ana.path).status_code == 404
    assert "Zebra" in ben.next().text
    assert [it["rater"] for it in study.export().marks] == ["ana"]


def test_a_withdrawn_students_ratings_go_with_their_words(school):
    study = ScoredStudy(school)
    ana = study.rater("ana")
    student = study.chat("Zebra")
    study.appoint("ana")
    ana.next()
    ana.score("ffff", rsms=1)
    assert study.submit("/withdraw", code=student.code).status_code < 400
    export = study.export()
    assert (study.scores(), export.ratings, export.marks) == ([("", "", "")], [], [])
    assert ana.mark("rsm", 1).status_code == 404
    assert ana.next() is None


def test_a_wrong_mark_or_share_is_refused_with_its_cause(school):
    study = ScoredStudy(school)
    ana = study.rater("ana")
    study.chat("Hello")
    study.appoint("ana")
    ana.next()
    for mark, cause in [
        (("step", 5, "found"), "a step of the rubric"),
        (("step", 1, "maybe"), "found, revealed or not reached"),
        (("step", 1, "found", 2), "one of the transcript's turns"),
        (("step", 1, "found", "²"), "one of the transcript's turns"),
        (("rsm", 51), "50 RSMs"),
        (("rsm", 1, "x" * 301), "300 characters"),
        (("features", 1, "az"), "The features are a, b"),
        (("features", 10**12, "a"), "one of the transcript's turns"),
        (("\0", 1), "no such mark"),
    ]:
        answer = ana.mark(*mark)
        assert (answer.status_code, cause in words(answer)) == (422, True), mark
    assert study.export().marks == []
    for share in ("101", "-1", "half", ""):
        page = f"{study.home}/scoring"
        assert "from 0 to 100" in study.lead.save(page, page, twice_percent=share).text
    assert fields_of(study.lead.get(f"{study.home}/scoring"))["twice_percent"] == ["0"]


def test_labelled_turns_are_a_test_set_for_tracers(school, model):
    study = ScoredStudy(school, conditions=["V2"])
    model.replies.append(Says("Why the range?"))
    study.chat("The range", "No idea", "Not labelled")
    assert study.export().labels is None
    raters = {"mg": study.rater("ana"), "g": study.rater("ben")}
    study.appoint("ana", "ben", twice=100, label_turns="yes")
    for letters, rater in raters.items():
        assert "strong lack of motivation" in rater.next().text
        rater.mark("features", 1, "")
        rater.mark("features", 2, letters)
        rater.score("nnnn", guess=None)
    first, second = study.export().labels
    assert first["tutor"] == study.export().designs[0]["design"]["greeting"]
    assert (first["features"], first["other_labels"]) == ("", [""])
    assert list(second.values())[:5] == ["consistency", "Why the range?", "No idea", "gm", ["g"]]


@on_sqlite
def test_a_researcher_who_scores_is_not_called_blind_and_sees_no_others_marks_first(school):
    study = ScoredStudy(school)
    ana, lead = study.rater("ana"), study.rater("lead")
    study.chat("The range")
    study.appoint("ana", "lead", twice=100)
    assert "You are a rater of 1 study." in words(study.lead.get("/staff"))
    ana.next()
    ana.score("fnnn")
    session = f"/staff/sessions/{study.export().sessions[0]['session_id']}"
    assert "Step 1: found" not in words(study.lead.get(session))
    lead.next()
    lead.score("fnnn")
    assert "ana final Score 1, RSMs 0 Step 1: found, turn 1" in words(study.lead.get(session))
    assert "your marks are final" in lead.mark("step", 2, "found").text
    assert [it["could_see_conditions"] for it in study.export().ratings] == ["0", "1"]


def test_a_draft_with_raters_can_be_deleted_and_a_scored_study_erased(school):
    draft = ScoredStudy(school, "draft", slug="unused")
    ana = draft.rater("ana")
    draft.appoint("ana")
    assert ana.next() is None
    assert draft.submit("/delete").status_code == 204

    study = ScoredStudy(school)
    study.chat("Zebra")
    study.appoint("ana")
    ana.key = study.key
    ana.next()
    ana.score("fnnn")

    async def erase(db):
        await erase_students(db, await find_study(db, study.slug), Act(None, school.clock()))

    school.in_database(erase)
    assert ana.browser.get(ana.path).status_code == 404
    assert "0 scored, of 0" in words(study.lead.get(f"{study.home}/scoring"))


@on_sqlite
def test_a_withdrawn_student_is_not_counted_as_unscored(school):
    study = ScoredStudy(school)
    ana = study.rater("ana")
    study.submit("/withdraw", code=study.chat().code)
    for _ in range(2):
        study.chat()
    study.appoint("ana")
    ana.next()
    ana.score("nnnn")
    assert "That left 1 unscored." in words(study.lead.get(f"{study.home}/scoring"))


@on_sqlite
def test_raters_get_an_unanswered_message_but_no_unseen_reply(school, model):
    study = ScoredStudy(school, conditions=["V2"])
    ana = study.rater("ana")
    study.appoint("ana")
    model.replies.extend([Says("Never read."), Fails(401)])
    study.chat("First words", "Last words")
    for number, status in ((1, "unseen"), (2, "unanswered")):
        # Past any revision that the page has had, or its last report would count as seeing it.
        change = update(Turn).where(Turn.number == number).values(reply_status=status, revision=99)
        school.in_database(lambda db, change=change: db.execute(change))
    page = words(ana.next())
    assert "Last words" in page
    assert "Never read" not in page


@on_sqlite
def test_a_rater_knows_a_study_by_a_name_that_tells_nothing(school):
    study = ScoredStudy(school, slug="steered", title="Productive Failure with a steered tutor")
    ana = study.rater("ana")
    study.chat("The range")
    study.appoint("ana")
    desk = ana.browser.get("/staff/scoring")
    for page in (desk, ana.browser.get("/staff"), ana.next()):
        assert not re.search("steered|productive", page.text + str(page.url), re.IGNORECASE)
    name = re.search(r"<h2>(Study \w+)</h2>", desk.text)[1]
    assert name in words(school.lead.get(f"{study.home}/scoring"))


@on_sqlite
def test_turns_can_be_labelled_after_the_marks_are_final(school):
    study = ScoredStudy(school, conditions=["V2"])
    ana = study.rater("ana")
    study.chat("The range", "No idea")
    study.appoint("ana", label_turns="yes")
    ana.next()
    ana.score("fnnn", guess=None)
    before = study.export().ratings
    assert "You can still label turns" in words(ana.browser.get(ana.path))
    for letters in ("g", "gm"):
        assert ana.mark("features", 2, letters).status_code == 204
    assert [(it["turn"], it["features"]) for it in study.export().labels] == [(2, "gm")]
    assert study.export().ratings == before


@on_sqlite
def test_a_lone_researcher_scores_with_one_press_and_is_led_on_to_the_results(school):
    study = ScoredStudy(school)
    page = f"{study.home}/scoring"
    assert "Score them myself" not in words(study.lead.get(page))
    study.chat("The range")
    study.appoint(twice=100)
    assert "Score them myself" in words(study.lead.get(page))

    lead = study.rater("lead")
    for _ in range(2):  # As after a double press.
        lead.path = lead.post(f"{page}/myself").headers["HX-Redirect"]
    shown = words(study.lead.get(page))
    assert "Score transcripts" in shown
    assert "See results" not in shown
    lead.score("fnnn")
    assert lead.finish("1").headers["HX-Redirect"] == page
    assert study.scores() == [("1", "0", "single")]
    shown = words(study.lead.get(page))
    assert "1 was drawn to be scored twice, and has one score, which the results use" in shown
    assert "See results" in shown
    assert "Add a rater:" not in shown
    assert "Score transcripts" not in shown
