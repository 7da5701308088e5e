import random
import re

import pytest
from playwright.sync_api import expect

from tests.support.answers import LENGTH, SHAPES, WHY, TestedStudy, exam
from tests.support.browser import signed_in


@pytest.fixture
def database_url():
    return None


def test_the_result_comes_first_and_the_detail_unfolds(new_tablet, school):
    study, chance = TestedStudy(school, exam(LENGTH, SHAPES, WHY)), random.Random(1)
    for _ in range(12):
        knows = chance.random() < 0.5
        study.sit({"length": "1.5 m" if knows else "2 m", "why": chance.choice(["Yak", "Otter"])})
    ann, bob = map(study.scorer, ("ann", "bob"))
    study.appoint("ann", "bob", twice=100)
    for rater in (ann, bob):
        rater.score_all({"Yak": 0, "Otter": 3})
    researcher = signed_in(new_tablet, school, f"{study.home}/results")
    page = researcher.page
    researcher.button("Show outcomes by condition").click()
    first = page.locator("#report section").first
    expect(first).to_contain_text("Confirmatory result", timeout=90_000)
    expect(first).to_contain_text(re.compile(r"On exam, Hints was .* \(95% CI .*; p = "))
    expect(first).not_to_contain_text("provisional")
    assert first.locator("img").evaluate("image => image.decode().then(() => true)")
    expect(page.locator("#report-summary")).to_contain_text(
        "Raters scored 12 open answers by a guide, and were not shown the conditions. "
        "Their agreement was 1.00"
    )
    items = page.locator("#report-items")
    expect(items.get_by_role("cell", name="length")).to_be_hidden()
    items.get_by_text("Tests and scales").click()
    expect(items.get_by_role("cell", name="length")).to_be_visible()
