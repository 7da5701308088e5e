"""The estimates of each choice's wait and cost, and the pages that show or store the choice."""

import pytest
from sqlalchemy import select

from app.db.tables import Material
from app.study.waits import TurnSteps, equal_wait
from tests.support.school import on_sqlite
from tests.support.staff import words
from tests.support.study import Study

FULL, FIRST = TurnSteps(True, "full"), TurnSteps(True, "features-first")


@pytest.mark.parametrize(
    ("steps", "shortest", "longest"),
    [
        (TurnSteps(), 400, 400),
        (FULL, 1550, 1550),
        (FULL._replace(start_early=True), 1150, 1550),
        (FIRST._replace(start_early=True), 525, 925),
        (TurnSteps(True, "fast", hand_over=True), 400, 1550),
        (FULL._replace(has_selector=True), 2700, 2700),
        (TurnSteps(is_guarded=True), 1025, 1025),
    ],
)
def test_waits_follow_the_benchmarks_pacing(steps, shortest, longest):
    waits = steps.waits_ms
    assert (waits[0], waits[-1], sorted(waits)) == (shortest, longest, waits)


def test_equal_waits_are_the_longest_at_each_rank():
    assert equal_wait([FULL, TurnSteps()]) == FULL.wait
    uneven = TurnSteps(True, "fast", hand_over=True)
    assert equal_wait([FIRST, uneven]) > max(FIRST.wait, uneven.wait)


def test_starting_early_costs_the_wrong_guesses():
    assert TurnSteps().cost == 1
    assert FULL._replace(start_early=True).cost - FULL.cost == pytest.approx(0.3, abs=0.02)


@on_sqlite
def test_the_design_page_shows_each_choice_and_marks_the_studys_own(school):
    study = Study(school, state="draft")
    page = school.lead.get(f"{study.home}/design")
    assert "students in every chat wait about 3.2\u00d7" in words(page)
    assert 'class="used">3.2\u00d7<small>V1</small>' in page.text
    assert 'class="used">1.0\u00d7<small>V2</small>' in page.text
    study.edit(equal_waits="no", **{"conditions.0.tracer": "features-first"})
    shown = words(school.lead.get(f"{study.home}/design"))
    assert "V1 waits about 1.6\u00d7" in shown
    assert "With equal waits, all would wait about 1.6\u00d7" in shown


@on_sqlite
def test_a_saved_no_holds_but_a_box_that_nobody_ticked_is_no_choice(school):
    file = b"name: Mine\nstart_early: no\n"
    assert school.lead.upload("conditions", file).status_code == 200
    study = Study(school, state="draft", conditions=["Mine"])
    assert "started early" not in words(school.lead.get(study.home))

    async def as_the_box_was_saved(db):
        material = await db.scalar(select(Material))
        material.body = material.body | {"start_early": False}

    school.in_database(as_the_box_was_saved)
    assert "started early" in words(school.lead.get(study.home))
