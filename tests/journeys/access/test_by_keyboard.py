"""Whole tasks with no pointer, at 200% zoom. Each control is in sight, and outlined, when used."""

import pytest
from playwright.sync_api import expect

from tests.support.audit import OWN_SCRIPT, ZOOMED
from tests.support.browser import signed_in
from tests.support.model_server import traced
from tests.support.staff import PASSWORD
from tests.support.study import Study
from tests.support.teacher import Lesson
from tests.support.term import EVERY_STAGE, rich_reply

MOST_TABS = 60
_WAY = """it => it === document.activeElement ? null
    : it.compareDocumentPosition(document.activeElement) & Node.DOCUMENT_POSITION_FOLLOWING
    ? "Shift+Tab" : "Tab"
"""


class Keys:
    def __init__(self, tablet):
        self.page, self.button = tablet.page, tablet.button
        self.press, self.type = self.page.keyboard.press, self.page.keyboard.type
        self.page.on("dialog", lambda dialog: dialog.accept())

    def are_on(self, control):
        expect(control).to_be_focused()
        assert self.page.evaluate(f"() => {{ {OWN_SCRIPT}\nreturn audit.focusFaults() }}") == []

    def reach(self, control):
        expect(control).to_be_visible()
        self.page.wait_for_load_state()
        target = control.element_handle()
        for _ in range(MOST_TABS):
            if not (key := target.evaluate(_WAY)):
                break
            self.press(key)
        self.are_on(control)

    def use(self, control, key="Enter"):
        self.reach(self.button(control) if isinstance(control, str) else control)
        self.press(key)

    def write(self, label, text, within=None):
        self.reach((within or self.page).get_by_role("textbox", name=label, exact=True))
        self.press("Control+a")
        self.page.keyboard.insert_text(text)

    def follow(self, name):
        with self.page.expect_navigation():
            self.use(self.page.get_by_role("link", name=name).first)

    def skip_the_menu(self):
        self.use(self.page.get_by_role("link", name="Skip to the page"))


@pytest.fixture
def tablet(new_tablet):
    return new_tablet(viewport=ZOOMED)


@pytest.fixture
def keys(tablet):
    return Keys(tablet)


def test_a_student_goes_from_the_code_to_the_last_page(school, model, tablet, keys):
    lesson, page = Lesson(school, **EVERY_STAGE), tablet.page
    lesson.step("start")
    page.goto(school.url)
    keys.write("Login code", lesson.codes[0])
    keys.press("Enter")
    keys.use("I agree")
    keys.write("Question 1 What is half of 1 ?", "1/2")
    keys.use("Submit")

    model.replies.append(rich_reply())
    keys.write("Your message", "I get")
    keys.use("Formula keyboard")
    expect(page.locator("math-field")).to_be_focused()
    keys.type("3/4")
    keys.press("Enter")
    keys.are_on(tablet.box)
    keys.press("Enter")
    expect(tablet.replies).to_have_count(1)
    formula = tablet.replies.locator("[data-display]")
    keys.use(formula, "ArrowRight")
    page.wait_for_function("it => it.scrollLeft > 0", arg=formula.element_handle())

    keys.use("Ask my teacher")
    expect(tablet.button("Never mind")).to_be_visible()
    lesson.post("notice", text="Five more minutes")
    expect(tablet.button("OK")).to_be_in_viewport()
    assert tablet.log.bounding_box()["height"] >= ZOOMED["height"] / 2
    keys.use("Never mind")
    keys.are_on(tablet.button("Ask my teacher"))
    keys.use("OK")
    keys.are_on(tablet.log)
    keys.use(page.locator("summary"))
    keys.reach(page.get_by_role("region", name="The problem"))

    keys.use("Finish")
    keys.use("Yes, finish")
    keys.use(page.get_by_role("radio", name="No", exact=True), "ArrowRight")
    keys.write("Anything else? (optional)", "No")
    keys.use("Submit")
    keys.write("Question 1 What is half of 1 ?", "0.5")
    keys.use("Submit")
    expect(page.get_by_role("heading")).to_have_text("Thank you!")
    export = lesson.study.export()
    assert [it["student_text"].strip() for it in export.turns] == [r"I get $\frac34$"]
    assert [it["value"] for it in export.responses] == ["2", "No"]
    assert [it["correct"] for it in export.tests] == ["1", "1"]


