"""A form that was opened before someone else saved undoes nothing."""

import inspect

from tests.support.school import on_sqlite
from tests.support.staff import fields_of, words
from tests.support.study import Study
from tests.support.teacher import Lesson
from tests.web.test_protection import ROUTES

STALE = "changed elsewhere after you opened this page"

# The staff routes that do without `refuse_stale`, and why they may.
EXCUSED = {
    "It checks a revision, a hash, a date or a password of its own": """
        design.save materials.save overview.change_state running.erase_study sign_in.new_password
        second_factor.change
    """,
    "It changes only what its page showed, or what was changed there": """
        classes.set_consent enrolment.make_slips controls.clear rating.save_mark
        rating.finish_rating answer_review.save_decision
    """,
    "It stores no edit": """
        design.change_rows design.check materials.change_rows materials.check enrolment.preview
        results.report results.bundle running.download moments.download_moments materials.solve
        sign_in.sign_staff_in sign_in.sign_staff_out second_factor.give_code
        outside_ids.download_key outside_ids.carry_on checkup.start_checkup
    """,
    "It adds something new": """
        sign_in.join team.invite trial_chats.open_chat trial_chats.send materials.take_file
        overview.new_study overview.take_file overview.copy overview.preview classes.add_empty_class
        moments.show_marks rating.next_transcript lab_control.start_run lab_control.to_raters
        open_answers.next_answer better_move.keep_move figures.upload
    """,
    "It is one named act, and sends back no values that its page was given": """
        team.cancel team.reset team.remove trial_chats.clear_chat materials.delete overview.delete
        enrolment.remove classes.release running.withdraw_student scoring.score_by_model
        lab_control.stop_run lab_control.resume_run lab_control.delete_run controls.step_lesson
        controls.time_for_all controls.send_notice controls.time_for_one controls.new_slip
        controls.move approaches.gather_class projector.change_link covariates.add_covariates
        covariates.erase_covariate team.remove_second_factor scoring.score_myself
    """,
}


def test_a_new_staff_form_must_refuse_a_stale_save_or_say_why_it_need_not():
    unguarded = {
        f"{route.endpoint.__module__.rpartition('.')[2]}.{route.name}"
        for route in ROUTES
        if "POST" in route.methods
        and route.path.startswith("/staff")
        and "refuse_stale" not in inspect.getsource(route.endpoint)
    }
    assert unguarded == {name for names in EXCUSED.values() for name in names.split()}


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
    assert {key for key in after if after[key] != design[key]} == {
        "token_budget",
        "opened-token_budget",
    }
    assert len(study.export(pilot=True).designs) == designs


@on_sqlite
def test_an_older_design_form_changes_only_the_limits_that_were_changed_on_it(school):
    study, lead = Study(school, "draft", token_budget=500, price_in=1), school.lead
    page, action = f"{study.home}/progress", f"{study.home}/limits"
    form = lead.fields(f"{study.home}/design")

    def save(**typed):
        answer = study.submit("/design/save", form | typed)
        if answer.is_success:
            form.update(typed | fields_of(answer))  # As the page now is.
        return words(answer)

    def stored(*keys):
        fields = lead.fields(f"{study.home}/design")
        return [fields[key][0] for key in keys]

    lead.save(page, action, token_budget="9000", price_in="")
    for minutes, rate in (("20", "5"), ("25", "6")):
        assert "Saved." in save(minutes=minutes, messages_a_minute=rate)
        kept = stored("minutes", "messages_a_minute", "token_budget", "price_in")
        assert kept == [minutes, rate, "9000", ""]

    assert "from 500 to 9000, so nothing was saved" in save(minutes="30", token_budget="600")
    assert stored("minutes", "token_budget") == ["25", "9000"]
    assert "Saved." in save(minutes="30", token_budget="9000")
    assert "Saved." in save(token_budget="600")
    assert stored("minutes", "token_budget") == ["30", "600"]
