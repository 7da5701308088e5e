"""A student draws with a finger and a pen, on poor Wi-Fi."""

import json
import math
from urllib.parse import parse_qs

import pytest
from playwright.sync_api import expect

from tests.support.answers import WHY, exam
from tests.support.audit import Audit
from tests.support.lessons import ALONE, lessons
from tests.support.sketches import DRAWING, WITH_DRAWING, images_in, ink_at, words_in
from tests.support.stored import all_stored
from tests.support.study import Study
from tests.support.teacher import Lesson
from tests.support.waiting import until

PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True}


@pytest.fixture
def database_url():
    return None


class Pad:
    """Its points are the sketch's own, and its events the browser's, as from real hardware."""

    def __init__(self, tablet):
        self.tablet, self.page = tablet, tablet.page
        self.dialog = self.page.get_by_role("dialog", name="Your sketch")
        self._devtools = self.page.context.new_cdp_session(self.page)

    def open(self):
        self.tablet.button("Draw").click()
        expect(self.dialog).to_be_visible()
        return self

    def press(self, name):
        self.dialog.get_by_role("button", name=name, exact=True).click()

    def choose(self, *names):
        for name in names:
            self.dialog.get_by_role("radio", name=name).check()

    @property
    def drawn(self):
        return json.loads(self.page.locator("input.drawn").input_value() or '{"strokes": []}')

    def on_screen(self, *points):
        box = self.page.locator("#pad-sheet rect").bounding_box()
        scale = box["width"] / 1000
        return [{"x": box["x"] + x * scale, "y": box["y"] + y * scale} for x, y in points]

    def touch(self, kind, *contacts):
        self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": contacts})

    def finger(self, *points, beside=()):
        for number, point in enumerate(self.on_screen(*points)):
            self.touch("touchMove" if number else "touchStart", *beside, point | {"id": 1})
        self.touch("touchEnd", *([point | {"id": 1}] if beside else []))

    def pen(self, *points):
        first, *rest = self.on_screen(*points)
        kinds = ["mousePressed", *["mouseMoved"] * len(rest), "mouseReleased"]
        for kind, point in zip(kinds, [first, *rest, (rest or [first])[-1]], strict=True):
            pressed = {"button": "left", "buttons": int(kind != "mouseReleased"), "clickCount": 1}
            event = {"type": kind, "pointerType": "pen", "force": 0.5} | point | pressed
            self._devtools.send("Input.dispatchMouseEvent", event)


def logged_in(new_tablet, school, study, **options):
    tablet = new_tablet(**options)
    tablet.page.goto(school.url)
    tablet.page.get_by_label("Login code").fill(study.codes(1)[0])
    tablet.button("Start").click()
    expect(tablet.button("Draw")).to_be_visible()
    return tablet


def test_the_tools_and_what_the_model_gets(school, model, new_tablet):
    study = Study(school, conditions=["V1"], images=True, **WITH_DRAWING)
    tablet = logged_in(new_tablet, school, study, **PHONE)
    fetched = "performance.getEntriesByType('resource').some((each) => /pad\\./.test(each.name))"
    assert not tablet.page.evaluate(fetched)
    pad = Pad(tablet).open()
    expect(pad.dialog.get_by_role("table")).to_be_attached()  # The problem stays at hand.

    pad.choose("Red", "Line")
    pad.finger((100, 100), (300, 300), (500, 100))
    pad.choose("Blue", "Pen")
    pad.finger((100, 500), (300, 600), (500, 500))
    pad.finger((700, 100), (700, 600))
    pad.choose("Eraser")
    pad.finger((600, 300), (800, 300))
    assert len(pad.drawn["strokes"]) == 2
    pad.press("Clear")
    pad.press("Undo")
    pad.choose("Label")
    pad.finger((950, 700))
    tablet.page.keyboard.type("goals <b>")
    pad.dialog.get_by_label("Paper").select_option("Axes")
    assert pad.drawn["labels"][0][1] < 900  # Moved in, so that none of it is lost.
    pad.press("Send")

    expect(tablet.replies).to_have_count(1)
    expect(tablet.log.get_by_role("img", name="Your sketch: goals <b>")).to_be_visible()
    (image,) = images_in(model.tutor_calls[0])
    places = ((300, 100), (300, 300), (300, 599), (700, 200))
    assert [ink_at(image, *place) for place in places] == ["red", None, "blue", None]

    tablet.page.reload()
    pad.open().press("Change my last sketch")
    assert (pad.drawn["paper"], len(pad.drawn["strokes"])) == ("axes", 2)
    pad.pen((100, 700), (400, 700))
    pad.press("Done")
    tablet.say("With a base line")
    first, second = images_in(model.tutor_calls[1])
    assert [ink_at(each, 250, 700) for each in (first, second)] == [None, "black"]
    expect(tablet.button("Change your sketch")).to_be_hidden()


