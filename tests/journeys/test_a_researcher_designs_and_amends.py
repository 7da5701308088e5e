import pytest
from playwright.sync_api import expect

from app.study.languages import translator
from app.study.protocol import paper_study
from tests.support.browser import signed_in
from tests.support.study import Study


@pytest.fixture
def database_url():
    return None


def test_the_form_follows_what_is_chosen(school, new_tablet):
    item = paper_study().questionnaire[0]
    plan = {"analysis": {"primary_outcome": item.id}}
    study = Study(school, "draft", **paper_study().written() | plan)
    tablet = signed_in(new_tablet, school, f"{study.home}/design")
    page, first = tablet.page, tablet.page.get_by_role("group", name="Condition 1")

    expect(first.get_by_label("Strategy")).not_to_have_value("")
    first.get_by_label("Based on").select_option("V3")
    expect(first.get_by_label("Strategy")).to_have_value("")
    expect(page.locator("#review")).not_to_contain_text("as released")

    page.get_by_label("Students' language").select_option("fr")
    page.get_by_role("tab", name="Questionnaire").click()
    row = page.get_by_role("group", name="Item 1")
    expect(row.get_by_label("Statement or question")).to_have_value(translator("fr")(item.text))
    row.get_by_label("Name in the export").fill("sense")
    page.get_by_role("tab", name="Plan").click()
    expect(page.get_by_label("Primary outcome")).to_have_value("sense")
    tablet.button("Save").click()
    expect(page.locator("#saved")).to_contain_text("Saved.")

    study.become("open")
    design = study.export().designs[-1]["design"]
    assert design["conditions"][0]["tutor"]["steering"]["strategy"]["name"] == "constant"
    assert (design["language"], design["analysis"]["primary_outcome"]) == ("fr", "sense")


def test_an_amendment_is_explained_beside_its_button(school, new_tablet):
    study = Study(school)
    study.student()
    tablet = signed_in(new_tablet, school, f"{study.home}/design")
    page = tablet.page
    page.get_by_label("Minutes with the tutor").fill("30")
    page.get_by_role("link", name="See what it will do to the analysis").click()
    expect(page.locator("#amending")).to_contain_text("are analysed apart")
    expect(page.locator("#amending")).to_be_in_viewport()
    page.get_by_label("Reason").fill("More time")
    tablet.button("Amend").click()
    page.wait_for_url(school.url + study.home)
    expect(page.get_by_role("main")).to_contain_text("time limit in minutes from 15 to 30")
