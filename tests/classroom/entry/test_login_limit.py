"""A whole school shares one address, and one of its children is guessing."""

import asyncio
import random
from datetime import timedelta

import pytest

from app.db import login_limit
from app.lab.harness.server import free_port
from app.study.codes import new_code
from tests.support.school import on_sqlite
from tests.support.staff import words
from tests.support.study import Study, answer_assent
from tests.support.waiting import at_once


@pytest.fixture
def waits(monkeypatch, school):
    """Noted and not slept, on a clock that stands still."""
    noted, now = [], school.clock()
    monkeypatch.setattr("tests.support.school.utc_now", lambda: now)

    class Impatient:
        Lock = asyncio.Lock

        async def sleep(seconds):
            noted.append(max(0, seconds))

    monkeypatch.setattr(login_limit, "asyncio", Impatient)
    return noted


def browser(school, url=None):
    device = school.device(url)
    device.get("/")
    return device


def test_a_child_who_counts_upwards_shuts_out_only_their_own_browser(school, waits):
    guesser, (own, classmates) = browser(school), school.codes(2)
    statuses = [guesser.log_in(str(number)).status_code for number in range(120)]
    assert statuses == [400] * 10 + [429] * 110
    assert "Wait a minute" in guesser.log_in(own).text
    assert browser(school).log_in(classmates).url.path == "/chat"
    school.ahead = timedelta(minutes=1)
    assert guesser.log_in(own).url.path == "/chat"
    assert max(waits) == 0


def test_a_script_is_answered_at_one_pace_on_all_workers_right_or_wrong(school, waits, monkeypatch):
    monkeypatch.setattr("app.classroom.entry.login.WRONG_CODES_AT_ONCE", 5)
    monkeypatch.setattr("app.classroom.entry.login.WRONG_CODES_A_MINUTE", 30)
    right, other = school.codes(2)

    def script(url, code):
        return school.device(url).log_in(code).status_code

    with school.worker(free_port()) as second:
        statuses = [script(url, new_code()) for url in (school.url, second) * 4]
        assert (statuses, waits) == ([400] * 8, [0, 0, 0, 0, 0, 2, 4, 6])
        assert (script(second, right), waits[-1]) == (200, 8)
    assert {script(school.url, new_code()) for _ in range(8)} == {400, 429}
    assert script(school.url, other) == 429
    # The class is in browsers, which do not queue behind it.
    assert (browser(school).log_in(other).url.path, waits[-1]) == ("/chat", 0)
    school.ahead = -timedelta(hours=1)
    assert script(school.url, other) == 200


@on_sqlite
def test_the_cookie_that_holds_a_code_is_no_quicker_way_to_guess(school, waits, monkeypatch):
    monkeypatch.setattr("app.classroom.entry.login.WRONG_CODES_AT_ONCE", 1)
    for _ in range(4):
        school.device().get("/assent", headers={"Cookie": f"stratl_code={new_code()}"})
    assert waits == pytest.approx([0, 1 / 3, 2 / 3, 1], abs=0.01)


@on_sqlite
def test_a_school_that_mistypes_all_gets_past_the_assent_page(school, waits, monkeypatch):
    # A tenth of 300 students, under a tenth of the limits.
    monkeypatch.setattr("app.classroom.entry.login.WRONG_CODES_AT_ONCE", 10)
    codes = Study(school, assent="Will you?").codes(30)

    def arrive(numbered):
        chance, device = random.Random(numbered[0]), browser(school)
        while chance.random() < 0.4:
            assert device.log_in(new_code()).status_code == 400
        assert device.log_in(numbered[1]).url.path == "/assent"
        return answer_assent(device, "yes").url.path

    assert set(at_once(arrive, [*enumerate(codes)])) == {"/chat"}
    assert max(waits) > 0


def test_wrong_passwords_do_not_lock_the_teacher_out(school, waits):
    assert school.lead.signed_in
    guesser, laptop, new_laptop = (school.browser() for _ in range(3))
    for device in (guesser, laptop, new_laptop):
        device.get("/staff")
    laptop.sign_in("lead")
    for number in range(20):
        guesser.sign_in("lead", f"guess {number}")
    assert "Too many" in words(guesser.sign_in("lead"))
    assert "Welcome" in words(new_laptop.sign_in("lead"))

    # A script that makes up a new browser for each try delays those that are new to the account.
    for number in range(35):
        guesser.cookies.clear()
        guesser.cookies.set("stratl_staff_browser", str(number))
        refused = guesser.sign_in("lead", "guess")
    assert "Too many" in words(refused)
    assert ("Welcome" in words(laptop.sign_in("lead")), waits[-1]) == (True, 0)
