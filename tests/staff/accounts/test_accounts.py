from datetime import timedelta

import pytest
from sqlalchemy import select

from app.db.tables import Account, Link, SignIn
from tests.support.school import on_sqlite
from tests.support.staff import PASSWORD, words
from tests.support.waiting import at_once


def id_of(school, username):
    return school.in_database(
        lambda db: db.scalar(select(Account.id).where(Account.username == username))
    )


@on_sqlite
def test_serve_prints_a_link_until_there_is_an_account_and_a_command_resets_it(stratl, school):
    browser = school.browser()
    assert {"username", "password"} <= {*browser.fields("/staff")}
    assert "no account yet" in stratl.mistake("staff", "reset", "lead")
    with stratl.serving() as server:
        (link,) = (word for word in server.output.split() if "/staff/join/" in word)
        assert "Welcome, lead" in words(browser.join(link, " Lead "))
    with stratl.serving() as server:
        assert "/staff/join/" not in server.output

    assert "did you mean 'lead'" in stratl.mistake("staff", "reset", "leed")
    link = stratl("staff", "reset", "LEAD", "--url", school.url).stdout.strip()
    assert "Welcome, lead" in words(school.browser().join(link, "", "four other words"))
    assert not browser.signed_in


def test_of_several_first_links_used_at_once_one_makes_an_account(school):
    links = [school.first_link() for _ in range(3)]
    tries = [(school.browser(), link, f"user{n}") for n, link in enumerate(links * 2)]
    answers = at_once(lambda it: it[0].join(*it[1:]).status_code, tries)
    assert sorted(answers) == [200, *[410] * 5]


def test_an_invitation_survives_mistakes_then_works_once(school):
    link, browser = school.lead.link("invite", role="teacher"), school.browser()
    for username, password, cause in [
        ("LEAD", PASSWORD, "is taken"),
        ("", PASSWORD, "Choose a username"),
        ("x" * 101, PASSWORD, "up to 100"),
        ("new", "short", "10 to 200"),
        ("new", "1" * 12, "too easy"),
    ]:
        assert cause in words(browser.join(link, username, password))
    browser.join(link, "<b>new</b>")
    assert "<b>new</b>, a teacher" in words(browser.get("/staff/account"))
    assert school.browser().join(link, "another").status_code == 410


def test_secrets_are_stored_only_as_hashes(school):
    link = school.lead.link("invite", role="rater")

    async def stored(db):
        return [await db.scalar(select(it)) for it in columns]

    columns = (Account.password_hash, Link.token_hash, SignIn.token_hash)
    password, link_token, cookie = school.in_database(stored)
    assert password.startswith("$argon2id$")
    assert link_token not in link
    assert cookie != school.lead.cookies["stratl_staff"]


def test_links_and_sign_ins_end(school):
    cancelled = school.lead.link("invite", role="rater")
    school.lead.submit("/staff/team/cancel", link=school.lead.fields("/staff/team")["link"][0])
    assert school.browser().get(cancelled).status_code == 410

    late = school.lead.link("invite", role="rater")
    school.ahead = timedelta(hours=12)
    assert not school.lead.signed_in
    school.ahead = timedelta(days=7)
    assert school.browser().get(late).status_code == 410

    school.lead.sign_in("lead")
    cookie = school.lead.cookies["stratl_staff"]
    school.lead.submit("/staff/sign-out")
    copy = school.browser()
    copy.cookies["stratl_staff"] = cookie
    assert not copy.signed_in


@on_sqlite
@pytest.mark.parametrize(
    ("wanted", "path"), [("/staff/problems", "/staff/problems"), ("//a.test/staff", "/staff")]
)
def test_signing_in_leads_on_to_a_staff_page_only(school, wanted, path):
    assert school.lead.signed_in
    answer = school.browser().sign_in("Lead", path=f"/staff?next={wanted}")
    assert str(answer.url) == school.url + path
    cookie = answer.history[0].headers["set-cookie"]
    assert all(flag in cookie for flag in ("HttpOnly", "SameSite=lax", "Path=/staff"))


def test_guessing_is_limited_for_a_minute_and_tells_no_usernames(school):
    assert school.lead.signed_in
    guesser = school.browser()
    assert words(guesser.sign_in("nobody", "wrong")) == words(guesser.sign_in("lead", "wrong"))
    for _ in range(9):
        assert "do not match" in words(guesser.sign_in("lead", "wrong"))
    assert "Too many" in words(guesser.sign_in("lead"))
    assert school.lead.signed_in
    school.ahead = timedelta(minutes=1)
    assert "Welcome" in words(guesser.sign_in("lead"))


def test_changing_a_password_needs_the_old_one_and_signs_other_devices_out(school):
    lead, other = school.lead, school.browser()
    other.sign_in("lead")
    wrong = lead.submit("/staff/account", current="wrong", password="caf\xe9 au lait")
    assert "not your current password" in words(wrong)
    lead.submit("/staff/account", current=PASSWORD, password="caf\xe9 au lait")
    assert (lead.signed_in, other.signed_in) == (True, False)
    assert "do not match" in words(other.sign_in("lead"))
    assert "Welcome" in words(other.sign_in("lead", "cafe\u0301 au lait"))


def test_removing_access_ends_all_of_it_until_a_reset(school):
    second = school.staff("researcher")
    invitation, account = second.link("invite", role="researcher"), id_of(school, "researcher")
    early = school.lead.link("reset", account=account)
    school.lead.submit("/staff/team/remove", account=account)
    assert not second.signed_in
    assert "do not match" in words(second.sign_in("researcher"))
    assert [second.get(link).status_code for link in (invitation, early)] == [410, 410]
    second.join(school.lead.link("reset", account=account), "")
    assert second.signed_in


@on_sqlite
def test_a_researcher_cannot_take_over_an_account_that_they_did_not_invite(school):
    second = school.staff("researcher")
    school.browser().join(second.link("invite", role="rater"), "own")
    for action in ("reset", "remove"):
        answers = [
            second.submit(f"/staff/team/{action}", account=id_of(school, username)).status_code
            for username in ("lead", "researcher", "own")
        ]
        assert [status == 403 for status in answers] == [True, True, False]
