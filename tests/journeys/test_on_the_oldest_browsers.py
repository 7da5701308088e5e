"""Chromium, with all taken out that iPadOS 15.4 or Chrome 100 lacks.

`scripts/test tests/journeys --oldest-browsers` does that to every journey.
"""

import pytest
from playwright.sync_api import expect

from tests.journeys import test_a_rater_marks_answers_by_keyboard as rater
from tests.journeys import test_a_researcher_designs_and_amends as designer
from tests.journeys import test_a_researcher_saves_one_form_of_several as forms
from tests.journeys import test_a_student_types_a_formula as formulas
from tests.journeys import test_a_teacher_prepares_the_room as room
from tests.journeys import test_a_teacher_projects_approaches as projector
from tests.journeys import test_students_share_a_tablet as sharing
from tests.support.browser import signed_in
from tests.support.items import QUIZ
from tests.support.lessons import PRACTICE, RATINGS, lessons
from tests.support.study import Study
from tests.support.teacher import Lesson
from tests.support.waiting import until

PLACES = """[...document.querySelectorAll("#fields *")]
    .map((it) => [it.offsetLeft, it.offsetTop, it.offsetWidth, it.offsetHeight].join()).join(" ")"""

# Each of these rests on something that is newer.
test_the_formula_keyboard = (
    formulas.test_a_formula_is_built_by_touch_inserted_at_the_cursor_and_sent
)
test_anothers_page = sharing.test_anothers_page_stays_blank_while_its_script_is_on_its_way
test_a_raters_marks = rater.test_undo_takes_back_the_mark_just_made_until_the_rater_moves
test_the_projector = projector.test_a_teacher_picks_on_a_tablet_and_the_projector_follows
test_the_key_as_a_workbook = room.test_the_key_shows_names_that_never_leave_the_browser
test_the_design_form = designer.test_the_form_follows_what_is_chosen
test_a_form_that_is_tried_first = forms.test_a_plain_form_that_is_refused_stays_on_its_page


@pytest.fixture
def database_url():
    return None


@pytest.fixture
def is_oldest():
    return True


def test_a_student_chats_and_raises_and_lowers_their_hand(tablet):
    newer = "[AbortSignal.any, document.adoptedStyleSheets, [].toSorted, document.body.showPopover]"
    assert tablet.page.evaluate(f"{newer}.filter(Boolean).length") == 0
    tablet.say("Is it $x^2$?")
    tablet.button("Ask my teacher").click()
    tablet.button("Never mind").click()
    expect(tablet.button("Never mind")).to_be_hidden()
    tablet.page.set_viewport_size({"width": 320, "height": 520})
    tablet.button("Formula keyboard").click()
    expect(tablet.page.locator("#problem")).to_be_hidden()
    expect(tablet.button("Send")).to_be_in_viewport(ratio=0.99)
    tablet.button("Formula keyboard").click()
    expect(tablet.page.locator("#problem")).to_be_visible()
    tablet.finish()


def test_a_form_that_rests_on_has_is_laid_out_as_in_the_newest_browser(new_tablet, browser, school):
    study = Study(school, "draft", **lessons([QUIZ, PRACTICE, RATINGS]))
    oldest = signed_in(new_tablet, school, f"{study.home}/design").page
    with browser.new_context(storage_state=oldest.context.storage_state()) as context:
        (newest := context.new_page()).goto(oldest.url)
        for page in (oldest, newest):
            page.get_by_role("tab", name="Steps").click()
            page.locator(f'[data-step]:has-text("{QUIZ["id"]}")').first.click()
        for kind in ("choice", "open"):
            for page in (oldest, newest):
                page.locator('[name$=".kind"]:visible').first.select_option(kind)
            until(lambda: oldest.evaluate(PLACES) == newest.evaluate(PLACES))
    assert oldest.locator(".row[data-has]").count() > 0


def test_enter_sends_a_practice_message_and_the_graph_is_drawn(new_tablet, school):
    page = signed_in(new_tablet, school, "/staff/strategies/-/new").page
    expect(page.locator("svg .node").first).to_be_visible()
    page.get_by_role("tab", name="Try it").click()
    page.locator("#trial #text").fill("The range")
    page.keyboard.press("Enter")
    expect(page.locator("#trial .message.student")).to_contain_text("The range")


def test_with_no_wake_lock_a_tap_on_the_board_starts_a_video(new_tablet, school):
    teacher = signed_in(new_tablet, school, f"{Lesson(school).home}/board")
    teacher.page.evaluate("""() => {
        const { play } = HTMLMediaElement.prototype;
        HTMLMediaElement.prototype.play = function () { return (window.playing = play.call(this)) };
    }""")
    teacher.button("Menu").click()
    assert teacher.page.evaluate("playing.then(() => 'plays')") == "plays"


@pytest.mark.parametrize(("path", "field"), [("/", "Login code"), ("/staff", "Username")])
def test_an_older_browser_is_told_so_in_place_of_the_form(new_tablet, school, path, field):
    page = new_tablet().page
    page.goto(school.url + path)
    expect(page.get_by_label(field)).to_be_visible()
    expect(page.get_by_text("too old")).to_be_hidden()

    page.add_init_script("delete AbortSignal.prototype.throwIfAborted")
    # As where the other scripts cannot even be read.
    page.route("**/{site,page}.js", lambda route: route.abort())
    page.reload()
    expect(page.get_by_text("This browser is too old")).to_be_visible()
    expect(page.get_by_label(field)).to_be_hidden()
    page.goto(f"{school.url}/check")
    expect(page.get_by_text("This browser cannot run the chat")).to_be_visible()
