from datetime import timedelta

import pytest
from playwright.sync_api import expect

from app.files.reading import read_document
from app.study import gallery
from tests.support.audit import Audit
from tests.support.browser import signed_in
from tests.support.lessons import ALONE, RATINGS, lessons
from tests.support.online import CHAT, OnlineStudy, stand_in_survey


@pytest.fixture
def database_url():
    return None


def test_the_template_sits_between_two_halves_of_a_survey(school, new_tablet):
    template = read_document(gallery._FILES / "online.yaml").content
    with stand_in_survey() as survey:
        study = OnlineStudy(school, "draft", **template | {"finish_url": ""})
        lead = signed_in(new_tablet, school, f"{study.home}/design")
        lead.page.on("dialog", lambda dialog: dialog.accept())
        lead.page.get_by_role("tab", name="Study").click()
        lead.page.get_by_label("Finishing address").fill(f"{survey.url}/second?pid={{id}}&cc=C1")
        with lead.page.expect_response("**/design/save"):
            lead.button("Save").click()
        study.become("open")
        lead.page.goto(school.url + study.home)
        link = lead.page.get_by_label("For Prolific", exact=True).input_value()
        assert link == f"{school.url}/join/online?PROLIFIC_PID={{{{%PROLIFIC_PID%}}}}"
        (staffs := Audit(lead.page)).check("overview with a link")
        survey.study = link.partition("?")[0]

        adult = new_tablet()
        page, audit = adult.page, Audit(adult.page)
        page.goto(survey.study)
        expect(page.get_by_text("without your id")).to_be_visible()
        audit.check("no id")
        page.goto(f"{survey.url}/first?pid=R_1aB2")
        adult.button("Next").click()
        expect(adult.button("I agree")).to_be_visible()
        audit.check("consent")
        adult.button("I agree").click()
        adult.button("Continue").click()
        adult.say("I would compare the ranges")
        expect(page.locator("#minimum")).to_contain_text("messages to send 2")
        expect(adult.button("Finish")).to_be_disabled()
        expect(page.get_by_text("teacher")).to_have_count(0)
        audit.check("chat with a minimum")

        # They close the tab, and come back through the survey.
        page.goto(f"{survey.url}/first?pid=R_1aB2")
        school.ahead = timedelta(minutes=5)
        adult.button("Next").click()
        expect(adult.sent).to_have_count(1)
        other_tab = page.context.new_page()
        other_tab.goto(f"{school.url}/chat")
        expect(other_tab.get_by_role("link", name="Back to the study")).to_be_visible()
        (rejoining := Audit(other_tab)).check("rejoin")
        other_tab.close()
        adult.say("Or the distances from the mean")
        adult.button("Finish").click(force=True)
        expect(page.locator("#minimum")).to_be_focused()
        adult.say("And add them up")
        adult.button("Finish").click()
        adult.button("Yes, finish").click()
        page.wait_for_url("**/questionnaire")
        for radio in page.get_by_role("radio", name="Agree", exact=True).all():
            radio.check()
        adult.button("Submit").click()
        page.wait_for_url(f"{survey.url}/second?*")
        assert survey.returned == [({"pid": "R_1aB2", "cc": "C1"}, None)]

    lead.page.goto(f"{school.url}{study.home}/classes")
    staffs.check("outside ids")
    with lead.page.expect_download() as download:
        lead.button("Download the key").click()
    (session,) = study.export().sessions
    assert f"R_1aB2,{session['participant_id']}," in download.value.path().read_text()
    assert (session["status"], session["n_turns"]) == ("finished", "3")
    assert audit.faults + staffs.faults + rejoining.faults == []


def test_finish_opens_by_itself_once_the_minutes_have_passed(school, new_tablet):
    steps = lessons([CHAT | {"min_minutes": 2}, RATINGS])
    study, adult = OnlineStudy(school, conditions=[ALONE], **steps), new_tablet()
    adult.page.clock.install()
    adult.page.goto(school.url + study.link("abc"))
    adult.button("Start").click()
    expect(adult.button("Finish")).to_be_disabled()
    school.ahead = timedelta(minutes=2)
    adult.page.clock.fast_forward("02:00")
    adult.button("Finish").click()
    adult.button("Yes, finish").click()
    adult.page.wait_for_url("**/questionnaire")
