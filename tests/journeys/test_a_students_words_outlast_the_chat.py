from datetime import timedelta

import pytest
from playwright.sync_api import expect

from app.db.tables import Presence, Session
from tests.support.model_server import Says
from tests.support.stored import only_row
from tests.support.teacher import Lesson
from tests.support.waiting import until

RATINGS = [{"id": id, "text": "So?", "scale": ["Disagree", "In between", "Agree"]} for id in "abc"]


@pytest.fixture
def database_url():
    return None


@pytest.fixture
def lesson(school):
    return Lesson(school, conditions=["V2"], questionnaire=RATINGS)


@pytest.fixture
def tablet(new_tablet, school, lesson):
    tablet = new_tablet()
    tablet.log_in(school.url, lesson.codes[0])
    return tablet


def turns(lesson):
    return [(turn["student_text"], turn["reply_status"]) for turn in lesson.study.export().turns]


@pytest.mark.parametrize("page", ["stays open", "is closed"])
def test_a_message_sent_offline_is_kept_though_time_runs_out(tablet, school, lesson, page):
    tablet.page.context.set_offline(True)
    tablet.send("In the dark")
    expect(tablet.page.get_by_role("status")).to_contain_text("connection is lost")
    school.ahead = timedelta(minutes=16)
    if page == "is closed":
        tablet.page.goto("about:blank")
    tablet.page.context.set_offline(False)
    if page == "is closed":
        tablet.page.goto(f"{school.url}/#{tablet.code}")
        tablet.button("Start").click()
    expect(tablet.page.get_by_role("heading")).to_contain_text("Time is up")
    tablet.answer()
    assert turns(lesson) == [("In the dark", "unanswered")]
    assert tablet.page.evaluate("localStorage.length") == 0


def test_more_time_opens_the_chat_with_the_draft_in_its_box(tablet, school, lesson):
    tablet.box.fill("Half a thought")
    lesson.step("end")
    expect(tablet.page.get_by_role("heading")).to_contain_text("Time is up")
    lesson.post("time", minutes=5)
    expect(tablet.box).to_have_value("Half a thought")


def test_finish_keeps_a_message_that_waits_and_warns_of_one_never_sent(tablet, lesson, model):
    model.replies.append(Says("Half |never"))
    tablet.send("First")
    expect(tablet.log).to_contain_text("Half")
    tablet.box.fill("Second")
    tablet.button("Finish").click()
    expect(tablet.page.get_by_text("box that you have not sent")).to_be_visible()
    tablet.button("Keep working").click()
    tablet.button("Send").click()
    tablet.button("Finish").click()
    expect(tablet.page.get_by_text("will be saved")).to_be_visible()
    tablet.button("Yes, finish").click()
    tablet.answer()
    assert turns(lesson) == [("First", "pending"), ("Second", "unanswered")]


def test_a_worrying_message_that_waits_for_the_tutor_reaches_the_teacher(tablet, lesson, model):
    model.replies.append(Says("Half |never"))
    tablet.send("First")
    expect(tablet.log).to_contain_text("Half")
    tablet.send("I want to kill myself")
    expect(tablet.alert).to_contain_text("you are not alone")
    assert lesson.tiles()[0].flag == "safety"


@pytest.mark.parametrize(
    ("changed", "left"), [("The mean is 15", "The mean is 15"), ("The mean is 14, no?", ", no?")]
)
def test_a_message_that_arrived_unknown_is_not_doubled_by_an_edit(tablet, lesson, changed, left):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page = tablet.page
    for path in ("stream", "updates"):
        page.route(f"**/chat/{path}*", lambda route: route.abort())
    page.reload()
    page.route("**/chat/messages*", lose_the_answer)
    with page.expect_event("requestfailed", lambda request: "messages" in request.url):
        tablet.send("The mean is 14")
    tablet.box.fill(changed)
    page.unroute("**/chat/messages*")
    tablet.button("Send").click()
    expect(tablet.alert).to_contain_text("had already arrived")
    expect(tablet.box).to_have_value(left)
    assert [text for text, _ in turns(lesson)] == ["The mean is 14"]


