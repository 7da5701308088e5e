import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pyotp
import pytest

from app.web.access import anyone, signed_in
from tests.support.school import on_sqlite
from tests.support.staff import PASSWORD, fields_of, words
from tests.support.stored import all_stored
from tests.web.test_protection import ROUTES, rules_of

PAGE = "/staff/account/second-factor"


class Phone:
    """An authenticator app that has scanned a member's page."""

    def __init__(self, school, member):
        self.school, self.member = school, member
        self.app = pyotp.parse_uri(
            re.search(r'href="(otpauth:[^"]*)"', member.get(PAGE).text)[1].replace("&amp;", "&")
        )

    def code(self, seconds=0):
        return self.app.at(self.school.clock() + timedelta(seconds=seconds))

    def next_code(self):
        self.school.ahead += timedelta(seconds=30)
        return self.code()

    def send(self, action, code=None, password=PASSWORD):
        form = fields_of(self.member.get(PAGE)) | {"action": action, "current": password}
        return self.member.post(PAGE, data=form | {"code": code or self.next_code()})

    def turn_on(self):
        self.recovery = recovery_codes(self.send("on"))
        return self


def recovery_codes(page):
    return re.findall(r"<li><code>([^<]*)", page.text)


def past_the_password(school, username="lead"):
    browser = school.browser()
    assert browser.sign_in(username).url.path == "/staff/code"
    return browser


def gets_in(school, code):
    browser = past_the_password(school)
    browser.post("/staff/code", data={"code": code})
    return browser.signed_in


def test_signing_in_then_takes_a_code_that_works_once(school):
    phone, elsewhere = Phone(school, school.lead), school.browser()
    elsewhere.sign_in("lead")
    assert Phone(school, school.lead).app.secret == phone.app.secret  # After a reload.
    assert "not right" in words(phone.send("on", "12345"))
    assert "not your current password" in words(phone.send("on", password="wrong"))
    assert elsewhere.signed_in
    assert len({*phone.turn_on().recovery}) == 10
    assert (school.lead.signed_in, elsewhere.signed_in) == (True, False)
    assert phone.app.secret not in school.lead.get(PAGE).text.replace(" ", "")
    assert phone.recovery[0].replace("-", "") not in str(all_stored(school))

    browser = school.browser()
    asked = browser.sign_in("lead", path="/staff?next=/staff/team")
    assert not browser.signed_in
    code = phone.next_code()
    assert (
        browser.post(asked.url, data={"code": f"{code[:3]} {code[3:]}"}).url.path == "/staff/team"
    )
    assert [gets_in(school, each) for each in (code, phone.code(120), "", "٣" * 6)] == [False] * 4
    school.ahead += timedelta(minutes=2)
    assert gets_in(school, phone.code(30))

    spare = phone.recovery[3]
    assert (gets_in(school, spare.lower()), gets_in(school, spare)) == (True, False)
    assert "9 unused recovery codes" in words(school.lead.get("/staff/account"))
    school.ahead += timedelta(minutes=2)
    renewed = recovery_codes(phone.send("renew"))
    assert (gets_in(school, phone.recovery[0]), gets_in(school, renewed[0])) == (False, True)

    assert "not right" in words(phone.send("off", "000"))
    phone.send("off")
    elsewhere.sign_in("lead")
    assert elsewhere.signed_in


def test_one_code_lets_in_one_of_several_browsers(school):
    phone = Phone(school, school.lead).turn_on()
    browsers, code = [past_the_password(school) for _ in range(4)], phone.next_code()
    with ThreadPoolExecutor(4) as pool:
        [*pool.map(lambda browser: browser.post("/staff/code", data={"code": code}), browsers)]
    assert sum(browser.signed_in for browser in browsers) == 1


@on_sqlite
def test_guessing_is_limited_for_the_account_and_the_wait_for_a_code_ends(school):
    phone = Phone(school, school.lead).turn_on()
    assert not any(gets_in(school, "guess") for _ in range(11))
    waiting = past_the_password(school)
    assert "Too many" in words(waiting.post("/staff/code", data={"code": phone.recovery[0]}))
    school.ahead += timedelta(minutes=11)
    assert "too long" in words(waiting.post("/staff/code", data={"code": phone.recovery[0]}))
    assert gets_in(school, phone.recovery[0])


def test_a_reset_link_does_not_get_round_it_but_whoever_invited_them_can(school, stratl):
    teacher = school.staff("teacher")
    Phone(school, teacher).turn_on()
    account = school.lead.fields("/staff/team")["account"][0]
    thief = school.browser()
    assert thief.join(school.lead.link("reset", account=account), "").url.path == "/staff/code"
    assert not thief.signed_in
    other = school.staff("researcher")
    assert other.submit("/staff/team/second-factor", account=account).status_code == 403
    school.lead.submit("/staff/team/second-factor", account=account)
    assert not thief.signed_in
    teacher.sign_in("teacher")
    assert teacher.signed_in

    Phone(school, school.lead).turn_on()
    assert "--second-factor" in stratl("staff", "reset", "lead").stderr
    link = stratl("staff", "reset", "lead", "--second-factor", "--url", school.url).stdout
    assert not school.lead.signed_in
    school.lead.join(link.strip(), "")
    assert school.lead.signed_in


@on_sqlite
def test_a_new_password_keeps_this_browser_in(school):
    Phone(school, school.lead).turn_on()
    school.lead.submit("/staff/account", current=PASSWORD, password="four other plain words")
    assert school.lead.signed_in


@on_sqlite
@pytest.mark.parametrize("is_required", [True, False])
def test_no_page_opens_without_it(school, is_required):
    """For one who has not set up a required one, and for one who has given only the password."""
    browser, token = school.lead, school.lead.token
    if is_required:
        school.settings.require_second_factor = True
        assert browser.get("/staff").url.path == PAGE
    else:
        Phone(school, browser).turn_on()
        browser = past_the_password(school)
    spared = [{anyone}, {signed_in}] if is_required else [{anyone}]
    for route in ROUTES:
        if route.path.startswith("/staff") and rules_of(route) not in spared:
            path = re.sub(r"{.*?}", "demo", route.path)
            if "GET" in route.methods:
                assert browser.get(path).url.path == (PAGE if is_required else "/staff"), path
            else:
                status = browser.post(path, data={"form_token": token}).status_code
                assert status == (403 if is_required else 401), path
    if is_required:
        Phone(school, browser).turn_on()
        assert browser.get("/staff/studies").url.path == "/staff/studies"