def test_a_student_draws_over_the_problems_figure(school, model, new_tablet):
    steps = lessons([DRAWING | {"problems": ["logo"]}])
    study = Study(school, conditions=["V2"], images=True, **steps)
    tablet = logged_in(new_tablet, school, study, **PHONE)
    pad = Pad(tablet).open()
    pad.dialog.get_by_label("Paper").select_option(index=3)
    pad.choose("Red")
    pad.finger((100, 100), (500, 100))
    pad.press("Enlarge")
    tablet.button("Close").click()
    pad.press("Send")
    expect(tablet.replies).to_have_count(1)
    address = tablet.log.locator(".sketch image").get_attribute("href")
    assert tablet.page.request.get(school.url + address).status == 200
    assert "over the problem's figure (The logo" in words_in(model.tutor_calls[0])


def test_neither_a_palm_nor_scrolling_draws(school, new_tablet):
    small = PHONE | {"viewport": {"width": 390, "height": 480}}
    pad = Pad(logged_in(new_tablet, school, Study(school, **WITH_DRAWING), **small)).open()

    (palm,) = pad.on_screen((800, 300))
    palm |= {"id": 9, "radiusX": 60, "radiusY": 50}
    pad.touch("touchStart", palm)
    pad.finger((100, 100), (400, 100), beside=[palm])
    pad.touch("touchMove", palm | {"x": palm["x"] - 40})
    pad.touch("touchEnd")
    assert len(pad.drawn["strokes"]) == 1

    fingers = [each | {"id": n} for n, each in enumerate(pad.on_screen((300, 400), (600, 400)))]
    pad.touch("touchStart", *fingers)
    for up in (20, 40, 60):
        pad.touch("touchMove", *(each | {"y": each["y"] - up} for each in fingers))
    pad.touch("touchEnd")
    until(lambda: pad.dialog.evaluate("dialog => dialog.scrollTop") > 40)
    assert len(pad.drawn["strokes"]) == 1

    # One that slides and then rests gives way to a finger.
    (hand,) = pad.on_screen((800, 300))
    pad.touch("touchStart", hand := hand | {"id": 9})
    pad.touch("touchMove", hand := hand | {"x": hand["x"] - 20})
    pad.page.wait_for_timeout(700)
    pad.finger((100, 150), (400, 150), beside=[hand])
    pad.touch("touchEnd")

    # A hand that is as small as a finger comes down before the pen, and again after it.
    (hand,) = pad.on_screen((800, 300))
    pad.touch("touchStart", hand)
    pad.touch("touchMove", hand | {"x": hand["x"] - 40})
    pad.pen((100, 200), (400, 200))
    pad.touch("touchEnd")
    pad.finger((800, 300), (700, 400))
    rows = [int(path.split()[1]) for _, path in pad.drawn["strokes"]]
    assert rows == pytest.approx([100, 150, 200], abs=3)


