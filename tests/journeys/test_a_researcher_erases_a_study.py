from datetime import timedelta

from playwright.sync_api import expect

from tests.support.browser import signed_in
from tests.support.school import on_sqlite
from tests.support.study import Study


@on_sqlite
def test_a_study_past_its_date_is_erased_only_after_a_yes(school, new_tablet):
    study = Study(school, keep_until=str(school.clock().date()))
    study.student().say("Zebra")
    school.ahead += timedelta(days=1)
    school.lead.sign_in("lead")
    tablet = signed_in(new_tablet, school, "/staff")
    page = tablet.page
    page.get_by_role("link", name="Amend the date").click()
    expect(page.get_by_label("Keep students' data until")).to_be_focused()
    page.get_by_role("tab", name="Lesson").click()
    page.get_by_role("link", name="Amend the date").click()
    expect(page.get_by_label("Keep students' data until")).to_be_focused()

    page.once("dialog", lambda dialog: dialog.dismiss())
    tablet.button("Erase its students' data").click()
    assert len(study.export().turns) == 1
    page.once("dialog", lambda dialog: dialog.accept())
    tablet.button("Erase its students' data").click()
    expect(page.get_by_text("data was erased on")).to_be_visible()
    assert study.export().turns == []
