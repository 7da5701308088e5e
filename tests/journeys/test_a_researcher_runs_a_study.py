import pytest
from playwright.sync_api import expect

from tests.support.staff import PASSWORD


@pytest.fixture
def database_url():
    return None


def test_from_sign_in_to_slips_and_a_students_whole_way(new_tablet, school):
    researcher = new_tablet()
    page, button = researcher.page, researcher.button
    page.on("dialog", lambda dialog: dialog.accept())

    def follow(name):
        page.get_by_role("link", name=name, exact=True).click()

    page.goto(school.url + school.first_link())
    page.get_by_label("Username").fill("lead")
    page.get_by_label("Password").fill(PASSWORD)
    button("Create account").click()
    follow("Run a study")
    button("Create study").click()
    expect(page.get_by_text("122 students")).to_be_visible()

    follow("Edit design")
    page.get_by_role("tab", name="Tests").click()
    button("Add a pre-test question").click()
    page.get_by_label("Question", exact=True).fill("What is $\\frac12 + \\frac14$?")
    expect(page.locator("#checks")).to_contain_text("Mistake in pre-test question 1")
    page.get_by_label("Right answer").fill("3/4")
    button("Save").click()
    expect(page.get_by_text("Saved.", exact=True)).to_be_visible()

    follow("Classes")
    page.get_by_label("Paste the students' names").fill("Ada Byron\nAl Turing")
    button("Preview").click()
    button("Make codes and slips").click()
    expect(page.get_by_role("img", name="QR code")).to_have_count(2)
    code = page.locator(".secret").first.inner_text()
    follow("Done")
    button("Open study").click()
    expect(page.get_by_text("It is open")).to_be_visible()

    student = new_tablet()
    student.page.goto(f"{school.url}/?lang=en#{code}")  # As the QR code has it.
    student.button("Start").click()
    student.button("I agree").click()
    expect(student.page.locator(".katex")).to_be_visible()
    answer = student.page.get_by_label("Question 1")
    answer.fill("0.75")
    answer.press("Enter")
    student.page.reload()
    expect(answer).to_have_value("0.75")
    student.button("Submit").click()
    student.say("I'm Ada, and I would take the range")
    expect(student.sent).to_contain_text("I'm [name], and")
    expect(student.box).to_have_value("")
    student.finish()
    assert student.page.evaluate("sessionStorage.length") == 0

    follow("Watch progress")
    expect(page.locator(".tiles")).to_contain_text("1 came, of 2 codes")
    assert school.export("productive-failure-with-a-steered-tutor").tests[0]["correct"] == "1"
