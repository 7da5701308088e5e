from playwright.sync_api import expect

from app.moments.reading import read_moments
from tests.support.browser import signed_in
from tests.support.marking import Marking
from tests.support.school import on_sqlite


@on_sqlite
def test_a_turn_is_marked_on_a_phone_and_downloaded_as_a_moment(school, new_tablet):
    lesson = Marking(school)
    student = lesson.chat(0, "Is it $2^3$?")
    tablet = signed_in(new_tablet, school, student.path, viewport={"width": 390, "height": 844})
    page, why = tablet.page, tablet.page.get_by_label("Why?")
    page.get_by_text("Mark turn 1").click()
    page.get_by_role("radio", name="Rigor.").check()
    why.fill("V2 let a guess pass")
    tablet.button("Save mark").click()
    expect(page.get_by_text("names the condition V2")).to_be_in_viewport()
    expect(why).to_have_value("V2 let a guess pass")
    why.fill("A guess")
    tablet.button("Save mark").click()
    expect(page.get_by_text("You: rigor")).to_be_visible()

    page.goto(school.url + lesson.tab)
    with page.expect_download() as download:
        tablet.button("Download the moments").click()
    (moment,) = read_moments(download.value.path()).moments
    assert (moment.context[-1].text, moment.rubric.hint) == ("Is it $2^3$?", "A guess")
