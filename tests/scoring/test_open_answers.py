"""Raters give points to open answers, blind, and settle their differences."""

import re
from concurrent.futures import ThreadPoolExecutor

from sqlalchemy import update

from app.db.tables import Answer
from tests.support.answers import WHY, TestedStudy, cut, exam, without_blind_name
from tests.support.school import on_sqlite
from tests.support.scoring import ScoredStudy
from tests.support.staff import words
from tests.support.stored import all_stored


def test_two_raters_score_each_answer_and_a_third_settles(school):
    study = TestedStudy(school, exam(WHY))
    students = [study.sit({"why": text}) for text in ("Zebra <b>", "Otter", "Yak", " ")]
    assert "3 open answers wait for raters" in words(school.lead.get(study.home))
    ann, bob, cy = map(study.scorer, ("ann", "bob", "cy"))
    study.appoint("ann", "bob", twice=100)
    pages = ann.score_all({"Zebra": 3, "Otter": "1,5", "Yak": 0})
    pages += bob.score_all({"Zebra": 3, "Otter": 2, "Yak": 0})
    assert len(pages) == 6
    for page in pages:
        assert WHY["open"] in words(page)
        source = without_blind_name(page)
        assert not re.search(r"Hints|Alone|Mine|exam|9B|<b>|gave|\b[spc]_[0-9a-f]{12}", source)
    assert study.marks("automatic marked_by points correct readable") == [
        ("undecided", "raters", "3", "1", "1"),
        ("undecided", "", "0", "0", "0"),
        ("undecided", "raters", "0", "0", "1"),
        ("blank", "", "0", "0", "0"),
    ]
    assert "Add a rater: 1 open answer waits" in words(school.lead.get(f"{study.home}/scoring"))

    study.appoint("ann", "bob", "cy", twice=100)
    (settled,) = cy.score_all({"Otter": 2.5})
    assert "Two raters gave 1.5 and 2" in words(settled)
    export = study.export()
    assert cut(export.open_ratings[2:5], "step item rater points out_of purpose used") == [
        ("exam", "why", "ann", "1.5", "3", "scoring", "0"),
        ("exam", "why", "bob", "2", "3", "scoring", "0"),
        ("exam", "why", "cy", "2.5", "3", "settling", "1"),
    ]
    transfer = [row for row in export.outcomes if row["outcome"] == "transfer"]
    assert cut(transfer, "value undecided") == [("3", "0"), ("2.5", "0"), ("0", "0"), ("0", "0")]
    # By hand: 1 - (0.25 / 3) / (11.25 / 3 + 13 / 3 - 2 * 1.5 * 5 / 3).
    assert re.search(
        r"why \(out of 3\)\s*3\s*67%\s*0?\.97", words(school.lead.get(f"{study.home}/scoring"))
    )
    study.submit("/withdraw", code=students[1].code)
    assert len(all_stored(school)["open_ratings"]) == 4


def test_raters_who_ask_at_once_share_the_work_and_the_drawn_share_is_scored_twice(school):
    study = TestedStudy(school, exam(WHY))
    for _ in range(4):
        study.sit({"why": "Zebra"})
    raters = [*map(study.scorer, ("ann", "bob", "cy"))]
    study.appoint("ann", "bob", "cy", twice=50)
    with ThreadPoolExecutor() as pool:
        done = [*pool.map(lambda rater: rater.score_all({"Zebra": 1}), raters)]
    read = [row["session_id"] for row in study.export().open_ratings]
    assert (sum(map(len, done)), sorted(map(read.count, {*read}))) == (6, [1, 1, 2, 2])


