import pytest
from playwright.sync_api import expect

from tests.support.browser import signed_in
from tests.support.model_server import Says, traced


@pytest.fixture
def database_url():
    return None


def test_the_first_page_sends_one_message_to_both_and_lights_the_arrows(new_tablet, school, model):
    newcomer = signed_in(new_tablet, school, "/staff")
    page = newcomer.page
    model.assessments.append(traced("a"))
    model.rule = lambda body: (
        body.get("stream") and Says("Steered." if "<teach" in str(body) else "Plain.")
    )
    newcomer.button("Send").click()
    steered = page.get_by_role("article", name="V1's reply")
    expect(steered).to_contain_text("Steered.")
    expect(page.get_by_role("article", name="V2's reply")).to_contain_text("Plain.")
    expect(steered.locator(".intent.lit")).to_have_text(["guide self correction"])
    expect(steered.locator(".intent.lit")).to_be_visible()

    page.reload()
    expect(page.get_by_role("heading", name="See it at work")).to_have_count(0)
    for name in ("Materials", "Compare"):
        page.get_by_role("link", name=name, exact=True).click()
    expect(steered).to_contain_text("Steered.")
