"""Assignment by student, in strata, by class, by list and in a crossover."""

from collections import Counter

import pytest
from sqlalchemy import select

from app.db.studies import find_study
from app.db.tables import Assignment, Participant, Session
from app.lab.harness.server import free_port
from app.study.codes import read_code
from app.study.randomisation import draw
from app.study.strata import stratum_label
from tests.support.lessons import ALONE, HINTS, PAGE, PRACTICE, lessons, press
from tests.support.school import on_sqlite
from tests.support.staff import words
from tests.support.study import Study
from tests.support.waiting import at_once

ARMS = [ALONE, HINTS]
ONE_OF_TWO = PRACTICE | {"give": "one"}


def assignments(school):
    async def read(db):
        return (await db.execute(select(Assignment, Participant).join(Participant))).all()

    return school.in_database(read)


def seed_of(school):
    return school.in_database(lambda db: find_study(db, "mine")).seed


def give(school, facts_by_code):
    async def change(db):
        for code, facts in facts_by_code.items():
            student = await db.scalar(select(Participant).filter_by(code=read_code(code)))
            for key, value in facts.items():
                setattr(student, key, value)

    school.in_database(change)


def all_at_once(school, codes):
    with school.worker(free_port()) as second:
        devices = [school.device(url) for url in (school.url, second) * (len(codes) // 2)]
        at_once(lambda pair: pair[0].log_in(pair[1]), [*zip(devices, codes, strict=True)])


def test_strata_and_a_crossovers_orders_stay_balanced_on_two_workers_and_can_be_audited(school):
    both = lessons([ONE_OF_TWO], [PAGE], [ONE_OF_TWO])
    study = Study(school, "draft", conditions=ARMS, crossover=True, stratify_by=["grade"], **both)
    codes = study.codes(16)
    assert "no student has a value for 'grade'" in words(study.become("open"))
    give(school, {code: {"covariates": {"grade": str(n)}} for n, code in enumerate(codes)})
    study.become("open")
    all_at_once(school, codes)

    drawn, seed, orders = assignments(school), seed_of(school), {"Alone>Hints": 1, "Hints>Alone": 1}
    cells = Counter((made.arm, int(who.covariates["grade"]) < 8) for made, who in drawn)
    assert sorted(cells.values()) == [4] * 4
    assert all(made.arm == draw(seed, made.stratum, orders, made.position) for made, _ in drawn)
    problems = Counter((row["condition"], row["problem"]) for row in study.export().sessions)
    assert sorted(problems.values()) == [4] * 4

    student = study.student(codes[0])
    for _ in range(2):
        press(student)
        school.lead.submit(f"{study.class_page()}/release")
        student.log_in(student.code)

    async def conditions(db):
        own = select(Session.condition).join(Participant).filter_by(code=read_code(student.code))
        return ">".join(await db.scalars(own.order_by(Session.number)))

    (own,) = [made.arm for made, who in drawn if who.code == read_code(student.code)]
    assert school.in_database(conditions) == own


def test_classes_are_drawn_together_at_the_opening_and_later_ones_take_the_next_draws(school):
    study = Study(school, "draft", conditions=ARMS, assign_by="class", **lessons([PRACTICE]))
    codes = study.codes(2, "9A")
    refusal = words(study.become("open"))
    assert "line" in refusal
    assert "its arms need at least 2 classes, and this study has 1" in refusal
    codes += study.codes(2, "9B")
    study.become("open")
    study.submit("/preview")
    at_once(lambda name: study.submit("/classes", name=name), ["9C", "9D"])
    all_at_once(school, codes + study.codes(2, "9C") + study.codes(2, "9D"))

    drawn = {(who.class_id, made.position, made.arm) for made, who in assignments(school)}
    in_order = sorted((position, arm) for _, position, arm in drawn)
    seed, weights = seed_of(school), {"Alone": 1, "Hints": 1}
    assert in_order == [(n, draw(seed, "classes", weights, n, repeats=1)) for n in range(4)]
    assert {in_order[0][1], in_order[1][1]} == {in_order[2][1], in_order[3][1]} == {*weights}


@on_sqlite
def test_a_pilots_class_has_one_arm_too(school):
    study = Study(school, "pilot", conditions=ARMS, assign_by="class", **lessons([PRACTICE]))
    for code in study.codes(4):
        study.student(code)
    assert len({made.arm for made, _ in assignments(school)}) == 1


@on_sqlite
def test_a_list_is_followed_and_nobody_off_it_is_guessed_for(school):
    study = Study(school, conditions=ARMS, assign_by="list", **lessons([PRACTICE]))
    listed, missing = study.codes(2)
    give(school, {listed: {"allocation": "Hints"}})
    assert "Show a hint" in words(study.student(listed).page)
    assert "no group" in words(study.student(missing).page)
    assert [(made.arm, made.position) for made, _ in assignments(school)] == [("Hints", None)]


@pytest.mark.parametrize(
    ("values", "sizes"),
    [
        (["f", "F", "m", ""], [1, 1, 2]),
        (["1", "1.0", "2", "3"], [1, 1, 2]),
        (["1", "2", "3", "4", "5", "6", ""], [1, 3, 3]),
        (["1", "2", "3", "4", "4", "4", "4"], [3, 4]),
    ],
)
def test_categories_are_strata_and_a_quantity_is_cut_in_two(values, sizes):
    classmates = [{"x": value} for value in values]
    labels = Counter(stratum_label("seed", ["x"], own, classmates) for own in classmates)
    assert sorted(labels.values()) == sizes
