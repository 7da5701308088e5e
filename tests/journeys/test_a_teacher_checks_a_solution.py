import json
import re

from playwright.sync_api import expect

from tests.support.browser import signed_in
from tests.support.duet import is_extraction
from tests.support.model_server import Fails, Says
from tests.support.school import on_sqlite

COMPARED = {
    "differences": [
        {"reference": "the total is 13", "peers": "a total of 12", "why": "<b>They</b> add up."},
        {"reference": "words that are not there", "peers": "a total of 12", "why": "Made up."},
    ],
    "approaches": ["Add, then halve", "Guess"],
}


def peers(body):
    if "response_format" in body:
        return Says(json.dumps(COMPARED))
    return Says(r"\boxed{6.5}" if is_extraction(body) else r"I get a total of 12, so $\boxed{6}$.")


@on_sqlite
def test_peers_solve_an_unsaved_problem_blind_and_an_approach_is_taken_up(
    school, model, new_tablet
):
    phone = {"width": 390, "height": 844}
    tablet = signed_in(new_tablet, school, "/staff/problems/-/new", viewport=phone)
    page, check = tablet.page, tablet.button("Check my solution")
    check.click()
    expect(page.get_by_text("First write the statement")).to_be_in_viewport()
    page.get_by_label("Statement").fill("What is the mean of 5 and 7?")
    page.get_by_role("textbox", name="Solution").fill("SECRET: the total is 13, so it is 6.5.")
    page.get_by_label("Likely approaches").fill("guess")
    model.rule = lambda body: Fails(401)
    check.click()
    expect(page.get_by_text("The check broke off")).to_be_in_viewport()

    model.rule = peers
    check.click()
    expect(page.get_by_text("Neither peer reaches your answer")).to_be_focused(timeout=30_000)
    expect(page.locator(".disagreement")).to_have_count(1)
    expect(page.locator(".disagreement")).to_contain_text("<b>They</b> add up.")
    assert "SECRET" not in json.dumps(model.tutor_calls)
    page.get_by_role("button", name="Add", exact=True).click()
    expect(page.get_by_label("Likely approaches")).to_have_value("guess\nAdd, then halve")
    page.get_by_label("Statement").fill("Another problem")
    expect(page.get_by_text("You have changed the problem")).to_be_visible()

    page.get_by_role("textbox", name="Solution").fill(r"$\boxed{Red}$")
    model.rule = lambda body: Says(r"So $\boxed{the red bus}$.")
    check.click()
    expect(page.get_by_text("may mean the same")).to_have_count(2, timeout=30_000)
    expect(page.locator("#solved")).not_to_contain_text(re.compile("differs|Neither"))
