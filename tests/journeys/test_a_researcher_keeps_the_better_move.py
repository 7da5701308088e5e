import re

import pytest
from playwright.sync_api import expect

from tests.support.audit import Audit
from tests.support.browser import signed_in
from tests.support.trials import TrialStudy


@pytest.fixture
def database_url():
    return None


def test_a_trial_is_settled_once_its_study_is_closed(new_tablet, school, model):
    study = TrialStudy(school, model)
    study.teach(after_a_hint=True)
    researcher = signed_in(new_tablet, school, f"{study.home}/results")
    page, audit = researcher.page, Audit(researcher.page)
    card = page.locator("#better-move")
    expect(card).to_contain_text("Close the study first", timeout=90_000)
    expect(card.get_by_role("button")).to_have_count(0)
    audit.visit(school.url + study.home)

    study.become("closed")
    page.goto(f"{school.url}{study.home}/results")
    researcher.button("Keep the better move of when_stuck").click(timeout=90_000)
    expect(card).to_contain_text("The data do not decide", timeout=90_000)
    researcher.button("Keep the better move of after_error").dblclick()
    link = card.get_by_role("link", name="ours-after_error", exact=True)
    expect(link).to_be_visible(timeout=90_000)
    audit.check("results, with a move kept")
    link.click()
    expect(page.get_by_label("Description").first).to_have_value(re.compile("48 turns of 8"))
    assert audit.faults == []