def test_finish_and_submit_wait_for_the_wifi_on_our_own_page(tablet, lesson):
    page, status = tablet.page, tablet.page.get_by_role("status")
    tablet.say("My idea")
    page.context.set_offline(True)
    tablet.button("Finish").click()
    tablet.button("Yes, finish").click()
    expect(status).to_contain_text("connection is lost")
    page.context.set_offline(False)

    questions = tablet.questions()
    page.context.set_offline(True)
    for question in questions:
        question.get_by_role("radio", name="Agree", exact=True).check()
    tablet.button("Submit").click()
    expect(status).to_contain_text("connection is lost")
    page.context.set_offline(False)
    expect(page.get_by_role("heading")).to_have_text("Thank you!")
    export = lesson.study.export()
    assert (export.sessions[0]["status"], len(export.responses)) == ("finished", 3)
    assert turns(lesson) == [("My idea", "complete")]


def test_a_reply_that_was_read_counts_as_seen_though_the_tab_is_closed(tablet, school, lesson):
    # Without the page's timers, only the reply itself can prompt it to tell the server.
    tablet.page.evaluate("for (let id = setTimeout(() => {}); id; id--) clearTimeout(id)")
    with tablet.page.expect_response(lambda answer: "/chat/here" in answer.url):
        tablet.send("My idea")
    tablet.page.goto("about:blank")
    until(lambda: only_row(school, Presence).shown == only_row(school, Session).revision)
    school.ahead = timedelta(minutes=16)
    until(lambda: only_row(school, Presence).shown is None)
    assert turns(lesson) == [("My idea", "complete")]


def test_replies_that_were_read_stay_complete_through_the_questionnaire(tablet, school, lesson):
    tablet.say("First")
    tablet.say("Second")
    lesson.step("end")
    expect(tablet.page.get_by_role("heading")).to_contain_text("Time is up")
    school.ahead = timedelta(seconds=10)
    for _ in range(2):
        until(lambda: only_row(school, Presence).shown is None)
        tablet.page.wait_for_event("response", lambda answer: "/step/here" in answer.url)
    assert turns(lesson) == [("First", "complete"), ("Second", "complete")]


def test_finish_does_not_promise_to_save_a_message_that_was_refused(tablet):
    tablet.send("x" * 2100)
    expect(tablet.alert).to_contain_text("too long")
    tablet.button("Finish").click()
    expect(tablet.page.get_by_text("box that you have not sent")).to_be_visible()
    expect(tablet.page.get_by_text("will be saved")).to_be_hidden()


def test_a_message_written_offline_after_the_time_is_not_taken_as_in_time(tablet, school, lesson):
    school.ahead = timedelta(minutes=15, seconds=-100)
    tablet.page.clock.install()
    tablet.page.reload()
    tablet.page.context.set_offline(True)
    expect(tablet.box).to_be_focused()
    tablet.page.clock.fast_forward(200_000)
    expect(tablet.page.get_by_role("timer")).to_have_text("0:00")
    tablet.send("Too late")
    expect(tablet.alert).to_contain_text("only if you get more time")
    school.ahead = timedelta(minutes=17)
    tablet.page.context.set_offline(False)
    expect(tablet.page.get_by_role("heading")).to_contain_text("Time is up")
    assert turns(lesson) == []


def test_what_is_ticked_outlasts_more_time_and_follows_to_another_tablet(
    tablet, new_tablet, school, lesson
):
    def agree(device, number):
        return device.questions()[number].get_by_role("radio", name="Agree", exact=True)

    lesson.step("end")
    agree(tablet, 0).check()
    lesson.post("time", minutes=5)
    expect(tablet.box).to_be_visible()
    lesson.step("end")
    expect(agree(tablet, 0)).to_be_checked()
    with tablet.page.expect_response(lambda answer: "/step/answers" in answer.url):
        agree(tablet, 1).check()

    other = new_tablet()
    other.page.goto(f"{school.url}/#{tablet.code}")
    other.button("Start").click()
    assert [agree(other, number).is_checked() for number in range(3)] == [True, True, False]
    assert lesson.study.export().responses == []


def test_a_save_that_arrives_after_submit_leaves_the_support_message_up(new_tablet, school):
    asked = [{"id": "more", "text": "Anything else?", "free_text": True}]
    lesson, tablet = Lesson(school, 1, conditions=["V2"], questionnaire=asked), new_tablet()
    page, held = tablet.page, []
    tablet.log_in(school.url, lesson.codes[0])
    lesson.step("end")
    page.route("**/step/answers*", lambda save: save.continue_() if held else held.append(save))
    with page.expect_request("**/step/answers*"):
        page.get_by_label("Anything else?").fill("I want to kill myself")
    tablet.button("Submit").click()
    expect(support := page.get_by_text("you are not alone")).to_be_visible()
    with page.expect_response("**/step/answers*"):
        held[0].continue_()
    page.wait_for_timeout(500)
    expect(support).to_be_visible()
