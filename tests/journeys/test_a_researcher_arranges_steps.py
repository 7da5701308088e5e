import pytest
import yaml
from playwright.sync_api import expect

from tests.support.browser import signed_in


@pytest.fixture
def database_url():
    return None


def test_a_template_is_rearranged_on_a_phone(school, new_tablet):
    phone = {"width": 390, "height": 800}
    tablet = signed_in(new_tablet, school, "/staff/studies", viewport=phone)
    page, button = tablet.page, tablet.button
    page.get_by_role("radio", name="Hints against none").check()
    button("Create study").click()
    page.get_by_role("link", name="post test of 3").first.click()
    page.get_by_role("group", name="Question 1").get_by_label("Right answer").fill("")
    expect(page.locator(".open-step .mistake")).to_contain_text("Question 1: Right answer")
    button("Close step 3").press("Enter")
    post = page.get_by_role("button", name="post test of 3").first
    expect(post).to_be_focused()
    expect(post).to_contain_class("has-mistake")
    page.get_by_role("link", name="Mistake in lesson 1, step 3").click()
    page.get_by_role("group", name="Question 1").get_by_label("Right answer").fill("6")

    button("Page").click()
    expect(page.get_by_label("What students read")).to_be_focused()
    page.keyboard.type("Ask for a hint.")
    page.get_by_label("Name in the export").fill("tip")
    only = page.get_by_role("group", name="Only for")
    only.locator("summary").click()
    only.get_by_role("checkbox", name="Hints").check()
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="tip page")).to_have_count(1)
    button("Earlier: step 4").press("Enter")
    expect(button("Earlier: step 3")).to_be_focused()
    page.keyboard.press("Enter")
    expect(button("Earlier: step 2")).to_be_focused()
    button("Save").click()
    expect(page.get_by_text("Saved.", exact=True)).to_be_visible()

    # To look at a step is not to change it.
    post.click()
    expect(button("Close step 4")).to_be_visible()
    expect(page.get_by_text("Not saved yet.", exact=True)).to_be_hidden()
    (lesson,) = yaml.safe_load(school.lead.get("/staff/studies/hints-against-no-help/file").text)[
        "lessons"
    ]
    assert [step["id"] for step in lesson["steps"]] == ["pre", "tip", "practice", "post"]
    assert lesson["steps"][1] == {"id": "tip", "page": "Ask for a hint.", "only": ["Hints"]}
