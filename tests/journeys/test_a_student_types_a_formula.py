import pytest
from playwright.sync_api import expect

from tests.support.lessons import EXAM, SUM, TALK, action, lessons
from tests.support.notation import NOTATION
from tests.support.teacher import Lesson
from tests.support.waiting import until

OPENER = "Formula keyboard"


@pytest.fixture
def database_url():
    return None


def press(tablet, keys):
    for key in keys.split():
        tablet.button(key).click()


def open_keyboard(tablet):
    tablet.button(OPENER).click()
    expect(tablet.page.locator("math-field")).to_be_focused()


def insert_quickly(tablet, keys):
    """Without Playwright's wait at each key, since there are many."""
    click_each = """(all, names) => names.forEach((name) =>
        all.find((key) => (key.ariaLabel ?? key.textContent) === name).click())"""
    tablet.box.fill("")
    open_keyboard(tablet)
    tablet.page.locator(".keys button").evaluate_all(click_each, [*keys.split(), "Insert"])


@pytest.mark.parametrize("language", ["en", "fr"])
def test_it_writes_what_the_readers_of_notation_are_tested_on(tablet, language):
    tablet.page.evaluate("it => document.documentElement.lang = it", language)
    cases = [case for case in NOTATION if "keys" in case and case.get("language", "en") == language]
    assert cases
    for case in cases:
        insert_quickly(tablet, case["keys"])
        expect(tablet.box).to_have_value(f"{case['text']} ")


def test_a_formula_is_built_by_touch_inserted_at_the_cursor_and_sent(new_tablet, school):
    tablet = new_tablet(viewport={"width": 390, "height": 760}, has_touch=True, is_mobile=True)
    fetched = []
    tablet.page.on("request", lambda request: fetched.append(request.url))
    tablet.log_in(school.url, school.code_for("V1"))
    tablet.box.fill("I got goals")
    tablet.box.evaluate("box => box.setSelectionRange(5, 5)")
    assert not [url for url in fetched if "keyboard" in url]

    tablet.button(OPENER).tap()
    for key in ["1", "6", "Fraction", "5", "→", "=", "3", ".", "2", "Insert"]:
        expect(tablet.page.get_by_role("timer")).to_be_in_viewport()
        tablet.button(key).tap()
    expect(tablet.box).to_have_value(r"I got $\frac{16}{5}=3.2$ goals")
    expect(tablet.page.locator("#preview .katex")).to_have_count(1)

    tablet.page.reload()
    expect(tablet.box).to_have_value(r"I got $\frac{16}{5}=3.2$ goals")
    tablet.box.press("Enter")
    expect(tablet.sent.locator(".katex")).to_have_count(1)
    assert all(url.startswith(school.url) for url in fetched)


def test_every_key_makes_latex_that_is_typeset(tablet):
    for keys, latex in {
        "( x + y ) Power 2 → \u2212 n": "(x+y)^2-n",
        "√ 9 → \u00d7 π ÷ 4 < 5 0 %": r"\sqrt9\times\pi\div4<50\%",
        "|x| \u2212 7 → > 8 1 ← Delete": r"\left|-7\right|>1",
        "Fraction 1": r"\frac{1}{\square }",
    }.items():
        tablet.box.fill("")
        open_keyboard(tablet)
        press(tablet, f"{keys} Insert")
        expect(tablet.box).to_have_value(f"${latex}$ ")
        expect(tablet.page.locator("#preview annotation")).to_have_text(latex)


def test_what_is_built_on_a_power_a_fraction_or_a_root_means_what_was_pressed(tablet):
    for keys, latex in {
        "x Power 2 → Power 3": r"\left(x^2\right)^3",
        "1 + 1 2 . 5 Power 2 → Power 3": r"1+\left(12.5^2\right)^3",
        "2 ( x + 1 ) Power n → Power 3": r"2\left((x+1)^{n}\right)^3",
        "1 Fraction 2 → Power 3": r"\left(\frac12\right)^3",
        "√ 9 → Power 2": r"\left(\sqrt9\right)^2",
        "1 Fraction 2 → Fraction 3": r"\frac{\frac12}{3}",
        "2 x Power 2 → Fraction 3": r"\frac{2x^2}{3}",
        "x Power 2 → 3 + √ 9 → 4 + 1 Fraction 2 → 3": r"x^{2}3+\sqrt{9}4+\frac{1}{2}3",
    }.items():
        insert_quickly(tablet, keys)
        expect(tablet.box).to_have_value(f"${latex}$ ")

    open_keyboard(tablet)
    for key in ("y", "^", "2", "ArrowRight", "^", "3", "Enter"):
        tablet.page.keyboard.press(key)
    assert tablet.box.input_value().endswith(r"$\left(y^2\right)^3$ ")


