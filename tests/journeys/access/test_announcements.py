"""What reaches a screen reader: each reply once and whole, with its formulas as MathML."""

from datetime import timedelta
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.browser import signed_in
from tests.support.lessons import EXAM, lessons
from tests.support.model_server import Fails, Says
from tests.support.school import on_sqlite
from tests.support.teacher import Lesson
from tests.support.waiting import until

THINKING = "The tutor is thinking…"
WHY = r"Why <math>\frac{37}{41}</math> of them?"


class Listener:
    def __init__(self, page):
        self.page, self.heard = page, []
        page.expose_function("hear", lambda words: self.heard.append(words))
        page.add_init_script(path=Path(__file__).with_name("listener.js"))

    def until(self, last):
        """All that has been said, once `last` has."""
        # The browser calls back only while Playwright waits on it.
        until(lambda: self.page.evaluate("0") or any(last in it for it in self.heard))
        return self.heard


def test_a_student_hears_each_reply_once(school, model, new_tablet):
    tablet = new_tablet()
    page, listener = tablet.page, Listener(tablet.page)
    tablet.log_in(school.url, school.code_for("V2"))

    def reconnect():
        with page.expect_response("**/chat/updates*") as poll:
            page.evaluate("dispatchEvent(new Event('online'))")
        poll.value.finished()

    model.replies.extend(
        [reply := Says(r"Why |$\frac{37}{41}$ of |them?"), Fails(401), Says("Last")]
    )
    expect(tablet.log).to_have_attribute("aria-live", "polite")
    tablet.send("first")
    for piece in ("Why", "of"):
        expect(page.locator("#reply-1")).to_contain_text(piece)
        reconnect()
        reply.go_on()
    listener.until("them?")
    reconnect()
    page.route("**/chat/stream*", lambda route: route.abort())  # From here on, it polls.
    page.reload()
    expect(tablet.log).to_have_attribute("aria-live", "polite")
    tablet.send("second")
    tablet.button("Try again").click()

    # A reply that comes at once never shows the dots.
    heard = [it for it in listener.until("Last") if it != THINKING]
    failed = "The tutor is not available. What you wrote is saved. Please tell your teacher."
    assert heard == [
        "You: first",
        f"Tutor: {WHY}",
        "You: second",
        f"{failed} Try again",
        "Tutor: Last",
    ]

    tree = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    shown = [
        (it["role"]["value"], it["name"]["value"])
        for it in tree
        if not it["ignored"] and "name" in it
    ]
    assert shown.count(("MathMLFraction", "")) == 1
    assert shown.count(("StaticText", "37")) == 1  # KaTeX's drawing of it is not read as well.


def test_a_teacher_hears_only_what_is_new_in_a_students_panel(school, model, new_tablet):
    lesson = Lesson(school)
    student = lesson.student()
    student.say("earlier, $x^2$")
    page = signed_in(new_tablet, school, "/staff/account").page
    listener = Listener(page)
    page.goto(f"{school.url}{lesson.home}/board")
    page.locator(f"#{student.id}").click()
    expect(page.get_by_role("log")).to_contain_text("What do you notice")
    expect(page.get_by_role("log")).to_have_attribute("aria-live", "polite")
    model.replies.extend([Says(r"Why $\frac{37}{41}$ of them?"), Says("Last")])
    student.say("later")
    listener.until("them?")
    student.say("again")
    heard = [it for it in listener.until("Last") if it not in ("Live", "Nobody needs you")]
    assert heard == ["Student:later", f"Tutor:{WHY}", "Student:again", "Tutor:Last"]


def test_a_researcher_hears_each_trial_reply_once(school, model, new_tablet):
    tablet = signed_in(new_tablet, school, "/staff/account")
    listener = Listener(tablet.page)
    tablet.page.goto(f"{school.url}/staff/strategies/socratic#try")
    model.replies.extend([Says(r"Why $\frac{37}{41}$ of them?"), Says("Last")])
    for text in ("first", "second"):
        tablet.say(text)
        expect(tablet.box).to_be_empty()
    assert listener.until("Last") == [THINKING, "Tutor:", WHY, THINKING, "Tutor:", "Last"]


@on_sqlite
@pytest.mark.parametrize("step", [{"id": "work", "problems": ["consistency"], "minutes": 10}, EXAM])
def test_the_last_minute_is_said_once_and_has_a_shape_of_its_own(school, new_tablet, step):
    plan = {"analysis": {"primary_outcome": "exam"}} if step is EXAM else {}
    lesson = Lesson(school, 1, conditions=["V2"], **plan, **lessons([step]))
    tablet = new_tablet()
    page, listener = tablet.page, Listener(tablet.page)
    page.goto(f"{school.url}/#{lesson.codes[0]}")
    tablet.button("Start").click()
    clock = page.locator(".clock:visible")
    expect(clock).to_have_css("outline-style", "none")
    school.ahead = timedelta(minutes=9)
    page.evaluate("dispatchEvent(new Event('online'))")
    listener.until("last minute")
    expect(clock).to_have_css("outline-style", "solid")
    seconds = tablet.seconds_left()
    until(lambda: tablet.seconds_left() < seconds - 1)
    assert listener.heard == ["This is your last minute."]
