from playwright.sync_api import expect

from tests.support.lab import playing
from tests.support.school import on_sqlite


@on_sqlite
def test_a_runs_page_opens_with_no_server_and_sets_its_formulas(stratl, model, new_tablet):
    model.rule = playing()
    stratl("simulate", "--conditions", "V1", "--turns", 1, "--limit", 1, "--out", "run")
    page, asked = new_tablet(viewport={"width": 390, "height": 800}).page, []
    page.on("request", lambda request: asked.append(request.url.partition(":")[0]))
    page.goto((stratl.folder / "run/report.html").as_uri())
    page.locator(".item > summary").click()
    expect(page.locator(".item math")).to_be_visible()
    expect(page.get_by_role("img", name="V1, conversations by turn")).to_be_visible()
    assert {*asked} <= {"file", "data"}
    assert page.evaluate("document.documentElement.scrollWidth") == 390
