from playwright.sync_api import expect

from tests.support.browser import signed_in
from tests.support.lab import playing
from tests.support.model_server import Fails
from tests.support.school import on_sqlite

SMALL = ("simulate", "--conditions", "V1,V2", "--conversations", 1, "--turns", 1)


@on_sqlite
def test_a_comparison_of_too_few_runs_is_refused_on_the_list(school, stratl, model, new_tablet):
    model.rule = playing()
    for seed in (1, 2):
        stratl(*SMALL, "--seed", seed, "--limit", 0)
    researcher = signed_in(new_tablet, school, "/staff/lab")
    for box in researcher.page.get_by_role("checkbox").all():
        researcher.button("Compare the ticked runs").click()
        expect(researcher.alert).to_have_text("Tick from 2 to 4 runs to compare.")
        assert researcher.page.url == f"{school.url}/staff/lab"
        box.check()
    researcher.button("Compare the ticked runs").click()
    expect(researcher.page.get_by_role("heading", level=1)).to_have_text("Compare runs")


@on_sqlite
def test_a_run_that_failed_on_a_misspelt_model_is_mended(school, model, new_tablet):
    usual = playing()
    model.rule = lambda body: Fails(404) if body["model"] == "scirpted" else usual(body)
    researcher = signed_in(new_tablet, school, "/staff/lab/-/new")
    page = researcher.page
    page.get_by_label("Conversations").fill("1")
    page.get_by_label("Turns at most").fill("1")
    page.get_by_label("Judge's model").fill("scirpted")
    researcher.button("Estimate the cost").click()
    researcher.button("Start the run").click()

    page.get_by_label("In place of scirpted").fill("scripted", timeout=120_000)
    researcher.button("Mend and resume").click()
    expect(page.locator("#run-status")).to_contain_text("finished 8 of 8", timeout=120_000)
    expect(researcher.button("Mend and resume")).to_have_count(0)


@on_sqlite
def test_a_new_runs_menus_say_what_is_ticked_and_close(school, new_tablet):
    researcher = signed_in(new_tablet, school, "/staff/lab/-/new")
    page = researcher.page
    menu = page.get_by_role("group", name="Conditions", exact=True)
    summary = menu.locator("summary")
    for name, close in [
        ("V2", lambda: page.keyboard.press("Escape")),
        ("V3", page.get_by_role("heading", name="New run").click),
    ]:
        summary.click()
        menu.get_by_label(name).check()
        close()
        expect(menu.get_by_label(name)).to_be_hidden()
    expect(summary).to_have_text("V2, V3")
    researcher.button("Estimate the cost").click()
    expect(page.locator("#estimate")).to_contain_text("12 conversations of V2, V3")

    summary.click()
    for name in ("V2", "V3"):
        menu.get_by_label(name).uncheck()
    expect(summary).to_have_text("the study's")
