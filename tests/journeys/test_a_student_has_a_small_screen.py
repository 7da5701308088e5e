import pytest
from playwright.sync_api import expect

from tests.support.model_server import Says
from tests.support.teacher import Lesson
from tests.support.waiting import until


@pytest.fixture
def database_url():
    return None


def phone(new_tablet, width, height):
    return new_tablet(viewport={"width": width, "height": height}, has_touch=True, is_mobile=True)


@pytest.mark.parametrize(("width", "height"), [(740, 340), (320, 520), (390, 720)])
def test_every_key_and_send_fit_on_the_screen(new_tablet, school, width, height):
    tablet = phone(new_tablet, width, height)
    tablet.log_in(school.url, school.code_for("V2"))
    expect(tablet.page.locator("#tip")).to_contain_text("√x button")
    tablet.button("Formula keyboard").click()
    expect(tablet.button("Insert")).to_be_visible()
    for name in ("7", "Fraction", "0", "Insert", "Send", "Finish", "Not me"):
        expect(tablet.button(name)).to_be_in_viewport(ratio=0.99)


def test_the_greeting_a_pause_and_a_long_fraction_can_be_read(new_tablet, school, model):
    lesson, tablet = Lesson(school, conditions=["V2"]), phone(new_tablet, 390, 720)
    tablet.log_in(school.url, lesson.codes[0])
    greeting = tablet.log.locator(".tutor")
    expect(greeting).to_be_visible()
    assert greeting.bounding_box()["y"] >= tablet.log.bounding_box()["y"]

    lesson.post("notice", text="Please look at the board, and put your tablets down. " * 5)
    lesson.step("pause")
    expect(tablet.page.locator(".from-teacher")).to_be_in_viewport(ratio=0.99)
    expect(tablet.page.locator("#paused")).to_be_in_viewport(ratio=0.99)
    expect(tablet.button("Send")).to_be_in_viewport(ratio=0.99)

    lesson.step("resume")
    expect(tablet.button("Send")).to_be_enabled()
    model.replies.append(Says(rf"So $\frac{{{'+'.join(['14'] * 20)}}}{{20}}$ is the mean."))
    tablet.say("The mean?")
    expect(tablet.replies.locator(".together")).to_have_attribute("tabindex", "0")
    assert tablet.replies.evaluate("bubble => bubble.scrollWidth <= bubble.clientWidth")


def test_a_notice_that_is_sent_again_shows_again(new_tablet, school):
    lesson, tablet = Lesson(school), phone(new_tablet, 390, 720)
    tablet.log_in(school.url, lesson.codes[0])
    for _ in range(2):
        lesson.post("notice", text="Look up")
        tablet.button("OK").click()
        expect(tablet.page.get_by_text("Look up")).to_have_count(0)


# As Safari does: the page keeps its size, and only the visual viewport tells.
SHOW_KEYBOARD = """(view) => {
    for (const [name, value] of Object.entries(view)) {
        Object.defineProperty(visualViewport, name, { value, configurable: true });
    }
    visualViewport.dispatchEvent(new Event("resize"));
}"""


@pytest.mark.parametrize(
    ("width", "height", "left", "top"),
    [(1024, 700, 300, 0), (768, 950, 630, 320), (390, 664, 330, 334), (740, 340, 130, 100)],
)
def test_the_message_box_stays_above_a_keyboard_that_covers_the_page(
    new_tablet, school, width, height, left, top
):
    tablet = phone(new_tablet, width, height)
    tablet.log_in(school.url, school.code_for("V2"))
    tablet.say("Hello")
    tablet.box.fill("One\ntwo\nthree\nfour\nfive\nsix")
    before = tablet.box.bounding_box()

    def is_in_sight(part):
        box = part.bounding_box()
        return top <= box["y"] and box["y"] + box["height"] <= top + left

    tablet.page.evaluate(SHOW_KEYBOARD, {"height": left, "offsetTop": top})
    for part in (tablet.box, tablet.button("Send"), tablet.page.get_by_role("timer")):
        assert is_in_sight(part)
        part.click(trial=True)
    if left >= 300:
        until(lambda: is_in_sight(tablet.replies))

    # A pinch is no keyboard.
    tablet.page.evaluate(SHOW_KEYBOARD, {"scale": 2})
    assert tablet.box.bounding_box() == before
