"""A form that was opened before someone else saved undoes nothing."""

import pytest

from tests.support.staff import words
from tests.support.study import Study
from tests.support.teacher import Lesson

STALE = "changed elsewhere after you opened this page"
on_sqlite = pytest.mark.parametrize("database_url", [None])


def test_each_form_refuses_an_older_page_and_takes_a_new_one(school):
    lesson = Lesson(school, 1, token_budget=500)
    home, lead = lesson.study.home, school.lead
    school.staff("researcher")
    (colleague,) = {*lead.fields("/staff/team")["account"]} - {lesson.teacher_id}
    for page, action, first, second in [
        (f"{home}/progress", f"{home}/limits", {"token_budget": ["9000"]}, {"price_in": ["2.0"]}),
        (home, f"{home}/researchers", {"member": [colleague]}, {"member": []}),
        (f"{home}/scoring", f"{home}/scoring", {"rater": [colleague]}, {"twice_percent": ["50"]}),
        (lesson.home, f"{lesson.home}/settings", {"teacher": []}, {"name": ["9C"]}),
    ]:
        older = lead.form(page, action)
        assert lead.submit(action, older | first).status_code == 204
        saved = lead.form(page, action)
        for stale in (older | second, older | second | {"opened": []}):
            refusal = lead.submit(action, stale)
            assert STALE in words(refusal)
            # Only the notice is replaced, so what was typed stays.
            assert refusal.headers["HX-Retarget"] == "#notice"
        assert lead.form(page, action) == saved != older
        assert lead.submit(action, saved | second).status_code == 204
        assert lead.form(page, action) != saved


@on_sqlite
def test_an_older_consent_list_changes_only_the_ticks_that_were_changed_on_it(school):
    lesson = Lesson(school, 2, guardian_consent=True)
    first, second = sorted(lesson.ids.values())
    action = f"{lesson.home}/consent"
    older = school.lead.form(lesson.home, action)
    school.lead.save(lesson.home, action, consent=first)
    school.lead.submit(action, older, consent=second)
    assert sorted(school.lead.form(lesson.home, action)["consent"]) == [first, second]


@on_sqlite
def test_limits_are_saved_apart_from_the_design(school):
    school.lead.upload("conditions", b"name: Mine")
    study = Study(school, "pilot", conditions=["Mine", "V2"])
    page, action = f"{study.home}/progress", f"{study.home}/limits"
    limits = school.lead.form(page, action)
    assert study.edit(minutes="20").status_code == 200
    design = school.lead.fields(f"{study.home}/design")
    designs = len(study.export(pilot=True).designs)
    # A pilot takes a changed material at the next save of its design, and only then.
    condition = school.lead.fields("/staff/conditions/Mine")
    assert school.lead.submit("/staff/conditions/-/save", condition, temperature="0.3").is_success

    assert school.lead.submit(action, limits, token_budget="700").status_code == 204
    after = school.lead.fields(f"{study.home}/design")
    assert {key for key in after if after[key] != design[key]} == {"token_budget", "opened"}
    assert len(study.export(pilot=True).designs) == designs
    assert "changed elsewhere" in words(study.submit("/design/save", design))
