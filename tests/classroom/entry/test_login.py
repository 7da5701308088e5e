from collections import Counter
from datetime import timedelta

from app.db.studies import find_study
from app.lab.harness.server import free_port
from app.study.randomisation import draw
from tests.support.waiting import at_once


def test_simultaneous_logins_on_two_workers_stay_balanced_and_can_be_audited(school):
    with school.worker(free_port()) as second:
        devices = [school.device(url) for url in (school.url, second) * 16]
        pages = at_once(
            lambda it: it[0].log_in(it[1]), [*zip(devices, school.codes(32), strict=True)]
        )
    assert {page.url.path for page in pages} == {"/chat"}

    sessions = school.export("demo").sessions
    cells = Counter((session["problem"], session["condition"]) for session in sessions)
    assert sorted(cells.values()) == [8, 8, 8, 8]
    seed = school.in_database(lambda db: find_study(db, "demo")).seed
    for session in sessions:
        stratum, place = f"{session['class_id']}/{session['problem']}", session["condition_draw"]
        assert session["condition"] == draw(seed, stratum, {"V1": 1, "V2": 1}, int(place))


def test_one_code_used_twice_at_once_is_assigned_once(school):
    (code,) = school.codes(1)
    pages = at_once(lambda device: device.log_in(code), [school.device() for _ in range(5)])
    assert {page.status_code for page in pages} == {200}
    assert len(school.export("demo").sessions) == 1


def test_moving_to_another_device_keeps_the_chat_and_the_clock(school):
    first, second = school.student("V1"), school.device()
    first.say("My idea")
    school.ahead = timedelta(minutes=5)
    assert "My idea" in second.log_in(first.code.lower()).text
    assert 540 < second.seconds_left() <= 600
    assert "another device" in first.get("/chat").text
    assert first.post_message("From the old one").status_code == 409
    assert len(school.export("v1").turns) == 1


def test_a_wrong_code_stays_in_the_box_as_text(school):
    page = school.device().log_in('"><b>NOPE')
    assert page.status_code == 400
    assert "know that code" in page.text
    assert 'value="&#34;&gt;&lt;b&gt;NOPE"' in page.text
    assert "Type the code" in school.device().log_in("  ").text


def test_a_tab_left_open_cannot_write_into_the_next_students_chat(school):
    device = school.student("V2")
    left_open = school.export("v2").sessions[0]["session_id"]
    device.log_in(school.codes(1)[0])
    device.post(f"/chat/messages?session={left_open}", data={"text": "Hi", "send_id": "1"})
    assert school.export("demo").turns == school.export("v2").turns == []