def test_a_sketch_outlasts_a_reload_lost_wifi_and_a_pause_and_is_sent_once(school, new_tablet):
    lesson = Lesson(school, conditions=["V2"], **WITH_DRAWING)
    tablet = new_tablet()
    tablet.log_in(school.url, lesson.codes[0])
    page, pad = tablet.page, Pad(tablet).open()
    pad.pen(*((500 + 200 * math.cos(n / 9), 400 + 200 * math.sin(n / 9)) for n in range(57)))
    lesson.step("pause")
    expect(pad.dialog).to_be_hidden()
    expect(tablet.button("Draw")).to_be_disabled()
    lesson.step("resume")
    page.reload()
    expect(tablet.button("Change your sketch").locator("path")).to_have_count(1)
    tablet.button("Finish").click()
    expect(page.get_by_text("You have a sketch that you have not sent.")).to_be_visible()
    tablet.button("Keep working").click()

    sent = []

    def lose_the_answer(route):
        sent.append(parse_qs(route.request.post_data)["sketch"])
        if len(sent) > 1:
            route.fetch()
        route.abort()

    page.route("**/chat/messages*", lose_the_answer)
    tablet.button("Send").click()
    until(lambda: page.wait_for_timeout(50) or sent)
    tablet.page.unroute("**/chat/messages*")
    page.route("**/chat/messages*", lambda route: route.abort())
    expect(pad.open().dialog).to_contain_text("This sketch is still on its way.")
    page.route("**/chat/messages*", lose_the_answer)
    page.reload()
    expect(tablet.replies).to_have_count(1)
    expect(tablet.button("Change your sketch")).to_be_hidden()
    (turn,) = all_stored(school)["turns"]
    assert json.loads(turn.sketch) == json.loads(sent[0][0])
    assert page.evaluate("localStorage.length") == 0


def test_sketches_in_working_and_in_a_test_are_saved_as_they_are_drawn(school, new_tablet):
    steps = lessons([DRAWING, exam(WHY | {"sketch": True})])
    study = Study(school, conditions=[ALONE], **steps)
    tablet = logged_in(new_tablet, school, study)
    page, pad = tablet.page, Pad(tablet).open()
    (audit := Audit(page)).check("the pad")
    assert audit.faults == []

    page.context.set_offline(True)
    pad.pen((100, 100), (500, 100))
    pad.press("Done")
    page.context.set_offline(False)
    until(lambda: page.wait_for_timeout(50) or all_stored(school)["workings"])
    with page.expect_request(lambda request: "range" in (request.post_data or "")) as saving:
        page.get_by_label("Your working").fill("The range")
    assert "sketch" not in saving.value.post_data  # The server has it.
    tablet.button("Finish").click()
    tablet.button("Yes, finish").click()

    expect(page.get_by_text(WHY["text"])).to_be_visible()
    pad.open().pen((100, 200), (500, 200))
    pad.press("Done")
    page.reload()
    expect(tablet.button("Change your sketch").locator("path")).to_have_count(1)
    tablet.button("Submit").click()
    expect(page.get_by_role("heading")).to_have_text("Thank you!")
    (working,), (answer,) = (all_stored(school)[name] for name in ("workings", "answers"))
    assert working.text == "The range"
    rows = [json.loads(each.sketch)["strokes"][0][1].split()[1] for each in (working, answer)]
    assert [*map(int, rows)] == pytest.approx([100, 200], abs=2)


def test_a_sketch_that_is_saved_while_its_page_reloads_is_on_the_new_page(school, new_tablet):
    tablet = logged_in(new_tablet, school, Study(school, conditions=[ALONE], **WITH_DRAWING))
    page, held = tablet.page, []

    def save_after_the_page_is_made(route):
        if not route.request.is_navigation_request():
            return held.append(route) if route.request.method == "POST" else route.continue_()
        stale = route.fetch()
        held[0].fulfill(response=held[0].fetch())
        page.wait_for_timeout(500)
        return route.fulfill(response=stale)

    page.route("**/*", save_after_the_page_is_made)
    (pad := Pad(tablet).open()).pen((100, 100), (500, 100))
    until(lambda: page.wait_for_timeout(50) or held)
    page.reload()
    assert len(pad.drawn["strokes"]) == 1