@on_sqlite
def test_a_slip_is_corrected_and_nothing_else_is_taken(school):
    study = TestedStudy(school, exam(WHY))
    study.sit({"why": "Zebra"})
    ann, bob = map(study.scorer, ("ann", "bob"))
    study.appoint("ann", "bob")
    ann.next()
    for odd in ("", "4", "-1", "nan", "1e0", "one", "02", "00.5", "."):
        assert "from 0 to 3" in words(ann.give(odd))
    assert [ann.give(points).status_code for points in (1, 1, 2)] == [204, 204, 422]
    assert bob.browser.get(ann.path).status_code == 404
    assert ann.path in ann.browser.get("/staff/scoring").text
    ann.page = ann.browser.get(ann.path)
    assert ann.give(2).status_code == 204
    (row,) = study.export().open_ratings
    assert (row["points"], bool(row["changed_at"])) == ("2", True)


def test_points_that_are_being_settled_cannot_be_corrected(school):
    study = TestedStudy(school, exam(WHY))
    study.sit({"why": "Zebra"})
    ann, bob, cy = map(study.scorer, ("ann", "bob", "cy"))
    study.appoint("ann", "bob", "cy", twice=100)

    def correct(rater, points):
        rater.page = rater.browser.get(rater.path)
        return rater.give(points)

    for rater, points in ((ann, ",5"), (bob, 3)):
        rater.next()
        rater.give(points)
    assert correct(ann, 0).status_code == 204
    cy.next()
    assert "to settle a difference" in words(correct(ann, 3))
    assert [correct(cy, points).status_code for points in (1, 2)] == [204, 204]
    assert "to settle a difference" in words(correct(bob, 0))
    assert cut(study.export().open_ratings, "points used") == [("0", "0"), ("3", "0"), ("2", "1")]


@on_sqlite
def test_a_pilots_open_answers_reach_the_desk_only_if_asked_for_and_stay_apart(school):
    study = TestedStudy(school, exam(WHY), state="pilot")
    study.sit({"why": "Zebra"})
    study.become("open")
    study.sit({"why": "Otter"})
    ann = study.scorer("ann")
    study.appoint("ann")
    assert len(ann.score_all({"Otter": 1})) == 1
    study.appoint("ann", with_pilot="yes")
    assert len(ann.score_all({"Zebra": 2})) == 1
    assert cut(study.export().open_ratings, "points") == [("1",)]
    assert study.marks("answer points", pilot=True) == [("Zebra", "2"), ("Otter", "1")]


@on_sqlite
def test_points_lapse_when_the_answer_or_the_guide_changes(school):
    study = TestedStudy(school, exam(WHY))
    study.sit({"why": "Zebra"})
    ann = study.scorer("ann")
    study.appoint("ann")
    ann.next()
    ann.give(3)
    school.in_database(lambda db: db.execute(update(Answer).values(text="Otter")))
    assert (study.marks("points readable"), study.export().open_ratings) == ([("0", "0")], [])
    assert "has changed" in words(ann.give(2))
    assert "Otter" not in ann.browser.get(ann.path).text
    ann.score_all({"Otter": 1})

    study.amend(exam(WHY | {"points": 5, "open": "1 for each of five.", "subscale": "other"}))
    assert study.marks("points out_of subscale") == [("1", "3", "transfer")]
    study.amend(exam(WHY | {"open": "Any animal earns 2."}))
    assert study.marks("points readable") == [("0", "0")]
    assert len(ann.score_all({"Any animal": 2})) == 1
    assert study.marks("points readable") == [("2", "1")]


@on_sqlite
def test_a_studys_name_for_its_score_is_used(school, tmp_path):
    study = ScoredStudy(school, score_name="Invention quality")
    study.chat("I would use the range")
    raters = [*map(study.rater, ("ann", "bob"))]
    study.appoint("ann", "bob", twice=100)
    for rater in raters:
        assert "Invention quality" in words(rater.next())
        rater.score("fnnn")
    session = f"/staff/sessions/{study.export().sessions[0]['session_id']}"
    school.export_to(tmp_path / "out", study.slug, formats=["csv"])
    pages = (words(school.lead.get(path)) for path in (f"{study.home}/scoring", session))
    for text in (*pages, (tmp_path / "out/codebook.md").read_text("utf-8")):
        assert ("Invention quality" in text, "Productive Failure score" in text) == (True, False)
