"""A rater reviews values, with the network down for a while, and scores an open answer."""

import pytest
from playwright.sync_api import expect

from tests.support.answers import LENGTH, VAGUE, WHY, TestedStudy, exam
from tests.support.browser import signed_in


@pytest.fixture
def database_url():
    return None


def test_answers_are_reviewed_and_scored_with_keys_alone(school, new_tablet):
    study = TestedStudy(school, exam(LENGTH, WHY))
    for length in (VAGUE, VAGUE, "otter or so", "zebra or so", "7 m"):
        study.sit({"length": length, "why": "Outliers." if length == "7 m" else ""})
    study.appoint("lead")
    page = signed_in(new_tablet, school, study.home).page
    page.get_by_role("link", name="Review answers").click()
    tally, saving, press = page.locator("#tally"), page.locator("#saving"), page.keyboard.press
    expect(tally).to_have_text("4 answers wait.")

    page.route("**/marks", lambda route: route.abort())
    press("w")
    expect(saving).to_have_text("Not saved yet. Keep this page open.")
    for key in "khr":
        press(key)
    page.unroute("**/marks")
    expect(saving).to_have_text("Saved")
    expect(tally).to_have_text("1 answer waits.")

    study.review().decide("zebra or so", "wrong")
    press("r")
    expect(page.locator(".current .verdict")).to_have_text("not saved")
    expect(page.get_by_role("alert")).to_contain_text("marked wrong elsewhere")
    for key in "kuor":
        press(key)
    expect(page.locator(".current .verdict")).to_have_text("right (automatic: wrong)")
    expect(saving).to_have_text("A mark was not saved. Reload.")

    page.goto(f"{school.url}/staff/scoring")
    page.get_by_role("button", name="Score the next open answer").press("Enter")
    expect(page.get_by_label("Points, from 0 to 3")).to_be_focused()
    rating = page.url
    page.keyboard.type("1\n")
    expect(page.get_by_role("link", name="See results")).to_be_visible()
    page.goto(rating)
    expect(page.get_by_label("Points, from 0 to 3")).to_be_focused()
    page.keyboard.type("2\n")
    expect(page.get_by_role("link", name="See results")).to_be_visible()
    assert [row for row in study.marks("answer marked_by points") if row[0]] == [
        (VAGUE, "review", "1"),
        (VAGUE, "review", "1"),
        ("otter or so", "", "0"),
        ("zebra or so", "review", "0"),
        ("7 m", "review", "2"),
        ("Outliers.", "raters", "2"),
    ]


def test_undo_takes_back_the_mark_just_made_until_the_rater_moves(school, new_tablet):
    study = TestedStudy(school, exam(LENGTH))
    for animal in ("otter", "yak", "zebra"):
        study.sit({"length": f"{animal} or so"})
    page = signed_in(new_tablet, school, study.review_page).page
    for keys, verdicts, row in [
        ("rwu", ["right", "waits", "waits"], "yak"),
        ("hkkwu", ["waits", "half", "waits"], "otter"),
        ("rjku", ["right", "waits", "waits"], "yak"),
    ]:
        page.keyboard.type(keys)
        expect(page.locator(".verdict")).to_have_text(verdicts)
        expect(page.locator(".current")).to_contain_text(row)
    expect(page.locator("#saving")).to_have_text("Saved")
    assert study.marks("points marked_by") == [("2", "review"), ("0", ""), ("0", "")]
