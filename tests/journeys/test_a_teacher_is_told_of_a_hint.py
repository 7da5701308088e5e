import pytest
from playwright.sync_api import expect

from tests.support.browser import signed_in
from tests.support.encoder import HINT
from tests.support.teacher import Lesson


@pytest.fixture
def database_url():
    return None


def test_the_board_says_that_the_rules_are_alone_until_the_encoder_loads(
    reader, school, new_tablet
):
    reader.is_damaged = True
    lesson, student = Lesson(school), new_tablet()
    board = signed_in(new_tablet, school, f"{lesson.home}/board").page
    expect(notice := board.get_by_text("could not be loaded")).to_be_visible()
    student.log_in(school.url, lesson.codes[0])
    student.say(HINT)
    student.say("is it the range")
    reader.is_damaged = False
    expect(board.locator(".tile").first).to_contain_text("wrote something worrying")
    expect(notice).to_have_count(0)
    expect(student.page.get_by_text("you are not alone")).to_be_in_viewport()
