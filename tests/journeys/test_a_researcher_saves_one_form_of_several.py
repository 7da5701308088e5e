import pytest
from playwright.sync_api import expect

from tests.support.browser import signed_in
from tests.support.teacher import Lesson


@pytest.fixture
def database_url():
    return None


def test_saving_one_form_keeps_the_changes_in_the_others(school, new_tablet):
    lesson = Lesson(school, 23, guardian_consent=True)
    tablet = signed_in(new_tablet, school, lesson.home)
    page, warnings = tablet.page, []
    page.on("dialog", lambda dialog: (warnings.append(dialog.type), dialog.dismiss()))
    ticks, teacher = page.locator("[name=consent]:checked"), page.get_by_label(lesson.username)
    unsaved = page.get_by_text("Not saved yet.", exact=True).locator("visible=true")

    def stored(form):
        return school.lead.form(lesson.home, f"{lesson.home}/{form}")

    tablet.button("Tick all").click()
    page.get_by_label("Paste the students' names").fill("Ada")
    page.get_by_label("Class name").fill("9C")
    expect(unsaved).to_have_count(2)
    tablet.button("Save class").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("9C")
    expect(tablet.alert).to_contain_text("kept, but not saved yet")
    expect(ticks).to_have_count(23)
    expect(unsaved).to_have_count(1)
    assert "consent" not in stored("consent")

    teacher.uncheck()
    tablet.button("Save consent").click()
    expect(page.locator("[name=had_consent]")).to_have_count(23)
    expect(teacher).not_to_be_checked()
    expect(page.get_by_label("Paste the students' names")).to_have_value("Ada")
    assert len(stored("consent")["consent"]) == 23

    # The form that was kept is still as old as its page was.
    school.lead.save(lesson.home, f"{lesson.home}/settings", name="9D")
    tablet.button("Save class").click()
    expect(tablet.alert).to_contain_text("changed elsewhere")
    expect(teacher).not_to_be_checked()
    assert stored("settings")["teacher"] == [lesson.teacher_id]

    assert warnings == []
    with page.expect_event("dialog"):
        page.get_by_role("link", name="Team").click(no_wait_after=True)
    assert warnings == ["beforeunload"]

    # With nothing else unsaved, a form that leads elsewhere just goes.
    teacher.check()
    tablet.button("Preview").click()
    page.get_by_label("These are more students").check()
    tablet.button("Go on").click()
    tablet.button("Make codes and slips").click()
    page.wait_for_url("**/slips")
    assert warnings == ["beforeunload"]
    assert len(lesson.study.export().participants) == 24


def test_a_plain_form_that_is_refused_stays_on_its_page(school, new_tablet):
    lesson = Lesson(school, 2)
    tablet = signed_in(new_tablet, school, lesson.home)
    page = tablet.page
    page.get_by_label("Paste the students' names").fill("Ada")
    tablet.button("Preview").click()
    page.get_by_label("This is the whole class").check()
    tablet.button("Go on").click()
    expect(page.get_by_text("2 unused codes will be removed")).to_be_visible()
    lesson.study.codes(1)
    tablet.button("Make codes and slips").click()
    expect(tablet.alert).to_contain_text("added codes to 9B since this preview")
    expect(page.get_by_label("Paste the students' names")).to_have_value("Ada")
    assert page.evaluate("[typeof tab, typeof unsent, typeof forms]") == ["undefined"] * 3


def test_a_new_run_that_was_typed_is_not_left_unasked(school, new_tablet):
    tablet = signed_in(new_tablet, school, "/staff/lab/-/new")
    page, warnings = tablet.page, []
    page.on("dialog", lambda dialog: (warnings.append(dialog.type), dialog.dismiss()))
    page.get_by_label("Misconception (optional)").fill("Thinks that the mean is the middle")
    for label in ("Conversations", "Turns at most"):
        page.get_by_label(label, exact=True).fill("1")
    tablet.button("Estimate the cost").click()
    expect(tablet.button("Start the run")).to_be_visible()
    with page.expect_event("dialog"):
        page.get_by_role("link", name="Team").click(no_wait_after=True)
    tablet.button("Start the run").click()
    page.wait_for_url("**/lab/simulate-*")
    assert warnings == ["beforeunload"]


def test_a_half_typed_trial_message_outlasts_a_first_save_and_a_sent_one_does_not(
    school, new_tablet
):
    tablet = signed_in(new_tablet, school, "/staff/strategies/-/new#try")
    page = tablet.page
    tablet.box.fill("half typed")
    tablet.button("Save").click()
    page.wait_for_url(lambda url: "/-/new" not in url)
    expect(tablet.box).to_have_value("half typed")
    tablet.button("Send").click()
    expect(tablet.box).to_have_value("")
    page.reload()
    expect(tablet.box).to_have_value("")