def test_a_real_keyboard_works_too_and_send_takes_the_formula_along(tablet):
    open_keyboard(tablet)
    tablet.page.keyboard.type("3/4")
    tablet.page.keyboard.press("Escape")
    expect(tablet.box).to_be_focused()
    open_keyboard(tablet)
    tablet.page.keyboard.press("Enter")
    expect(tablet.box).to_have_value(r"$\frac34$ ")

    open_keyboard(tablet)
    tablet.page.keyboard.type("pi*2^10")
    tablet.button("Send").click()
    expect(tablet.sent.locator("annotation")).to_have_text([r"\frac34", r"\pi\times2^{10}"])


@pytest.mark.parametrize("language", ["fr", "de"])
def test_the_decimal_key_follows_the_language(tablet, language):
    tablet.page.evaluate("it => document.documentElement.lang = it", language)
    open_keyboard(tablet)
    press(tablet, "3 , 5 Insert")
    expect(tablet.box).to_have_value("$3{,}5$ ")


def test_a_failed_load_is_explained_and_can_be_tried_again(tablet):
    tablet.page.route("**/keyboard.js", lambda route: route.abort(), times=1)
    tablet.button(OPENER).click()
    expect(tablet.alert).to_contain_text("did not load")
    open_keyboard(tablet)
    expect(tablet.alert).to_be_empty()


def test_without_javascript_there_is_no_button(new_tablet, school):
    tablet = new_tablet(java_script_enabled=False)
    tablet.log_in(school.url, school.code_for("V1"))
    expect(tablet.button("Send")).to_be_visible()
    expect(tablet.button(OPENER)).to_be_hidden()


def test_one_that_is_not_inserted_outlasts_a_reload_for_its_own_student_alone(new_tablet, school):
    tablet, (first, second) = new_tablet(), school.codes(2)
    field = tablet.page.locator("math-field")
    tablet.log_in(school.url, first)
    open_keyboard(tablet)
    press(tablet, "3 Fraction")
    tablet.page.keyboard.type("4")
    until(lambda: "frac34" in tablet.page.evaluate("JSON.stringify(localStorage)"))
    tablet.page.reload()
    expect(field).to_have_js_property("value", r"\frac34")

    tablet.button("Not me").click()
    expect(tablet.page.get_by_label("Login code")).to_be_visible()
    tablet.log_in(school.url, second)
    open_keyboard(tablet)
    expect(field).to_have_js_property("value", "")

    tablet.button("Not me").click()
    expect(tablet.page.get_by_label("Login code")).to_be_visible()
    tablet.log_in(school.url, first)
    expect(field).to_be_visible()
    tablet.button("Finish").click()
    expect(tablet.page.get_by_text("box that you have not sent")).to_be_visible()
    tablet.button("Yes, finish").click()
    tablet.answer()
    assert tablet.page.evaluate("localStorage.length") == 0


@pytest.mark.parametrize("ended_by", ["student", "teacher"])
def test_an_answer_that_is_not_inserted_counts_when_the_chat_ends(new_tablet, school, ended_by):
    steps = lessons([{"id": "work", "problems": [SUM]}, TALK])
    lesson, tablet = Lesson(school, 1, conditions=["V2"], **steps), new_tablet()
    tablet.log_in(school.url, lesson.codes[0])
    tablet.page.locator("#work .formula-button").click()
    expect(tablet.page.locator("math-field")).to_be_focused()
    press(tablet, "7 1 7")
    if ended_by == "teacher":
        lesson.step("end")
    else:
        tablet.button("Finish").click()
        tablet.button("Yes, finish").click()
    tablet.page.wait_for_url("**/wait")
    answers = lesson.study.export().answers
    assert [(row["answer"], row["correct"]) for row in answers] == [("$717$", "1")]


@pytest.mark.parametrize(("elsewhere", "counted"), [("", "$5$"), ("6", "6")])
def test_one_that_was_left_is_not_added_to_an_answer_from_another_tablet(
    new_tablet, school, elsewhere, counted
):
    steps = lessons([EXAM, TALK, {"id": "work", "problems": [SUM]}])
    lesson, tablet = Lesson(school, 1, conditions=["V2"], **steps), new_tablet()

    def start():
        tablet.page.goto(f"{school.url}/#{lesson.codes[0]}")
        tablet.button("Start").click()
        expect(tablet.page.locator("#test")).to_be_visible()

    start()
    tablet.page.locator(".formula-button").click()
    expect(tablet.page.locator("math-field")).to_be_focused()
    press(tablet, "5")
    until(lambda: "formulas" in tablet.page.evaluate("JSON.stringify(localStorage)"))
    tablet.page.goto("about:blank")
    other = lesson.study.student(lesson.codes[0])
    other.post(action(other, "/step/answers"), data={"mean": elsewhere})
    start()
    expect(tablet.page.locator(".formula-button")).not_to_have_attribute("aria-busy", "true")
    lesson.step("end")
    tablet.page.wait_for_url("**/wait")
    assert [row["answer"].strip() for row in lesson.study.export().tests] == [counted]
