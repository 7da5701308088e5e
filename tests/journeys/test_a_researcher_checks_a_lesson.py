from datetime import timedelta

from playwright.sync_api import expect

from tests.support.audit import Audit
from tests.support.browser import signed_in
from tests.support.model_server import Fails, Says
from tests.support.school import on_sqlite
from tests.support.study import Study


@on_sqlite
def test_a_failed_check_gives_its_remedy_and_a_later_one_passes(school, model, new_tablet):
    study = Study(school, "draft")
    study.codes(28)
    model.rule = lambda body: Fails(400, "Your credit balance is too low")
    tablet = signed_in(new_tablet, school, study.home)
    page, audit = tablet.page, Audit(tablet.page)
    page.get_by_role("link", name="check that a lesson will work").click()
    tablet.button("Check now").click()
    expect(page.get_by_text("A lesson would not work yet")).to_be_visible()
    expect(page.get_by_text("Add credit")).to_be_visible()
    audit.check("a failed checkup")

    school.ahead += timedelta(minutes=1)
    model.rule, model.headers = lambda body: None, {"x-ratelimit-limit-tokens": "200000"}
    model.replies.append(held := Says("|Hello"))
    tablet.button("Check again").click()
    expect(page.get_by_text("Checking.")).to_be_visible()
    held.go_on()
    expect(page.get_by_text("That is enough for about 11 students")).to_be_visible()
    audit.check("a checkup with warnings")

    tablet.button("Check again").click()
    expect(page.get_by_text("Nothing has changed since")).to_be_visible()
    assert audit.faults == []
