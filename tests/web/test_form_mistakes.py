"""A mistake in a form is told on that form's page, in its words."""

import html
import re

import pytest

from app.study.gallery import load_template
from app.web.form_labels import in_form, label_of
from tests.support.staff import fields_of, words
from tests.support.study import QUESTION, Study

ITEM = {"id": "effort", "text": "I tried.", "scale": ["No", "Yes"]}
LABELLED = (
    r'<label for="[^"]*">(?P<label>[^<]*)</label>\s*<\w+ id="[^"]*" name="(?P<name>[^"]*)"',
    r'name="(?P<name>[^"]*)" value="yes"(?: checked)?> (?P<label>[^<]*)',
    r'<span class="label"[^>]*>(?P<label>[^<]*)<.*? name="(?P<name>[^"]*)"',
)
# Fields that are no key of a file.
NOT_KEYS = {"new_intent", "new_feature", "reason", "embedded", "labels"}


@pytest.fixture
def database_url():
    return None


def test_a_mistake_names_each_field_as_its_label_does(school):
    study = Study(school, "draft", pretest=[QUESTION], posttest=[QUESTION], questionnaire=[ITEM])
    pages = ["strategies/productive-failure-plus", "conditions/V4", "problems/country"]
    steps = Study(school, "draft", **load_template("crossover").written())
    opened = [f"{steps.home}/design?step=1.{number}" for number in range(6)]
    for path in [f"{study.home}/design", *opened, *(f"/staff/{page}" for page in pages)]:
        form = re.search('<form id="editor".*?</form>', school.lead.get(path).text, re.S)[0]
        fields = [field for pattern in LABELLED for field in re.finditer(pattern, form, re.S)]
        assert len(fields) > 8
        for field in fields:
            place = tuple(part for part in re.split("[.-]", field["name"]) if not part.isdigit())
            if place[-1] not in NOT_KEYS:
                assert html.unescape(field["label"]).startswith(label_of(place)), place


def test_a_number_comes_with_its_own_range_and_example(school):
    study = Study(school, "draft")
    budget = "Token budget: write a whole number from 1 to 2,000,000,000, such as 2,000,000."
    page, action = f"{study.home}/progress", f"{study.home}/limits"
    assert words(school.lead.save(page, action, token_budget="lots")) == budget

    wrong = {"token_budget": "lots", "price_in": "€1", "minutes": "ten", "analysis-power": "high"}
    form = school.lead.fields(f"{study.home}/design") | wrong
    checks = words(study.submit("/design/check", form))
    for said in (
        budget,
        "Price of a million tokens read: write a number from 0 to 10,000, such as 0.15.",
        "Minutes: write a whole number from 1 to 240, such as 15.",
        "Power: write a number from 0.5 to 0.999, such as 0.8.",
    ):
        assert said in checks

    file = b"{slug: a, title: A, conditions: [V2], problems: [country], token_budget: lots}"
    assert "token_budget: write a whole number" in words(school.lead.upload("studies", file))
    assert in_form("x_1: it is unknown.", ("arrows", 0, "when")) == "x_1: it is unknown."


def test_an_export_with_no_format_stays_on_its_page(school):
    study = Study(school)
    form = {"form_token": school.lead.token, "pilot": "on"}
    page = school.lead.post(f"{study.home}/export", data=form)
    assert (page.status_code, "Tick at least one format." in words(page)) == (422, True)
    assert "Sorry" not in page.text
    assert ("pilot" in fields_of(page), "format" in fields_of(page)) == (True, False)
