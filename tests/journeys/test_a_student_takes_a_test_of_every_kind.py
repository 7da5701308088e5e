from datetime import timedelta

import pytest
import yaml
from playwright.sync_api import expect

from tests.journeys.test_a_class_takes_a_lesson_of_steps import logged_in
from tests.journeys.test_a_student_types_a_formula import OPENER, press
from tests.support.audit import Audit
from tests.support.browser import signed_in
from tests.support.items import QUIZ, ROOT
from tests.support.lessons import ALONE, PRACTICE, lessons
from tests.support.study import Study
from tests.support.teacher import Lesson

PHONE = {"width": 390, "height": 640}


@pytest.fixture
def database_url():
    return None


def open_keyboard(page, number=0):
    page.get_by_role("button", name=OPENER).nth(number).click()
    expect(page.locator("math-field:visible")).to_be_focused()


def test_every_kind_outlasts_lost_wifi_a_reload_a_pause_and_the_clock(school, new_tablet):
    test = [*QUIZ["test"], ROOT | {"id": "last", "text": "And half of 1?"}]
    lesson = Lesson(school, 1, conditions=[ALONE], **lessons([QUIZ | {"test": test}]))
    student, page = logged_in(new_tablet, school, lesson.codes[0])
    half, two, five = (page.get_by_label(name, exact=True) for name in ("half", "two", "five"))
    open_keyboard(page)
    press(student, "6 Fraction 2 Insert")
    expect(page.locator("#read-answer-root .math")).to_have_attribute("data-latex", r"\frac{6}{2}")
    half.check()
    with page.expect_response(lambda answer: "/step/answers" in answer.url):
        five.check()

    page.route("**/step/{answers,reading}*", lambda route: route.abort())
    page.get_by_label("Leave it blank").check()
    five.uncheck()
    two.check()
    page.get_by_label("Why square?").fill("Or they\nwould cancel")
    page.reload()
    expect(two).to_be_checked()
    assert (half.is_checked(), five.is_checked()) == (False, False)
    expect(page.get_by_label("Why square?")).to_have_value("Or they\nwould cancel")
    page.unroute_all()
    expect(page.get_by_text("Read as:")).to_be_visible()
    expect(page.get_by_text("Points: 2.5")).to_be_visible()

    lesson.step("pause")
    expect(page.get_by_label("Why square?")).not_to_be_editable()
    expect(page.get_by_role("button", name=OPENER).first).to_be_disabled()
    five.click(force=True)
    assert not five.is_checked()
    lesson.step("resume")
    page.get_by_label("four", exact=True).focus()
    expect(page.get_by_label("Why square?")).to_be_editable()
    page.keyboard.press("Space")
    open_keyboard(page, 1)
    audit = Audit(page)
    audit.check("a test of every kind")
    assert audit.faults == []

    press(student, "1 Fraction 2")
    school.ahead += timedelta(minutes=11)
    expect(page.get_by_role("heading")).to_have_text("Thank you!")
    assert {row["item"]: row["answer"].strip() for row in lesson.study.export().tests} == {
        "root": r"$\frac62$",
        "one": "",
        "even": "two | four",
        "why": "Or they\nwould cancel",
        "last": r"$\frac12$",
    }


@pytest.mark.parametrize("condition", [ALONE, "V2"], ids=["alone", "in a chat"])
def test_a_problems_box_has_the_keyboard_and_a_reading_on_a_phone(school, new_tablet, condition):
    lesson = Lesson(school, 1, conditions=[condition], **lessons([PRACTICE]))
    student, page = logged_in(new_tablet, school, lesson.codes[0])
    page.set_viewport_size(PHONE)
    page.get_by_label("Your answer").fill("3 or 4")
    expect(page.get_by_text("a person may have to read it")).to_be_visible()
    page.get_by_label("Your answer").fill("")
    open_keyboard(page)
    press(student, "7 1 7 Check")
    expect(page.get_by_text("That is right.")).to_be_visible()
    expect(page.locator("#read-answer .math")).to_have_attribute("data-latex", "717")
    expect(page.get_by_role("button", name=OPENER).first).to_be_disabled()


def test_a_researcher_writes_a_choice_and_plans_its_subscale_on_a_phone(school, new_tablet):
    study = Study(school, "draft", posttest=[ROOT | {"subscale": ""}])
    researcher = signed_in(new_tablet, school, f"{study.home}/design", viewport=PHONE)
    page = researcher.page
    page.get_by_role("tab", name="Tests").click()
    question = page.get_by_role("group", name="Post-test question 1")
    expect(question.get_by_label("Options, one a line")).to_be_hidden()
    question.get_by_label("Answered by").select_option("choice")
    expect(question.get_by_label("Give or take")).to_be_hidden()
    question.get_by_label("Options, one a line").fill("3\n-3\n9")
    question.get_by_label("Points").fill("1,5")
    question.get_by_label("Subscale").fill("Roots")
    page.get_by_role("tab", name="Plan").click()
    page.get_by_label("Primary outcome").select_option(label="subscale: roots")
    with page.expect_response("**/design/save"):
        researcher.button("Save").click()
    written = yaml.safe_load(school.lead.get(f"{study.home}/file").text)
    changed = {"options": ["3", "-3", "9"], "points": 1.5, "subscale": "roots", "tolerance": 0}
    assert written["posttest"] == [ROOT | changed | {"several": True}]
    assert written["analysis"]["primary_outcome"] == "roots"
