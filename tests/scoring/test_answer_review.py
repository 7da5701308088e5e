"""People mark all alike answers at once, blind, and the export has their marks."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.db.copying import connected, copy_sqlite
from app.db.decisions import alike_form
from app.db.events import Act
from app.db.studies import find_study
from app.staff.studies.erasure import erase_students
from tests.support.answers import (
    LENGTH,
    SHAPES,
    VAGUE,
    TestedStudy,
    cut,
    exam,
    marked_study,
    without_blind_name,
)
from tests.support.lessons import PRACTICE, press, work
from tests.support.school import on_sqlite
from tests.support.staff import words
from tests.support.stored import all_stored


def test_one_decision_marks_alike_answers_in_every_test_and_later_ones(school):
    study = TestedStudy(
        school, exam(LENGTH, name="before"), exam(LENGTH | {"id": "b", "points": 4})
    )
    study.sit({"length": VAGUE}, {"b": "150 cm"})
    study.sit({"length": "150 cm"}, {"b": f" {VAGUE.replace(' ', '  ')}"})
    study.sit({"length": ""}, {"b": "150 cm"})
    review = study.review()
    assert review.listed("count", "automatic") == [
        (VAGUE, "2", "undecided"),
        ("150 cm", "3", "right"),
    ]
    for page in ("", "/results", "/scoring"):
        shown = school.lead.get(study.home + page)
        assert "2 answers wait for a person" in words(shown)
        assert f'href="{study.review_page}"' in shown.text

    review.decide(VAGUE, "half")
    review.decide("150 cm", "wrong")
    study.sit({"length": VAGUE})
    assert study.marks("automatic marked_by points out_of correct readable") == [
        ("undecided", "review", "1", "2", "0", "1"),
        ("right", "review", "0", "4", "0", "1"),
        ("right", "review", "0", "2", "0", "1"),
        ("undecided", "review", "2", "4", "0", "1"),
        ("blank", "", "0", "2", "0", "0"),
        ("right", "review", "0", "4", "0", "1"),
        ("undecided", "review", "1", "2", "0", "1"),
    ]
    assert "wait for a person" not in words(school.lead.get(study.home))

    review.decide("150 cm", "undone")
    review.decide(VAGUE, "right")
    export = study.export()
    assert cut(export.outcomes[:2], "outcome value out_of undecided") == [
        ("before", "2", "2", "0"),
        ("exam", "4", "4", "0"),
    ]
    assert cut(export.decisions, "rater item answer decision used could_see_conditions") == [
        ("lead", "length b", VAGUE, "half", "0", "1"),
        ("lead", "length b", "150 cm", "wrong", "0", "1"),
        ("lead", "length b", "150 cm", "undone", "0", "1"),
        ("lead", "length b", VAGUE, "right", "1", "1"),
    ]
    logged = [row for row in export.events if row["kind"] == "answer_marked"]
    assert cut(logged, "actor detail")[0] == ("lead", "length: half, for 2 alike answers")
    assert (len(logged), VAGUE in str(export.events)) == (4, False)


@pytest.mark.parametrize(
    ("one", "other"),
    [("2 m", "2 M"), ("1 1/2", "11/2"), ("1,5", "1.5"), ("x2", "x²"), ("1 500", "1\u202f500")],
)
def test_answers_that_could_differ_are_not_alike(one, other):
    assert alike_form(one) != alike_form(other)


def test_the_last_answer_to_a_problem_that_is_over_is_reviewed(school):
    study = TestedStudy(school, PRACTICE)
    student = study.student()
    work(student, answer="700", check="yes")
    work(student, answer="seven hundred and something")
    assert study.review().rows == {}
    press(student)
    press(student)
    review = study.review()
    assert review.listed("automatic") == [("seven hundred and something", "undecided")]
    review.decide("seven hundred and something", "right")
    export = study.export()
    assert cut(export.answers, "automatic marked_by correct readable") == [
        ("wrong", "", "0", "1"),
        ("undecided", "review", "1", "1"),
    ]
    assert cut(export.outcomes[:1], "outcome value undecided") == [("practice", "1", "0")]
    page = school.lead.get(f"/staff/sessions/{export.answers[0]['session_id']}")
    assert "Its mark is right, by a person's review" in words(page)


@on_sqlite
def test_a_decision_lapses_with_its_key_and_a_page_from_before_is_refused(school):
    study = TestedStudy(school, exam(LENGTH))
    for given in (VAGUE, "2 m", "3 m", "3 m"):
        study.sit({"length": given})
    old = study.review()
    old.decide(VAGUE, "right")
    old.decide("2 m", "right")
    study.amend(exam(LENGTH | {"answer": "3 m", "points": 5}))

    assert "key was amended" in words(old.send(old.fields("3 m", "wrong")))
    assert study.marks()[:3] == [
        (VAGUE, "undecided", "", "0"),
        ("2 m", "wrong", "", "0"),
        ("3 m", "right", "", "2"),
    ]
    assert cut(study.export().decisions, "key used") == [("1.5 m", "0")] * 2
    new = study.review()
    assert [*new.rows] == [VAGUE, "2 m", "3 m"]
    assert words(new.page).count("It was marked right under the key 1.5 m") == 2


@on_sqlite
def test_a_choice_is_the_same_whatever_the_order_of_its_options(school):
    study = TestedStudy(school, exam(SHAPES))
    study.sit({"shapes": ["1", "2"]})
    study.sit({"shapes": ["1", "3"]})
    study.amend(
        exam(SHAPES | {"options": ["Kite", "Disc", "Square"], "answer": ["Disc", "Square"]})
    )
    leaver = study.sit({"shapes": ["2", "3"]})
    review = study.review()
    assert review.listed("count", "automatic") == [
        ("Disc+Square", "2", "right"),
        ("Kite+Square", "1", "wrong"),
    ]
    review.decide("Kite+Square", "half")
    study.submit("/withdraw", code=leaver.code)
    assert study.marks() == [
        ("Square | Disc", "right", "", "1"),
        ("Square | Kite", "wrong", "review", "0.5"),
    ]


@on_sqlite
def test_a_key_that_is_mended_to_one_option_marks_again_and_keeps_its_tick_boxes(school):
    study = TestedStudy(school, exam(SHAPES))
    for ticks in (["1"], ["1", "3"]):
        study.sit({"shapes": ticks})
    study.amend(exam(SHAPES | {"answer": ["Square"]}))
    study.sit({"shapes": ["1", "2"]})
    assert study.marks("automatic") == [("right",), ("wrong",), ("wrong",)]


@on_sqlite
def test_a_decision_is_used_only_if_it_gives_some_answer_its_mark(school):
    study = TestedStudy(school, exam(LENGTH, name="before"), exam(LENGTH))
    study.sit({"length": VAGUE}, {"length": "1.5 m"})
    study.review().decide(VAGUE, "right")
    study.amend(exam(LENGTH | {"answer": "3 m"}, name="before"), exam(LENGTH))
    assert cut(study.export().decisions, "used") == [("0",)]
    study.sit({}, {"length": VAGUE})
    assert cut(study.export().decisions, "used") == [("1",)]


def test_no_decision_replaces_one_that_its_page_never_showed(school):
    study = TestedStudy(school, exam(LENGTH))
    study.sit({"length": VAGUE})
    pages = [study.review() for _ in range(2)]
    sent = [page.fields(VAGUE, mark) for page, mark in zip(pages, ("right", "wrong"), strict=True)]
    with ThreadPoolExecutor() as pool:
        answers = [*pool.map(pages[0].send, sent)]
    statuses = [answer.status_code for answer in answers]
    assert sorted(statuses) == [204, 422]
    assert "elsewhere after you opened the page" in words(answers[statuses.index(422)])

    first, stood = pages[statuses.index(204)], sent[statuses.index(204)]
    held_up = first.fields(VAGUE, "undone")
    first.decide(VAGUE, "half")
    for late in (stood, held_up):
        assert first.send(late).status_code == 204
    assert cut(study.export().decisions, "decision") == [(stood["decision"],), ("half",)]
    study.review().decide(VAGUE, "undone")
    assert study.marks() == [(VAGUE, "undecided", "", "0")]
    assert "was unmarked elsewhere" in words(first.send(first.fields(VAGUE, "right")))
    for odd in ({"decision": "2"}, {"id": "x"}, {"answer": "x"}, {"question": ""}):
        assert first.send(first.fields(VAGUE, "right") | odd).status_code == 422


@on_sqlite
def test_the_page_tells_a_rater_nothing_of_who_answered_or_when(school):
    steps = [exam(LENGTH, name="exam") | {"only": [arm]} for arm in ("Hints", "Alone")]
    study = TestedStudy(school, *steps)
    given = ["zebra or so", "<b>otter</b>", "write to ann@example.org", "zebra or so"]
    for text in given:
        study.sit({"length": text})
    rater = school.staff("rater", "rita")
    assert rater.get(study.review_page).status_code == 404
    study.appoint("rita")
    review = study.review(rater)
    assert [*review.rows] == ["zebra or so", "<b>otter</b>", "write to [email]"]
    assert (review.page.text.count("data-question"), "<b>" in review.page.text) == (1, False)
    source = without_blind_name(review.page)
    assert not re.search(r"Hints|Alone|mine|Mine|exam|9B|\b[spc]_[0-9a-f]{12}", source)
    assert "4 answers wait" in words(rater.get("/staff"))
    review.decide("write to [email]", "wrong")
    assert cut(study.export().decisions, "answer could_see_conditions") == [(given[2], "0")]

    outsider = school.staff("researcher", "outsider")
    for browser, status in ((outsider, 404), (school.staff("teacher"), 403)):
        assert browser.get(study.review_page).status_code == status
        fields = review.fields("zebra or so", "right")
        assert browser.submit(f"{study.review_page}/marks", fields).status_code == status


@on_sqlite
def test_a_pilots_words_stay_with_the_pilot(school):
    study = TestedStudy(school, exam(LENGTH), state="pilot")
    study.sit({"length": VAGUE})
    assert f"{study.review_page}?pilot=yes" in school.lead.get(study.home).text
    study.review(pilot="yes").decide(VAGUE, "right")
    rater = school.staff("rater", "rita")
    study.appoint("rita")
    assert study.review(rater, pilot="yes").page.status_code == 404
    study.become("open")
    assert study.review().rows == {}
    assert (study.export().decisions, len(study.export(pilot=True).decisions)) == ([], 1)


@on_sqlite
def test_every_answer_is_on_some_page(school, monkeypatch):
    monkeypatch.setattr("app.web.staff.answer_review.ANSWERS_A_PAGE", 2)
    study = TestedStudy(school, exam(LENGTH))
    for given in ("7 m", "8 m", VAGUE):
        study.sit({"length": given})
    review = study.review()
    assert [*review.rows] == [VAGUE, "7 m"]
    link = re.search(r'href="([^"]*)">More answers', review.page.text)[1].replace("&amp;", "&")
    more = words(school.lead.get(study.review_page + link))
    assert ("8 m" in more, "7 m" in more) == (True, False)


def test_a_decision_goes_with_the_last_student_who_wrote_its_words(school):
    study = TestedStudy(school, exam(LENGTH))
    first, second = (study.sit({"length": text}) for text in ("zebra or so", " zebra  or so"))
    study.sit({"length": VAGUE})
    review = study.review()
    review.decide("zebra or so", "wrong")
    review.decide(VAGUE, "right")
    study.submit("/withdraw", code=first.code)
    assert len(study.export().decisions) == 2
    study.submit("/withdraw", code=second.code)
    assert "No student has this answer" in words(review.send(review.fields("zebra or so", "right")))
    assert "zebra" not in str(all_stored(school))
    assert cut(study.export().decisions, "answer used") == [(VAGUE, "1")]


def test_erasing_a_study_erases_its_decisions_and_ratings(school):
    marked_study(school)

    async def erase(db):
        await erase_students(db, await find_study(db, "marked"), Act(None, school.clock()))

    school.in_database(erase)
    stored = all_stored(school)
    assert (stored["mark_decisions"], stored["open_ratings"]) == ([], [])


@on_sqlite
def test_a_copy_from_before_an_upgrade_keeps_no_decision_on_a_withdrawn_students_words(school):
    study = TestedStudy(school, exam(LENGTH))
    student = study.sit({"length": "zebra or so"})
    study.review().decide("zebra or so", "wrong")
    data = school.settings.data_dir
    (copy := data / "backups" / "before-upgrade-2030-01-01-0017.sqlite3").parent.mkdir()
    copy_sqlite(data / "stratl.sqlite3", copy)
    with connected(copy) as file:
        assert file.exec_driver_sql("SELECT answer FROM mark_decisions").scalar() == "zebra or so"
    study.submit("/withdraw", code=student.code)
    assert b"zebra" not in copy.read_bytes()
