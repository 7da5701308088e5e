import signal
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from tests.support.model_server import HAS_THOUGHT, Fails, Says


@pytest.fixture
def database_url():
    return None


def sent(school):
    return [turn["student_text"] for turn in school.export("v1").turns]


def test_a_reload_keeps_the_chat_the_clock_and_the_draft(tablet, school, model):
    model.replies.append(reply := Says("Half |and the rest."))
    tablet.send("First")
    expect(tablet.log).to_contain_text("Half")
    tablet.box.fill("Not yet sent")
    school.ahead = timedelta(minutes=5)
    tablet.page.reload()
    expect(tablet.box).to_have_value("Not yet sent")
    assert 540 < tablet.seconds_left() <= 600
    reply.go_on()
    expect(tablet.replies).to_contain_text("Half and the rest.")
    assert sent(school) == ["First"]


def test_a_double_tap_makes_one_turn(tablet, school):
    tablet.box.fill("Once")
    tablet.button("Send").dblclick()
    expect(tablet.replies).to_have_count(1)
    tablet.say("Once")
    assert sent(school) == ["Once", "Once"]


def test_a_message_sent_offline_arrives_when_the_wifi_is_back(tablet, school):
    tablet.page.context.set_offline(True)
    tablet.send("In the dark")
    expect(tablet.page.get_by_role("status")).to_contain_text("connection is lost")
    expect(tablet.box).to_have_value("In the dark")
    tablet.page.context.set_offline(False)
    expect(tablet.replies).to_have_count(1)
    expect(tablet.box).to_have_value("")
    expect(tablet.page.get_by_role("status")).to_be_hidden()
    assert sent(school) == ["In the dark"]


def test_a_message_whose_answer_is_lost_makes_one_turn(tablet, school):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page = tablet.page
    for path in ("stream", "updates"):
        page.route(f"**/chat/{path}*", lambda route: route.abort())
    page.route("**/chat/messages*", lose_the_answer, times=1)
    page.reload()
    tablet.send("Once")
    expect(tablet.box).to_have_value("")
    assert sent(school) == ["Once"]


@pytest.mark.parametrize("proxy", ["refuses", "swallows"])
def test_where_a_proxy_blocks_streams_the_page_polls(tablet, model, proxy):
    held = []
    block = held.append if proxy == "swallows" else lambda route: route.fulfill(status=403)
    tablet.page.route("**/chat/stream*", lambda route: block(route))
    tablet.page.reload()
    model.replies.append(reply := Says("Half |and the rest."))
    tablet.send("First")
    expect(tablet.log).to_contain_text("Half")
    reply.go_on()
    expect(tablet.replies).to_contain_text("Half and the rest.")
    for route in held:
        route.abort()


def test_the_stream_alone_brings_a_reply(tablet, model):
    tablet.page.route("**/chat/updates*", lambda route: route.abort())
    model.replies.append(reply := Says("|Half |and the rest."))
    tablet.send("First")
    expect(tablet.log).to_contain_text("The tutor is thinking")
    reply.go_on()
    expect(tablet.log).to_contain_text("Half")
    reply.go_on()
    expect(tablet.replies).to_contain_text("Half and the rest.")


def test_a_message_sent_while_the_tutor_writes_waits_its_turn(tablet, school, model):
    model.replies.append(reply := Says("Half |and the rest."))
    tablet.send("First")
    expect(tablet.log).to_contain_text("Half")
    tablet.send("Second")
    expect(tablet.alert).to_contain_text("as soon as the tutor has finished")
    reply.go_on()
    expect(tablet.replies).to_have_count(2)
    assert sent(school) == ["First", "Second"]


def test_a_message_that_is_refused_stays_in_the_box(tablet, school):
    for text, words in [("", "Type a message"), ("x" * 2001, "2,000"), ("é" * 20_000, "2,000")]:
        tablet.send(text)
        expect(tablet.alert).to_contain_text(words)
        expect(tablet.box).to_have_value(text)
    tablet.say("Short")
    expect(tablet.alert).to_be_hidden()
    assert sent(school) == ["Short"]


def test_a_failed_reply_can_be_tried_again(tablet, school, model):
    model.replies.extend([*[Fails(500)] * 4, Says("Half a", hang_up=True)])
    tablet.send("My idea")
    for attempt in (1, 2):
        expect(tablet.log.locator(f"[data-version^='{attempt} failed']")).to_be_visible()
        tablet.button("Try again").click()
    expect(tablet.replies).to_have_count(1)
    expect(tablet.log).not_to_contain_text("Half a")
    assert sent(school) == ["My idea"]


def test_the_first_device_is_told_of_a_move(tablet, school, new_tablet):
    tablet.say("First")
    other = new_tablet()
    other.log_in(school.url, tablet.code)
    expect(other.log).to_contain_text("First")
    expect(tablet.alert).to_contain_text("another device")


@pytest.mark.parametrize("ended_by", ["the student", "the clock"])
def test_on_slow_wifi_the_page_does_not_cancel_its_own_way_out(tablet, school, ended_by):
    page, held = tablet.page, []
    for path in ("**/chat/finish*", "**/step"):
        page.route(path, lambda route: held.append((route, route.fetch(max_redirects=0))))
    if ended_by == "the student":
        tablet.button("Finish").click()
        tablet.button("Yes, finish").click(no_wait_after=True)
    else:
        school.ahead = timedelta(minutes=15)
    # The page goes on asking for updates, and each answer tells it to leave.
    for _ in range(3):
        page.wait_for_event("response", lambda answer: "hx-redirect" in answer.headers)
    ((route, answer),) = held
    if ended_by == "the student":
        page.unroute("**/step")
    route.fulfill(response=answer)
    tablet.answer()


def test_the_page_rides_out_a_killed_server(stratl, new_tablet, model):
    model.replies.extend([Says(f"{HAS_THOUGHT}Half |never"), Says("The whole reply.")])
    tablet = new_tablet()
    with stratl.serving() as server:
        tablet.log_in(stratl.url, server.codes[0])
        tablet.send("First")
        expect(tablet.log).to_contain_text("Half")
        server.stop(signal.SIGKILL)
    tablet.send("Second")
    expect(tablet.page.get_by_role("status")).to_contain_text("connection is lost")
    with stratl.serving():
        expect(tablet.replies).to_contain_text(["The whole reply.", "What do you notice"])
        expect(tablet.sent).to_contain_text(["First", "Second"])
