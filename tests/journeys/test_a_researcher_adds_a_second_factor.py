import pyotp
from playwright.sync_api import expect

from tests.support.audit import Audit
from tests.support.school import on_sqlite
from tests.support.staff import PASSWORD


@on_sqlite
def test_a_server_that_requires_one_leads_from_the_set_up_link_to_a_sign_in(school, new_tablet):
    school.settings.require_second_factor = True
    lead = new_tablet()
    page, audit = lead.page, Audit(lead.page)

    def give_password(button):
        page.get_by_label("Username").fill("lead")
        page.get_by_label("Password", exact=True).fill(PASSWORD)
        lead.button(button).click()

    page.goto(school.url + school.first_link())
    give_password("Create account")
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    audit.check("setting up")
    app = pyotp.TOTP(page.locator("#key").inner_text().replace(" ", ""))
    page.get_by_label("Your password").fill(PASSWORD)
    page.get_by_label("Code", exact=True).fill(app.now())
    lead.button("Turn on").click()
    codes = page.get_by_role("list", name="Recovery codes").get_by_role("listitem")
    expect(codes).to_have_count(10)
    spare = codes.first.inner_text()
    audit.check("recovery codes")
    page.get_by_role("link", name="I have kept them").click()

    lead.button("Sign out").click()
    give_password("Sign in")
    page.get_by_label("Code", exact=True).fill("12345")
    lead.button("Sign in").click()
    expect(lead.alert).to_contain_text("not right")
    audit.check("code")
    page.get_by_label("Code", exact=True).fill(spare)
    lead.button("Sign in").click()
    page.get_by_role("link", name="Account").click()
    page.get_by_role("link", name="Manage second factor").click()
    expect(page.get_by_text("9 unused recovery codes")).to_be_visible()
    audit.check("managing it")
    assert audit.faults == []
