import zipfile

import pytest
from playwright.sync_api import expect

from tests.support.scoring import ScoredStudy
from tests.support.staff import PASSWORD


@pytest.fixture
def database_url():
    return None


def signed_in(new_tablet, school, username):
    tablet = new_tablet()
    tablet.page.goto(f"{school.url}/staff")
    tablet.page.get_by_label("Username").fill(username)
    tablet.page.get_by_label("Password", exact=True).fill(PASSWORD)
    tablet.button("Sign in").click()
    return tablet


def test_by_keyboard_and_through_a_loss_of_wifi(new_tablet, school):
    study = ScoredStudy(school)
    study.chat("Little change", "The range, $17-12$", "I give up")
    study.rater("ana")
    study.appoint("ana", label_turns="yes")
    rater = signed_in(new_tablet, school, "ana")
    page = rater.page

    def press(keys):
        for key in keys.split():
            page.keyboard.press(key)

    rater.button("Score the next transcript").click()
    expect(page.get_by_text("Found: 0 of 4")).to_be_visible()
    press("f ArrowDown m m x r")
    page.get_by_label("Name of the RSM").fill("fn range")
    press("Escape l d f Enter l Enter")
    expect(page.get_by_role("status")).to_have_text("Saved")
    page.reload()
    expect(page.get_by_text("Found: 1 of 4 · RSMs: 1")).to_be_visible()
    page.get_by_label("Name of the RSM").fill("fn range!")  # A mark that the page came with.
    press("Backspace Escape")
    press("Control+Enter")
    expect(page.get_by_role("alert")).to_have_text("Step 3 has no mark yet.")

    page.context.set_offline(True)
    press("n n 3 j j f")
    expect(page.get_by_role("status")).to_contain_text("Not saved yet")
    page.context.set_offline(False)
    press("Control+Enter")
    expect(page.get_by_text("Now guess which tutor")).to_be_visible()
    page.wait_for_load_state()
    press("Control+Enter")
    expect(page.get_by_role("alert")).to_contain_text("Guess the tutor first")
    expect(page.get_by_text("Labelled: 2 of 3")).to_be_visible()
    press("l d Escape")
    expect(page.get_by_text("Labelled: 3 of 3")).to_be_visible()
    press("1 n g g Control+Enter")
    expect(page.get_by_text("nothing is waiting for you")).to_be_visible()
    export = study.export()
    assert [(it["kind"], it["value"], it["turn"]) for it in export.marks] == [
        *(("step", "found", "1"), ("step", "revealed", "2")),
        *(("step", "found", "3"), ("step", "not_reached", "")),
        *(("rsm", "fn range", "2"), ("features", "d", "1")),
        *(("features", "df", "2"), ("features", "l", "3")),
    ]
    assert (study.scores(), export.ratings[0]["guess"]) == ([("2", "1", "single")], "V2")


def test_outcomes_wait_for_a_recorded_click_and_the_bundle_has_everything(new_tablet, school):
    item = {"id": "helpfulness", "text": "It helped.", "scale": ["No", "Partly", "Yes"]}
    study = ScoredStudy(school, questionnaire=[item])
    ana = study.rater("ana")
    for _ in range(4):
        study.chat("The range")
    study.appoint("ana")
    for verdicts in ("fnnn", "ffnn", "fffr"):
        ana.next()
        ana.score(verdicts)
    researcher = signed_in(new_tablet, school, "lead")
    page = researcher.page
    page.on("dialog", lambda dialog: dialog.accept())

    def looks():
        return [it["detail"] for it in study.export().events if it["kind"] == "outcomes_seen"]

    expect(page.get_by_text("Welcome, lead")).to_be_visible()
    page.goto(f"{school.url}{study.home}/results")
    expect(page.locator("#report-flow img")).to_be_visible(timeout=90_000)
    assert page.locator("#report-flow img").evaluate("it => it.decode().then(() => true)")
    assert ("Welch" in page.content(), looks()) == (False, [])
    researcher.button("Show outcomes by condition").click()
    expect(page.locator("#report-primary")).to_contain_text("V1", timeout=90_000)
    expect(page.locator("#report-flow img")).to_be_hidden()
    page.get_by_text("Participant flow", exact=True).click()
    expect(page.locator("#report-flow img")).to_be_visible()
    expect(researcher.button("Show outcomes by condition")).to_be_hidden()
    assert looks() == ["on the page"]

    with page.expect_download(timeout=90_000) as download:
        researcher.button("Download the bundle").click(no_wait_after=True)
    with zipfile.ZipFile(download.value.path()) as bundle:
        names = {*bundle.namelist()}
    assert {"sessions.csv", "study.xlsx", "sessions.sav", "sessions.dta", "marks.csv"} < names
    assert {"codebook.md", "design.json", "analysis/analysis.R", "analysis/analysis.py"} < names
    assert {"analysis/figure2.svg", "analysis/figure2.pdf", "analysis/table2.tex"} < names
    assert looks() == ["on the page", "in the bundle"]
