import pytest
from playwright.sync_api import expect

from tests.support.audit import Audit
from tests.support.browser import signed_in
from tests.support.manual import use_small_manual
from tests.support.teacher import Lesson


@pytest.fixture
def database_url():
    return None


def test_help_opens_beside_the_live_board(school, new_tablet, tmp_path, monkeypatch):
    use_small_manual(tmp_path, monkeypatch)
    board = signed_in(new_tablet, school, f"{Lesson(school, 1).home}/board")
    board.button("Menu").click()
    with board.page.expect_popup() as opened:
        board.page.get_by_role("link", name="Help").click()
    page = opened.value
    expect(page.locator("h2:target")).to_have_text("During it")
    expect(board.page.locator("#liveness")).to_contain_text("Live")
    expect(page.get_by_role("img", name="The board")).to_have_js_property("naturalWidth", 900)
    audit = Audit(page)
    audit.check("manual")
    assert audit.faults == []

    page.get_by_role("link", name="Contents", exact=True).click()
    page.get_by_role("link", name="commands").click()
    expect(page.get_by_role("heading")).to_have_text("Commands")
    page.evaluate("sessionStorage['stratl-key'] = 'names'")
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_label("Username")).to_be_visible()
    assert page.evaluate("sessionStorage.length") == 0