def test_a_teacher_starts_watches_and_ends_a_lesson(school, tablet, keys):
    lesson, page = Lesson(school, waiting_room=True), tablet.page
    student = lesson.student()
    page.goto(f"{school.url}/staff")
    keys.write("Username", lesson.username)
    keys.write("Password", PASSWORD)
    keys.press("Enter")
    keys.follow("Classes")
    keys.skip_the_menu()
    keys.follow("Live board")
    keys.use("Start the class")
    keys.are_on(tablet.button("Pause"))

    student.say("the range")
    student.post("/chat/hand")
    tile = page.locator(f"#{student.id}")
    expect(tile).to_contain_text("asked for you")
    keys.use(tile)
    expect(tablet.log).to_contain_text("the range")
    keys.use("Clear: asked for you")
    keys.are_on(tablet.button("Close"))
    keys.use("+2 min")
    expect(page.get_by_text("Added 2 minutes")).to_be_visible()
    keys.press("Escape")
    keys.are_on(tile)

    keys.use("Notice")
    keys.write("Notice", "Last minute")
    keys.use("Send notice")
    keys.are_on(tablet.button("Notice"))
    expect(tablet.button("Take it down")).to_be_visible()
    keys.use("End")
    keys.are_on(page.get_by_role("link", name="See approaches"))
    assert student.get("/chat").url.path == "/questionnaire"

    page.goto(f"{school.url}{lesson.home}/approaches")
    keys.use("Gather the approaches")
    keys.use(page.get_by_text("1 message in no group"))
    keys.use("Move")
    keys.use("A new group")
    expect(tablet.button("Project")).to_be_visible()
    keys.are_on(tablet.button("Move"))
    keys.use("Project")
    keys.are_on(tablet.button("Take off"))


def test_a_researcher_changes_a_strategy_and_tries_it(school, model, new_tablet):
    tablet = signed_in(new_tablet, school, "/staff/strategies/constant", viewport=ZOOMED)
    page, keys = tablet.page, Keys(tablet)
    keys.skip_the_menu()
    keys.use("Add an arrow")
    arrow = page.get_by_role("group", name="Arrow 2")
    keys.are_on(arrow.get_by_label("When"))
    keys.write("When", "unmotivatd", arrow)
    keys.reach(arrow.get_by_label("To", exact=True))
    keys.type("hint")
    sources = arrow.get_by_role("group", name="From")
    keys.use(sources.locator("summary"))
    keys.reach(sources.get_by_role("checkbox", name="any intent"))
    keys.press("Escape")
    keys.are_on(sources.locator("summary"))
    expect(
        page.get_by_role("status").filter(has_text="did you mean 'unmotivated'")
    ).to_be_attached()
    keys.write("When", "unmotivated", arrow)
    keys.use("Remove Arrow 1")
    expect(arrow).to_have_count(0)
    keys.are_on(page.get_by_role("group", name="Arrow 1"))

    keys.reach(page.get_by_role("tab", name="Arrows"))
    for _ in range(4):
        keys.press("ArrowRight")
    keys.are_on(page.get_by_role("tab", name="Try it"))
    model.assessments.append(traced("l"))
    keys.write("Your message", "this is boring")
    keys.press("Enter")
    expect(tablet.log).to_contain_text("when unmotivated, to hint")
    keys.use(page.get_by_role("tab", name="Try it"), "ArrowLeft")
    keys.use(page.get_by_role("tab", name="More"), "ArrowLeft")
    keys.use("Save as my own")
    page.wait_for_url("**/my-constant?saved")
    assert "when: unmotivated" in school.lead.get("/staff/strategies/my-constant/file").text


def test_a_researcher_writes_a_problem_a_condition_and_a_design(school, new_tablet):
    tablet = signed_in(new_tablet, school, "/staff/problems/-/new", viewport=ZOOMED)
    study, page, keys = Study(school, "draft"), tablet.page, Keys(tablet)
    keys.skip_the_menu()
    for label, text in {"Title": "Rulers", "Statement": "Which?", "Solution": "That one."}.items():
        keys.write(label, text)
    keys.write("Rubric", "Draws both.\nCompares them.")
    keys.use("Save")
    page.wait_for_url("**/my-problem?saved")

    page.goto(f"{school.url}/staff/conditions/V1")
    keys.skip_the_menu()
    keys.use(page.get_by_label("Start the reply on guessed intents"), "ArrowDown")
    keys.use("Save as my own")
    page.wait_for_url("**?saved")
    assert "start_early: true" in school.lead.get(page.url.replace("?saved", "/file")).text

    page.goto(f"{school.url}{study.home}/design")
    keys.skip_the_menu()
    problems = page.get_by_role("group", name="Problems")
    keys.use(problems.locator("summary"))
    keys.use(problems.get_by_role("checkbox", name="Rulers"), "Space")
    keys.press("Escape")
    with page.expect_response("**/design/save"):
        keys.use("Save")
    assert "my-problem" in school.lead.get(f"{study.home}/file").text
