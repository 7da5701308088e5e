"""A student's lesson and a teacher's, in the two engines that are not Chromium.

With `SCREENSHOTS` set to a folder, it saves pictures there.
"""

from functools import partial

import pytest

from app.resources import STATIC
from tests.browsers.engines import firefox, webkit
from tests.browsers.window import Window
from tests.classroom.approaches.lessons import RANGE, SQUARES
from tests.classroom.approaches.lessons import Lesson as TaughtLesson
from tests.support.formulas import HOSTILE, KEY_BY_KEY, differences, generated
from tests.support.lessons import RATINGS, a_test, lessons
from tests.support.model_server import Says
from tests.support.sketches import DRAWING
from tests.support.staff import PASSWORD
from tests.support.study import Study
from tests.support.teacher import Lesson
from tests.support.waiting import until

PHONE, LAPTOP = 390, 1280


@pytest.fixture
def database_url():
    return None


@pytest.fixture(params=[webkit, firefox])
def window(request, school, tmp_path_factory):
    """It closes before the server does, which would wait for its streams."""
    with request.param(tmp_path_factory.mktemp("browser")) as send:
        yield Window(send, request.param.__name__)


def look_at_both_widths(window, name):
    for width in (LAPTOP, PHONE):
        window.resize(width)
        window.look(name)


def test_a_student_goes_from_the_code_to_the_last_page(window, school, model):
    steps = lessons([a_test("before"), DRAWING, RATINGS])
    study = Study(school, conditions=["V2"], assent="Will you help us?", **steps)
    window.go(school.url)
    look_at_both_widths(window, "login")
    window.type("Login code", study.codes(1)[0])
    window.press("Start")
    window.press("I agree")
    window.type("Question 1", "10/2")
    window.find(".read-as .katex")
    look_at_both_widths(window, "test")
    window.press("Submit")

    window.type("Your message", "I got")
    window.press("Formula keyboard")
    for key in ("1", "Fraction", "5"):
        window.press(key, ".keys button")
    look_at_both_widths(window, "formula")
    window.press("Insert")
    window.find("#preview .katex")
    window.press("Draw")
    window.drag("#pad-sheet", (-80, -40), (0, 30), (80, -40))
    look_at_both_widths(window, "pad")
    model.replies.append(held := Says("Why $x^2$, |and not less?"))
    window.press("Send")
    window.find(".writing .katex")
    held.go_on()
    window.find(".complete", "and not less?")
    window.find(".student .sketch svg")
    window.press("Ask my teacher")
    window.find("#asked")
    look_at_both_widths(window, "chat")
    window.press("Never mind")
    until(lambda: window.run("return document.getElementById('asked').hidden"))

    window.press("Finish")
    window.press("Keep working")
    window.press("Finish")
    window.find("button", "Yes, finish")
    look_at_both_widths(window, "finish")
    window.press("Yes, finish")
    window.press("A bit", "label")
    look_at_both_widths(window, "questionnaire")
    window.press("Submit")
    window.see("Thank you!")
    window.look("thanks")

    export = study.export()
    assert [turn["student_text"].strip() for turn in export.turns] == [r"I got $\frac15$"]
    assert [answer["correct"] for answer in export.tests] == ["1"]
    assert [response["value"] for response in export.responses] == ["2"]


def test_the_preview_finds_the_formulas_that_the_server_does(window):
    # Each engine has its own regular expressions, and may give up on one that takes too long.
    script = (STATIC / "student/find-formulas.js").read_text("utf-8")
    find_all = partial(window.run, f"{script} return arguments[0].map(findFormulas)")
    assert differences(KEY_BY_KEY + generated(2000) + HOSTILE, find_all) == []


def test_a_teacher_runs_a_lesson_and_projects_its_approaches(window, school, model):
    lesson = Lesson(school, 8)
    student = lesson.student()
    window.go(f"{school.url}{lesson.home}/board")
    window.type("Username", lesson.username)
    window.type("Password", PASSWORD)
    window.press("Sign in")
    window.find("#liveness", "Live")
    student.say("The range is $17-12$")
    student.post("/chat/hand")
    window.find(".tile", "asked for you")
    look_at_both_widths(window, "board")

    window.press("asked for you", ".tile")
    window.find(".student .katex")
    look_at_both_widths(window, "panel")
    window.press("Clear")
    until(lambda: not lesson.tile(student).flag)
    window.press("Close")
    window.press("Notice")
    window.type("Notice", "Look up")
    look_at_both_widths(window, "notice")
    window.press("Send notice")
    until(lambda: "Look up" in student.updates())
    window.press("Pause")
    window.find("button", "Resume")
    window.look("paused")
    assert 'data-lesson="paused"' in student.updates()

    window.go(f"{school.url}{lesson.home}/door")
    window.see("1 of 8 are in")
    look_at_both_widths(window, "door")

    taught = TaughtLesson(school, [RANGE, SQUARES], [RANGE])
    window.go(f"{school.url}/staff/account")
    window.press("Sign out")
    window.find("button", "Sign in")
    window.go(f"{school.url}{taught.home}/approaches")
    window.type("Username", "lead")
    window.type("Password", PASSWORD)
    window.press("Sign in")
    window.press("Gather the approaches")
    window.press("Project", "article button")
    window.find("button", "Take off")
    look_at_both_widths(window, "approaches")
    window.go(f"{school.url}{taught.home}/approaches/projector")
    window.find("article blockquote")
    look_at_both_widths(window, "projector")

    window.go(f"{school.url}/staff/strategies/-/new")
    window.find("svg .node")
    look_at_both_widths(window, "workbench")
